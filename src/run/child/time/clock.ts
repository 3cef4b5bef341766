import timers from 'node:timers';
import promised from 'node:timers/promises';
import { wrap } from '../guard/wrap';

/** Code that waits for the time to change, without a timer, would otherwise wait for ever. */
const READS_PER_MS = 1000;

/**
 * The time that a recorded or replayed run sees. It moves only when a timer fires or a reply arrives, so a replay of
 * the same events reads the same times.
 */
class Clock {
  #start = 0;
  #elapsed = 0;
  #reads = 0;

  /** Milliseconds since the run began. */
  get elapsed(): number {
    return this.#elapsed;
  }

  reset(start: string): void {
    [this.#start, this.#elapsed, this.#reads] = [Date.parse(start), 0, 0];
  }

  advanceTo(elapsed: number): void {
    if (elapsed > this.#elapsed) [this.#elapsed, this.#reads] = [elapsed, 0];
  }

  readElapsed(): number {
    if (++this.#reads > READS_PER_MS) this.advanceTo(this.#elapsed + 1);
    return this.#elapsed;
  }

  readNow(): number {
    return this.#start + this.readElapsed();
  }
}

export const clock = new Clock();

/** A timer's delay as Node understands it. */
export function delayOf(given: unknown): number {
  const ms = Math.trunc(Number(given));
  return ms >= 1 && ms < 2 ** 31 ? ms : 1;
}

/** Makes every way of telling the time read the clock, and every way of waiting use the global timers. */
export function installClock(): void {
  const RealDate = Date;
  RealDate.now = () => clock.readNow();
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(clock.readNow()).toString(),
    construct: (target, args, subclass) =>
      Reflect.construct(target, args.length > 0 ? args : [clock.readNow()], subclass),
  });
  performance.now = () => clock.readElapsed();
  const bigint = (): bigint => BigInt(clock.readElapsed()) * 1_000_000n;
  const hrtime = ([seconds, nanoseconds] = [0, 0]): [number, number] => {
    const passed = Number(bigint()) - seconds * 1e9 - nanoseconds;
    return [Math.floor(passed / 1e9), passed % 1e9];
  };
  process.hrtime = Object.assign(hrtime, { bigint });

  const { prototype } = Intl.DateTimeFormat;
  const format = Object.getOwnPropertyDescriptor(prototype, 'format')!.get!;
  Object.defineProperty(prototype, 'format', {
    get(this: Intl.DateTimeFormat) {
      return (date: unknown = clock.readNow()): string => format.call(this)(date);
    },
  });
  wrap(prototype, 'formatToParts', ([date = clock.readNow()], proceed) => proceed([date]));
  waitByGlobalTimers();
}

function waitByGlobalTimers(): void {
  const { setTimeout, setInterval, clearTimeout, clearInterval } = globalThis;
  Object.assign(timers, { setTimeout, setInterval, clearTimeout, clearInterval });

  function sleep(ms?: number, value?: unknown, { signal, ref = true }: timers.TimerOptions = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        clearTimeout(timer);
        const error = new Error('The operation was aborted', { cause: signal!.reason });
        reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
      };
      const timer = setTimeout(() => {
        signal?.removeEventListener('abort', abort);
        resolve(value);
      }, ms);
      if (!ref) timer.unref();
      if (signal?.aborted) abort();
      else signal?.addEventListener('abort', abort, { once: true });
    });
  }
  async function* repeat(...args: Parameters<typeof sleep>): AsyncGenerator<unknown> {
    for (;;) yield await sleep(...args);
  }
  Object.assign(promised, { setTimeout: sleep, setInterval: repeat });
  promised.scheduler.wait = async (ms, options) => void (await sleep(ms, undefined, options));

  AbortSignal.timeout = (ms) => {
    const controller = new AbortController();
    const abort = (): void =>
      controller.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
    setTimeout(abort, ms).unref();
    return controller.signal;
  };
}

/** For a live run, whose timers take their real time and then move the clock. Call it before `installClock`. */
export function followRealTimers(): void {
  for (const name of ['setTimeout', 'setInterval']) {
    wrap(globalThis, name, ([callback, ms, ...args], proceed) => {
      if (typeof callback !== 'function') return proceed();
      let due = clock.elapsed;
      function fire(this: NodeJS.Timeout): unknown {
        due += delayOf(ms);
        // A client's housekeeping runs on timers without a reference, and differs from run to run.
        if (this.hasRef()) clock.advanceTo(due);
        return Reflect.apply(callback as () => unknown, this, args);
      }
      return proceed([fire, ms]);
    });
  }
}
