import type { Machine } from '../machine/machine';
import { choose } from '../machine/paths';
import { optionalItems } from '../operations/array-likes';
import { callWith } from '../operations/calls';
import { entriesOf } from '../operations/enumeration';
import { newInstance } from '../operations/instances';
import { entryOf, forEachItem, keepingAbsence, pairsOf, sequenceOf } from '../operations/iteration';
import { widenList } from '../operations/mutation';
import { areEqual } from '../operations/operators';
import { lengthOf } from '../operations/properties';
import { argument, type Call, type Native } from '../values/callable';
import { derive, join, joinOptional, mayBeAbsent, orWhenAbsent, whenPresent } from '../values/choice';
import { anyItem, isInstance, type Obj, type Sequence, type Slot } from '../values/object';
import {
  ABSENT,
  boolean,
  optionsOf,
  presenceOf,
  primitive,
  truthOf,
  UNDEFINED,
  unknown,
  type Value,
} from '../values/value';
import { append, itemsOf, newIterator } from './array-items';
import { includes } from './array-search';
import type { Members } from './members';
import { groupItems } from './objects';

const UNKNOWN_KEY = Symbol('unknown key');

function entryKey(map: Obj, key: Value): unknown {
  if (key.kind === 'object') return key;
  if (key.kind !== 'primitive') return UNKNOWN_KEY;
  return map.className === 'Headers' ? String(key.value).toLowerCase() : key.value;
}

export function setEntry(machine: Machine, map: Obj, key: Value, value: Value, at = value.at): void {
  const contents = machine.heap.edit(map);
  const id = entryKey(map, key);
  if (id === UNKNOWN_KEY) contents.rest = joinOptional(contents.rest, value);
  else
    contents.entries!.set(id, { key: map.className === 'Headers' ? primitive(id as string, key.at) : key, value, at });
}

/** Where it cannot be told, an entry is usually there, as an item of a list is. */
function getEntry(map: Obj, key: Value, missing: Value): Value {
  const { entries, rest } = map.state;
  const otherwise = (): Value => (rest ? join([rest, missing]) : missing);
  return derive(key, (option) => {
    const id = entryKey(map, option);
    if (id === UNKNOWN_KEY) return join([...anyItem({ items: [...entries!.values()], rest }), missing]);
    const slot = entries!.get(id);
    return slot ? orWhenAbsent(slot.value, otherwise) : otherwise();
  });
}

function onCollection(run: (call: Call, collection: Obj) => Value): Native {
  return (call) =>
    call.self.kind === 'object' && (call.self.state.entries || call.self.state.items)
      ? run(call, call.self)
      : unknown(undefined, call.at);
}

function entryList({ state }: Obj): Sequence {
  return { items: [...state.entries!.values()], rest: state.rest };
}

/** Makes a `Map`, or one of the classes like it that also take a plain object: `Headers`, `URLSearchParams`, `FormData`. */
export function constructMap(className: string): Native {
  return (call) => {
    const { machine, at } = call;
    const map = newInstance(call, className);
    map.state.entries = new Map();
    const source = argument(call, 0);
    if (presenceOf(source) === false) return map;
    const isRecord =
      className !== 'Map' &&
      optionsOf(source).every((option) => option.kind !== 'object' || isInstance(option, 'Object'));
    const record = isRecord ? entriesOf(machine, source, at) : undefined;
    forEachItem(
      machine,
      record ? pairsOf(machine, record.items, record.rest, at) : optionalItems(machine, source, at),
      (pair, _index, slot) => {
        setEntry(machine, map, ...entryOf(machine, pair, at), slot?.at);
        return UNDEFINED;
      },
    );
    return map;
  };
}

const set = onCollection((call, map) => {
  setEntry(call.machine, map, argument(call, 0), argument(call, 1), call.args.items[1]?.at);
  return map;
});
const entries = onCollection((call) => newIterator(call, itemsOf(call)));

