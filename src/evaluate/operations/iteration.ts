import type { Span } from '../../files/source-file';
import { LIMITS } from '../limits';
import type { Machine } from '../machine/machine';
import { runOptionally } from '../machine/paths';
import { noteIfUnawaited } from '../machine/unawaited';
import { repeatedly } from '../machine/widening';
import { join, mayBeAbsent, whenPresent } from '../values/choice';
import { externalStep } from '../values/external';
import { operation } from '../values/lineage';
import { isCallable, mergeSequences, type Obj, type Sequence, sizeOf, type Slot } from '../values/object';
import {
  ABSENT,
  isStringLike,
  optionsOf,
  primitive,
  stringOf,
  truthOf,
  unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { callWith, nameOf } from './calls';
import { visitSequence } from './long-lists';
import { awaited } from './promises';
import { getProperty, withoutNullish } from './properties';
import { madeFrom } from './treatments';

/** What iterating a value yields. */
export function sequenceOf(machine: Machine, value: Value, at: Span): Sequence {
  const notIterable = (): string => `${nameOf(at)} is not iterable`;
  if (value.kind === 'choice') {
    return mergeSequences(
      optionsOf(withoutNullish(machine, value, notIterable, at)).map((option) => sequenceOf(machine, option, at)),
    );
  }
  const text = stringOf(value);
  if (text !== undefined) {
    if (text.length > LIMITS.arrayLength) return { items: [], rest: unknown('string', at) };
    machine.step(text.length / 4);
    return { items: Array.from(text, (character) => ({ value: primitive(character, at) })) };
  }
  if (value.kind === 'external') {
    if (value.module.startsWith('node:'))
      machine.trace.hazards.push({ kind: 'iteration', steps: value.steps, chain: [at] });
    return { items: [], rest: externalStep(value, { kind: 'element' }, at) };
  }
  if (value.kind === 'unknown' && value.path && !value.type)
    return { items: [], rest: getProperty(machine, value, '0', at) };
  if (value.kind === 'unknown' || value.kind === 'text') return { items: [], rest: itemOfUnknown(value, at) };
  noteIfUnawaited(machine, value, 'it is not iterable', at);
  return (
    (value.kind === 'object' && sequenceOfObject(machine, value, at)) || {
      items: [],
      rest: machine.fail({ message: notIterable() }, at),
    }
  );
}

function itemOfUnknown(list: Value, at: Span): Value {
  return madeFrom(unknownFrom([list], isStringLike(list) ? 'string' : undefined, at), list, operation('each'));
}

function sequenceOfObject(machine: Machine, object: Obj, at: Span): Sequence | undefined {
  const { items, entries, rest } = object.state;
  if (object.proxy) return sequenceOf(machine, object.proxy.target, at);
  machine.step(sizeOf(object.state) / 8);
  if (items) return { items: items.slice(), rest };
  if (entries) return pairsOf(machine, [...entries.values()], rest, at);
  for (const key of [Symbol.iterator, Symbol.asyncIterator]) {
    const method = getProperty(machine, object, key, at);
    if (truthOf(method) !== false) return drain(machine, callWith(machine, method, [], at, object), at);
  }
  return undefined;
}

/** `[key, value]` for each entry. */
export function pairsOf(machine: Machine, entries: readonly Slot[], rest: Value | undefined, at: Span): Sequence {
  const pair = (key: Value, value: Value, pairAt?: Span): Value =>
    machine.newList({ items: [{ value: key }, { value }] }, pairAt ?? at);
  return {
    items: entries.map((slot) => ({
      at: slot.at,
      value: keepingAbsence(slot.value, pair(slot.key!, whenPresent(slot.value), slot.at)),
    })),
    rest: rest && pair(unknown(undefined, at), rest),
  };
}

/** The key and the value of an item that is to become an entry. */
export function entryOf(machine: Machine, item: Value, at: Span): [Value, Value] {
  const pair =
    item.kind === 'primitive' ? machine.fail({ message: 'Each item must be a [key, value] pair' }, at) : item;
  return [getProperty(machine, pair, '0', at), getProperty(machine, pair, '1', at)];
}

/** `replacement`, absent on the same paths as `original`. */
export function keepingAbsence(original: Value, replacement: Value): Value {
  if (!mayBeAbsent(original)) return replacement;
  return join(optionsOf(original)[0] === ABSENT ? [ABSENT, replacement] : [replacement, ABSENT]);
}

/** Runs an iterator that the author wrote by hand. */
function drain(machine: Machine, iterator: Value, at: Span): Sequence {
  const next =
    iterator.kind === 'object' && !iterator.state.items ? getProperty(machine, iterator, 'next', at) : undefined;
  if (!next) return sequenceOf(machine, iterator, at);
  const items: Slot[] = [];
  while (isCallable(next) && items.length < LIMITS.yields) {
    const result = awaited(machine, callWith(machine, next, [], at, iterator), at);
    const done = truthOf(getProperty(machine, result, 'done', at));
    if (done) return { items };
    const value = getProperty(machine, result, 'value', at);
    if (done === undefined) return { items, rest: value };
    items.push({ value });
  }
  return { items, rest: unknown(undefined, at) };
}

/** Visits each item: one that may be absent on a path of its own, and the rest any number of times. */
export function forEachItem(
  machine: Machine,
  sequence: Sequence,
  visit: (value: Value, index: Value, slot?: Slot) => Value,
): void {
  let isPlaceKnown = true;
  const visitItem = (slot: Slot, position: number): true => {
    machine.step();
    const index = isPlaceKnown ? primitive(position) : unknown('number');
    if (mayBeAbsent(slot.value)) {
      isPlaceKnown = false;
      runOptionally(machine, () => visit(whenPresent(slot.value), index, slot), optionsOf(slot.value)[0] !== ABSENT);
    } else visit(slot.value, index, slot);
    return true;
  };
  visitSequence(machine, sequence, visitItem, (rest) => repeatedly(machine, () => visit(rest, unknown('number'))));
}
