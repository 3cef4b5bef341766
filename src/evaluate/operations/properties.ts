import { contains, type Span } from '../../files/source-file';
import { builtInSlot } from '../machine/built-ins';
import type { Machine } from '../machine/machine';
import { narrow, narrowed } from '../machine/narrowing';
import { failureOfUsing, hasFeature, lackedValue, missingValue } from '../machine/node-features';
import { knownMember, memberOf, noteIfSurplus, noteRead } from '../machine/symbolic';
import { noteIfUnawaited, noteUnawaited } from '../machine/unawaited';
import { observedState } from '../values/cells';
import { derive, join, mayBeAbsent, orWhenAbsent } from '../values/choice';
import { externalMember, namedMember } from '../values/external';
import { indexOf, keyOf } from '../values/keys';
import { asTest, operation, treated } from '../values/lineage';
import { anyItem, certainCount, isCallable, isExact, type Key, type Obj, type Slot } from '../values/object';
import { unsetVariableIn } from '../values/text';
import {
  type Choice,
  type External,
  isNullish,
  optionsOf,
  presenceOf,
  primitive,
  unknown,
  type Unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { callWith } from './calls';
import { issuedToken } from './credentials';
import { environmentOf, isCopiedVariables } from './environment';
import { failingOf } from './failing-calls';
import { moduleMember } from './node-members';
import { ifFound } from './treatments';
import { ItemMerger } from './long-lists';

const PROTOTYPES: Readonly<Record<string, string>> = {
  string: 'String.prototype',
  number: 'Number.prototype',
  boolean: 'Boolean.prototype',
  symbol: 'Symbol.prototype',
};

/** `target[key]`, for a key that may be uncertain. */
export function getMember(
  machine: Machine,
  target: Value,
  key: Value,
  at: Span,
  keyAt: Span = at,
  optional = false,
): Value {
  if (target.kind === 'object' && target.completion) noteMemberOfPromise(machine, target, keyOf(key), at);
  else if (target.kind === 'external' && target.rejection) noteMemberOfPending(machine, target, keyOf(key), at);
  const member = derive(key, (option) =>
    read({ machine, key: keyOf(option), keyValue: option, at, keyAt, optional, self: undefined }, target),
  );
  return key.kind === 'primitive' ? member : ifFound(key, member);
}

/** The same, where it is not called at once. A method then remembers the object that it is parted from. */
export function takeMember(
  machine: Machine,
  target: Value,
  key: Value,
  at: Span,
  keyAt: Span,
  optional = false,
): Value {
  const member = getMember(machine, target, key, at, keyAt, optional);
  for (const option of optionsOf(member))
    if (isMethodNamed(option, key) && option.takenFrom !== target) option.alter({ takenFrom: target });
  return member;
}

/** Under another name, it has only been passed along. */
function isMethodNamed(value: Value, key: Value): value is Obj {
  const home = value.kind === 'object' && value.callable?.kind === 'closure' ? value.callable.home : undefined;
  const name = keyOf(key);
  return home !== undefined && (name === undefined || home.state.props.has(name));
}

/** A promise has none of its result's properties. */
function noteMemberOfPromise(machine: Machine, promise: Obj, key: Key | undefined, at: Span): void {
  if (typeof key === 'string' && !key.startsWith('_') && key !== 'toJSON' && !findSlot(machine, promise, key))
    noteIfUnawaited(machine, promise, `its "${key}" is undefined`, at);
}

/** A package's promise may have members of its own, but none of these. */
const RESULT_FIELDS: ReadonlySet<Key | undefined> = new Set(['data', 'body', 'rows', 'stdout', 'stderr']);

function noteMemberOfPending(machine: Machine, promise: External, key: Key | undefined, at: Span): void {
  if (RESULT_FIELDS.has(key) && failingOf(promise.module, promise.steps) !== 'may-reject')
    noteUnawaited(machine, promise, `its "${String(key)}" is undefined`, at);
}

export function getProperty(machine: Machine, target: Value, key: Key, at: Span, self?: Value): Value {
  return read({ machine, key, keyValue: undefined, at, keyAt: at, optional: false, self }, target);
}

interface Access {
  readonly machine: Machine;
  /** Missing when it is unknown. */
  readonly key: Key | undefined;
  readonly keyValue?: Value;
  readonly at: Span;
  readonly keyAt: Span;
  readonly optional: boolean;
  /** The `this` of a getter, if not the target. */
  readonly self?: Value;
}

function read(access: Access, target: Value): Value {
  const { machine, key, at } = access;
  switch (target.kind) {
    case 'object':
      return narrowed(readObject(access, target, access.self ?? target));
    case 'choice':
      return derive(
        withoutNullish(machine, target, () => cannotRead(key), at),
        (option) => read(access, option),
      );
    case 'external':
      if (typeof key !== 'string') return externalMember(target, undefined);
      return moduleMember(machine, target, key, at) ?? issuedToken(target, key, at) ?? externalMember(target, key);
    case 'unknown':
      if (target.type && target.type !== 'object') return readScalar(access, target, target.type);
      return readInstance(access, target) ?? narrowed(readUnknown(access, target));
    case 'text':
      return readScalar(access, target, 'string');
    case 'primitive':
      if (target.value != null) return readScalar(access, target, typeof target.value);
      noteIfSurplus(machine, target, at);
      return machine.fail(failureOfUsing(machine, target, `${cannotRead(key)} of ${target.value}`), at);
  }
}

export function cannotRead(key: Key | undefined): string {
  return `Cannot read ${typeof key === 'string' ? `"${key}"` : 'a property'}`;
}

/**
 * Drops the options on which an operation would throw. That is reported only if it happens on a host with no
 * variables set: other such options mostly come from paths that the code has ruled out in ways that we did not follow.
 */
export function withoutNullish(machine: Machine, value: Choice, explain: () => string, at: Span): Value {
  if (!value.options.some(isNullish) || value.options.every(isNullish)) return value;
  if (machine.usual && !machine.inHandler && isNullish(value.options[0]!)) {
    const [message, variable] = [explain(), unsetVariableIn(value)];
    machine.mayThrow(
      machine.error(
        { message: variable ? `${message} when ${variable} is not set` : `${message}: the value may be undefined` },
        at,
      ),
    );
  }
  machine.opaqueOperations++;
  narrow(machine, value, (option) => !isNullish(option));
  return narrowed(value);
}

function readScalar(access: Access, target: Value, type: string): Value {
  const { machine, key, at } = access;
  if (type === 'string' && (key === undefined || key === 'length' || indexOf(key) !== undefined)) {
    const isKnown = target.kind === 'primitive' && key !== undefined;
    if (isKnown) return primitive((target.value as string)[key as 'length'], at);
    if (key !== 'length') return unknownFrom([target], undefined, at);
    return asTest(unknownFrom([target], 'number', at), target, operation('lengthOfText'));
  }
  return readObject(access, machine.builtIn(PROTOTYPES[type] ?? 'Object.prototype'), target);
}

function readUnknown({ machine, key, at, keyAt, optional }: Access, target: Unknown): Value {
  machine.opaqueOperations++;
  const name = typeof key === 'string' ? key : undefined;
  const member = name === undefined ? unknownFrom([target], undefined, at) : memberOf(target, name, at);
  const token = name !== undefined && issuedToken(target, name, at);
  if (token) return token;
  if (target.path && (name === undefined || member.path))
    noteRead(machine, target, name ?? '*', at, keyAt, optional || presenceOf(target) === true);
  // As in `words[words.length - 1]`.
  return name === undefined && target.lineage && !target.path ? treated(member, target, operation('each')) : member;
}

/** A method of something that a built-in class made, such as a date. Nothing, for what may be its data. */
function readInstance({ machine, key, at }: Access, target: Unknown): Value | undefined {
  const prototype = target.builtIn?.prototype;
  if (!prototype || typeof key !== 'string' || indexOf(key) !== undefined || knownMember(target, key)) return undefined;
  for (let owner: Value | undefined = machine.builtIn(prototype); owner?.kind === 'object'; owner = owner.state.proto) {
    const slot = slotOrLack(machine, owner, key);
    if (slot) return slot.getter || slot.value.kind === 'unknown' ? undefined : slot.value;
  }
  // On another path, a test that we could not follow may have ruled this class out. An error has properties of its own.
  const isSure = machine.openPaths === 0 || (target.at !== undefined && contains(at, target.at));
  return isSure && !/Error|Exception/.test(prototype) ? missingValue(`${prototype}.${key}`, at) : undefined;
}

/** An own property, or what reading it gives on a Node that lacks it. */
function slotOrLack(machine: Machine, object: Obj, key: Key): Slot | undefined {
  const slot = object.state.props.get(key);
  if (slot || !object.builtIn) return slot;
  const member = builtInSlot(object, key, machine);
  if (!member?.feature || hasFeature(machine, member.feature)) return member;
  return { value: lackedValue(member.feature), feature: member.feature };
}

export function ownSlot(machine: Machine, object: Obj, key: Key): Slot | undefined {
  const slot = slotOrLack(machine, object, key);
  return slot?.feature && isNullish(slot.value) && !slot.getter ? undefined : slot;
}

function readObject(access: Access, object: Obj, self: Value): Value {
  const { machine, key, at } = access;
  if (object.proxy) return readProxy(access, object.proxy, self);
  if (object.className === 'Array') {
    // Neither the length of an open list nor a method depends on the items, so those do not count as reads.
    const { props, proto, items, rest } = observedState(object);
    if (key === 'length' && rest) return lengthOf(items!, rest, at);
    if (key === undefined || key === 'length' || indexOf(key) !== undefined)
      return readElement(access, object.state.items!, rest);
    if (props.size === 0 && proto?.kind === 'object') return readObject(access, proto, self);
  }
  if (key === undefined)
    return object.lookUp?.(machine, undefined, access.keyAt) ?? readAnyProperty(access, object, self);

  const slot = slotOrLack(machine, object, key);
  if (slot?.getter) return callWith(machine, slot.getter, [], at, self);
  if (slot)
    return mayBeAbsent(slot.value) ? orWhenAbsent(slot.value, () => readInherited(access, object, self)) : slot.value;
  return (
    (typeof key === 'string' ? object.lookUp?.(machine, key, access.keyAt) : undefined) ??
    readInherited(access, object, self)
  );
}

function readInherited(access: Access, object: Obj, self: Value): Value {
  const { proto, rest, items, entries } = object.state;
  const inherit = (parent: Value): Value => {
    if (parent.kind === 'object') return readObject(access, parent, self);
    return read(access, (self.kind === 'object' && self.foreignBase) || parent);
  };
  const foreign = self.kind === 'object' ? self.foreignBase : undefined;
  const inherited = proto ? derive(proto, inherit) : foreign ? read(access, foreign) : primitive(undefined, access.at);
  if (!rest || items || entries || !isNullish(inherited)) return inherited;
  if (isCopiedVariables(rest)) return read(access, environmentOf(access.machine));
  const original = rest.kind === 'unknown' ? rest.spreadOf : undefined;
  return join([inherited, original ? read(access, original) : derive(rest, (each) => namedMember(each, access.key))]);
}

function readElement({ machine, key, at }: Access, items: readonly Slot[], rest: Value | undefined): Value {
  const index = indexOf(key);
  if (key === 'length') return lengthOf(items, rest, at);
  if (index !== undefined && (index < certainCount(items) || isExact({ items, rest })))
    return items[index]?.value ?? primitive(undefined, at);
  const merged = new ItemMerger(machine).mergeItems(items);
  machine.step(merged ? 0 : items.length);
  return join([...anyItem({ items: merged ? [{ value: merged }] : items, rest }), primitive(undefined, at)]);
}

export function lengthOf(items: readonly Slot[], rest: Value | undefined, at: Span): Value {
  if (isExact({ items, rest })) return primitive(items.length, at);
  return unknown('number', at, { truth: items.some((item) => !mayBeAbsent(item.value)) || undefined });
}

/** With an unknown key: any of the properties that the author wrote, whose names fit what is known of the key. */
function readAnyProperty(access: Access, object: Obj, self: Value): Value {
  const { keyValue, machine, at } = access;
  const prefix = keyValue?.kind === 'text' && typeof keyValue.parts[0] === 'string' ? keyValue.parts[0] : '';
  const values: Value[] = [];
  for (
    let owner: Value | undefined = object;
    owner && !(owner.kind === 'object' && owner.builtIn && owner !== object);
    owner = owner.state.proto
  ) {
    if (owner.kind !== 'object' || owner.builtIn)
      return join([...values, owner.kind === 'object' ? unknown(undefined, at) : read(access, owner)]);
    machine.step(owner.state.props.size);
    for (const name of owner.state.props.keys()) {
      if (typeof name === 'string' && name !== 'constructor' && name.startsWith(prefix))
        values.push(...optionsOf(readObject({ ...access, key: name }, object, self)));
    }
    if (owner.state.rest) values.push(owner.state.rest);
  }
  return join([...values, primitive(undefined, at)]);
}

function readProxy(access: Access, { target, traps }: NonNullable<Obj['proxy']>, self: Value): Value {
  const { machine, key, at } = access;
  const trap = getProperty(machine, traps, 'get', at);
  if (!isCallable(trap)) return read({ ...access, self }, target);
  return callWith(
    machine,
    trap,
    [target, key === undefined ? unknown('string', at) : primitive(key, at), self],
    at,
    traps,
  );
}

/** The property on the object or on one of its known prototypes. */
export function findSlot(machine: Machine, object: Obj, key: Key): Slot | undefined {
  for (let owner: Value | undefined = object; owner?.kind === 'object'; owner = owner.state.proto) {
    machine.step();
    const slot = ownSlot(machine, owner, key);
    if (slot) return slot;
  }
  return undefined;
}
