/** A function of ours that is stored in the heap, with the values that it closes over. */
export interface Holding {
  readonly holds: readonly unknown[];
}

/** Lets two loads' versions of a closure be compared. One that does not say what it holds always counts as changed. */
export function holding<Run extends (...args: never[]) => unknown>(holds: readonly unknown[], run: Run): Run {
  (run as Run & { holds: readonly unknown[] }).holds = holds;
  return run;
}
