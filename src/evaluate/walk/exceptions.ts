import type { ESTree } from 'meriyah';
import { Thrown } from '../machine/control';
import type { Machine } from '../machine/machine';
import { addExit, mergeExits, runOnThisPath } from '../machine/paths';
import type { Scope } from '../machine/scope';
import { caughtValue } from '../operations/exceptions';
import { UNDEFINED } from '../values/value';
import { bind } from './patterns';
import { breakable, execute } from './statements';

/** Where the paths that finish a `try` block wait while its `catch` runs. No code can name it. */
const AFTER_TRY = 'after try';

export function executeTry(machine: Machine, node: ESTree.TryStatement, scope: Scope): boolean {
  const { handler, finalizer } = node;
  const runGuarded = (): boolean =>
    handler ? executeCatching(machine, node.block, handler, scope) : execute(machine, node.block, scope);
  if (!finalizer) return runGuarded();

  const from = machine.frame.exits.length;
  let flowing: boolean;
  try {
    flowing = runOnThisPath(machine, runGuarded);
  } catch (error) {
    if (error instanceof Thrown && !execute(machine, finalizer, scope)) return false;
    throw error;
  }
  const exits = mergeExits(machine, from, flowing, () => true);
  if (!execute(machine, finalizer, scope)) return false;
  for (const { kind, value, label } of exits) addExit(machine, kind, value, label, true);
  return flowing;
}

function executeCatching(
  machine: Machine,
  block: ESTree.BlockStatement,
  handler: ESTree.CatchClause,
  outer: Scope,
): boolean {
  const { frame, heap, usual } = machine;
  const mark = heap.mark();
  const from = frame.exits.length;
  frame.splits++;
  machine.tryDepth++;
  const outcome = machine.attempt(() => execute(machine, block, outer));
  machine.tryDepth--;
  frame.splits--;
  if (outcome.thrown.length === 0 && !outcome.mayThrowOpaquely) return outcome.result!;

  const runHandler = (): boolean => {
    const scope = outer.child();
    if (handler.param) bind(machine, handler.param, caughtValue(outcome), scope, 'declare');
    return execute(machine, handler.body, scope);
  };
  if (outcome.result === undefined && frame.exits.length === from) return runHandler();

  const usuallyThrows = outcome.thrown.some((each) => each.usual);
  return breakable(machine, AFTER_TRY, () => {
    machine.usual &&= !usuallyThrows;
    if (outcome.result) addExit(machine, 'break', UNDEFINED, AFTER_TRY, true);
    // The block may have stopped anywhere, so the handler sees its changes as possible.
    heap.join(mark.length, [{ epoch: mark.epoch, states: new Map() }, heap.capture(mark.length)]);
    machine.usual = usual && usuallyThrows;
    return runOnThisPath(machine, runHandler, from);
  });
}
