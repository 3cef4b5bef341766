import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { toNative } from '../files/native-path';
import { join } from '../files/paths';
import { PID_FILE } from '../murph/layout';
import type { Plugin } from '../plugin/model';
import { info, warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import { differences, type Fingerprint } from './receipt';
import { isRunning, noteFile } from './staging';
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
  isUp: boolean,
): { needsRestart: string[]; remarks: Remark[] } {
  const note = noteFile(home, folder, 'stale');
  const { startedAt, isCurrent } = backgroundStart(home);
  const now = Date.now();
  const earlier = Object.entries(read(note)).filter(
    ([, since]) => since > startedAt && (isCurrent || since > now - REMIND_MS),
  );
  const lagging: Lagging = isUp ? Object.fromEntries([...earlier, ...stale.map((name) => [name, now])]) : {};
  write(note, lagging);

  const names = Object.keys(lagging).sort();
  const needsRestart = names.filter((name) => isCurrent || stale.includes(name));
  const unsure = names.filter((name) => !needsRestart.includes(name));
  const remarks = [
    needsRestart.length > 0 && warning(`Run "murph restart": a reload does not import ${some(needsRestart)} again.`),
    unsure.length > 0 && info(`Unless you have restarted Murph since, it still runs the earlier ${some(unsure)}.`),
  ];
  return { needsRestart, remarks: remarks.filter((remark) => remark !== false) };
}

/** When Murph was last started in the background, and whether that is the process which runs now. */
function backgroundStart(home: string): { startedAt: number; isCurrent: boolean } {
  const file = process.env.MURPH_PID_FILE || path.join(toNative(home), PID_FILE);
  try {
    const [startedAt, pid] = [fs.statSync(file).mtimeMs, Number(fs.readFileSync(file, 'utf8'))];
    // Since the machine last started, the number may have gone to another process.
    const bootedAt = Date.now() - os.uptime() * 1000;
    return { startedAt, isCurrent: startedAt > bootedAt && pid > 0 && isRunning(pid) };
  } catch {
    return { startedAt: 0, isCurrent: false };
  }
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
