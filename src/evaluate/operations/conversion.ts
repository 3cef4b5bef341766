import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { isSymbolic, noteRead } from '../machine/symbolic';
import { derive } from '../values/choice';
import { operation, treated } from '../values/lineage';
import { isCallable } from '../values/object';
import { concatenate } from '../values/text';
import { presenceOf, primitive, UNDEFINED, unknown, type Value } from '../values/value';
import { callWith } from './calls';
import { findSlot, getProperty } from './properties';

/** Turns objects into what their `toString` gives. Anything else is ready to be part of a string. */
export function toText(machine: Machine, value: Value, at: Span): Value {
  if (value.kind === 'choice')
    return value.options.some(
      (option) => option.kind === 'object' || (option.kind === 'unknown' && option.type === 'object'),
    )
      ? derive(value, (option) => toText(machine, option, at))
      : value;
  // Making text never throws, so only for an input does it matter that the value may be missing.
  if (isSymbolic(value))
    noteRead(machine, value, 'toString', at, at, value.path[0] !== 'input' || presenceOf(value) === true);
  if (value.kind === 'unknown' && value.type === 'object' && value.lineage)
    return treated(unknown('string', at, { label: value.label }), value, operation('String'));
  if (value.kind !== 'object') return value;
  const own = findSlot(machine, value, Symbol.toPrimitive)?.value;
  const method = own ?? getProperty(machine, value, 'toString', at);
  const text = isCallable(method) ? callWith(machine, method, own ? [primitive('string')] : [], at, value) : undefined;
  return text && text.kind !== 'object' ? text : unknown('string', at);
}

export function interleave(machine: Machine, strings: readonly Value[], values: readonly Value[], at: Span): Value {
  const parts: Value[] = [];
  for (const [index, text] of strings.entries()) {
    if (index > 0) parts.push(toText(machine, values[index - 1] ?? UNDEFINED, at));
    parts.push(text);
  }
  return concatenate(parts, at);
}