export const MAP_METHODS: Members = {
  set,
  entries,
  [Symbol.iterator]: entries,
  get: onCollection((call, map) =>
    getEntry(map, argument(call, 0), primitive(map.className === 'Map' ? undefined : null, call.at)),
  ),
  has: onCollection((call, map) =>
    derive(getEntry(map, argument(call, 0), ABSENT), (value) => boolean(value !== ABSENT)),
  ),
  delete: onCollection((call, map) => {
    const id = entryKey(map, argument(call, 0));
    const contents = call.machine.heap.edit(map);
    if (id !== UNKNOWN_KEY) return boolean(contents.entries!.delete(id));
    for (const [key, slot] of contents.entries!)
      contents.entries!.set(key, { ...slot, value: join([slot.value, ABSENT]) });
    return unknown('boolean');
  }),
  clear: onCollection(
    ({ machine }, map) => (Object.assign(machine.heap.edit(map), { entries: new Map(), rest: undefined }), UNDEFINED),
  ),
  size: { get: onCollection(({ at }, map) => lengthOf(entryList(map).items, map.state.rest, at)) },
  values: onCollection((call, map) => newIterator(call, entryList(map))),
  keys: onCollection((call, map) => {
    const { items, rest } = entryList(map);
    return newIterator(call, {
      items: items.map((slot) => ({ at: slot.at, value: keepingAbsence(slot.value, slot.key!) })),
      rest: rest && unknown(),
    });
  }),
  forEach: onCollection((call, map) => {
    forEachItem(call.machine, entryList(map), (value, _index, slot) =>
      callWith(call.machine, argument(call, 0), [value, slot?.key ?? unknown(), map], call.at),
    );
    return UNDEFINED;
  }),
};

/** `Headers`, `URLSearchParams` and `FormData`. Of a repeated key, only the last value is kept. */
export const FIELD_LIST_METHODS: Members = { ...MAP_METHODS, append: set };

export const MAP_STATICS: Members = {
  groupBy(call) {
    const groups = call.machine.newObject(call.at, 'Map', { entries: new Map() });
    groupItems(
      call,
      (key) => getEntry(groups, key, UNDEFINED),
      (key, group) => setEntry(call.machine, groups, key, group),
    );
    return groups;
  },
};

function addToSet(machine: Machine, set: Obj, slot: Slot): Value {
  const { items } = set.state;
  machine.step(items!.length / 4);
  const answers = items!.map((item) => (mayBeAbsent(item.value) ? undefined : areEqual(item.value, slot.value)));
  if (answers.includes(true)) return set;
  append(machine, set, {
    items: [answers.includes(undefined) ? { ...slot, value: join([slot.value, ABSENT]) } : slot],
  });
  return set;
}

export const constructSet: Native = (call) => {
  const { machine, at } = call;
  const set = newInstance(call, 'Set');
  set.state.items = [];
  const given = optionalItems(machine, argument(call, 0), at);
  const plain = given.items.flatMap((slot) =>
    slot.value.kind === 'primitive' ? [[slot.value.value, slot] as const] : [],
  );
  if (plain.length === given.items.length && !given.rest) set.state.items = [...new Map(plain).values()];
  else forEachItem(machine, given, (value, _index, slot) => addToSet(machine, set, { value, at: slot?.at }));
  return set;
};

/** A new set of the items that `keeps` accepts, by whether they are in the argument. */
function combined(call: Call, sources: readonly Value[], keeps: (isInOther: boolean) => boolean): Value {
  const { machine, at } = call;
  const set = machine.newList({ items: [] }, at, 'Set');
  for (const source of sources) {
    forEachItem(machine, sequenceOf(machine, source, at), (value, _index, slot) => {
      const add = (isInOther: boolean) => (): Value =>
        keeps(isInOther) ? addToSet(machine, set, { value, at: slot?.at }) : set;
      return choose(
        machine,
        includes({ ...call, self: argument(call, 0), args: { items: [{ value }] } }),
        add(true),
        add(false),
      );
    });
  }
  return set;
}

const values = onCollection((call) => newIterator(call, itemsOf(call)));

export const SET_METHODS: Members = {
  values,
  keys: values,
  [Symbol.iterator]: values,
  has: includes,
  union: onCollection((call) => combined(call, [call.self, argument(call, 0)], () => true)),
  intersection: onCollection((call) => combined(call, [call.self], (isInOther) => isInOther)),
  difference: onCollection((call) => combined(call, [call.self], (isInOther) => !isInOther)),
  add: onCollection((call, set) => addToSet(call.machine, set, call.args.items[0] ?? { value: argument(call, 0) })),
  delete: onCollection((call, set) => {
    const had = includes(call);
    if (truthOf(had) === undefined) widenList(call.machine, set);
    else
      call.machine.heap.edit(set).items = set.state.items!.filter(
        (item) => !areEqual(whenPresent(item.value), argument(call, 0)),
      );
    return had;
  }),
  clear: onCollection(
    ({ machine }, set) => (Object.assign(machine.heap.edit(set), { items: [], rest: undefined }), UNDEFINED),
  ),
  size: { get: onCollection(({ at }, set) => lengthOf(set.state.items!, set.state.rest, at)) },
  forEach: onCollection((call, set) => {
    forEachItem(call.machine, itemsOf(call), (value) =>
      callWith(call.machine, argument(call, 0), [value, value, set], call.at),
    );
    return UNDEFINED;
  }),
};
