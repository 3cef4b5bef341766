import { posix } from 'node:path';
import { format } from 'node:util';
import { startsWithHole } from '../../text/holes';
import { callBack } from '../foreign/callbacks';
import type { Machine } from '../machine/machine';
import { failureOfUsing } from '../machine/node-features';
import { assume, IS_TRUTHY } from '../machine/narrowing';
import { choose } from '../machine/paths';
import { pathOfUrl, urlOfPath } from '../node/file-url';
import { callWith, invoke } from '../operations/calls';
import { toText } from '../operations/conversion';
import { equals, negate } from '../operations/operators';
import { promiseOf, settled } from '../operations/promises';
import { getProperty } from '../operations/properties';
import { argument, argumentValues, type Call, type Native, newNative } from '../values/callable';
import { derive, join } from '../values/choice';
import { Placeholders, unsetVariableIn } from '../values/text';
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
import { callHost, overOptions, pure } from './host';
import { forNames, type Members } from './members';
import { TIMERS } from './promises';
import { constructUrl } from './urls';

function globalNamed(name: string): { make: (machine: Machine) => Value } {
  return { make: (machine) => machine.surroundings.builtInMember(machine, 'globalThis', name)!.value };
}

/** A path function that can work around holes. Murph's working folder is one of them. */
function joining(name: 'join' | 'resolve' | 'normalize'): Native {
  return (call) => {
    const { machine, at } = call;
    const values = argumentValues(call);
    const missing = values.find((value) => isNullish(optionsOf(value)[0]!));
    if (missing) {
      const variable = unsetVariableIn(missing);
      const failure = {
        message: variable
          ? `path.${name} throws when ${variable} is not set`
          : `path.${name} is given a value that is not a string`,
      };
      const standIn = machine.failUsually(failure, at, missing.kind === 'primitive');
      if (standIn) return standIn;
    }
    const placeholders = new Placeholders();
    const parts = values.map((value) => placeholders.fill(value));
    if (name !== 'resolve' || parts.some(posix.isAbsolute))
      return placeholders.restore(name === 'resolve' ? posix.resolve(...parts) : posix.join(...parts), at);
    const start = startsWithHole(parts[0] ?? '') ? [] : [placeholders.fill(unknown('string', at, { label: 'cwd' }))];
    return placeholders.restore(posix.join(...start, ...parts), at);
  };
}

const PATH: Members = {
  ...forNames(['join', 'resolve', 'normalize'], joining),
  ...forNames(['dirname', 'basename', 'extname'], (name) => pure(posix[name], 'string')),
  relative: pure(
    (from: string, to: string) => posix.relative(posix.resolve('/', from), posix.resolve('/', to)),
    'string',
  ),
  isAbsolute: pure(posix.isAbsolute, 'boolean'),
  parse: pure(posix.parse, 'object'),
  sep: { make: () => primitive('/') },
  delimiter: { make: () => primitive(':') },
  posix: { make: (machine) => machine.builtIn('node:path') },
};

const URL_MODULE: Members = {
  URL: globalNamed('URL'),
  URLSearchParams: globalNamed('URLSearchParams'),
  fileURLToPath: (call) =>
    overOptions([toText(call.machine, argument(call, 0), call.at)], ([url]) => {
      const placeholders = new Placeholders();
      const filled = placeholders.fill(url!);
      if (/^[/.]|^https?:/.test(filled) || (url!.kind === 'primitive' && !filled.startsWith('file:')))
        return call.machine.fail(
          { message: 'fileURLToPath takes a file: URL such as import.meta.url, and this is none' },
          call.at,
        );
      return filled.startsWith('file:')
        ? callHost(call, () => placeholders.restore(pathOfUrl(new URL(filled)), call.at))
        : unknownFrom([url!], 'string', call.at);
    }),
  pathToFileURL(call) {
    const path = stringOf(argument(call, 0));
    return path?.startsWith('/')
      ? constructUrl({ ...call, args: { items: [{ value: primitive(urlOfPath(path), call.at) }] } })
      : unknown('object', call.at);
  },
};

