import { type Span, textOf } from '../../files/source-file';
import { LIMITS, pastLimit } from '../limits';
import type { Frame } from '../machine/control';
import type { Machine } from '../machine/machine';
import { flowUnlessThrown, forEachOption, land, leave } from '../machine/paths';
import { type Context, Scope } from '../machine/scope';
import { spanOf } from '../syntax/parse';
import { Binding } from '../values/cells';
import { join } from '../values/choice';
import { anyItem, isCallable, type Obj, type Sequence, slotsOf } from '../values/object';
import { optionsOf, primitive, UNDEFINED, unknown, type Value } from '../values/value';
import { type Call, type Closure, type FunctionNode, type Native } from './callable';
import { instantiate } from './classes';
import { evaluate } from './expressions';
import { hoist, hoistVars } from './hoisting';
import { callExternal, callUnknown } from './outside';
import { bindList } from './patterns';
import { promiseOf } from './promises';
import { getProperty, withoutNullish } from './properties';
import { reenter } from './recursion';
import { rowByRow } from './rows';
import { executeAll } from './statements';

const MAX_NAME_LENGTH = 40;

export function newClosure(machine: Machine, node: FunctionNode, scope: Scope, name?: string, home?: Obj): Obj {
  const closure = machine.newObject(spanOf(scope.context.file, node), 'Function');
  const ownName = node.type === 'ArrowFunctionExpression' ? undefined : node.id?.name;
  const inner = ownName && node.type === 'FunctionExpression' ? scope.child() : scope;
  if (inner !== scope) inner.bindings.set(ownName!, new Binding(closure, machine.heap.epoch));
  closure.callable = { kind: 'closure', node, scope: inner, home };
  closure.state.props.set('name', { value: primitive(ownName ?? name ?? ''), hidden: true });
  if (!home && node.type !== 'ArrowFunctionExpression' && !node.async) {
    closure.state.props.set('prototype', { value: machine.newObject(), hidden: true });
  }
  return closure;
}

export function callWith(
  machine: Machine,
  callee: Value,
  values: readonly Value[],
  at: Span,
  self: Value = UNDEFINED,
): Value {
  return invoke(callee, { machine, self, args: { items: slotsOf(values) }, at });
}

/** Calls or constructs any value. `name` is the callee as it was written. */
export function invoke(callee: Value, call: Call, name?: Span): Value {
  const { machine, at } = call;
  machine.step();
  switch (callee.kind) {
    case 'choice':
      return forEachOption(
        machine,
        withoutNullish(machine, callee, () => notCallable(call, name), at),
        (option) => invoke(option, call.newTarget === callee ? { ...call, newTarget: option } : call, name),
      );
    case 'external':
      return rowByRow(call, () => callExternal(callee, call));
    case 'unknown':
      return callUnknown(callee, call);
    case 'object':
      if (callee.proxy) return invokeProxy(callee.proxy, call, name);
      if (!callee.callable) break;
      if (callee.callable.kind === 'native') return runNative(callee.callable.run, call);
      if (call.newTarget)
        return isConstructor(callee)
          ? instantiate(callee, call)
          : machine.fail({ message: notCallable(call, name) }, at);
      if (callee.callable.kind === 'closure') return runFunction(callee, callee.callable, call);
      return machine.fail({ message: `${nameOf(name)} is a class, so it needs "new"` }, at);
  }
  return machine.fail({ message: notCallable(call, name) }, at);
}

function runNative(run: Native, call: Call): Value {
  return rowByRow(call, () => run(call));
}

function runFunction({ takenFrom }: Obj, closure: Closure, call: Call): Value {
  // A method that has lost its object crashes, unless something binds it. That must not hide what it would do.
  const owned = takenFrom && call.self === UNDEFINED && call.machine.inHandler ? { ...call, self: takenFrom } : call;
  return rowByRow(call, () => runClosure(closure, owned));
}

