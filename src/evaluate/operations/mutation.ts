import type { Span } from '../../files/source-file';
import { checkCount } from '../limits';
import type { Machine } from '../machine/machine';
import { forEachOption } from '../machine/paths';
import { noteStored } from '../machine/symbolic';
import { join, joinOptional, mayBeAbsent, orWhenAbsent } from '../values/choice';
import { indexOf, keyOf } from '../values/keys';
import { anyItem, isExact, type Key, type Obj, type Slot } from '../values/object';
import { numberOf, primitive, TRUE, UNDEFINED, type Value } from '../values/value';
import { callWith } from './calls';
import { addToModule } from './node-members';
import { findSlot, withoutNullish } from './properties';
import { listenTo } from './rejections';
import { isShared, noteForeignWrite, noteSharedWrite } from './shared-state';

/** Gives an object a property of its own, as a literal or a class field does. */
export function defineSlot(machine: Machine, object: Obj, key: Value, slot: Slot): void {
  if (key.kind === 'choice') {
    forEachOption(machine, key, (option) => (defineSlot(machine, object, option, slot), UNDEFINED));
    return;
  }
  const name = keyOf(key);
  if (slot.at && isShared(object)) noteSharedWrite(machine, object, name, slot.value, slot.at);
  const contents = machine.heap.edit(object);
  if (name === undefined) contents.rest = joinOptional(contents.rest, slot.value);
  else if (!mayBeAbsent(slot.value)) contents.props.set(name, slot);
  else {
    const old = contents.props.get(name);
    contents.props.set(name, old ? { ...slot, value: orWhenAbsent(slot.value, () => old.value) } : slot);
  }
}

/** `target[key] = slot.value`. Outside strict mode, a write that is not allowed is ignored. */
export function setMember(machine: Machine, target: Value, key: Value, slot: Slot & { at: Span }, strict = true): void {
  const name = keyOf(key);
  const shown = typeof name === 'string' ? `"${name}"` : 'a property';
  const refuse = (reason: string): void =>
    void (strict && machine.fail({ message: `Cannot set ${shown}: ${reason}` }, slot.at));
  if (target.kind === 'choice' || key.kind === 'choice') {
    const targets =
      target.kind === 'choice' ? withoutNullish(machine, target, () => `Cannot set ${shown}`, slot.at) : target;
    forEachOption(machine, targets, (each) =>
      forEachOption(machine, key, (option) => (setMember(machine, each, option, slot, strict), UNDEFINED)),
    );
  } else if (target.kind === 'primitive') {
    if (target.value == null) machine.fail({ message: `Cannot set ${shown} of ${target.value}` }, slot.at);
    else refuse('the value is not an object');
  } else if (target.kind === 'object') {
    if (target.proxy) return setMember(machine, target.proxy.target, key, slot, strict);
    const existing = name === undefined ? undefined : findSlot(machine, target, name);
    const isOwn = name !== undefined && target.state.props.has(name);
    const isPrivate = typeof name === 'symbol' && isOwn && existing?.hidden;
    if (existing?.setter) callWith(machine, existing.setter, [slot.value], slot.at, target);
    else if (existing?.getter) refuse('it has only a getter');
    else if (existing?.readOnly || (target.state.lock === 'frozen' && !isPrivate))
      refuse('the object is frozen or the property is read-only');
    else if (target.className === 'Array' && (name === undefined || name === 'length' || indexOf(name) !== undefined))
      setElement(machine, target, name, slot);
    else if (target.state.lock && !isOwn) refuse('the object takes no new properties');
    else if (name === '__proto__' && !isOwn)
      machine.heap.edit(target).proto = slot.value.kind === 'primitive' ? undefined : slot.value;
    else defineSlot(machine, target, key, isOwn && existing?.hidden ? { ...slot, hidden: true } : slot);
  } else if (typeof name === 'string') {
    noteStored(target, name, slot.at);
    if (target.kind === 'external') addToModule(machine, target, name, slot);
    noteForeignWrite(machine, target, name, slot.at);
    listenTo(machine, slot.value);
    machine.surroundings.setForeign(machine, target, name, slot.value, slot.at);
  }
}

function setElement(machine: Machine, array: Obj, key: Key | undefined, slot: Slot): void {
  const contents = machine.heap.edit(array);
  const items = contents.items!;
  const length = key === 'length' ? numberOf(slot.value) : undefined;
  const index = indexOf(key);
  if (length === 0) Object.assign(contents, { items: [], rest: undefined });
  else if ((length ?? index) === undefined || !isExact({ items, rest: contents.rest })) {
    widenList(machine, array, key === 'length' ? [] : [slot.value]);
  } else {
    const needed = length ?? Math.max(items.length, index! + 1);
    checkCount(needed);
    machine.step(Math.abs(needed - items.length) / 4);
    while (items.length < needed) items.push({ value: primitive(undefined, slot.at) });
    items.length = Math.max(0, Math.floor(needed));
    if (index !== undefined) items[index] = slot;
  }
}

/** Forgets a list's order and length, after a change that could not be followed. */
export function widenList(machine: Machine, list: Obj, added: readonly Value[] = []): void {
  const contents = machine.heap.edit(list);
  const values = [...anyItem({ items: contents.items ?? [], rest: contents.rest }), ...added];
  contents.items = [];
  contents.rest = values.length > 0 ? join(values) : undefined;
}

export function deleteMember(machine: Machine, target: Value, key: Value, at: Span): Value {
  return forEachOption(machine, target, (object) =>
    forEachOption(machine, key, (option) => {
      const name = keyOf(option);
      if (object.kind === 'object' && isShared(object)) noteSharedWrite(machine, object, name, undefined, at);
      if (object.kind !== 'object' || name === undefined) return TRUE;
      if (object.state.lock && object.state.props.has(name))
        return machine.fail({ message: 'Cannot delete a property of a frozen or sealed object' }, at);
      if (object.className === 'Array' && indexOf(name) !== undefined)
        setElement(machine, object, name, { value: primitive(undefined, at) });
      else machine.heap.edit(object).props.delete(name);
      return TRUE;
    }),
  );
}
