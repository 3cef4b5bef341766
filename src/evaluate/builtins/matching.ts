import { MATCH_MILLISECONDS, MAX_UNWATCHED_TRIES, withTimeout, worstCase } from '../../text/patterns';
import { pastLimit } from '../limits';
import type { Machine } from '../machine/machine';
import { CHARACTERS_PER_STEP } from './host';

const STEPS_PER_MILLISECOND = 5_000;

/** Runs a search of `subject` with the author's pattern, and charges the machine for it. */
export function withinTime<Result>(machine: Machine, pattern: unknown, subject: string, run: () => Result): Result {
  machine.step(subject.length / CHARACTERS_PER_STEP);
  if (!(pattern instanceof RegExp)) return run();
  const tries = worstCase(pattern.source, subject.length);
  if (tries < MAX_UNWATCHED_TRIES) {
    machine.step(tries / STEPS_PER_MILLISECOND);
    return run();
  }
  const start = performance.now();
  const outcome = withTimeout(run);
  machine.steps += (performance.now() - start) * STEPS_PER_MILLISECOND;
  if (!outcome) throw pastLimit('a regular expression', MATCH_MILLISECONDS, 'ms');
  return outcome[0];
}
