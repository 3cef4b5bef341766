import type { ESTree } from 'meriyah';
import { callOverrides } from '../foreign/subclasses';
import type { Machine } from '../machine/machine';
import { type Context, Scope } from '../machine/scope';
import { invoke } from '../operations/calls';
import { newInstance } from '../operations/instances';
import { getProperty } from '../operations/properties';
import { spanOf } from '../syntax/parse';
import type { Call, Class, ClassField, Closure } from '../values/callable';
import { Binding } from '../values/cells';
import { isCallable, type Obj } from '../values/object';
import { isNullish, primitive, truthOf, UNDEFINED, type Value } from '../values/value';
import { evaluate } from './expressions';
import { inFrame, newClosure, runClosure } from './functions';
import { hoist, hoistVars } from './hoisting';
import { defineMember, keyOfMember } from './literals';
import { executeAll } from './statements';

export function defineClass(
  machine: Machine,
  node: ESTree.ClassDeclaration | ESTree.ClassExpression,
  outer: Scope,
  name?: string,
): Value {
  const { file } = outer.context;
  const at = spanOf(file, node);
  const scope = outer.child();
  const created = machine.newObject(at, 'Function');
  const prototype = machine.newObject(at);
  created.state.props.set('name', {
    value: primitive(node.id?.name ?? name ?? '', node.id ? spanOf(file, node.id) : at),
    hidden: true,
  });
  created.state.props.set('prototype', { value: prototype, hidden: true });
  prototype.state.props.set('constructor', { value: created, hidden: true });
  if (node.superClass)
    inherit(machine, created, prototype, evaluate(machine, node.superClass, scope), node.superClass, scope);
  if (node.id) scope.bindings.set(node.id.name, new Binding(created, machine.heap.epoch, true));

  let create: Closure | undefined;
  const fields: ClassField[] = [];
  const statics: (() => void)[] = [];
  for (const member of node.body.body) {
    if (member.type === 'StaticBlock') {
      statics.push(() => runStaticBlock(machine, member, scopeOfMember(scope, created, created)));
    } else if (member.type === 'MethodDefinition') {
      const home = member.static ? created : prototype;
      if (member.kind === 'constructor') create = { kind: 'closure', node: member.value, scope, home };
      else {
        const key = keyOfMember(machine, member, scope);
        defineMember(
          machine,
          home,
          key,
          member,
          newClosure(machine, member.value, scope, undefined, home),
          scope,
          true,
        );
      }
    } else if (member.type === 'PropertyDefinition') {
      const key = keyOfMember(machine, member, scope);
      const field = { node: member, scope, home: member.static ? created : prototype, key };
      if (member.static) statics.push(() => setField(machine, field, created));
      else fields.push(field);
    }
  }
  created.callable = { kind: 'class', create, isDerived: node.superClass !== null, fields };
  for (const initialise of statics) initialise();
  return created;
}

function scopeOfMember(classScope: Scope, self: Value, home: Obj): Scope {
  const { file, isModule } = classScope.context;
  return new Scope(classScope, { file, isModule, self, home });
}

function setField(machine: Machine, { node, scope, home, key }: ClassField, instance: Obj): void {
  const value = node.value
    ? evaluate(machine, node.value, scopeOfMember(scope, instance, home))
    : primitive(undefined, spanOf(scope.context.file, node));
  defineMember(machine, instance, key, node, value, scope, node.key.type === 'PrivateIdentifier');
}

function inherit(machine: Machine, created: Obj, prototype: Obj, parent: Value, node: ESTree.Node, scope: Scope): void {
  const at = spanOf(scope.context.file, node);
  const isUsable =
    parent.kind === 'object' ? isCallable(parent) : parent.kind !== 'primitive' && parent.kind !== 'text';
  const base = isUsable ? parent : machine.fail({ message: 'The class extends something that is not a class' }, at);
  machine.heap.edit(created).proto = base;
  machine.heap.edit(prototype).proto = base.kind === 'object' ? getProperty(machine, base, 'prototype', at) : base;
}

function runStaticBlock(machine: Machine, block: ESTree.StaticBlock, scope: Scope): void {
  hoistVars(machine, block, scope);
  hoist(machine, block.body, scope);
  inFrame(machine, () => executeAll(machine, block.body, scope));
}

/** `new` on a class or a plain function of the author's. */
export function instantiate(callee: Obj, call: Call): Value {
  const { machine, at } = call;
  const callable = callee.callable as Closure | Class;
  const create = callable.kind === 'class' ? callable.create : callable;
  const isDerived = callable.kind === 'class' && callable.isDerived;
  if (!create && isDerived) return constructParent(callee, call);

  const self = isDerived ? undefined : initialise(callee, newInstance(call), call);
  if (!create) return self!;
  const { file, isModule } = create.scope.context;
  const context: Context = {
    file,
    isModule,
    self,
    args: call.args,
    callee,
    home: create.home,
    newTarget: call.newTarget,
  };
  const returned = runClosure(create, call, context);
  if (!isNullish(returned) && returned.kind !== 'primitive' && truthOf(returned)) return returned;
  return (
    context.self ??
    machine.fail({ message: 'The constructor of a derived class must call super()', errorName: 'ReferenceError' }, at)
  );
}

/** `super(...)`: has the parent make the instance, then sets this class's fields on it. */
export function constructParent(callee: Obj, call: Call): Value {
  const made = invoke(callee.state.proto ?? UNDEFINED, call);
  return initialise(callee, made.kind === 'object' ? made : instanceOnForeignBase(made, call), call);
}

/** An instance of a class that extends a package's: our own methods come first, and the rest are the package's. */
function instanceOnForeignBase(foreign: Value, call: Call): Obj {
  const instance = newInstance(call);
  instance.foreignBase = foreign;
  if (foreign.kind === 'external') callOverrides(call.machine, instance, foreign);
  return instance;
}

function initialise(callee: Obj, instance: Obj, { machine, at }: Call): Value {
  const fields = callee.callable?.kind === 'class' ? callee.callable.fields : [];
  if (fields.length > 0) machine.calledFrom(at, () => fields.forEach((field) => setField(machine, field, instance)));
  return instance;
}
