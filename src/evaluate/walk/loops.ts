import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { decide, explore, runOnThisPath, mergeExits, addExit } from '../machine/paths';
import type { Scope } from '../machine/scope';
import { widen } from '../machine/widening';
import { spanOf } from '../syntax/parse';
import { Binding } from '../values/cells';
import { mayBeAbsent, whenPresent } from '../values/choice';
import type { Sequence } from '../values/object';
import { ABSENT, optionsOf, UNDEFINED, type Value } from '../values/value';
import { keysOf } from '../operations/enumeration';
import { evaluate } from './expressions';
import { hoist } from './hoisting';
import { sequenceOf } from '../operations/iteration';
import { bind } from './patterns';
import { awaited } from '../operations/promises';
import { breakable, execute } from './statements';

/** Once a loop's length is in doubt, a second turn sees the widened state; a third would show nothing new. */
const MAX_UNCERTAIN_TURNS = 2;

/** Runs a body once, and takes back the paths that left it by `continue`. */
function runTurn(machine: Machine, body: ESTree.Statement, scope: Scope, labels: readonly string[]): boolean {
  const from = machine.frame.exits.length;
  const flowing = runOnThisPath(machine, () => execute(machine, body, scope));
  return (
    mergeExits(
      machine,
      from,
      flowing,
      ({ kind, label }) => kind === 'continue' && (label === undefined || labels.includes(label)),
    ).length > 0 || flowing
  );
}

export function executeLoop(
  machine: Machine,
  node: ESTree.ForStatement | ESTree.WhileStatement | ESTree.DoWhileStatement,
  outer: Scope,
  labels: readonly string[],
): boolean {
  const { init, update } = node.type === 'ForStatement' ? node : { init: null, update: null };
  let scope = outer.child();
  if (init?.type === 'VariableDeclaration') {
    hoist(machine, [init], scope);
    execute(machine, init, scope);
  } else if (init) evaluate(machine, init, scope);

  const stop = (): undefined => void addExit(machine, 'break', UNDEFINED);
  const goesOn = (): boolean =>
    !node.test || decide(machine, evaluate(machine, node.test, scope), () => true, stop).length > 0;
  return breakable(machine, undefined, () => {
    const { frame, heap } = machine;
    for (let uncertainTurns = 0, isFirst = true; ; isFirst = false) {
      const exitsBefore = frame.exits.length;
      // Marking costs a copy of whatever the turn changes, so the turns of a plain counted loop go without.
      const mark = isFirst || uncertainTurns > 0 ? heap.mark() : undefined;
      if (!(isFirst && node.type === 'DoWhileStatement') && !goesOn()) return false;
      if (!runTurn(machine, node.body, scope, labels)) return false;
      const isUncertain = frame.exits.length > exitsBefore || uncertainTurns > 0;
      // Closures made in this turn keep its variables.
      if (!isUncertain) scope = copyScope(machine, scope);
      if (update) evaluate(machine, update, scope);
      if (!isUncertain) continue;
      const changed = !mark || widen(machine, mark);
      if (++uncertainTurns < MAX_UNCERTAIN_TURNS + (mark ? 0 : 1) && changed) continue;
      if (goesOn() && frame.exits.length === exitsBefore) stop();
      return false;
    }
  });
}

function copyScope(machine: Machine, scope: Scope): Scope {
  if (scope.bindings.size === 0) return scope;
  const copy = scope.parent!.child();
  for (const [name, { state, isConstant }] of scope.bindings)
    copy.bindings.set(name, new Binding(state, machine.heap.epoch, isConstant));
  return copy;
}

export function executeForEach(
  machine: Machine,
  node: ESTree.ForOfStatement | ESTree.ForInStatement,
  outer: Scope,
  labels: readonly string[],
): boolean {
  const at = spanOf(outer.context.file, node.right);
  const source = evaluate(machine, node.right, outer);
  const { items, rest } =
    node.type === 'ForOfStatement' ? sequenceOf(machine, source, at) : enumerate(machine, source, at);
  const { left } = node;
  const turn = (item: Value): boolean => {
    const scope = outer.child();
    const value = node.type === 'ForOfStatement' && node.await ? awaited(machine, item, at) : item;
    if (left.type !== 'VariableDeclaration') bind(machine, left, value, scope, 'assign');
    else bind(machine, left.declarations[0]!.id, value, scope, left.kind === 'var' ? 'assign' : 'declare');
    return runTurn(machine, node.body, scope, labels);
  };
  const possibleTurn = (item: Value, usually = true): true => {
    const paths = [(): true | undefined => turn(item) || undefined, (): true => true];
    explore(machine, usually ? paths : paths.reverse());
    return true;
  };
  return breakable(machine, undefined, () => {
    const flowing = items.every(({ value }) =>
      mayBeAbsent(value) ? possibleTurn(whenPresent(value), optionsOf(value)[0] !== ABSENT) : turn(value),
    );
    for (let turns = 0; flowing && rest && turns < MAX_UNCERTAIN_TURNS; turns++) {
      const mark = machine.heap.mark();
      possibleTurn(rest);
      if (!widen(machine, mark)) break;
    }
    return flowing;
  });
}

function enumerate(machine: Machine, source: Value, at: Span): Sequence {
  const own = keysOf(machine, source, at);
  const proto = source.kind === 'object' ? source.state.proto : undefined;
  if (proto?.kind !== 'object' || proto.builtIn) return own;
  return { items: [...own.items, ...enumerate(machine, proto, at).items], rest: own.rest };
}