/** A package's function stays what it is, to be recognised. One of the author's gets a callback added. */
const promisify: Native = (call) => {
  const { machine } = call;
  const original = argument(call, 0);
  if (original.kind === 'primitive')
    return machine.fail(failureOfUsing(machine, original, 'promisify needs a function'), call.at);
  if (original.kind !== 'object')
    return derive(original, (option) => (option.kind === 'external' ? { ...option, isPromisified: true } : option));
  return newNative(
    machine,
    (later) => {
      const results: Value[] = [];
      const callback = newNative(machine, (done) => (results.push(argument(done, 1)), UNDEFINED));
      promiseOf(
        machine,
        () =>
          invoke(original, { ...later, args: { ...later.args, items: [...later.args.items, { value: callback }] } }),
        later.at,
      );
      return settled(
        machine,
        { result: results.length > 0 ? join(results) : unknown(), thrown: [], mayThrowOpaquely: true },
        later.at,
      );
    },
    call.at,
  );
};

const inherits: Native = (call) => {
  const { machine, at } = call;
  const [child, parent] = [0, 1]
    .map((index) => argument(call, index))
    .map((type) => (isNullish(type) ? type : getProperty(machine, type, 'prototype', at)));
  if (child!.kind === 'object') machine.heap.edit(child!).proto = parent;
  return UNDEFINED;
};

const assert: Native = (call) => {
  const { machine, at } = call;
  const variable = unsetVariableIn(argument(call, 0));
  const fail = (): Value => {
    throw machine.error(
      {
        message: variable ? `The assertion fails when ${variable} is not set` : 'The assertion fails',
        errorName: 'Error',
      },
      at,
    );
  };
  return choose(machine, argument(call, 0), () => UNDEFINED, fail);
};

/** An assertion about two values. */
function asserting(test: (call: Call, first: Value, second: Value) => Value): Native {
  return (call) => {
    const value = test(call, argument(call, 0), argument(call, 1));
    // Nothing speaks for a failure here, so it is like any call that we cannot see into.
    if (value.kind === 'unknown') {
      assume(call.machine, value, IS_TRUTHY, true);
      return (call.machine.opaqueOperations++, UNDEFINED);
    }
    return assert({ ...call, args: { items: [{ value }] } });
  };
}

const ASSERT: Members = {
  ok: assert,
  strict: { make: (machine) => machine.builtIn('node:assert') },
  ...forNames(['equal', 'strictEqual'], (name) => asserting((_call, a, b) => equals(a, b, name === 'equal'))),
  notStrictEqual: asserting((_call, a, b) => negate(equals(a, b))),
  match: asserting(({ machine, at }, text, pattern) =>
    callWith(machine, getProperty(machine, pattern, 'test', at), [text], at, pattern),
  ),
};

/** The built-in modules that only compute. Calls into any other are recorded as leaving the author's code. */
export const NODE_MODULES: Readonly<Record<string, Members>> = {
  'node:path': PATH,
  'node:url': URL_MODULE,
  'node:util': {
    promisify,
    inherits,
    format: pure(format, 'string'),
    deprecate: (call) => argument(call, 0),
    callbackify: ({ machine, args, at }: Call) =>
      newNative(machine, (later) => callBack(machine, argument({ args, at }, 0), later.args, later.at), at),
  },
  'node:assert': ASSERT,
  'node:timers': TIMERS,
  'node:module': {
    createRequire: (call) =>
      call.machine.surroundings.createRequire(toText(call.machine, argument(call, 0), call.at), call.at),
  },
};

const ALIASES: Readonly<Record<string, string>> = {
  'node:path/posix': 'node:path',
  'node:assert/strict': 'node:assert',
  'node:process': 'process',
  'node:console': 'console',
  'node:sys': 'node:util',
};

/** The default export of a built-in module, if it is modelled. */
export function modelledModule(machine: Machine, specifier: string): Value | undefined {
  const name = ALIASES[specifier] ?? specifier;
  if (name.startsWith('node:') && !(name in NODE_MODULES)) return undefined;
  const module = machine.builtIn(name);
  if (name === 'node:assert') module.callable = { kind: 'native', run: assert };
  return module;
}
