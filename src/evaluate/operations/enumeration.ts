import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { forEachOption } from '../machine/paths';
import { isSymbolic, noteWholeUse } from '../machine/symbolic';
import { join, joinOptional } from '../values/choice';
import { spreadMembers } from '../values/external';
import { indexOf } from '../values/keys';
import { isExact, type Key, mergeSequences, mergeSlots, type Obj, type Sequence, type Slot } from '../values/object';
import { optionsOf, primitive, stringOf, UNDEFINED, unknown, unknownFrom, type Value } from '../values/value';
import { callWith } from './calls';
import { keepingAbsence, sequenceOf } from './iteration';
import { defineSlot } from './mutation';
import { getMember } from './properties';
import { isShared, noteSharedWrite } from './shared-state';

export interface OwnProperties {
  /** In JavaScript's order, with getters evaluated. */
  readonly slots: readonly (readonly [Key, Slot])[];
  /** The values of any further properties, whose keys are unknown. */
  readonly rest?: Value;
}

/** Listing keys runs no getter. `all keys` includes those that are not enumerable. */
type Wanted = 'values' | 'keys' | 'all keys';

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
  const slots = [...props]
    .filter(([, slot]) => wanted === 'all keys' || !slot.hidden)
    .sort(([a], [b]) => (indexOf(a) ?? Number.MAX_SAFE_INTEGER) - (indexOf(b) ?? Number.MAX_SAFE_INTEGER))
    .map(([key, { value, getter, at: slotAt, keyAt }]): [Key, Slot] => [
      key,
      { value: getter && wanted === 'values' ? callWith(machine, getter, [], at, source) : value, at: slotAt, keyAt },
    ]);
  return { slots, rest: source.lookUp?.(undefined, at) ?? (items || entries ? undefined : rest) };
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
    const { slots, rest } = ownProperties(machine, option, at);
    if (rest) {
      if (isShared(target)) noteSharedWrite(machine, target, undefined, rest, at);
      const contents = machine.heap.edit(target);
      contents.rest = joinOptional(contents.rest, rest);
      for (const [key, slot] of contents.props)
        if (!slot.hidden)
          contents.props.set(key, {
            ...slot,
            value: join([slot.value, rest.kind === 'external' ? unknown(undefined, at) : rest]),
          });
    }
    for (const [key, slot] of slots) put(key, slot);
    return UNDEFINED;
  });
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
