import { checkCount } from '../limits';
import { passForEveryItem, withGuards } from '../machine/guards';
import { narrowed } from '../machine/narrowing';
import { decide, runOptionally } from '../machine/paths';
import { callWith } from '../operations/calls';
import { toText } from '../operations/conversion';
import { forEachItem, keepingAbsence, pairsOf, sequenceOf } from '../operations/iteration';
import { ItemMerger } from '../operations/long-lists';
import { getMember } from '../operations/properties';
import { joinedItems } from '../operations/treatments';
import { argument, argumentValues, type Call } from '../values/callable';
import { Binding } from '../values/cells';
import { derive, join, joinOptional, mayBeAbsent, whenPresent } from '../values/choice';
import { anyItem, isExact, isInstance, mergeSequences, type Obj, type Sequence, type Slot } from '../values/object';
import { concatenate } from '../values/text';
import {
  ABSENT,
  isNullish,
  isUndefined,
  numberOf,
  optionsOf,
  primitive,
  UNDEFINED,
  unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { append, applyCallback, itemsOf, liveItems, newIterator, noteAsyncCallback } from './array-items';
import { includes, picked, quantifier, searchByCallback, searchByValue } from './array-search';
import { forNames, type Members } from './members';

const MAX_JOINED_VARIANTS = 3;

/** An iterator's helpers give iterators, and an array's methods arrays. */
function resultList({ machine, self, at }: Call, sequence: Sequence): Obj {
  return machine.newList(sequence, at, isInstance(self, 'Iterator') ? 'Iterator' : 'Array');
}

/** Builds a list from what `produce` gives for each item. */
function collect(call: Call, produce: (result: Value, slot: Slot, add: (more: Sequence) => Value) => Value): Value {
  const results = call.machine.newList({ items: [] }, call.at);
  const add = (more: Sequence): Value => append(call.machine, results, more);
  forEachItem(call.machine, itemsOf(call), (value, index, slot) =>
    produce(applyCallback(call, value, index), { value, at: slot?.at }, add),
  );
  return resultList(call, { items: results.state.items!, rest: results.state.rest });
}

/** A value as `concat` and `flat` take it: the items of an array, or else itself. */
function spreadOf(call: Call, slot: Slot, depth: number): Sequence {
  if (depth <= 0) return { items: [slot] };
  return mergeSequences(
    optionsOf(slot.value).map((value): Sequence => {
      if (value === ABSENT) return { items: [] };
      if (isInstance(value, 'Array')) return flatten(call, sequenceOf(call.machine, value, call.at), depth - 1);
      const mayBeList = value.kind === 'external' || (value.kind === 'unknown' && !value.type);
      return mayBeList ? sequenceOf(call.machine, value, call.at) : { items: [{ ...slot, value }] };
    }),
  );
}

function flatten(call: Call, { items, rest }: Sequence, depth: number): Sequence {
  const parts = items.map((slot) => spreadOf(call, slot, depth));
  const others = [
    ...(rest ? anyItem(spreadOf(call, { value: rest }, depth)) : []),
    ...parts.flatMap((part) => part.rest ?? []),
  ];
  checkCount(parts.reduce((count, part) => count + part.items.length, 0));
  return { items: parts.flatMap((part) => part.items), rest: others.length > 0 ? join(others) : undefined };
}

function reduce(call: Call, { items, rest }: Sequence): Value {
  const { machine, at } = call;
  const hasStart = call.args.items.length > 1;
  const start = hasStart
    ? argument(call, 1)
    : (items[0]?.value ??
      rest ??
      machine.fail({ message: 'reduce is called on an empty array, with no initial value' }, at));
  const total = new Binding(whenPresent(start), machine.heap.epoch);
  const offset = hasStart ? 0 : 1;
  forEachItem(machine, { items: items.slice(offset), rest }, (item, index) => {
    const position = numberOf(index) === undefined ? index : primitive(numberOf(index)! + offset);
    machine.heap.set(total, callWith(machine, argument(call, 0), [total.state!, item, position, call.self], at));
    return UNDEFINED;
  });
  return total.state!;
}

function joinItems(call: Call, { items, rest }: Sequence, separator: Value): Value {
  const { machine, at } = call;
  const uncertain = items.filter((item) => mayBeAbsent(item.value));
  if (uncertain.length > 0 && uncertain.length <= MAX_JOINED_VARIANTS) {
    const position = items.indexOf(uncertain[0]!);
    const { value } = uncertain[0]!;
    return derive(keepingAbsence(value, UNDEFINED), (option) =>
      joinItems(
        call,
        {
          items: option === ABSENT ? items.toSpliced(position, 1) : items.with(position, { value: whenPresent(value) }),
          rest,
        },
        separator,
      ),
    );
  }
  // With many uncertain items, all are taken to be there, and a hole at the end keeps the text from counting as known.
  const values = [...anyItem({ items, rest }), ...(rest || uncertain.length > 0 ? [unknown('string', at)] : [])];
  const texts = values.map((value) =>
    derive(value, (option) => (isNullish(option) ? primitive('') : toText(machine, option, at))),
  );
  if (rest && items.length === 0 && rest.kind !== 'text' && rest.kind !== 'primitive')
    return joinedItems(unknownFrom([rest], 'string', at), rest, separator);
  return concatenate(
    texts.flatMap((text, index) => (index > 0 ? [separator, text] : [text])),
    at,
  );
}

/** For a method that depends on positions: the result if they and its arguments are known, or else any of the items. */
export function byPosition(
  call: Call,
  numbers: readonly Value[],
  rearrange: (items: Slot[], ...numbers: number[]) => Slot[],
): Sequence {
  const sequence = itemsOf(call);
  if (isExact(sequence) && numbers.every((value) => value.kind === 'primitive')) {
    return { items: rearrange([...sequence.items], ...numbers.map((value) => value.value as number)) };
  }
  return { items: sequence.items.map((item) => ({ ...item, value: join([item.value, ABSENT]) })), rest: sequence.rest };
}

export function sortedItems(call: Call): Sequence {
  const { machine, at } = call;
  const { items, rest } = itemsOf(call);
  const compare = argument(call, 0);
  const order = (a: Slot, b: Slot): number => {
    machine.step();
    const pair = [whenPresent(a.value), whenPresent(b.value)];
    if (!isUndefined(compare)) return numberOf(callWith(machine, compare, pair, at)) ?? 0;
    const [left, right] = pair
      .map((value) => toText(machine, value, at))
      .map((text) => (text.kind === 'primitive' ? String(text.value) : ''));
    return left! < right! ? -1 : Number(left! > right!);
  };
  const merged = machine.inHandler ? new ItemMerger(machine).mergeItems(items) : undefined;
  const others = joinOptional(merged, rest);
  if (others) runOptionally(machine, () => primitive(order({ value: others }, { value: others })));
  return { items: merged ? [] : items.toSorted(order), rest: others };
}

function indexed(call: Call): Slot[] {
  const sequence = itemsOf(call);
  const isPlaceKnown = isExact(sequence);
  return sequence.items.map((slot, index) => ({ ...slot, key: isPlaceKnown ? primitive(index) : unknown('number') }));
}

/** The methods that arrays and iterators share. */
export const SEQUENCE_METHODS: Members = {
  map: (call) => collect(call, (value, { at }, add) => add({ items: [{ value, at }] })),
  flatMap: (call) => collect(call, (value, { at }, add) => add(spreadOf(call, { value, at }, 1))),
  filter: (call) =>
    collect(call, (verdict, slot, add) => {
      noteAsyncCallback(call, slot.value, verdict, 'verdict');
      decide(
        call.machine,
        verdict,
        () => add({ items: [{ ...slot, value: withGuards(narrowed(slot.value)) }] }),
        () => UNDEFINED,
      );
      return UNDEFINED;
    }),
  forEach(call) {
    const passed: Value[] = [];
    forEachItem(call.machine, itemsOf(call), (item, index) => {
      const result = applyCallback(call, item, index);
      noteAsyncCallback(call, item, result, 'forEach');
      passed.push(withGuards(item));
      return result;
    });
    for (const item of passed) passForEveryItem(call.machine, item);
    return UNDEFINED;
  },
  reduce: (call) => reduce(call, itemsOf(call)),
  ...forNames(['some', 'every'], quantifier),
  ...forNames(['find', 'findLast'], (name) => (call) => {
    const { found, isCertain, verdicts } = searchByCallback(call, true, name === 'findLast');
    const items = found.map((item) => picked(call.machine, item, verdicts.get(item)));
    return join(isCertain ? items : [...items, primitive(undefined, call.at)]);
  }),
  [Symbol.iterator]: (call) => newIterator(call, itemsOf(call)),
};

export const ARRAY_READING_METHODS: Members = {
  ...SEQUENCE_METHODS,
  includes,
  findIndex: (call) => searchByCallback(call).index,
  findLastIndex: (call) => searchByCallback(call, true, true).index,
  indexOf: (call) => derive(argument(call, 0), (wanted) => searchByValue(call, wanted).index),
  lastIndexOf: (call) => derive(argument(call, 0), (wanted) => searchByValue(call, wanted, true).index),
  reduceRight: (call) => reduce(call, { ...itemsOf(call), items: itemsOf(call).items.toReversed() }),
  concat: (call) =>
    resultList(call, flatten(call, { items: [{ value: call.self }, ...call.args.items], rest: call.args.rest }, 1)),
  flat: (call) => resultList(call, flatten(call, itemsOf(call), numberOf(argument(call, 0)) ?? 1)),
  join: (call) => joinItems(call, itemsOf(call), isUndefined(argument(call, 0)) ? primitive(',') : argument(call, 0)),
  toString: (call: Call) => joinItems(call, itemsOf(call), primitive(',')),
  slice(call) {
    const isCopy = call.args.items.length === 0;
    return resultList(
      call,
      isCopy ? itemsOf(call) : byPosition(call, argumentValues(call), (items, start, end) => items.slice(start, end)),
    );
  },
  at(call) {
    const [index, sequence] = [numberOf(argument(call, 0)), liveItems(call)];
    if (index !== undefined && isExact(sequence))
      return sequence.items.at(index)?.value ?? primitive(undefined, call.at);
    return getMember(
      call.machine,
      call.self,
      index !== undefined && index >= 0 ? primitive(index) : unknown(),
      call.at,
    );
  },
  toSorted: (call) => resultList(call, sortedItems(call)),
  toReversed: (call) => resultList(call, { ...itemsOf(call), items: itemsOf(call).items.toReversed() }),
  values: (call) => newIterator(call, itemsOf(call)),
  keys: (call) =>
    newIterator(call, {
      items: indexed(call).map((slot) => ({ value: keepingAbsence(slot.value, slot.key!) })),
      rest: itemsOf(call).rest && unknown('number'),
    }),
  entries: (call) => newIterator(call, pairsOf(call.machine, indexed(call), itemsOf(call).rest, call.at)),
};
