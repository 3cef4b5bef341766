import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { derive } from '../values/choice';
import { isCallable } from '../values/object';
import { unknown, type Value } from '../values/value';
import { callWith } from './functions';
import { getProperty } from './properties';

/** Turns objects into what their `toString` gives. Anything else is ready to be part of a string. */
export function toText(machine: Machine, value: Value, at: Span): Value {
  if (value.kind === 'choice')
    return value.options.some((option) => option.kind === 'object')
      ? derive(value, (option) => toText(machine, option, at))
      : value;
  if (value.kind !== 'object') return value;
  const method = getProperty(machine, value, 'toString', at);
  const text = isCallable(method) ? callWith(machine, method, [], at, value) : undefined;
  return text && text.kind !== 'object' ? text : unknown('string', at);
}
