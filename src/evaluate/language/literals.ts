import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import { LIMITS, pastLimit } from '../limits';
import type { Machine } from '../machine/machine';
import type { Scope } from '../machine/scope';
import { type Node, spanOf } from '../syntax/parse';
import { joinOptional } from '../values/choice';
import type { Obj, Sequence, Slot } from '../values/object';
import { concatenate } from '../values/text';
import { primitive, UNDEFINED, type Value } from '../values/value';
import { toText } from './conversion';
import { copyProperties } from './enumeration';
import { evaluate } from './expressions';
import { newClosure } from './functions';
import { sequenceOf } from './iteration';
import { defineSlot, keyOf, keyPlace } from './mutation';

type Member = ESTree.Property | ESTree.MethodDefinition | ESTree.PropertyDefinition;

export function privateKey(name: string): Value {
  return primitive(Symbol.for(`#${name}`));
}

export function keyOfMember(machine: Machine, { key, computed }: Member, scope: Scope): Value {
  if (key!.type === 'PrivateIdentifier') return privateKey(key!.name);
  return !computed && key!.type === 'Identifier'
    ? primitive(key!.name, spanOf(scope.context.file, key!))
    : evaluate(machine, key!, scope);
}

export function defineMember(
  machine: Machine,
  owner: Obj,
  key: Value,
  member: Member,
  value: Value,
  scope: Scope,
  hidden = false,
): void {
  const { file } = scope.context;
  const at = spanOf(file, member);
  const keyAt = member.computed ? keyPlace(key, spanOf(file, member.key!)) : spanOf(file, member.key!);
  const kind = member.type === 'PropertyDefinition' ? 'init' : member.kind;
  if (kind !== 'get' && kind !== 'set') return defineSlot(machine, owner, key, { value, at, keyAt, hidden });
  const { getter, setter } = owner.state.props.get(keyOf(key) ?? '') ?? {};
  defineSlot(machine, owner, key, {
    value: UNDEFINED,
    at,
    keyAt,
    hidden,
    getter: kind === 'get' ? value : getter,
    setter: kind === 'set' ? value : setter,
  });
}

export function evaluateObject(machine: Machine, node: ESTree.ObjectExpression, scope: Scope): Value {
  const { file } = scope.context;
  const object = machine.newObject(spanOf(file, node));
  for (const member of node.properties) {
    if (member.type === 'SpreadElement') {
      copyProperties(machine, evaluate(machine, member.argument, scope), object, spanOf(file, member));
    } else if (member.type === 'Property') {
      const key = keyOfMember(machine, member, scope);
      const name = keyOf(key)?.toString();
      const isMethod = member.method || member.kind !== 'init';
      const value = isMethod
        ? newClosure(machine, member.value as ESTree.FunctionExpression, scope, name, object)
        : evaluate(machine, member.value, scope, name);
      if (name === '__proto__' && !member.computed && !member.shorthand && !isMethod) {
        machine.heap.edit(object).proto = value.kind === 'primitive' ? undefined : value;
      } else defineMember(machine, object, key, member, value, scope);
    }
  }
  return object;
}

/** The elements of an array literal, or the arguments of a call. */
export function evaluateList(machine: Machine, nodes: readonly (Node | null)[], scope: Scope, whole: Node): Sequence {
  const { file } = scope.context;
  const items: Slot[] = [];
  let rest: Value | undefined;
  for (const node of nodes) {
    if (node?.type === 'SpreadElement') {
      const spread = sequenceOf(machine, evaluate(machine, node.argument, scope), spanOf(file, node.argument));
      checkCount(items.length + spread.items.length);
      machine.step(spread.items.length / 4);
      for (const item of spread.items) items.push(item);
      rest = joinOptional(rest, spread.rest);
    } else if (node) items.push({ value: evaluate(machine, node, scope), at: spanOf(file, node) });
    else items.push({ value: primitive(undefined, spanOf(file, whole)) });
  }
  return { items, rest };
}

export function checkCount(count: number): void {
  if (count > LIMITS.arrayLength) throw pastLimit('an array', LIMITS.arrayLength, 'items');
}

export function evaluateTemplate(machine: Machine, node: ESTree.TemplateLiteral, scope: Scope): Value {
  const at = spanOf(scope.context.file, node);
  const values = node.expressions.map((expression) => evaluate(machine, expression, scope));
  return interleave(machine, templateStrings(node, scope, 'cooked'), values, at);
}

export function templateStrings(node: ESTree.TemplateLiteral, scope: Scope, form: 'cooked' | 'raw'): Value[] {
  const { file } = scope.context;
  return node.quasis.map((quasi) =>
    primitive(quasi.value[form] ?? undefined, spanOf(file, node.quasis.length > 1 ? quasi : node)),
  );
}

export function interleave(machine: Machine, strings: readonly Value[], values: readonly Value[], at: Span): Value {
  const parts: Value[] = [];
  for (const [index, text] of strings.entries()) {
    if (index > 0) parts.push(toText(machine, values[index - 1] ?? UNDEFINED, at));
    parts.push(text);
  }
  return concatenate(parts, at);
}

export function newRegExp(machine: Machine, source: string, flags: string, at: Span): Value {
  const object = machine.newObject(at, 'RegExp');
  try {
    object.regExp = new RegExp(source, flags);
  } catch {
    return machine.fail({ message: 'The regular expression is not valid', errorName: 'SyntaxError' }, at);
  }
  for (const key of ['source', 'flags', 'global', 'lastIndex'] as const)
    object.state.props.set(key, { value: primitive(object.regExp[key]), hidden: true });
  return object;
}
