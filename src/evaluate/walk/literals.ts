import type { ESTree } from 'meriyah';
import { checkCount } from '../limits';
import type { Machine } from '../machine/machine';
import type { Scope } from '../machine/scope';
import { interleave } from '../operations/conversion';
import { copyProperties } from '../operations/enumeration';
import { sequenceOf } from '../operations/iteration';
import { defineSlot } from '../operations/mutation';
import { type Node, spanOf } from '../syntax/parse';
import { joinOptional } from '../values/choice';
import { keyOf, keyPlace } from '../values/keys';
import type { Obj, Sequence, Slot } from '../values/object';
import { primitive, UNDEFINED, type Value } from '../values/value';
import { evaluate } from './expressions';
import { newClosure } from './functions';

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
