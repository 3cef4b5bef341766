import { calledName } from '../operations/failing-calls';
import { argumentValues, type Call } from '../values/callable';
import type { External, Value } from '../values/value';

const LISTENS = /(^|\.)(on|once|addListener|addEventListener|prependListener|prependOnceListener)$/;
const NODE_CALLS_BACK = /^node:(fs|child_process|https?|http2|net|tls|dgram|dns|zlib|crypto)$/;
const ERROR_PARAMETER = /^_?(e|err|error)$/;

/** Who is above a callback. `emitter` is one of the author's own, which passes a throw to whoever emits but ignores a promise. */
export type Caller = 'nobody' | 'emitter' | 'package';

/** `result` is that of the call that is given the callback. */
export function callerOf(result: External, call: Call, callback: Value): Caller {
  const given = argumentValues(call);
  if (!given.includes(callback)) return 'package';
  if (LISTENS.test(calledName(result.steps))) return result.module === 'node:events' ? 'emitter' : 'nobody';
  return NODE_CALLS_BACK.test(result.module) || (callback === given.at(-1) && takesErrorFirst(callback))
    ? 'nobody'
    : 'package';
}

/** `(error, rows) => …` is called in Node's way: later, and from the event loop. */
function takesErrorFirst(callback: Value): boolean {
  if (callback.kind !== 'object' || callback.callable?.kind !== 'closure') return false;
  const [first, second] = callback.callable.node.params;
  return second !== undefined && first?.type === 'Identifier' && ERROR_PARAMETER.test(first.name);
}
