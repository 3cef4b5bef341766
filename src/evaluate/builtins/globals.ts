import type { Machine } from '../machine/machine';
import { isGlobalName, type RecordedMember, recordedMember } from '../node/record';
import { toText } from '../operations/conversion';
import { newInstance } from '../operations/instances';
import { negate } from '../operations/operators';
import { getProperty } from '../operations/properties';
import { argument, type Call, type Native, newNative } from '../values/callable';
import { external, externalMember } from '../values/external';
import type { Key, Slot } from '../values/object';
import { concatenate } from '../values/text';
import { isUndefined, primitive, stringOf, UNDEFINED, unknown, type Value } from '../values/value';
import { ARRAY_METHODS, ARRAY_STATICS, constructArray, ITERATOR_METHODS } from './arrays';
import { BUFFER_STATICS } from './buffers';
import { constructMap, constructSet, FIELD_LIST_METHODS, MAP_METHODS, MAP_STATICS, SET_METHODS } from './collections';
import { opaque, pure } from './host';
import { JSON_MEMBERS } from './json';
import { withArgumentsChecked } from './loading/verdict';
import { type BuiltInMember, forNames, type Members } from './members';
import { NODE_MODULES } from './node-modules';
import {
  constructObject,
  constructProxy,
  FUNCTION_METHODS,
  OBJECT_METHODS,
  OBJECT_STATICS,
  REFLECT,
  structuredClone,
} from './objects';
import { PROCESS } from './process';
import { constructPromise, PROMISE_METHODS, PROMISE_STATICS, TIMERS } from './promises';
import { followed } from './provenance';
import { constructRegExp, constructString, REGEXP_METHODS, STRING_METHODS, STRING_STATICS } from './strings';
import { builtInFunction, unmodelledMember } from './unmodelled';
import {
  constructRequest,
  constructSearchParams,
  constructUrl,
  encoding,
  fetch,
  SEARCH_PARAMS_METHODS,
  URL_METHODS,
  URL_STATICS,
} from './urls';

const ERRORS = ['Error', 'TypeError', 'RangeError', 'SyntaxError', 'ReferenceError', 'EvalError', 'URIError'];

function constructError(name: string): Native {
  return (call) => {
    const error = newInstance(call, 'Error');
    if (!call.newTarget) error.state.proto = call.machine.builtIn(`${name}.prototype`);
    const message = isUndefined(argument(call, 0)) ? primitive('') : toText(call.machine, argument(call, 0), call.at);
    const options = argument(call, 1);
    const cause = options.kind === 'object' ? options.state.props.get('cause')?.value : undefined;
    error.state.props
      .set('message', { value: message, hidden: true })
      .set('stack', { value: unknown('string'), hidden: true })
      .set('cause', { value: cause ?? unknown(), hidden: true });
    return error;
  };
}

const CONSTRUCTORS: Readonly<Record<string, Native>> = {
  Array: constructArray,
  Boolean: (call) => negate(negate(argument(call, 0))),
  FormData: constructMap('FormData'),
  Function: ({ machine, at }) => machine.gap('code that is built from text by Function', at),
  Headers: constructMap('Headers'),
  Iterator: newInstance,
  Map: constructMap('Map'),
  Number: pure(Number, 'number'),
  Object: constructObject,
  Promise: constructPromise,
  Proxy: constructProxy,
  RegExp: constructRegExp,
  Request: constructRequest,
  Set: constructSet,
  String: constructString,
  Symbol: (call) =>
    call.newTarget
      ? call.machine.fail({ message: 'Symbol takes no "new"' }, call.at)
      : primitive(Symbol(stringOf(argument(call, 0))), call.at),
  URL: constructUrl,
  URLSearchParams: constructSearchParams,
  WeakMap: constructMap('Map'),
  WeakSet: constructSet,
  ...Object.fromEntries(ERRORS.map((name) => [name, constructError(name)])),
};

const NEEDS_NEW = new Set([
  'FormData',
  'Headers',
  'Map',
  'Promise',
  'Proxy',
  'Request',
  'Set',
  'URL',
  'URLSearchParams',
  'WeakMap',
  'WeakSet',
]);

function constructorOf(name: string): Native {
  const construct = withArgumentsChecked(name, CONSTRUCTORS[name]!);
  if (!NEEDS_NEW.has(name)) return construct;
  return (call) =>
    call.newTarget ? construct(call) : call.machine.fail({ message: `${name} is a class, so it needs "new"` }, call.at);
}

function named(name: string): BuiltInMember {
  return {
    make(machine) {
      const object = machine.builtIn(name);
      if (Object.hasOwn(CONSTRUCTORS, name))
        object.callable ??= { kind: 'native', run: followed('globalThis', name, constructorOf(name)) };
      return object;
    },
  };
}

/** The constants and pure functions of one of our own Node's namespaces. */
function borrowed(owner: object, type?: 'number'): Members {
  return forNames(
    Object.getOwnPropertyNames(owner).filter((name) => name !== 'prototype'),
    (name) => {
      const member: unknown = Reflect.get(owner, name);
      return typeof member === 'function'
        ? pure(member as () => unknown, type)
        : { make: () => primitive(member as number) };
    },
  );
}

