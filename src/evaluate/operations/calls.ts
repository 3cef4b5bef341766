import { type Span, textOf } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import type { Call } from '../values/callable';
import { slotsOf } from '../values/object';
import { UNDEFINED, type Value } from '../values/value';

const MAX_NAME_LENGTH = 40;

export function callWith(
  machine: Machine,
  callee: Value,
  values: readonly Value[],
  at: Span,
  self: Value = UNDEFINED,
): Value {
  return invoke(callee, { machine, self, args: { items: slotsOf(values) }, at });
}

/** How a message refers to an expression: by its text, if that is just a name. */
export function nameOf(at: Span | undefined): string {
  return at && at.end - at.start <= MAX_NAME_LENGTH && /^[\w$.?#]+$/.test(textOf(at)) ? textOf(at) : 'This value';
}

/** Calls or constructs any value. `name` is the callee as it was written. */
export function invoke(callee: Value, call: Call, name?: Span): Value {
  return call.machine.surroundings.dispatchCall(callee, call, name);
}
