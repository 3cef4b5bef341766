import { calledName } from '../operations/failing-calls';
import { argumentValues, type Call } from '../values/callable';
import type { External, Value } from '../values/value';

const LISTENS = /(^|\.)(on|once|addListener|addEventListener|prependListener|prependOnceListener)$/;
const NODE_CALLS_BACK = /^node:(fs|child_process|https?|http2|net|tls|dgram|dns|zlib|crypto)$/;
const ERROR_PARAMETER = /^_?(err|error)$/;
/** These take a function that turns one error into another, or decides about it. */
const HANDLES_ERRORS = /use$|catch|err|retry|fail|map|filter|^$/i;
const DELAYS = /(^|[./])(debounce|throttle)(\.js)?$/;

/** Who is above a callback. `emitter` is one of the author's own, which passes a throw to whoever emits but ignores a promise. */
export type Caller = 'nobody' | 'emitter' | 'package';

/** `result` is that of the call that is given the callback. */
export function callerOf(result: External, call: Call, callback: Value): Caller {
  const given = argumentValues(call);
  if (!given.includes(callback)) return 'package';
  const name = calledName(result.steps);
  if (LISTENS.test(name)) return result.module === 'node:events' ? 'emitter' : 'nobody';
  const isNodeStyle = callback === given.at(-1) && takesErrorFirst(callback) && !HANDLES_ERRORS.test(name);
  return NODE_CALLS_BACK.test(result.module) || isNodeStyle ? 'nobody' : 'package';
}

/** Who calls the function that a package has wrapped. */
export function callerOfWrapped({ module, steps }: External): Caller {
  const isDelayed = DELAYS.test(module) || steps.some((step) => step.kind === 'get' && DELAYS.test(step.name ?? ''));
  return isDelayed && !module.startsWith('p-') ? 'nobody' : 'package';
}

/** `(error, rows) => …` is called in Node's way: later, and from the event loop. */
function takesErrorFirst(callback: Value): boolean {
  if (callback.kind !== 'object' || callback.callable?.kind !== 'closure') return false;
  const [first, second] = callback.callable.node.params;
  // Alone, `e` is as likely an element or an event.
  return first?.type === 'Identifier' && (first.name === 'e' ? second !== undefined : ERROR_PARAMETER.test(first.name));
}