const GLOBALS: Members = {
  ...forNames([...Object.keys(CONSTRUCTORS), 'JSON', 'Math', 'Reflect', 'process', 'console', 'globalThis'], named),
  WebSocket: { make: () => externalMember(external('globalThis'), 'WebSocket') },
  ...TIMERS,
  global: named('globalThis'),
  undefined: { make: () => UNDEFINED },
  NaN: { make: () => primitive(NaN) },
  Infinity: { make: () => primitive(Infinity) },
  fetch,
  structuredClone,
  eval: ({ machine, at }) => machine.gap('code that is run by eval', at),
  encodeURI: encoding(encodeURI),
  encodeURIComponent: encoding(encodeURIComponent),
  decodeURI: pure(decodeURI, 'string'),
  decodeURIComponent: pure(decodeURIComponent, 'string'),
  parseInt: pure(parseInt, 'number'),
  parseFloat: pure(parseFloat, 'number'),
  isNaN: pure(isNaN, 'boolean'),
  isFinite: pure(isFinite, 'boolean'),
  atob: pure(atob, 'string'),
  btoa: pure(btoa, 'string'),
};

const scalarToString: Native = pure((value: number, radix?: number) => value.toString(radix), 'string', true);

const MEMBERS: Readonly<Record<string, Members>> = {
  globalThis: GLOBALS,
  process: PROCESS,
  Buffer: BUFFER_STATICS,
  JSON: JSON_MEMBERS,
  Reflect: REFLECT,
  Math: { ...borrowed(Math, 'number'), random: opaque('number') },
  Number: borrowed(Number),
  Symbol: borrowed(Symbol),
  Array: ARRAY_STATICS,
  Map: MAP_STATICS,
  Object: OBJECT_STATICS,
  Promise: PROMISE_STATICS,
  String: STRING_STATICS,
  URL: URL_STATICS,
  console: forNames(
    Object.keys(console),
    () =>
      ({ at }) =>
        primitive(undefined, at),
  ),
  'Array.prototype': ARRAY_METHODS,
  'Boolean.prototype': { toString: scalarToString },
  'FormData.prototype': FIELD_LIST_METHODS,
  'Function.prototype': FUNCTION_METHODS,
  'Headers.prototype': FIELD_LIST_METHODS,
  'Iterator.prototype': ITERATOR_METHODS,
  'Map.prototype': MAP_METHODS,
  'Number.prototype': {
    toString: scalarToString,
    toFixed: pure((value: number, digits?: number) => value.toFixed(digits), 'string', true),
  },
  'Object.prototype': OBJECT_METHODS,
  'Promise.prototype': PROMISE_METHODS,
  'RegExp.prototype': REGEXP_METHODS,
  'Request.prototype': { clone: ({ self }: Call) => self },
  'Set.prototype': SET_METHODS,
  'String.prototype': STRING_METHODS,
  'URL.prototype': URL_METHODS,
  'URLSearchParams.prototype': SEARCH_PARAMS_METHODS,
  'WeakMap.prototype': forNames(['get', 'set', 'has', 'delete'], (name) => MAP_METHODS[name]!),
  'WeakSet.prototype': forNames(['add', 'has', 'delete'], (name) => SET_METHODS[name]!),
  ...Object.fromEntries(
    ERRORS.map((name) => [`${name}.prototype`, { name: { make: () => primitive(name) }, toString: errorToString }]),
  ),
  ...NODE_MODULES,
};

function errorToString({ machine, self, at }: Call): Value {
  return concatenate(
    [getProperty(machine, self, 'name', at), primitive(': '), getProperty(machine, self, 'message', at)],
    at,
  );
}

/** What Node has but we do not model is there all the same. What it lacks is missing, so that using it fails as it would. */
function findMember(owner: string, key: Key, recorded: RecordedMember | undefined): BuiltInMember | undefined {
  const members = MEMBERS[owner];
  if (members && Object.hasOwn(members, key)) return members[key];
  if (!recorded) return undefined;
  if (key === 'name' && recorded.type === 'string' && /^[A-Z][\w.]*(?<!prototype)$/.test(owner))
    return { make: () => primitive(owner.slice(owner.lastIndexOf('.') + 1)) };
  // As a prototype's `constructor` is, or what a module exports of the globals.
  const isAlias = owner !== 'globalThis' && isGlobalName(recorded.name);
  return isAlias
    ? findMember('globalThis', recorded.name, recordedMember('globalThis', recorded.name))
    : unmodelledMember(recorded);
}

type SlotMaker = (machine: Machine) => Slot;

/** Shared by all plugins and loads, so that a summary finds the same function behind the same member. */
const slotMakers = new Map<string, Map<Key, SlotMaker>>();

export function builtInMember(machine: Machine, owner: string, key: Key): Slot | undefined {
  if (!slotMakers.has(owner)) slotMakers.set(owner, new Map());
  const makers = slotMakers.get(owner)!;
  const make = makers.get(key) ?? slotMakerOf(owner, key);
  if (make) makers.set(key, make);
  return make?.(machine);
}

function slotMakerOf(owner: string, key: Key): SlotMaker | undefined {
  const recorded = recordedMember(owner, key);
  const member = findMember(owner, key, recorded);
  if (!member) return undefined;
  const { name = '', isEnumerable, feature } = recorded ?? {};
  const hidden = !isEnumerable;
  if (typeof member === 'function') {
    const run = followed(owner, key, withArgumentsChecked(name, member));
    const methodOf = { owner, key };
    return (machine) => {
      const value = builtInFunction(machine, name, run);
      value.methodOf = methodOf;
      return { value, hidden, feature };
    };
  }
  if ('make' in member) return (machine) => ({ value: member.make(machine), hidden, feature });
  return (machine) => ({
    value: UNDEFINED,
    getter: newNative(machine, member.get),
    setter: member.set && newNative(machine, member.set),
    hidden,
    feature,
  });
}
