import type { ESTree } from 'meriyah';
import { closest } from '../../text/words';
import { withGuards } from '../machine/guards';
import type { Machine } from '../machine/machine';
import { narrowed } from '../machine/narrowing';
import type { Scope } from '../machine/scope';
import { featureFailure } from '../machine/node-features';
import { globalNames, recordedMember } from '../node/record';
import { setMember } from '../operations/mutation';
import { findSlot, getProperty } from '../operations/properties';
import { spanOf } from '../syntax/parse';
import type { Fault } from '../trace';
import { primitive, unknown, type Value } from '../values/value';

/** The names that only CommonJS has, with what an ES module uses instead. */
const COMMONJS_NAMES: Readonly<Record<string, { advice: string; text?: string }>> = {
  require: { advice: 'use import' },
  module: { advice: 'use export default' },
  exports: { advice: 'use export' },
  __dirname: { advice: 'use import.meta.dirname', text: 'import.meta.dirname' },
  __filename: { advice: 'use import.meta.filename', text: 'import.meta.filename' },
};

export function isDeclared(machine: Machine, name: string, scope: Scope): boolean {
  return (
    scope.find(name) !== undefined ||
    findSlot(machine, machine.builtIn('globalThis'), name) !== undefined ||
    (name === 'arguments' && scope.context.args !== undefined)
  );
}

export function readVariable(machine: Machine, node: ESTree.Identifier, scope: Scope): Value {
  const { name } = node;
  const binding = scope.find(name);
  if (binding?.state) return withGuards(narrowed(binding.state));
  const at = spanOf(scope.context.file, node);
  if (binding) return usedTooEarly(machine, node, scope);
  if (name === 'undefined') return primitive(undefined, at);
  if (name === 'arguments' && scope.context.args) return machine.newList(scope.context.args, at);
  return isDeclared(machine, name, scope)
    ? getProperty(machine, machine.builtIn('globalThis'), name, at)
    : notDefined(machine, node, scope);
}

export function writeVariable(machine: Machine, node: ESTree.Identifier, value: Value, scope: Scope): void {
  const binding = scope.find(node.name);
  const at = spanOf(scope.context.file, node);
  if (!binding) {
    if (scope.context.isModule && !isDeclared(machine, node.name, scope)) notDefined(machine, node, scope);
    else setMember(machine, machine.builtIn('globalThis'), primitive(node.name), { value, at });
  } else if (!binding.state) usedTooEarly(machine, node, scope);
  else if (binding.isConstant || scope.isImport(node.name))
    machine.fail({ message: `${node.name} is a constant or an import, so it cannot be assigned to` }, at);
  else machine.heap.set(binding, value);
}

function usedTooEarly(machine: Machine, node: ESTree.Identifier, scope: Scope): Value {
  const message = `${node.name} is used before its declaration has run`;
  // A handler runs after loading; there this only follows from a load that was cut short.
  return machine.fail(
    { kind: machine.inHandler ? 'throw' : 'undefined-name', errorName: 'ReferenceError', message, subject: node.name },
    spanOf(scope.context.file, node),
  );
}

function notDefined(machine: Machine, node: ESTree.Identifier, scope: Scope): Value {
  const feature = recordedMember('globalThis', node.name)?.feature;
  // A polyfill has added globals, and those are mostly classes.
  if (machine.builtIn('globalThis').state.proto?.kind === 'unknown' && /^[A-Z][a-z]|^URL/.test(node.name))
    return unknown(undefined, spanOf(scope.context.file, node));
  const fault = feature ? featureFailure(feature) : undefinedNameFault(node.name, scope.names());
  return machine.fail({ ...fault, errorName: 'ReferenceError' }, spanOf(scope.context.file, node));
}

export function undefinedNameFault(name: string, declared: Iterable<string>): Omit<Fault, 'chain' | 'certain'> {
  const commonJs = Object.hasOwn(COMMONJS_NAMES, name) ? COMMONJS_NAMES[name] : undefined;
  const text = commonJs ? commonJs.text : closest(name, [...declared, ...globalNames()]);
  const message = commonJs ? `${name} does not exist in an ES module; ${commonJs.advice}` : `${name} is not defined`;
  const remedy = text === undefined ? undefined : ({ kind: 'replace', text, isSure: commonJs !== undefined } as const);
  return { kind: 'undefined-name', message, subject: name, remedy };
}
