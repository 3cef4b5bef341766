import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import { quote } from '../../text/words';
import { chainOf, type Outcome, Thrown } from '../machine/control';
import { type Machine, UNSEEN_ERROR } from '../machine/machine';
import { flowUnlessThrown, land, leave } from '../machine/paths';
import type { Scope } from '../machine/scope';
import { join } from '../values/choice';
import { usualText } from '../values/text';
import { optionsOf, UNDEFINED, unknown, type Value } from '../values/value';
import { bind } from './patterns';
import { breakable, execute } from './statements';

/** Where the paths that finish a `try` block wait while its `catch` runs. No code can name it. */
const AFTER_TRY = 'after try';

export function thrownBy(machine: Machine, value: Value, at: Span): Thrown {
  const rethrown = machine.caught.get(value);
  if (rethrown) return rethrown;
  // One of several errors is passed on, and the first that we saw thrown is still the cause.
  const cause = optionsOf(value)
    .map((option) => machine.caught.get(option))
    .find(Boolean);
  if (cause) return new Thrown(value, cause.fault, cause.usual && machine.usual);
  const text = usualText((value.kind === 'object' && value.state.props.get('message')?.value) || value);
  return new Thrown(
    value,
    {
      kind: 'throw',
      message: text ? `The code throws ${quote(text)}` : 'The code throws',
      chain: chainOf(machine.stack, at),
    },
    machine.usual,
  );
}

/** What a `catch` receives. */
export function caughtValue(machine: Machine, { thrown, risky }: Outcome<unknown>): Value {
  for (const each of thrown) if (each.value.kind === 'object') machine.caught.set(each.value, each);
  return join([
    ...thrown.map((each) => each.value),
    ...(risky ? [unknown('object', undefined, { label: UNSEEN_ERROR })] : []),
  ]);
}

export function executeTry(machine: Machine, node: ESTree.TryStatement, scope: Scope): boolean {
  const { handler, finalizer } = node;
  const runGuarded = (): boolean =>
    handler ? executeCatching(machine, node.block, handler, scope) : execute(machine, node.block, scope);
  if (!finalizer) return runGuarded();

  const from = machine.frame.exits.length;
  let flowing: boolean;
  try {
    flowing = flowUnlessThrown(machine, runGuarded);
  } catch (error) {
    if (error instanceof Thrown && !execute(machine, finalizer, scope)) return false;
    throw error;
  }
  const exits = land(machine, from, flowing, () => true);
  if (!execute(machine, finalizer, scope)) return false;
  for (const { kind, value, label } of exits) leave(machine, kind, value, label, true);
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
  if (outcome.thrown.length === 0 && !outcome.risky) return outcome.result!;

  const runHandler = (): boolean => {
    const scope = outer.child();
    if (handler.param) bind(machine, handler.param, caughtValue(machine, outcome), scope, 'declare');
    return execute(machine, handler.body, scope);
  };
  if (outcome.result === undefined && frame.exits.length === from) return runHandler();

  const usuallyThrows = outcome.thrown.some((each) => each.usual);
  return breakable(machine, AFTER_TRY, () => {
    machine.usual &&= !usuallyThrows;
    if (outcome.result) leave(machine, 'break', UNDEFINED, AFTER_TRY, true);
    // The block may have stopped anywhere, so the handler sees its changes as possible.
    heap.join(mark.length, [{ epoch: mark.epoch, states: new Map() }, heap.capture(mark.length)]);
    machine.usual = usual && usuallyThrows;
    return flowUnlessThrown(machine, runHandler, from);
  });
}
