import type { Span } from '../../files/source-file';
import { LIMITS, pastLimit } from '../limits';
import type { Exit, Frame } from '../machine/control';
import { guardsAt, passEither } from '../machine/guards';
import type { Machine } from '../machine/machine';
import { assume, implying, IS_TRUTHY } from '../machine/narrowing';
import { addExit, mergeExits, runOnThisPath } from '../machine/paths';
import { type Context, Scope } from '../machine/scope';
import { promiseOf } from '../operations/promises';
import { spanOf } from '../syntax/parse';
import { retryCountersOf } from '../syntax/polling';
import { type Call, type Closure, type FunctionNode, observeBody } from '../values/callable';
import { Binding } from '../values/cells';
import { join } from '../values/choice';
import { anyItem, type Obj, type Sequence } from '../values/object';
import { optionsOf, primitive, truthOf, type Unknown, unknown, type Value } from '../values/value';
import { evaluate } from './expressions';
import { hoist, hoistVars } from './hoisting';
import { bindList } from './patterns';
import { widenCounters } from './polling';
import { outermostActivation, reenter } from './recursion';
import { executeAll } from './statements';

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

/** `context` is given for a constructor, which needs to see what `this` became. */
export function runClosure(closure: Closure, call: Call, context?: Context): Value {
  const { machine, at } = call;
  const { node, scope: outer } = closure;
  if ((machine.stack?.depth ?? 0) >= LIMITS.callDepth)
    throw pastLimit('this recursion', LIMITS.callDepth, 'nested calls');
  observeBody(closure);
  const outermost = outermostActivation(closure, undefined, machine);
  const args = outermost ? reenter(machine, outermost, closure, call.args) : call.args;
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
  machine.activations.push({
    closure,
    args,
    openPaths: machine.openPaths,
    epoch: machine.heap.epoch,
    steps: machine.steps,
  });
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
  if (machine.inHandler) widenCounters(machine, retryCountersOf(node).values(), scope);
  const body = node.body!;
  if (body.type !== 'BlockStatement') {
    addExit(machine, 'return', evaluate(machine, body, scope));
    return false;
  }
  hoistVars(machine, body, scope);
  hoist(machine, body.body, scope);
  if (executeAll(machine, body.body, scope))
    addExit(machine, 'return', primitive(undefined, scope.context.file.span(body.end! - 1, body.end!)));
  return false;
}

/** Runs a function's or a module's body, and gives what it returns on any path. */
export function inFrame(machine: Machine, run: () => boolean, onYield?: Frame['onYield']): Value {
  const { frame: outer, openPaths, usual } = machine;
  machine.frame = { start: machine.heap.length, exits: [], splits: 0, onYield };
  try {
    const flowing = runOnThisPath(machine, run);
    return resultOf(
      machine,
      mergeExits(machine, 0, flowing, () => true),
    );
  } finally {
    machine.frame = outer;
    machine.openPaths = openPaths;
    machine.usual = usual;
  }
}

/** Where a function's exits lie behind guards, as a validator's do, a test of its result tells which were passed. */
function resultOf(machine: Machine, exits: readonly Exit[]): Value {
  const result = join(exits.map((exit) => exit.value));
  if (exits.length < 2 || !machine.inHandler || truthOf(result) !== undefined) return result;
  const ways = exits.map((exit) => ({ value: exit.value, guards: guardsAt(exit) }));
  if (ways.every(({ value, guards }) => guards.length === 0 && !('implies' in value && value.implies))) return result;
  return implying(result, assumeExit, ways);
}

function assumeExit(machine: Machine, truth: boolean, ways: readonly { value: Value; guards: Unknown[] }[]): void {
  const taken = ways.filter(({ value }) => truthOf(value) !== !truth);
  passEither(
    machine,
    taken.map(({ guards }) => guards),
  );
  if (taken.length === 1) assume(machine, taken[0]!.value, IS_TRUTHY, truth);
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
