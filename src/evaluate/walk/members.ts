import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import { callForeignMethod } from '../foreign/methods';
import type { Machine } from '../machine/machine';
import { IS_PRESENT, narrowed } from '../machine/narrowing';
import { choose, forEachOption } from '../machine/paths';
import type { Scope } from '../machine/scope';
import { invoke } from '../operations/calls';
import { interleave } from '../operations/conversion';
import { setMember } from '../operations/mutation';
import { cannotRead, getMember, getProperty, takeMember, withoutNullish } from '../operations/properties';
import { type Node, spanOf } from '../syntax/parse';
import { keyOf, keyPlace } from '../values/keys';
import { type Sequence, slotsOf } from '../values/object';
import { choice, optionsOf, primitive, stringOf, UNDEFINED, type Value } from '../values/value';
import { constructParent } from './classes';
import { evaluate, thisOf } from './expressions';
import { evaluateList, privateKey, templateStrings } from './literals';
import { readVariable, writeVariable } from './variables';

/** The rest of an optional chain, which runs only if the links before it are there. */
type Continuation = (value: Value) => Value;

export function memberKey(machine: Machine, { property, computed }: ESTree.MemberExpression, scope: Scope): Value {
  if (property.type === 'PrivateIdentifier') return privateKey(property.name);
  return computed ? evaluate(machine, property, scope) : primitive((property as ESTree.Identifier).name);
}

/** Evaluates one link of a chain such as `a?.b.c()`, then hands it to the next. */
export function evaluateLink(machine: Machine, node: Node, scope: Scope, next: Continuation = (value) => value): Value {
  if (node.type === 'CallExpression') return evaluateCall(machine, node, scope, next);
  if (node.type !== 'MemberExpression') return next(evaluate(machine, node, scope));
  return withReceiver(machine, node, scope, (receiver) =>
    next(readMember(machine, node, receiver, memberKey(machine, node, scope), scope, takeMember)),
  );
}

function withReceiver(machine: Machine, node: ESTree.MemberExpression, scope: Scope, next: Continuation): Value {
  machine.step();
  if (node.object.type === 'Super') return next(thisOf(machine, node, scope));
  return evaluateLink(machine, node.object, scope, node.optional ? ifPresent(machine, next) : next);
}

function ifPresent(machine: Machine, next: Continuation): Continuation {
  return (value) => {
    const result = choose(
      machine,
      value,
      () => next(narrowed(value)),
      () => UNDEFINED,
      IS_PRESENT,
    );
    if (value.kind !== 'choice' || result.kind !== 'choice') return result;
    // So that `if (a?.b)` shows `a` to be there.
    const results = value.options.map((option) => (IS_PRESENT.answer(option) === false ? UNDEFINED : result));
    return choice(result.options, { choice: value, results });
  };
}

function readMember(
  machine: Machine,
  node: ESTree.MemberExpression,
  receiver: Value,
  key: Value,
  scope: Scope,
  get: typeof takeMember = getMember,
): Value {
  const { file, home } = scope.context;
  const at = spanOf(file, node);
  if (node.object.type !== 'Super') return get(machine, receiver, key, at, spanOf(file, node.property), node.optional);
  const parent = home?.state.proto ?? UNDEFINED;
  const owner = parent.kind !== 'object' && receiver.kind === 'object' ? (receiver.foreignBase ?? parent) : parent;
  return getProperty(machine, owner, keyOf(key) ?? '', at, receiver);
}

