import { setTimeout } from 'node:timers/promises';

/** Only a failing test waits this long, so it can be generous to a busy machine. */
export const PATIENCE_MS = 120_000;

/** Repeats the assertions until they hold. If they never do, fails with their last complaint. */
export async function eventually<T>(assertions: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await assertions();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(50);
    }
  }
}
