import { AsyncLocalStorage } from 'node:async_hooks';
import fs from 'node:fs';
import { inspect } from 'node:util';
import { type Event, EVENTS_FD, type Thrown } from '../job';
import { runningTime } from './time/pauses';

// Taken now, since the connector may replace them.
const { writeSync } = fs;
const { stringify } = JSON;
const MAX_CAUSES = 4;

/** The name of the handler on whose behalf the code is running. */
export const caller = new AsyncLocalStorage<string>();

/** Synchronous, so that what came before an endless loop or a crash still arrives. */
export function report(event: Event): void {
  const bytes = Buffer.from(`${stringify(event)}\n`);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(EVENTS_FD, bytes, written);
    } catch (error) {
      // Any other failure means that no one is listening, and the watchdog is about to end the process.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return;
    }
  }
}

export class Stopped extends Error {
  override name = 'StoppedByMurphKit';
}

export function stackHere(): string {
  return new Error().stack ?? '';
}

export function describeThrown(value: unknown): Thrown {
  const chain = [value];
  for (let last = value; last instanceof Error && chain.length <= MAX_CAUSES;) {
    last = last.cause ?? (last instanceof AggregateError ? last.errors[0] : undefined);
    if (last !== undefined) chain.push(last);
  }
  const textOf = (each: unknown): string =>
    each instanceof Error
      ? `${each.name}: ${each.message}`
      : inspect(each, { breakLength: Infinity, maxStringLength: null });
  return {
    message: chain.map(textOf).join('\nCaused by '),
    stack: value instanceof Error ? String(value.stack) : '',
    isStop: chain.some((each) => each instanceof Stopped),
  };
}

/** Gives the real milliseconds since it was started, whatever clock the connector sees. */
export function stopwatch(): () => number {
  const start = runningTime();
  return () => Math.round(runningTime() - start);
}
