import type { Span } from '../../files/source-file';
import { forEachOption } from '../machine/paths';
import { noteIfUnawaited } from '../machine/unawaited';
import { callWith, invoke } from '../operations/calls';
import { copyProperties, entriesOf, keysOf } from '../operations/enumeration';
import { applyFunctionMethod } from '../operations/function-methods';
import { newInstance } from '../operations/instances';
import { entryOf, forEachItem, pairsOf, sequenceOf } from '../operations/iteration';
import { defineSlot, deleteMember, setMember } from '../operations/mutation';
import { equals, hasProperty, inheritsFrom } from '../operations/operators';
import { getMember, getProperty, ownSlot } from '../operations/properties';
import { noteForeignWrite } from '../operations/shared-state';
import { argument, argumentValues, type Call, type Native, newNative } from '../values/callable';
import { derive, whenPresent } from '../values/choice';
import { keyOf } from '../values/keys';
import { type Contents, isCallable, isInstance, type Obj, type Sequence, type Slot } from '../values/object';
import {
  boolean,
  FALSE,
  isUndefined,
  presenceOf,
  primitive,
  stringOf,
  TRUE,
  truthOf,
  UNDEFINED,
  unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { append } from './array-items';
import { opaque } from './host';
import { forNames, type Members } from './members';
import { getOwnPropertyDescriptor, getOwnPropertyDescriptors, getPrototypeOf, ownKeys, symbolsOf } from './reflection';

/** For a function that changes its first argument and returns it. */
function changing(
  change: (call: Call, object: Obj) => void,
  changeForeign?: (call: Call, object: Value) => void,
): Native {
  return (call) => {
    forEachOption(call.machine, argument(call, 0), (object) => {
      if (object.kind === 'object') change(call, object);
      else if (object.kind === 'external') changeForeign?.(call, object);
      return UNDEFINED;
    });
    return argument(call, 0);
  };
}

function noteAssigned(call: Call, target: Value): void {
  const { machine, at } = call;
  for (const source of argumentValues(call).slice(1)) {
    for (const [key, { value }] of source.kind === 'object' ? source.state.props : []) {
      noteForeignWrite(machine, target, String(key), at);
      machine.surroundings.setForeign(machine, target, String(key), value, at);
    }
  }
}

function listing(list: (call: Call, source: Value) => Sequence): Native {
  return (call) => {
    const { machine, at } = call;
    const source = argument(call, 0);
    noteIfUnawaited(machine, source, 'it has no properties to list', at, 'test');
    return presenceOf(source) === false
      ? machine.fail({ message: 'Cannot list the properties of null or undefined' }, at)
      : machine.newList(list(call, source), at);
  };
}

function locking(lock: Contents['lock']): Native {
  return changing(({ machine }, object) => {
    if (object.state.lock !== 'frozen') machine.heap.edit(object).lock = lock;
  });
}

function defineProperty(call: Call, object: Obj, key: Value, descriptor: Value): void {
  const { machine, at } = call;
  if (object.state.lock === 'frozen')
    return void machine.fail({ message: 'Cannot define a property of a frozen object' }, at);
  const part = (name: string): Value => getProperty(machine, descriptor, name, at);
  const old = object.state.props.get(keyOf(key) ?? '');
  const flag = (name: string, before: boolean | undefined): boolean =>
    isUndefined(part(name)) ? (old ? Boolean(before) : true) : truthOf(part(name)) === false;
  const [getter, setter, value] = [part('get'), part('set'), part('value')];
  const accessors = {
    getter: isCallable(getter) ? getter : undefined,
    setter: isCallable(setter) ? setter : undefined,
  };
  const isAccessor = accessors.getter ?? accessors.setter;
  const kept = isUndefined(value) && old && !isAccessor ? old : { value, ...accessors, at, keyAt: key.at };
  defineSlot(machine, object, key, {
    ...kept,
    hidden: flag('enumerable', old?.hidden),
    readOnly: !isAccessor && flag('writable', old?.readOnly),
  });
}

function defineProperties(call: Call, object: Obj): void {
  for (const { key, value } of entriesOf(call.machine, argument(call, 1), call.at).items)
    defineProperty(call, object, key!, whenPresent(value));
}

const setPrototypeOf = changing((call, object) => {
  call.machine.heap.edit(object).proto = argument(call, 1).kind === 'primitive' ? undefined : argument(call, 1);
});

/** Calls `add` with each item and the key that the callback gives it. */
export function groupItems(call: Call, find: (key: Value) => Value, store: (key: Value, group: Obj) => void): void {
  const { machine, at } = call;
  forEachItem(machine, sequenceOf(machine, argument(call, 0), at), (value, index, slot) => {
    const key = callWith(machine, argument(call, 1), [value, index], at);
    const group = find(key);
    const items = [{ value, at: slot?.at }];
    if (isInstance(group, 'Array')) append(machine, group, { items });
    else store(key, machine.newList({ items }, at));
    return UNDEFINED;
  });
}

/** Only an object comes back as itself, which `value === Object(value)` relies on. */
export const constructObject: Native = (call) =>
  call.newTarget
    ? newInstance(call)
    : forEachOption(call.machine, argument(call, 0), (value) =>
        value.kind === 'primitive' || value.kind === 'text'
          ? newInstance(call)
          : value.kind === 'unknown'
            ? unknownFrom([value], 'object', call.at)
            : value,
      );

export const OBJECT_STATICS: Members = {
  keys: listing(({ machine, at }, source) => keysOf(machine, source, at)),
  getOwnPropertyNames: listing(({ machine, at }, source) => keysOf(machine, source, at, true)),
  getOwnPropertySymbols: listing(({ machine }, source) => symbolsOf(machine, source)),
  values: listing(({ machine, at }, source) => entriesOf(machine, source, at)),
  entries: listing(({ machine, at }, source) => {
    const { items, rest } = entriesOf(machine, source, at);
    return pairsOf(machine, items, rest, at);
  }),
  fromEntries(call) {
    const { machine, at } = call;
    const object = machine.newObject(at);
    forEachItem(machine, sequenceOf(machine, argument(call, 0), at), (pair, _index, slot) => {
      const [key, value] = entryOf(machine, pair, at);
      defineSlot(machine, object, key, { value, at: slot?.at, keyAt: key.at });
      return UNDEFINED;
    });
    return object;
  },
  assign: changing((call, target) => {
    const { machine, at } = call;
    for (const source of argumentValues(call).slice(1)) {
      copyProperties(machine, source, target, at, (key, slot) =>
        setMember(machine, target, primitive(key), { ...slot, at: slot.at ?? at }),
      );
    }
  }, noteAssigned),
  groupBy(call) {
    const { machine, at } = call;
    const groups = machine.newObject(at, 'Object', { proto: undefined });
    groupItems(
      call,
      (key) => getMember(machine, groups, key, at),
      (key, value) => defineSlot(machine, groups, key, { value }),
    );
    return groups;
  },
  create(call) {
    const proto = argument(call, 0);
    if (isUndefined(proto)) return call.machine.fail({ message: 'The prototype must be an object or null' }, call.at);
    const object = call.machine.newObject(call.at, 'Object', { proto: proto.kind === 'primitive' ? undefined : proto });
    defineProperties(call, object);
    return object;
  },
  freeze: locking('frozen'),
  seal: locking('closed'),
  preventExtensions: locking('closed'),
  isFrozen: (call) =>
    derive(argument(call, 0), (value) =>
      boolean(value.kind === 'object' ? value.state.lock === 'frozen' : value.kind === 'primitive' || undefined),
    ),
  ...forNames(
    ['isSealed', 'isExtensible'],
    (name) => (call) =>
      derive(argument(call, 0), (value) =>
        boolean(value.kind === 'object' ? (value.state.lock === undefined) === (name === 'isExtensible') : undefined),
      ),
  ),
  defineProperty: changing((call, object) => defineProperty(call, object, argument(call, 1), argument(call, 2))),
  defineProperties: changing(defineProperties),
  getOwnPropertyDescriptor,
  getOwnPropertyDescriptors,
  getPrototypeOf,
  setPrototypeOf,
  hasOwn: (call) =>
    derive(argument(call, 1), (key) => hasProperty(call.machine, argument(call, 0), key, call.at, true)),
  is: (call) => equals(argument(call, 0), argument(call, 1)),
};

function tagOf({ machine, at }: Call, value: Value): string | undefined {
  if (value.kind === 'primitive') return Object.prototype.toString.call(value.value).slice('[object '.length, -1);
  if (value.kind !== 'object' || value.builtIn || value.lookUp) return undefined;
  return (
    stringOf(getProperty(machine, value, Symbol.toStringTag, at)) ??
    (isAsyncFunction(value) ? 'AsyncFunction' : value.className)
  );
}

function isAsyncFunction(value: Value): boolean {
  const callable = value.kind === 'object' ? value.callable : undefined;
  return callable?.kind === 'closure' && callable.node.async && !callable.node.generator;
}

function constructorOfFunction({ machine, self, at }: Call): Value {
  const plain = getProperty(machine, machine.builtIn('globalThis'), 'Function', at);
  if (!isAsyncFunction(self)) return plain;
  const type = newNative(machine, (call) => invoke(plain, call));
  type.state.props.set('name', { value: primitive('AsyncFunction'), hidden: true });
  return type;
}

export const OBJECT_METHODS: Members = {
  hasOwnProperty: (call: Call) =>
    derive(argument(call, 0), (key) => hasProperty(call.machine, call.self, key, call.at, true)),
  toString: (call: Call) =>
    derive(call.self, (self) => {
      const tag = tagOf(call, self);
      return tag === undefined ? unknown('string', call.at) : primitive(`[object ${tag}]`, call.at);
    }),
  valueOf: ({ self }: Call) => self,
  isPrototypeOf: (call: Call) => derive(argument(call, 0), (value) => inheritsFrom(call.machine, value, call.self)),
  propertyIsEnumerable(call: Call) {
    const slot =
      call.self.kind === 'object' ? ownSlot(call.machine, call.self, keyOf(argument(call, 0)) ?? '') : undefined;
    return slot?.hidden ? FALSE : hasProperty(call.machine, call.self, argument(call, 0), call.at, true);
  },
  ['__proto__']: { get: (call) => getPrototypeOf({ ...call, args: { items: [{ value: call.self }] } }) },
};

function arityOf(callee: Value, at: Span): Value {
  const callable = callee.kind === 'object' ? callee.callable : undefined;
  if (callable?.kind !== 'closure') return unknown('number', at);
  const { params } = callable.node;
  const optional = params.findIndex(({ type }) => type === 'AssignmentPattern' || type === 'RestElement');
  return primitive(optional < 0 ? params.length : optional, at);
}

export const FUNCTION_METHODS: Members = {
  ...forNames(['call', 'apply', 'bind'], (name) => (call) => applyFunctionMethod(call.self, name, call)),
  ['constructor']: { get: constructorOfFunction },
  length: { get: ({ self, at }) => arityOf(self, at) },
  name: { get: opaque('string') },
};

export const REFLECT: Members = {
  get: (call) => getMember(call.machine, argument(call, 0), argument(call, 1), call.at),
  set(call) {
    setMember(call.machine, argument(call, 0), argument(call, 1), { value: argument(call, 2), at: call.at }, false);
    return TRUE;
  },
  has: (call) => hasProperty(call.machine, argument(call, 0), argument(call, 1), call.at),
  deleteProperty: (call) => deleteMember(call.machine, argument(call, 0), argument(call, 1), call.at),
  apply: (call) =>
    invoke(argument(call, 0), {
      ...call,
      self: argument(call, 1),
      args: sequenceOf(call.machine, argument(call, 2), call.at),
    }),
  construct: (call) =>
    invoke(argument(call, 0), {
      ...call,
      self: UNDEFINED,
      args: sequenceOf(call.machine, argument(call, 1), call.at),
      newTarget: argument(call, call.args.items.length > 2 ? 2 : 0),
    }),
  ownKeys,
  defineProperty: OBJECT_STATICS.defineProperty!,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  setPrototypeOf,
};

export const constructProxy: Native = (call) => {
  const target = argument(call, 0);
  if (target.kind === 'primitive' || argument(call, 1).kind === 'primitive')
    return call.machine.fail({ message: 'A Proxy needs two objects' }, call.at);
  const proxy = call.machine.newObject(target.at ?? call.at, 'Proxy');
  proxy.proxy = { target, traps: argument(call, 1) };
  return proxy;
};

export const structuredClone: Native = (call) => {
  const { machine, at } = call;
  const clones = new Map<Value, Value>();
  const cloneSlot = (slot: Slot): Slot => ({ ...slot, value: derive(slot.value, clone) });
  function clone(value: Value): Value {
    if (value.kind !== 'object' || !['Object', 'Array', 'Function'].includes(value.className)) return value;
    if (value.callable)
      return machine.fail({ message: 'structuredClone cannot copy a function', errorName: 'Error' }, at);
    if (clones.has(value)) return clones.get(value)!;
    const copy = machine.newObject(value.at, value.className, { rest: value.state.rest });
    clones.set(value, copy);
    if (value.state.items) copy.state.items = value.state.items.map(cloneSlot);
    else
      copyProperties(machine, value, copy, at, (key, slot) =>
        defineSlot(machine, copy, primitive(key), cloneSlot(slot)),
      );
    return copy;
  }
  return derive(argument(call, 0), clone);
};
