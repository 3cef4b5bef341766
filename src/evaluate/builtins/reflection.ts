// What code can ask about the make-up of an object: its descriptors, symbols and prototype.
import type { Machine } from '../machine/machine';
import { keysOf, ownSlots } from '../operations/enumeration';
import { keepingAbsence } from '../operations/iteration';
import { getProperty, ownSlot } from '../operations/properties';
import { argument, type Call, type Native } from '../values/callable';
import { derive } from '../values/choice';
import { keyOf } from '../values/keys';
import type { Obj, Sequence, Slot } from '../values/object';
import { boolean, isNullish, primitive, TRUE, UNDEFINED, unknown, type Value } from '../values/value';

/** It has own properties that are not among its slots. */
function isExotic({ proxy, lookUp, callable, builtIn, regExp, state }: Obj): boolean {
  return Boolean(proxy ?? lookUp ?? (builtIn ? undefined : callable) ?? regExp ?? state.items ?? state.rest);
}

function describe({ machine, at }: Call, { value, getter, setter, hidden, readOnly }: Slot): Value {
  const content: Record<string, Value> =
    getter || setter ? { get: getter ?? UNDEFINED, set: setter ?? UNDEFINED } : { value, writable: boolean(!readOnly) };
  return machine.newRecord({ ...content, enumerable: boolean(!hidden), configurable: TRUE }, at);
}

export const getOwnPropertyDescriptor: Native = (call) => {
  const [object, key] = [argument(call, 0), keyOf(argument(call, 1))];
  if (object.kind !== 'object' || key === undefined) return unknown(undefined, call.at);
  const slot = ownSlot(call.machine, object, key);
  if (slot) return describe(call, slot);
  const isOfFunction = object.callable && (key === 'name' || key === 'length');
  if (isOfFunction || (object.className === 'Array' && key === 'length'))
    return describe(call, { value: getProperty(call.machine, object, key, call.at), hidden: true });
  return isExotic(object) && !object.callable ? unknown(undefined, call.at) : UNDEFINED;
};

export const getOwnPropertyDescriptors: Native = (call) => {
  const { machine, at } = call;
  const object = argument(call, 0);
  if (object.kind !== 'object') return unknown('object', at);
  const props = new Map(
    ownSlots(machine, object).map(([key, slot]) => [
      key,
      { value: keepingAbsence(slot.value, describe(call, slot)), keyAt: slot.keyAt },
    ]),
  );
  return machine.newObject(at, 'Object', { props });
};

/** Hidden symbols of the author's objects stand for private fields, which reflection does not show. */
export function symbolsOf(machine: Machine, source: Value): Sequence {
  const slots = source.kind === 'object' ? ownSlots(machine, source) : [];
  const symbols = slots.filter(
    ([key, { hidden }]) => typeof key === 'symbol' && (!hidden || /^Symbol\./.test(key.description ?? '')),
  );
  return { items: symbols.map(([key, slot]) => ({ value: keepingAbsence(slot.value, primitive(key)) })) };
}

export const ownKeys: Native = (call) => {
  const { machine, at } = call;
  const source = argument(call, 0);
  if (source.kind === 'primitive') return machine.fail({ message: 'Reflect.ownKeys needs an object' }, at);
  const { items, rest } = keysOf(machine, source, at, true);
  return machine.newList({ items: [...items, ...symbolsOf(machine, source).items], rest }, at);
};

/** Iterators, generators and async functions have prototypes of their own in Node, which are not modelled. */
function hasUnmodelledPrototype({ className, callable, proxy, state }: Obj): boolean {
  if (state.proto?.kind === 'object' && !state.proto.builtIn) return false;
  const isSpecial = callable?.kind === 'closure' && (callable.node.async || callable.node.generator);
  return isSpecial || className === 'Iterator' || proxy !== undefined;
}

export const getPrototypeOf: Native = (call) => {
  const { machine, at } = call;
  if (isNullish(argument(call, 0))) return machine.fail({ message: 'null and undefined have no prototype' }, at);
  return derive(argument(call, 0), (value) => {
    if (value.kind === 'object')
      return hasUnmodelledPrototype(value) ? unknown('object', at) : (value.state.proto ?? primitive(null));
    const prototype = value.kind === 'unknown' && value.type === 'object' ? value.builtIn?.prototype : undefined;
    return prototype ? machine.builtIn(prototype) : unknown(undefined, at);
  });
};
