import type { ESTree } from 'meriyah';
import type { Machine } from '../machine/machine';
import { assume, implying, IS_PRESENT, IS_TRUTHY, narrowed } from '../machine/narrowing';
import { choose } from '../machine/paths';
import type { Scope } from '../machine/scope';
import { isOwnPromise, noteUnawaited } from '../machine/unawaited';
import { asAlternatives } from '../operations/alternatives';
import { invoke } from '../operations/calls';
import { newRegExp } from '../operations/instances';
import { forEachItem, sequenceOf } from '../operations/iteration';
import { deleteMember } from '../operations/mutation';
import { applyBinary, applyUnary } from '../operations/operators';
import { suspendedOn } from '../operations/promises';
import { noteUse } from '../operations/uses';
import { type Node, spanOf } from '../syntax/parse';
import { holdsArgument } from '../values/lineage';
import { primitive, TRUE, UNDEFINED, unknown, type Value } from '../values/value';
import { defineClass } from './classes';
import { newClosure } from './functions';
import { evaluateList, evaluateObject, evaluateTemplate, privateKey } from './literals';
import { assignmentTargetOf, evaluateLink, evaluateTaggedTemplate, memberKey } from './members';
import { bind } from './patterns';
import { isDeclared, readVariable } from './variables';

/** `name` is the one that an anonymous function or class takes from where it is put. */
export function evaluate(machine: Machine, node: Node, scope: Scope, name?: string): Value {
  machine.step();
  const { file } = scope.context;
  switch (node.type) {
    case 'Identifier':
      return readVariable(machine, node, scope);
    case 'Literal':
      return 'regex' in node
        ? newRegExp(machine, node.regex.pattern, node.regex.flags, spanOf(file, node))
        : primitive(node.value, spanOf(file, node));
    case 'MemberExpression':
    case 'CallExpression':
      return evaluateLink(machine, node, scope);
    case 'ChainExpression':
      return evaluateLink(machine, node.expression, scope);
    case 'ObjectExpression':
      return evaluateObject(machine, node, scope);
    case 'ArrayExpression':
      return machine.newList(evaluateList(machine, node.elements, scope, node), spanOf(file, node));
    case 'TemplateLiteral':
      return evaluateTemplate(machine, node, scope);
    case 'TaggedTemplateExpression':
      return evaluateTaggedTemplate(machine, node, scope);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return newClosure(machine, node, scope, name);
    case 'ClassExpression':
    case 'ClassDeclaration':
      return defineClass(machine, node, scope, name);
    case 'ThisExpression':
      return thisOf(machine, node, scope);
    case 'AwaitExpression':
      return suspendedOn(machine, evaluate(machine, node.argument, scope), spanOf(file, node));
    case 'NewExpression': {
      const callee = evaluate(machine, node.callee, scope);
      const args = evaluateList(machine, node.arguments, scope, node);
      return invoke(
        callee,
        { machine, self: UNDEFINED, args, at: spanOf(file, node), newTarget: callee },
        spanOf(file, node.callee),
      );
    }
    case 'ConditionalExpression':
      return choose(
        machine,
        evaluateTest(machine, node.test, scope),
        () => evaluate(machine, node.consequent, scope),
        () => evaluate(machine, node.alternate, scope),
      );
    case 'LogicalExpression':
      return applyLogical(machine, node.operator, evaluateOperand(machine, node.left, scope), () =>
        evaluate(machine, node.right, scope),
      );
    case 'BinaryExpression': {
      const left =
        node.left.type === 'PrivateIdentifier' ? privateKey(node.left.name) : evaluate(machine, node.left, scope);
      return applyBinary(machine, node.operator, left, evaluate(machine, node.right, scope), spanOf(file, node));
    }
    case 'UnaryExpression':
      return evaluateUnary(machine, node, scope);
    case 'AssignmentExpression':
      return evaluateAssignment(machine, node, scope);
    case 'UpdateExpression': {
      const [place, at] = [assignmentTargetOf(machine, node.argument, scope), spanOf(file, node)];
      const before = place.read();
      const one = before.kind === 'primitive' && typeof before.value === 'bigint' ? 1n : 1;
      const after = applyBinary(machine, '-', before, primitive(node.operator === '++' ? -one : one), at);
      place.write(after, at);
      return node.prefix ? after : before;
    }
    case 'SequenceExpression':
      return node.expressions.map((expression) => evaluate(machine, expression, scope)).at(-1)!;
    case 'ImportExpression': {
      const specifier = evaluate(machine, node.source, scope);
      const options = node.options ? evaluate(machine, node.options, scope) : undefined;
      if (holdsArgument(specifier)) noteUse(machine, 'import', specifier, spanOf(file, node));
      return machine.surroundings.dynamicImport(specifier, options, file, spanOf(file, node.source));
    }
    case 'MetaProperty':
      return node.meta.name === 'new'
        ? (scope.context.newTarget ?? UNDEFINED)
        : machine.surroundings.importMeta(file, spanOf(file, node));
    case 'YieldExpression':
      return evaluateYield(machine, node, scope);
    default:
      return machine.gap(`this kind of expression (${node.type})`, spanOf(file, node));
  }
}