/** How a message refers to an expression: by its text, if that is just a name. */
export function nameOf(at: Span | undefined): string {
  return at && at.end - at.start <= MAX_NAME_LENGTH && /^[\w$.?#]+$/.test(textOf(at)) ? textOf(at) : 'This value';
}

function notCallable({ newTarget }: Call, name: Span | undefined): string {
  return `${nameOf(name)} is not a ${newTarget ? 'constructor' : 'function'}`;
}

function isConstructor(callee: Obj): boolean {
  return callee.state.props.has('prototype');
}

function invokeProxy({ target, traps }: NonNullable<Obj['proxy']>, call: Call, name?: Span): Value {
  const { machine, at } = call;
  const trap = getProperty(machine, traps, call.newTarget ? 'construct' : 'apply', at);
  if (!isCallable(trap)) return invoke(target, call, name);
  const args = machine.newList(call.args, at);
  return callWith(machine, trap, call.newTarget ? [target, args] : [target, call.self, args], at, traps);
}

/** `context` is given for a constructor, which needs to see what `this` became. */
export function runClosure(closure: Closure, call: Call, context?: Context): Value {
  const { machine, at } = call;
  const { node, scope: outer } = closure;
  if ((machine.stack?.depth ?? 0) >= LIMITS.callDepth)
    throw pastLimit('this recursion', LIMITS.callDepth, 'nested calls');
  const args = machine.doubt > 0 ? reenter(machine, closure, call.args) : call.args;
  if (!args) return unknown(undefined, at);

  const { file, isModule } = outer.context;
  const scope = new Scope(
    outer,
    node.type === 'ArrowFunctionExpression'
      ? outer.context
      : (context ?? { file, isModule, self: call.self, args, home: closure.home }),
  );
  const run = (onYield?: Frame['onYield']): Value =>
    inFrame(machine, () => runBody(machine, node, scope, args, at), onYield);
  machine.activations.push({ closure, args, doubt: machine.doubt });
  try {
    return machine.calledFrom(at, () => {
      if (node.generator) return runGenerator(machine, run, at);
      return node.async ? promiseOf(machine, () => run(), at) : run();
    });
  } finally {
    machine.activations.pop();
  }
}

function runBody(machine: Machine, node: FunctionNode, scope: Scope, args: Sequence, at: Span): boolean {
  bindList(machine, node.params, args, scope, 'declare', at);
  const body = node.body!;
  if (body.type !== 'BlockStatement') {
    leave(machine, 'return', evaluate(machine, body, scope));
    return false;
  }
  hoistVars(machine, body, scope);
  hoist(machine, body.body, scope);
  if (executeAll(machine, body.body, scope))
    leave(machine, 'return', primitive(undefined, scope.context.file.span(body.end! - 1, body.end!)));
  return false;
}

/** Runs a function's or a module's body, and gives what it returns on any path. */
export function inFrame(machine: Machine, run: () => boolean, onYield?: Frame['onYield']): Value {
  const { frame: outer, doubt, usual } = machine;
  machine.frame = { start: machine.heap.length, exits: [], splits: 0, onYield };
  try {
    const flowing = flowUnlessThrown(machine, run);
    return join(land(machine, 0, flowing, () => true).map((exit) => exit.value));
  } finally {
    machine.frame = outer;
    machine.doubt = doubt;
    machine.usual = usual;
  }
}

/** Runs ahead to the end and collects the values, which is exact unless the consumer stops early or sends values in. */
function runGenerator(machine: Machine, run: (onYield: Frame['onYield']) => Value, at: Span): Value {
  const iterator = machine.newList({ items: [] }, at, 'Iterator');
  const enough = Symbol('enough');
  const { tryDepth } = machine;
  try {
    iterator.returned = run((value, yieldAt) => {
      const contents = machine.heap.edit(iterator);
      if (contents.items!.push({ value, at: yieldAt }) < LIMITS.yields) return;
      contents.rest = join(anyItem({ items: contents.items! }).flatMap(optionsOf));
      throw enough;
    });
  } catch (error) {
    if (error !== enough) throw error;
    machine.tryDepth = tryDepth;
  }
  return iterator;
}
