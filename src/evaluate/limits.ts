/** Past one of these the evaluator stops following, and says so. All are far above what real connectors need. */
export const LIMITS = {
  loadSteps: 2_000_000,
  handlerSteps: 300_000,
  /** After this many steps, a loop's remaining turns are evaluated together. */
  exactLoadLoopSteps: 100_000,
  exactHandlerLoopSteps: 3_000,
  /** After this share of a run's steps, or at this depth, a recursion goes on with any data in place of the known. */
  exactRecursionShare: 0.1,
  exactCallDepth: 100,
  callDepth: 120,
  modules: 500,
  stringLength: 1_000_000,
  arrayLength: 100_000,
  /** A generator runs ahead of its consumer, so an endless one is cut here. */
  yields: 1_000,
} as const;

/** Unwinds the whole run. Its message completes "Could not follow…". */
export class LimitReached extends Error {}

export function pastLimit(what: string, limit: number, unit: string): LimitReached {
  return new LimitReached(`${what}: it passes the limit of ${limit.toLocaleString('en')} ${unit}`);
}

export function checkCount(count: number): void {
  if (count > LIMITS.arrayLength) throw pastLimit('an array', LIMITS.arrayLength, 'items');
}