/** The condition of a branch or a loop. */
export function evaluateTest(machine: Machine, node: Node, scope: Scope): Value {
  const value = evaluateOperand(machine, node, scope);
  if (value.kind === 'choice' && node.type === 'LogicalExpression')
    for (const option of value.options) noteIfTested(machine, option, node, scope);
  return value;
}

/** What `&&`, `||` or `??` tests. If it is only sometimes a promise, the test has a point. */
function evaluateOperand(machine: Machine, node: Node, scope: Scope): Value {
  const value = evaluate(machine, node, scope);
  noteIfTested(machine, value, node, scope);
  return value;
}

function noteIfTested(machine: Machine, value: Value, node: Node, scope: Scope): void {
  if (isOwnPromise(value))
    noteUnawaited(machine, value, 'it always counts as true', spanOf(scope.context.file, node), 'test');
}

export function thisOf(machine: Machine, node: Node, { context }: Scope): Value {
  if (context.self) return narrowed(context.self);
  return machine.fail(
    { message: '"this" is used before super() has been called', errorName: 'ReferenceError' },
    spanOf(context.file, node),
  );
}

function applyLogical(machine: Machine, operator: string, left: Value, evaluateRight: () => Value): Value {
  const keepLeft = (): Value => narrowed(left);
  if (operator === '??') return choose(machine, left, keepLeft, evaluateRight, IS_PRESENT);
  let right: Value | undefined;
  const takeRight = (): Value => (right = evaluateRight());
  const isAnd = operator === '&&';
  const result = isAnd ? choose(machine, left, takeRight, keepLeft) : choose(machine, left, keepLeft, takeRight);
  if (!right || result === right) return result;
  return implying(asAlternatives(result, left, right, isAnd), assumeBoth, { left, right, when: isAnd });
}

/** A true `a && b` shows both to be true, and a false `a || b` shows both to be false. */
function assumeBoth(
  machine: Machine,
  truth: boolean,
  { left, right, when }: { left: Value; right: Value; when: boolean },
): void {
  if (truth === when) for (const operand of [left, right]) assume(machine, operand, IS_TRUTHY, truth);
}

function evaluateUnary(machine: Machine, node: ESTree.UnaryExpression, scope: Scope): Value {
  const { operator, argument } = node;
  const at = spanOf(scope.context.file, node);
  if (operator === 'typeof' && argument.type === 'Identifier' && !isDeclared(machine, argument.name, scope))
    return primitive('undefined', at);
  if (operator === '!') return applyUnary(machine, operator, evaluateTest(machine, argument, scope), at);
  if (operator !== 'delete') return applyUnary(machine, operator, evaluate(machine, argument, scope), at);
  const member = argument.type === 'ChainExpression' ? argument.expression : argument;
  if (member.type !== 'MemberExpression') return TRUE;
  return deleteMember(machine, evaluateLink(machine, member.object, scope), memberKey(machine, member, scope), at);
}

function evaluateAssignment(machine: Machine, node: ESTree.AssignmentExpression, scope: Scope): Value {
  const { operator, left } = node;
  const at = spanOf(scope.context.file, node);
  const evaluateRight = (): Value =>
    evaluate(machine, node.right, scope, left.type === 'Identifier' ? left.name : undefined);
  if (left.type === 'ObjectPattern' || left.type === 'ArrayPattern') {
    const value = evaluateRight();
    bind(machine, left, value, scope, 'assign');
    return value;
  }
  const place = assignmentTargetOf(machine, left, scope);
  const store = (value: Value): Value => {
    place.write(value, at);
    return value;
  };
  if (operator === '=') return store(evaluateRight());
  const combining = operator.slice(0, -1);
  if (!['&&', '||', '??'].includes(combining))
    return store(applyBinary(machine, combining, place.read(), evaluateRight(), at));
  const before = place.read();
  const after = applyLogical(machine, combining, before, evaluateRight);
  return after === before ? after : store(after);
}

function evaluateYield(machine: Machine, node: ESTree.YieldExpression, scope: Scope): Value {
  const at = spanOf(scope.context.file, node);
  const value = node.argument ? evaluate(machine, node.argument, scope) : UNDEFINED;
  const { onYield } = machine.frame;
  const emit = (item: Value, itemAt = at): Value => (onYield?.(item, itemAt), UNDEFINED);
  if (node.delegate) forEachItem(machine, sequenceOf(machine, value, at), (item, _index, slot) => emit(item, slot?.at));
  else emit(value);
  return (node.delegate && value.kind === 'object' && value.returned) || unknown(undefined, at);
}
