import { randomBytes } from 'node:crypto';
import type { CapturedExchange } from '../job';
import { report } from './events';
import { clock, followRealTimers, installClock } from './time/clock';
import { installRandomness, seedRandomness } from './time/random';

/** Of all the bodies of a run. */
const MAX_CAPTURED_BYTES = 8 * 1024 * 1024;

let isCapturing = false;
let room = MAX_CAPTURED_BYTES;

/** From now on, the run can be saved as a test: its time and randomness can be repeated, and its exchanges are reported. */
export function startCapture(): void {
  const circumstances = {
    clock: new Date().toISOString(),
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC',
    seed: randomBytes(16).toString('hex'),
  };
  report({ kind: 'circumstances', circumstances });
  clock.reset(circumstances.clock);
  seedRandomness(circumstances.seed);
  followRealTimers();
  installClock();
  installRandomness();
  isCapturing = true;
}

/** Moves the clock to a reply's arrival, and gives its delay on that clock. No two replies arrive at the same time. */
export function noteArrival(sentAt: number, realMs: number): number {
  if (isCapturing) clock.advanceTo(Math.max(sentAt + realMs, clock.elapsed + 1));
  return clock.elapsed - sentAt;
}

/** A body is missing if it could not be read. */
export function capture(
  id: number,
  exchange: Omit<CapturedExchange, 'bodies'>,
  sent?: Buffer,
  received?: Buffer,
): void {
  if (!isCapturing) return;
  const fits = sent && received && (room -= sent.length + received.length) >= 0;
  const bodies = fits ? { sent: sent.toString('base64'), received: received.toString('base64') } : undefined;
  report({ kind: 'exchange', id, exchange: { ...exchange, bodies } });
}
