import fs from 'node:fs';
import path from 'node:path';
import { toNative } from '../files/native-path';
import { join } from '../files/paths';
import { PID_FILE } from '../murph/layout';
import type { Plugin } from '../plugin/model';
import { info, warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import { differences, type Fingerprint } from './receipt';
import { noteFile } from './staging';
import { some } from './words';

/** Where a restart cannot be seen, the reminder ends after this long. */
const REMIND_MS = 60 * 60 * 1000;

/** By file or package, when a running Murph began to lag behind it. */
type Lagging = Readonly<Record<string, number>>;

/** A reload imports afresh only the ES modules that the manifest lists. */
export function staysCached({ root, modules, parses, imports }: Plugin, name: string): boolean {
  const file = join(root, name);
  const parsed = parses.get(file);
  const isCommonJs = parsed !== undefined && 'isModule' in parsed && !parsed.isModule;
  if (name.includes('node_modules/') || imports.some((each) => each.path === file)) return true;
  return isCommonJs && modules.some(({ listed }) => listed.path === file);
}

/** The changed files that a reload passes over. A package stands for all of its files. */
export function staleFiles(plugin: Plugin, before: Fingerprint, now: Fingerprint): string[] {
  const changed = differences(before, now).filter(
    (name) => before.has(name) && now.has(name) && staysCached(plugin, name),
  );
  return [...new Set(changed.map((name) => /^.*?node_modules\/(@[^/]+\/)?[^/]+/.exec(name)?.[0] ?? name))];
}

/** What is stale stays so until Murph starts again, so it is noted in the home and told again by later installs. */
export function restartAdvice(
  home: string,
  folder: string,
  stale: readonly string[],
  isRunning: boolean,
): { needsRestart: string[]; remarks: Remark[] } {
  const note = noteFile(home, folder, 'stale');
  const startedAt = fs.statSync(path.join(toNative(home), PID_FILE), { throwIfNoEntry: false })?.mtimeMs;
  const now = Date.now();
  const earlier = Object.entries(read(note)).filter(([, since]) => since > (startedAt ?? now - REMIND_MS));
  const lagging: Lagging = isRunning ? Object.fromEntries([...earlier, ...stale.map((name) => [name, now])]) : {};
  write(note, lagging);

  const names = Object.keys(lagging).sort();
  const needsRestart = names.filter((name) => startedAt !== undefined || stale.includes(name));
  const unsure = names.filter((name) => !needsRestart.includes(name));
  const remarks = [
    needsRestart.length > 0 && warning(`Run "murph restart": a reload does not import ${some(needsRestart)} again.`),
    unsure.length > 0 && info(`Unless you have restarted Murph since, it still runs the earlier ${some(unsure)}.`),
  ];
  return { needsRestart, remarks: remarks.filter((remark) => remark !== false) };
}

function read(note: string): Lagging {
  try {
    return Object(JSON.parse(fs.readFileSync(note, 'utf8')));
  } catch {
    return {};
  }
}

function write(note: string, lagging: Lagging): void {
  if (Object.keys(lagging).length === 0) return fs.rmSync(note, { force: true });
  fs.mkdirSync(path.dirname(note), { recursive: true });
  fs.writeFileSync(note, JSON.stringify(lagging));
}
