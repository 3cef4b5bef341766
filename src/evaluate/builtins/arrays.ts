import { noteTypeTest } from '../machine/symbolic';
import { arrayLikeItems, blankItems } from '../operations/array-likes';
import { noteIfUnawaited } from '../machine/unawaited';
import { callWith } from '../operations/calls';
import { newInstance } from '../operations/instances';
import { sequenceOf } from '../operations/iteration';
import { widenList } from '../operations/mutation';
import { awaited, promiseOf } from '../operations/promises';
import { getProperty, lengthOf } from '../operations/properties';
import { observedState } from '../values/cells';
import { argument, argumentsFrom, argumentValues, type Call, type Native } from '../values/callable';
import { derive, join, joinOptional } from '../values/choice';
import { anyItem, isExact, isInstance, type Obj, type Sequence, type Slot } from '../values/object';
import {
  boolean,
  FALSE,
  isUndefined,
  numberOf,
  primitive,
  TRUE,
  UNDEFINED,
  unknown,
  type Value,
} from '../values/value';
import { append, itemsOf, liveItems } from './array-items';
import { ARRAY_READING_METHODS, byPosition, SEQUENCE_METHODS, sortedItems } from './array-reading';
import type { Members } from './members';

function mutating(change: (call: Call, array: Obj) => Value): Native {
  return (call) => {
    const { machine, self, at } = call;
    if (self.kind !== 'object' || !observedState(self).items) return unknown(undefined, at);
    return self.stored.lock
      ? machine.fail({ message: 'The array is frozen, so it cannot be changed' }, at)
      : change(call, self);
  };
}

function replaceItems({ machine }: Call, array: Obj, { items, rest }: Sequence): Obj {
  machine.step(items.length / 8);
  Object.assign(machine.heap.edit(array), { items: [...items], rest });
  return array;
}

function takeOne(call: Call, array: Obj, end: 'pop' | 'shift'): Value {
  const sequence = liveItems(call);
  if (isExact(sequence)) return call.machine.heap.edit(array).items![end]()?.value ?? primitive(undefined, call.at);
  widenList(call.machine, array);
  return join([...anyItem(sequence), primitive(undefined, call.at)]);
}

/** The items after putting `added` in at the given positions. If those are unknown, anything may have been replaced. */
function edited(
  call: Call,
  positions: readonly Value[],
  added: Sequence,
  edit: (items: Slot[], ...positions: number[]) => Slot[],
): Sequence {
  const isKnown = isExact(itemsOf(call)) && positions.every((position) => position.kind === 'primitive');
  const { items, rest } = byPosition(call, positions, edit);
  return { items: isKnown ? items : [...items, ...added.items], rest: joinOptional(rest, added.rest) };
}

function spliced(call: Call): Sequence {
  const added = argumentsFrom(call, 2);
  return edited(call, argumentValues(call).slice(0, 2), added, (items, start = items.length, count = Infinity) =>
    items.toSpliced(start, count, ...added.items),
  );
}

function from(call: Call): Value {
  const { machine, at } = call;
  const [source, map] = [argument(call, 0), argument(call, 1)];
  const list = machine.newList(arrayLikeItems(machine, source, at), at);
  return isUndefined(map) ? list : callWith(machine, getProperty(machine, list, 'map', at), [map], at, list);
}

export const constructArray: Native = (call) => {
  const length = call.args.items.length === 1 ? numberOf(argument(call, 0)) : undefined;
  if (length !== undefined && length >>> 0 !== length)
    return call.machine.fail(
      { message: `${length} is not a valid length of an array`, errorName: 'RangeError' },
      call.at,
    );
  const isLength = length !== undefined || (call.args.items.length === 1 && argument(call, 0).kind === 'unknown');
  return replaceItems(call, newInstance(call, 'Array'), isLength ? blankItems(argument(call, 0), call.at) : call.args);
};

export const ARRAY_STATICS: Members = {
  from,
  fromAsync: (call) =>
    promiseOf(call.machine, () => call.machine.newList(awaitAll(call, from(call)), call.at), call.at),
  of: ({ machine, args, at }) => machine.newList(args, at),
  isArray: (call) =>
    derive(argument(call, 0), (value) => {
      noteIfUnawaited(call.machine, value, 'it is never an array', call.at, 'test');
      noteTypeTest(value);
      return boolean(
        value.kind === 'external' || (value.kind === 'unknown' && !value.type) ? undefined : isInstance(value, 'Array'),
      );
    }),
};

