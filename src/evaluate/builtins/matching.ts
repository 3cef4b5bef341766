import vm from 'node:vm';
import { LIMITS, pastLimit } from '../limits';
import type { Machine } from '../machine/machine';
import { CHARACTERS_PER_STEP } from './host';

const MAX_UNWATCHED_TRIES = 1e6;
const STEPS_PER_MILLISECOND = 5_000;

let watched: { script: vm.Script; context: vm.Context } | undefined;

/** An upper bound on the backtracking that a match can take. */
function worstCase({ source }: RegExp, length: number): number {
  const structure = source.replace(/\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\]])*\]|(?<=\()\?/g, 'x');
  const count = (pattern: RegExp): number => structure.match(pattern)?.length ?? 0;
  return /\)[*+{]/.test(structure) ? Infinity : (length + 1) ** (count(/[*+{]/g) + 1) * 2 ** count(/[?|]/g);
}

/** Runs a search of `subject`. The author's pattern can backtrack for ever, and only a timeout can stop it. */
export function withinTime<Result>(machine: Machine, pattern: unknown, subject: string, run: () => Result): Result {
  machine.step(subject.length / CHARACTERS_PER_STEP);
  if (!(pattern instanceof RegExp)) return run();
  const tries = worstCase(pattern, subject.length);
  if (tries < MAX_UNWATCHED_TRIES) {
    machine.step(tries / STEPS_PER_MILLISECOND);
    return run();
  }
  watched ??= { script: new vm.Script('run()'), context: vm.createContext() };
  watched.context.run = run;
  const start = performance.now();
  try {
    return watched.script.runInContext(watched.context, { timeout: LIMITS.regExpMilliseconds }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw pastLimit('a regular expression', LIMITS.regExpMilliseconds, 'ms');
  } finally {
    machine.steps += (performance.now() - start) * STEPS_PER_MILLISECOND;
  }
}
