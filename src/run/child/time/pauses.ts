// Keeps the time that a debugger holds the process from counting against any deadline.
import net from 'node:net';
import type { Event } from '../../job';
import { wrap } from '../guard/wrap';

const TICK_MS = 50;
/** Code cannot tell that it was paused, but only that the event loop stood still. So long a gap counts as a pause. */
const PAUSE_MS = 250;

// Taken now, since the connector and the recording's clock may replace it.
const realNow = performance.now.bind(performance);
let read = realNow;

/** Real milliseconds, without those spent paused. */
export function runningTime(): number {
  return read();
}

/** From now on, a timeout that a pause has interrupted starts over. Call it before anything else wraps the timers. */
export function discountPauses(report: (event: Event) => void): void {
  let [last, ms, pauses] = [realNow(), 0, 0];
  function countPauses(): number {
    const gap = realNow() - last;
    last += gap;
    if (gap > PAUSE_MS) pauses++;
    else ms += gap;
    return pauses;
  }
  /** Gives a function that says whether there has been a pause since it was made or last asked. */
  function pauseDetector(): () => boolean {
    let seen = countPauses();
    return () => {
      const before = seen;
      seen = countPauses();
      return seen > before;
    };
  }

  read = () => {
    countPauses();
    report({ kind: 'ran', ms: Math.round(ms) });
    return ms;
  };
  read();
  setInterval(read, TICK_MS).unref();

  wrap(globalThis, 'setTimeout', ([callback, ...rest], proceed) => {
    if (typeof callback !== 'function') return proceed();
    const wasPaused = pauseDetector();
    function fire(this: NodeJS.Timeout, ...args: unknown[]): unknown {
      return wasPaused() ? this.refresh() : Reflect.apply(callback as () => unknown, this, args);
    }
    return proceed([fire, ...rest]);
  });

  // A socket's idle timeout, on which clients such as axios rely, does not go through the global timers.
  const detectors = new WeakMap<net.Socket, () => boolean>();
  wrap<net.Socket>(net.Socket.prototype, 'setTimeout', (_args, proceed, socket) => {
    detectors.set(socket, pauseDetector());
    return proceed();
  });
  wrap<net.Socket>(net.Socket.prototype, 'emit', ([event], proceed, socket) => {
    if (event !== 'timeout' || !detectors.get(socket)?.()) return proceed();
    socket.setTimeout(socket.timeout ?? 0);
    return false;
  });
}
