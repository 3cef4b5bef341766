import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { fixAll } from '../../check/fix-all';
import { Workspace } from '../../check/workspace';
import { disk } from '../../files/disk';
import { record } from '../../files/recording';
import { saveTexts } from '../../files/save';
import { localMurphHome } from '../../plugin/local-home';
import { EXIT, type ExitCode, Unable } from '../failure';
import { github } from '../formats/github';
import { json } from '../formats/json';
import { pretty } from '../formats/pretty';
import { sarif } from '../formats/sarif';
import { interruptible } from '../interrupt';
import { Progress } from '../progress';
import { type FormatName, type PluginResult, resultOf } from '../result';
import { findTargets, shownPath } from '../targets';
import { note } from '../terminal';

export const FORMATS = { pretty, json, sarif, github };

export interface CheckOptions {
  readonly format: FormatName;
  readonly fix?: boolean;
  readonly strict?: boolean;
}

export async function check(paths: readonly string[], { format, fix, strict }: CheckOptions): Promise<ExitCode> {
  const progress = new Progress();
  const roots = findTargets(paths.length > 0 ? paths : ['.']);
  const couldFix = !fix || (await interruptible((signal) => fixEach(roots, progress, signal)));
  const results = checkEach(roots, format, progress);
  progress.clear();
  for (const piece of FORMATS[format](results)) process.stdout.write(piece);
  if (!couldFix || results.length < roots.length) return EXIT.unable;
  return results.some((result) => fails(result, strict)) ? EXIT.faults : EXIT.fine;
}

/** Says whether every fix could be saved. A plugin that cannot be written does not hold up the others. */
async function fixEach(roots: readonly string[], progress: Progress, signal: AbortSignal): Promise<boolean> {
  let couldFix = true;
  for (const [index, root] of roots.entries()) {
    progress.show(`Fixing plugin ${index + 1} of ${roots.length}`);
    const before = record(disk);
    const texts = fixAll(before, root, { murphHome: localMurphHome() });
    // Ctrl+C is heard only here, so it never comes in the middle of a save.
    await setImmediate();
    if (signal.aborted) throw new Unable('interrupted.');
    if (texts.size === 0) continue;
    progress.clear();
    try {
      const changed = [...texts.keys()].find((path) => !isDeepStrictEqual(before.read(path), disk.read(path)));
      if (changed) throw new Error(`${shownPath(changed)} was changed meanwhile. Run the command again.`);
      saveTexts(texts);
      for (const path of texts.keys()) note(`fixed ${shownPath(path)}`);
    } catch (error) {
      note(`could not fix ${shownPath(root)}: ${(error as Error).message}`);
      couldFix = false;
    }
  }
  return couldFix;
}

/** A plugin whose check crashes is left out, and does not hold up the others. */
function checkEach(roots: readonly string[], format: FormatName, progress: Progress): PluginResult[] {
  const workspace = new Workspace(disk, { murphHome: localMurphHome() });
  const results = new Map<string, PluginResult>();
  // A plugin is checked again if a later one turns out to share a name with it.
  for (let due = roots; due.length > 0; due = workspace.takeStale().filter((root) => results.has(root))) {
    for (const [index, root] of due.entries()) {
      progress.show(`Checking plugin ${index + 1} of ${due.length}`);
      try {
        results.set(root, resultOf(workspace.check(root), format));
      } catch (error) {
        progress.clear();
        note(`could not check ${shownPath(root)}: ${String(error)}`);
      }
    }
  }
  return [...results.values()];
}

function fails({ loads, findings }: PluginResult, strict: boolean | undefined): boolean {
  if (loads === 'no' || findings.some(({ severity }) => severity === 'error')) return true;
  const isDoubtful =
    loads === 'unknown' || findings.some(({ rule, severity }) => severity === 'warning' || rule === 'unverified');
  return strict === true && isDoubtful;
}
