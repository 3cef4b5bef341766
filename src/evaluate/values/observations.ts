// While a call is being summarised, each thing that it learns from the state that was there before it is logged.
// Another call that would learn the same, in the same order, must end in the same way.
import type { Machine } from '../machine/machine';

/** Puts events in order. The heap advances the epoch wherever paths part or meet, and only its order has meaning. */
export const clock = {
  epoch: 1,
  /** When the innermost call that is being summarised began, or 0. */
  observedSince: 0,
};

/** Asks the state a question, and logs the observation again. */
export type Probe<Subject, Key> = (subject: Subject, key: Key, machine: Machine) => unknown;

export interface Observation {
  readonly probe: Probe<never, never>;
  readonly subject: object;
  readonly key: unknown;
  readonly answer: unknown;
  /** Only calls that began after this epoch depend on it. An earlier one made the subject, or had asked already. */
  readonly epoch: number;
}

export const observations: Observation[] = [];

export function observe<Subject extends object, Key>(
  probe: Probe<Subject, Key>,
  subject: Subject,
  key: Key,
  answer: unknown,
  epoch: number,
): void {
  if (epoch < clock.observedSince) observations.push({ probe, subject, key, answer, epoch });
}

/** Something whose state can change, so that a call depends only on its first sight of it. */
export interface Observable {
  readonly createdIn: number;
  /** When it was made, or else last observed. */
  observedIn: number;
}

export function observeOnce<Subject extends Observable>(
  probe: Probe<Subject, undefined>,
  subject: Subject,
  answer: unknown,
): void {
  if (subject.observedIn >= clock.observedSince) return;
  observe(probe, subject, undefined, answer, subject.observedIn);
  subject.observedIn = clock.epoch;
}

export function unobserved<Result>(work: () => Result): Result {
  const { observedSince } = clock;
  clock.observedSince = 0;
  try {
    return work();
  } finally {
    clock.observedSince = observedSince;
  }
}

/** For what is made on first use, but stands for something that was there before any code ran. */
export function makePreexisting<Result>(make: () => Result): Result {
  const { epoch } = clock;
  clock.epoch = 0;
  try {
    return unobserved(make);
  } finally {
    clock.epoch = epoch;
  }
}
