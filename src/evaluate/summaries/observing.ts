import type { Machine } from '../machine/machine';
import { knownMember } from '../machine/symbolic';
import type { Trace } from '../trace';
import type { Key } from '../values/object';
import { clock, type Observation, observations } from '../values/observations';
import type { Unknown } from '../values/value';

/** Logs what `work` learns of the state that was there at `since`. It can ask for the log so far. */
export function observing<Result>(since: number, work: (observed: () => Observation[]) => Result): Result {
  const [outer, start] = [clock.observedSince, observations.length];
  clock.observedSince = since;
  try {
    return work(() => observations.slice(start).filter(({ epoch }) => epoch < since));
  } finally {
    clock.observedSince = outer;
    if (outer === 0) observations.length = 0;
  }
}

export interface ChangedMember {
  readonly owner: Unknown;
  readonly key: Key;
  readonly before: Unknown | undefined;
  readonly after: Unknown | undefined;
}

/** The members of unknown values are not in the heap's log, but none is set without having been observed. */
export function changedMembers(observed: readonly Observation[]): ChangedMember[] {
  const changes: ChangedMember[] = [];
  for (const { probe, subject, key, answer } of observed) {
    if (probe !== knownMember) continue;
    const after = (subject as Unknown).members?.get(key as Key);
    if (after !== answer)
      changes.push({ owner: subject as Unknown, key: key as Key, before: answer as Unknown, after });
  }
  return changes;
}

/** A fault's message looks at all names in scope, a gap may come from a limit of time, and files are not observed. */
export function countUnobserved({ fileQuestions }: Machine, { faults, gaps }: Trace): number {
  return faults.length + gaps.length + fileQuestions;
}
