import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import { passForEveryItem, withGuards } from '../machine/guards';
import type { Machine } from '../machine/machine';
import { addExit, decide, explore, mergeExits, runOnThisPath } from '../machine/paths';
import type { Scope } from '../machine/scope';
import { affectsNextTurn, MAX_UNCERTAIN_TURNS, widen } from '../machine/widening';
import { keysOf } from '../operations/enumeration';
import { sequenceOf } from '../operations/iteration';
import { isLongLoop, visitSequence } from '../operations/long-lists';
import { awaited } from '../operations/promises';
import { spanOf } from '../syntax/parse';
import { Binding } from '../values/cells';
import { mayBeAbsent, whenPresent } from '../values/choice';
import type { Sequence, Slot } from '../values/object';
import { ABSENT, optionsOf, UNDEFINED, unknown, type Value } from '../values/value';
import { evaluate, evaluateTest } from './expressions';
import { hoist } from './hoisting';
import { bind } from './patterns';
import { pollsOverNumbers, widenIfPolling } from './polling';
import { breakable, execute } from './statements';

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
    !node.test || decide(machine, evaluateTest(machine, node.test, scope), () => true, stop).length > 0;
  return breakable(machine, undefined, () => {
    const { frame, heap, steps } = machine;
    const exitsAtStart = frame.exits.length;
    if (node.type !== 'DoWhileStatement' && !goesOn()) return false;
    let isUncertain = widenIfPolling(machine, node, scope);
    for (let uncertainTurns = 0, isFirst = true; ; isFirst = false) {
      const exitsBefore = frame.exits.length;
      // Marking costs a copy of whatever the turn changes, so the turns of a plain counted loop go without.
      const mark = isFirst || isUncertain ? heap.mark() : undefined;
      if (!runTurn(machine, node.body, scope, labels)) return false;
      isUncertain ||= frame.exits.length > exitsAtStart || (machine.inHandler && isLongLoop(machine, steps));
      // Closures made in this turn keep its variables.
      if (!isUncertain) scope = copyScope(machine, scope);
      if (update) evaluate(machine, update, scope);
      if (!isUncertain || !mark) {
        if (!goesOn()) return false;
        isUncertain ||= frame.exits.length > exitsAtStart;
        if (!isUncertain || !mark) continue;
      }
      const bodyMayDiffer = widen(machine, mark, frame.exits.slice(exitsBefore));
      const beforeTest = heap.mark();
      if (!goesOn()) return false;
      const mayDiffer = bodyMayDiffer || heap.changesSince(beforeTest).some((change) => affectsNextTurn(change, mark));
      if (mayDiffer && ++uncertainTurns < MAX_UNCERTAIN_TURNS) continue;
      // With no way out on the turns that were seen, a later one may still find one.
      if (frame.exits.length === exitsBefore) stop();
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
  const sequence = node.type === 'ForOfStatement' ? sequenceOf(machine, source, at) : enumerate(machine, source, at);
  const { left } = node;
  const turn = (item: Value): boolean => {
    const scope = outer.child();
    const value = node.type === 'ForOfStatement' && node.await ? awaited(machine, item, at) : item;
    if (left.type !== 'VariableDeclaration') bind(machine, left, value, scope, 'assign');
    else bind(machine, left.declarations[0]!.id, value, scope, left.kind === 'var' ? 'assign' : 'declare');
    return runTurn(machine, node.body, scope, labels);
  };
  const possibleTurn = (item: Value, usually = true): true => {
    let passed: Value | undefined;
    const paths = [
      (): true | undefined => (turn(item) ? ((passed = withGuards(item)), true) : undefined),
      (): true => true,
    ];
    explore(machine, usually ? paths : paths.reverse());
    if (passed) passForEveryItem(machine, passed);
    return true;
  };
  const knownTurn = ({ value }: Slot): boolean =>
    mayBeAbsent(value) ? possibleTurn(whenPresent(value), optionsOf(value)[0] !== ABSENT) : turn(value);
  const anyTurns = (item: Value, hasOne = false): boolean => {
    const { frame, heap } = machine;
    for (let turns = 0; turns < MAX_UNCERTAIN_TURNS; turns++) {
      const [mark, exitsBefore] = [heap.mark(), frame.exits.length];
      if (!(hasOne && turns === 0 ? turn(item) : possibleTurn(item))) return false;
      if (!widen(machine, mark, frame.exits.slice(exitsBefore))) break;
    }
    return true;
  };
  return breakable(machine, undefined, () =>
    pollsOverNumbers(machine, node, sequence)
      ? anyTurns(unknown('number', at), true)
      : visitSequence(machine, sequence, knownTurn, anyTurns),
  );
}

function enumerate(machine: Machine, source: Value, at: Span): Sequence {
  const own = keysOf(machine, source, at);
  const proto = source.kind === 'object' ? source.state.proto : undefined;
  if (proto?.kind !== 'object' || proto.builtIn) return own;
  return { items: [...own.items, ...enumerate(machine, proto, at).items], rest: own.rest };
}
