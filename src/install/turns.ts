import { setImmediate } from 'node:timers/promises';

const TURN_MS = 20;

/**
 * Does a step for each item, and pauses now and then for the editor and for Ctrl+C. On thousands of small files,
 * synchronous calls in turns are several times faster than a promise for each.
 */
export async function inTurns<Item>(
  items: Iterable<Item>,
  step: (item: Item) => void,
  signal?: AbortSignal,
): Promise<void> {
  let pausedAt = performance.now();
  for (const item of items) {
    signal?.throwIfAborted();
    step(item);
    if (performance.now() - pausedAt < TURN_MS) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
}