export function awaitAll(
  { machine, at }: Call,
  list: Value,
  settle = (value: Value): Value => awaited(machine, value, at),
): Sequence {
  const { items, rest } = sequenceOf(machine, list, at);
  return { items: items.map((slot) => ({ ...slot, value: settle(slot.value) })), rest: rest && settle(rest) };
}

export const ARRAY_METHODS: Members = {
  ...ARRAY_READING_METHODS,
  // Adding to a list does not count as reading it, so a loop that only gathers results is evaluated once.
  push: mutating(({ machine, args, at }, array) => {
    append(machine, array, args);
    return lengthOf(array.stored.items!, array.stored.rest, at);
  }),
  unshift: mutating((call, array) => {
    const { items, rest } = itemsOf(call);
    replaceItems(call, array, { items: [...call.args.items, ...items], rest: joinOptional(call.args.rest, rest) });
    return lengthOf(array.state.items!, array.state.rest, call.at);
  }),
  pop: mutating((call, array) => takeOne(call, array, 'pop')),
  shift: mutating((call, array) => takeOne(call, array, 'shift')),
  splice: mutating((call, array) => {
    const removed = byPosition(
      call,
      argumentValues(call).slice(0, 2),
      (items, start = items.length, count = Infinity) => items.splice(start, count),
    );
    replaceItems(call, array, spliced(call));
    return call.machine.newList(removed, call.at);
  }),
  toSpliced: (call) => call.machine.newList(spliced(call), call.at),
  with(call) {
    const added = argumentsFrom(call, 1);
    return call.machine.newList(
      edited(call, [argument(call, 0)], added, (items, index) => items.toSpliced(index!, 1, ...added.items)),
      call.at,
    );
  },
  fill: mutating((call, array) => {
    const value = argument(call, 0);
    const sequence = itemsOf(call);
    if (!isExact(sequence) && call.args.items.length === 1)
      return replaceItems(call, array, { items: [], rest: value });
    return replaceItems(
      call,
      array,
      edited(call, argumentValues(call).slice(1), { items: [{ value }] }, (items, start, end) =>
        items.fill({ value }, start, end),
      ),
    );
  }),
  copyWithin: mutating((call, array) =>
    replaceItems(
      call,
      array,
      byPosition(call, argumentValues(call), (items, target, start, end) => items.copyWithin(target!, start!, end)),
    ),
  ),
  sort: mutating((call, array) => replaceItems(call, array, sortedItems(call))),
  reverse: mutating((call, array) =>
    replaceItems(call, array, { ...itemsOf(call), items: itemsOf(call).items.toReversed() }),
  ),
};

export const ITERATOR_METHODS: Members = {
  ...SEQUENCE_METHODS,
  toArray: (call) => call.machine.newList(itemsOf(call), call.at),
  take(call) {
    const { items, rest } = itemsOf(call);
    const count = numberOf(argument(call, 0)) ?? Infinity;
    const taken = count <= items.length && isExact({ items }) ? { items: items.slice(0, count) } : { items, rest };
    return call.machine.newList(
      count === Infinity ? byPosition(call, [unknown()], (all) => all) : taken,
      call.at,
      'Iterator',
    );
  },
  drop: (call) =>
    call.machine.newList(
      byPosition(call, [argument(call, 0)], (items, count) => items.slice(count)),
      call.at,
      'Iterator',
    ),
  next: mutating((call, iterator) => {
    const { items, rest } = iterator.state;
    const isNextKnown = items!.length > 0 && isExact({ items: items!.slice(0, 1) });
    const done = isNextKnown ? FALSE : items!.length === 0 && !rest ? TRUE : unknown('boolean');
    const value = isNextKnown
      ? call.machine.heap.edit(iterator).items!.shift()!.value
      : takeOne(call, iterator, 'shift');
    const last = iterator.returned ?? UNDEFINED;
    const isPlain = done === FALSE || isUndefined(last);
    return call.machine.newRecord(
      { value: isPlain ? value : done === TRUE ? last : join([value, last]), done },
      call.at,
    );
  }),
  return: ({ machine, at }) => machine.newRecord({ value: UNDEFINED, done: TRUE }, at),
};
