import { AsyncResource } from 'node:async_hooks';
import { promisify } from 'node:util';
import promised from 'node:timers/promises';
import { clock, delayOf } from '../time/clock';

/** The timers that are set, soonest first. Replies are among them. */
const queue: Timer[] = [];
let count = 0;

/** Stands for Node's `Timeout`, but fires when the replay says so. */
class Timer {
  due = 0;
  readonly #id = ++count;
  #hasRef = true;
  #isClosed = false;

  constructor(
    private readonly callback: () => void,
    private readonly delay: number,
    private readonly repeats: boolean,
  ) {
    this.refresh();
  }

  fire(): void {
    this.#leaveQueue();
    clock.advanceTo(this.due);
    if (this.repeats) this.refresh();
    this.callback();
  }

  refresh(): this {
    if (this.#isClosed) return this;
    this.#leaveQueue();
    this.due = clock.elapsed + this.delay;
    queue.splice(queue.findLastIndex(({ due }) => due <= this.due) + 1, 0, this);
    return this;
  }

  close(): this {
    this.#isClosed = true;
    this.#leaveQueue();
    return this;
  }

  ref(): this {
    this.#hasRef = true;
    return this;
  }

  unref(): this {
    this.#hasRef = false;
    return this;
  }

  hasRef(): boolean {
    return this.#hasRef;
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #leaveQueue(): void {
    const index = queue.indexOf(this);
    if (index >= 0) queue.splice(index, 1);
  }
}

/** Replaces the global timers, so that no wait takes real time. Call it before `installClock`. */
export function installTimeline(): void {
  const setter =
    (repeats: boolean) =>
    (callback: (...args: unknown[]) => void, ms: unknown, ...args: unknown[]): Timer => {
      const timer: Timer = new Timer(
        AsyncResource.bind(() => callback.apply(timer, args)),
        delayOf(ms),
        repeats,
      );
      return timer;
    };
  const clear = (timer: unknown): void =>
    void (timer instanceof Timer ? timer : queue.find((each) => Number(each) === Number(timer)))?.close();
  const setTimeout = Object.defineProperty(setter(false), promisify.custom, { get: () => promised.setTimeout });
  Object.assign(globalThis, { setTimeout, setInterval: setter(true), clearTimeout: clear, clearInterval: clear });
}

/**
 * Settles when nothing more can happen unless time passes. With no real timer and no real socket, that is just when
 * Node would exit, so unpacking a reply or reading a file never loses a race against a timeout.
 */
export function idle(): Promise<unknown> {
  setImmediate(() => undefined);
  return new Promise((resolve) => process.once('beforeExit', resolve));
}

/** Fires the timers in turn while `goesOn`, up to a time on the clock. */
export async function runUntil(deadline: number, goesOn: () => boolean): Promise<void> {
  for (await idle(); goesOn() && queue[0] && queue[0].due <= deadline; await idle()) {
    const [timer] = queue;
    // What it throws must be uncaught, as from a real timer.
    setImmediate(() => timer.fire());
  }
}

/** Whether a timer or a reply would keep a real process alive. */
export function isWaiting(): boolean {
  return queue.some((timer) => timer.hasRef());
}

export function clearTimeline(): void {
  queue.length = 0;
}
