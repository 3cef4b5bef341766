import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { forEachOption } from '../machine/paths';
import { isSymbolic, noteWholeUse } from '../machine/symbolic';
import { noteIfUnawaited } from '../machine/unawaited';
import { membersOf } from '../node/record';
import { join, joinOptional } from '../values/choice';
import { spreadMembers } from '../values/external';
import { indexOf } from '../values/keys';
import { lineageOfSource } from '../values/lineage';
import { isExact, type Key, mergeSequences, mergeSlots, type Obj, type Sequence, type Slot } from '../values/object';
import {
  isNullish,
  optionsOf,
  primitive,
  stringOf,
  UNDEFINED,
  unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { callWith } from './calls';
import { copiedVariables, environmentOf, isCopiedVariables, isEnvironment } from './environment';
import { keepingAbsence, sequenceOf } from './iteration';
import { defineSlot } from './mutation';
import { getMember, ownSlot } from './properties';
import { isShared, noteSharedWrite } from './shared-state';

export interface OwnProperties {
  /** In JavaScript's order, with getters evaluated. */
  readonly slots: readonly (readonly [Key, Slot])[];
  /** The values of any further properties, whose keys are unknown. */
  readonly rest?: Value;
}

/** Listing keys runs no getter. `all keys` includes those that are not enumerable. */
type Wanted = 'values' | 'keys' | 'all keys';

/** An object's own properties, with those that Node gives a built-in. */
export function ownSlots(machine: Machine, object: Obj, withHidden = true): [Key, Slot][] {
  const recorded = [...((object.builtIn && membersOf(object.builtIn.name)) ?? [])]
    .filter(([, { isEnumerable }]) => withHidden || isEnumerable)
    .map(([name]): Key => (name.startsWith('@@') ? Symbol[name.slice(2) as 'iterator'] : name));
  return [...new Set([...recorded, ...object.state.props.keys()])].flatMap((key) => {
    const slot = key === undefined ? undefined : ownSlot(machine, object, key);
    return slot ? [[key, slot]] : [];
  });
}

/** The own enumerable properties of a value that is not a choice. */
function ownProperties(machine: Machine, source: Value, at: Span, wanted: Wanted = 'values'): OwnProperties {
  if (source.kind === 'object' && source.proxy) return ownProperties(machine, source.proxy.target, at, wanted);
  if (stringOf(source) !== undefined || (source.kind === 'object' && source.className === 'Array')) {
    const list = sequenceOf(machine, source, at);
    if (!isExact(list)) return { slots: [], rest: getMember(machine, source, unknown(), at) };
    return { slots: list.items.map((slot, index) => [String(index), slot]) };
  }
  if (source.kind === 'primitive' || (source.kind === 'unknown' && source.truth === false)) return { slots: [] };
  if (source.kind !== 'object') {
    noteWholeUse(machine, source, at);
    const rest = isSymbolic(source)
      ? unknown(undefined, at, { label: source.label, spreadOf: source })
      : (spreadMembers(source, at) ?? unknownFrom([source], undefined, at));
    return { slots: [], rest };
  }
  const { props, rest, items, entries } = source.state;
  machine.step(props.size / 2);
  const slots = (source.builtIn ? ownSlots(machine, source, wanted === 'all keys') : [...props])
    .filter(([, slot]) => wanted === 'all keys' || !slot.hidden)
    .sort(([a], [b]) => (indexOf(a) ?? Number.MAX_SAFE_INTEGER) - (indexOf(b) ?? Number.MAX_SAFE_INTEGER))
    .map(([key, { value, getter, at: slotAt, keyAt }]): [Key, Slot] => [
      key,
      { value: getter && wanted === 'values' ? callWith(machine, getter, [], at, source) : value, at: slotAt, keyAt },
    ]);
  const variables = isCopiedVariables(rest) ? environmentOf(machine) : source;
  return { slots, rest: variables.lookUp?.(machine, undefined, at) ?? (items || entries ? undefined : rest) };
}

/** `{ ...source }`. `put` stores one property; `Object.assign` has its own, since it runs setters. */
export function copyProperties(
  machine: Machine,
  source: Value,
  target: Obj,
  at: Span,
  put = (key: Key, slot: Slot): void => defineSlot(machine, target, primitive(key), slot),
): void {
  forEachOption(machine, source, (option) => {
    if (option.kind === 'object' && isEnvironment(option)) return copyVariables(machine, option, target, at, put);
    noteIfUnawaited(machine, option, 'it has no properties to copy', at);
    const { slots, rest } = ownProperties(machine, option, at);
    if (rest) {
      if (isShared(target)) noteSharedWrite(machine, target, undefined, rest, at);
      const contents = machine.heap.edit(target);
      contents.rest = joinOptional(contents.rest, rest);
      for (const [key, slot] of contents.props)
        if (!slot.hidden)
          contents.props.set(key, {
            ...slot,
            value: join([slot.value, rest.kind === 'external' ? unknown(undefined, at) : copiedAs(rest, key)]),
          });
    }
    for (const [key, slot] of slots) put(key, slot);
    return UNDEFINED;
  });
}

/** A variable that is read from the copy later counts as read from `process.env`. */
function copyVariables(
  machine: Machine,
  source: Obj,
  target: Obj,
  at: Span,
  put: (key: Key, slot: Slot) => void,
): Value {
  const contents = machine.heap.edit(target);
  for (const [key, slot] of contents.props) {
    if (slot.hidden || typeof key !== 'string') continue;
    const whenSet = optionsOf(getMember(machine, source, primitive(key), at, slot.keyAt)).filter(
      (each) => !isNullish(each),
    );
    contents.props.set(key, { ...slot, value: join([slot.value, ...whenSet]) });
  }
  contents.rest = joinOptional(contents.rest, copiedVariables());
  for (const [key, slot] of source.state.props) put(key, slot);
  return UNDEFINED;
}

/** What a spread of a handler's argument may put under a key comes from the argument's field of that name. */
function copiedAs(rest: Value, key: Key): Value {
  const path = rest.kind === 'unknown' ? rest.spreadOf?.path : undefined;
  if (!path || rest.kind !== 'unknown' || typeof key !== 'string') return rest;
  return unknown(undefined, rest.at, { ...rest, lineage: lineageOfSource([...path, key]) });
}

/** The own enumerable string keys, as `Object.entries` lists them: each with its slot. */
export function entriesOf(machine: Machine, source: Value, at: Span, wanted: Wanted = 'values'): Sequence {
  return mergeSequences(
    optionsOf(source).map((option) => {
      const { slots, rest } = ownProperties(machine, option, at, wanted);
      const items = slots
        .filter(([key]) => typeof key === 'string')
        .map(([key, slot]) => ({
          value: slot.value,
          at: slot.at,
          keyAt: slot.keyAt,
          key: primitive(key, slot.keyAt ?? at),
        }));
      return { items, rest };
    }),
    (first, second) => [...mergeSlots(byKey(first), byKey(second)).values()],
  );
}

function byKey(items: readonly Slot[]): Map<unknown, Slot> {
  return new Map(items.map((slot) => [stringOf(slot.key), slot]));
}

export function keysOf(machine: Machine, source: Value, at: Span, withHidden = false): Sequence {
  const { items, rest } = entriesOf(machine, source, at, withHidden ? 'all keys' : 'keys');
  return {
    items: items.map((slot) => ({ at: slot.at, value: keepingAbsence(slot.value, slot.key!) })),
    rest: rest && unknown('string', at),
  };
}
