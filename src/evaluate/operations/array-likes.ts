// Built-ins that take less than an iterable: an object with a length, or nothing at all.
import type { Span } from '../../files/source-file';
import { checkCount } from '../limits';
import type { Machine } from '../machine/machine';
import { joinOptional } from '../values/choice';
import { isInstance, mergeSequences, type Sequence } from '../values/object';
import { isNullish, isUndefined, numberOf, optionsOf, primitive, truthOf, type Value } from '../values/value';
import { sequenceOf } from './iteration';
import { getProperty } from './properties';

/** As many times `undefined` as `length` says. */
export function blankItems(length: Value, at: Span): Sequence {
  const count = numberOf(length);
  if (count === undefined) return { items: [], rest: isUndefined(length) ? undefined : primitive(undefined, at) };
  checkCount(count);
  return { items: Array.from({ length: count }, () => ({ value: primitive(undefined, at) })) };
}

/** What iterating a value yields, or else what it has at the indexes below its length. */
export function arrayLikeItems(machine: Machine, value: Value, at: Span): Sequence {
  if (value.kind === 'primitive' && typeof value.value !== 'string' && !isNullish(value)) return { items: [] };
  const isArrayLike =
    isInstance(value, 'Object') &&
    !value.proxy &&
    [Symbol.iterator, Symbol.asyncIterator].every((key) => !truthOf(getProperty(machine, value, key, at)));
  if (!isArrayLike) return sequenceOf(machine, value, at);
  const { items, rest } = blankItems(getProperty(machine, value, 'length', at), at);
  return {
    items: items.map((blank, index) => value.state.props.get(String(index)) ?? blank),
    rest: rest && joinOptional(rest, value.state.rest),
  };
}

/** For a list that may be left out, as in `new Set(process.env.IDS?.split(','))`. */
export function optionalItems(machine: Machine, value: Value, at: Span, itemsOf = sequenceOf): Sequence {
  return mergeSequences(
    optionsOf(value).map((option) => (isNullish(option) ? { items: [] } : itemsOf(machine, option, at))),
  );
}