function evaluateCall(machine: Machine, node: ESTree.CallExpression, scope: Scope, next: Continuation): Value {
  const { callee } = node;
  const { context } = scope;
  const at = spanOf(context.file, node);
  const evaluateArguments = (): Sequence => evaluateList(machine, node.arguments, scope, node);
  if (callee.type === 'Super') {
    context.self = constructParent(context.callee!, {
      machine,
      self: UNDEFINED,
      args: evaluateArguments(),
      at,
      newTarget: context.newTarget,
    });
    return next(context.self);
  }
  const name = spanOf(context.file, callee);
  const whenCallable = (run: Continuation): Continuation => (node.optional ? ifPresent(machine, run) : run);
  if (callee.type !== 'MemberExpression') {
    return evaluateLink(
      machine,
      callee,
      scope,
      whenCallable((target) => next(invoke(target, { machine, self: UNDEFINED, args: evaluateArguments(), at }, name))),
    );
  }
  return withReceiver(machine, callee, scope, (receivers) => {
    const key = memberKey(machine, callee, scope);
    const callOn = (self: Value, args: Sequence): Value => {
      const call = { machine, self, args, at };
      const method = stringOf(key);
      const isForeign =
        method !== undefined && (self.kind === 'external' || (self.kind === 'unknown' && self.type !== 'string'));
      const understood = isForeign ? callForeignMethod(self, method, call) : undefined;
      return (
        understood ??
        whenCallable((target) => invoke(target, call, name))(readMember(machine, callee, self, key, scope))
      );
    };
    if (
      node.optional &&
      optionsOf(readMember(machine, callee, receivers, key, scope)).every(
        (method) => IS_PRESENT.answer(method) === false,
      )
    )
      return UNDEFINED;
    const present =
      receivers.kind === 'choice' ? withoutNullish(machine, receivers, () => cannotRead(keyOf(key)), at) : receivers;
    const args = evaluateArguments();
    return next(forEachOption(machine, present, (self) => callOn(self, args)));
  });
}

export function evaluateTaggedTemplate(machine: Machine, node: ESTree.TaggedTemplateExpression, scope: Scope): Value {
  const at = spanOf(scope.context.file, node);
  const self =
    node.tag.type === 'MemberExpression' ? withReceiver(machine, node.tag, scope, (receiver) => receiver) : UNDEFINED;
  const tag =
    node.tag.type === 'MemberExpression'
      ? readMember(machine, node.tag, self, memberKey(machine, node.tag, scope), scope)
      : evaluate(machine, node.tag, scope);
  const values = node.quasi.expressions.map((expression) => evaluate(machine, expression, scope));
  const cooked = templateStrings(node.quasi, scope, 'cooked');
  return forEachOption(machine, tag, (option) => {
    if (option.kind !== 'object')
      return invoke(option, { machine, self, args: { items: slotsOf([interleave(machine, cooked, values, at)]) }, at });
    const strings = machine.newList({ items: slotsOf(cooked) }, at);
    strings.state.props.set('raw', {
      value: machine.newList({ items: slotsOf(templateStrings(node.quasi, scope, 'raw')) }, at),
      hidden: true,
    });
    return invoke(option, { machine, self, args: { items: slotsOf([strings, ...values]) }, at });
  });
}

/** Something that can be assigned to, with its object and key evaluated once. */
export interface AssignmentTarget {
  read(): Value;
  write(value: Value, at: Span): void;
}

export function assignmentTargetOf(machine: Machine, node: Node, scope: Scope): AssignmentTarget {
  if (node.type === 'Identifier') {
    return {
      read: () => readVariable(machine, node, scope),
      write: (value) => writeVariable(machine, node, value, scope),
    };
  }
  if (node.type !== 'MemberExpression') {
    const invalid = (): Value =>
      machine.fail(
        { message: 'This cannot be assigned to', errorName: 'ReferenceError' },
        spanOf(scope.context.file, node),
      );
    return { read: invalid, write: invalid };
  }
  const receiver = withReceiver(machine, node, scope, (value) => value);
  const key = memberKey(machine, node, scope);
  const keyAt = keyPlace(key, spanOf(scope.context.file, node.property));
  return {
    read: () => readMember(machine, node, receiver, key, scope),
    write: (value, at) => setMember(machine, receiver, key, { value, at, keyAt }, scope.context.isModule),
  };
}
