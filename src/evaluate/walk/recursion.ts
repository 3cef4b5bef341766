import { LIMITS } from '../limits';
import type { Machine } from '../machine/machine';
import { isKnownData } from '../operations/long-lists';
import { retryCountersOf } from '../syntax/polling';
import type { Closure } from '../values/callable';
import type { Sequence } from '../values/object';
import { observe } from '../values/observations';
import { numberOf, stringOf, UNDEFINED, unknown, type Value } from '../values/value';

export interface Activation {
  readonly closure: Closure;
  readonly args: Sequence;
  readonly openPaths: number;
  readonly epoch: number;
  readonly steps: number;
}

const MAX_UNCERTAIN_ACTIVATIONS = 3;

/** The first call of the function that is still running. How a recursion goes on depends on that, so it is observed. */
export function outermostActivation(closure: Closure, _key: undefined, machine: Machine): Activation | undefined {
  const running = machine.activations.find((each) => each.closure.node === closure.node);
  // A call that is part of a recursion which began before it never stands for another.
  observe(
    outermostActivation,
    closure,
    undefined,
    running && Symbol('recursion'),
    running?.epoch ?? closure.scope.createdIn,
  );
  return running;
}

/** Gives the arguments for a further call of a function that is running, or nothing to stop. */
export function reenter(
  machine: Machine,
  outermost: Activation,
  closure: Closure,
  given: Sequence,
): Sequence | undefined {
  const args = machine.openPaths > 0 ? ifNew(machine, closure, given) : given;
  const isLong =
    machine.steps - outermost.steps > machine.budget * LIMITS.exactRecursionShare ||
    machine.stack!.depth >= LIMITS.exactCallDepth;
  return args && isLong ? withoutData(machine, args, outermost.args) : args;
}

/** Makes unknown the data that a recursion walks through. Its conditions then are unknown too, which soon ends it. */
function withoutData(machine: Machine, { items, rest }: Sequence, first: Sequence): Sequence {
  const forget = (value: Value): Value => {
    if (numberOf(value) !== undefined) return unknown('number', value.at);
    if (stringOf(value) !== undefined) return unknown('string', value.at);
    return value.kind === 'object' && isKnownData(machine, value) ? unknown(undefined, value.at) : value;
  };
  return {
    items: items.map((item, index) =>
      isAlike(item.value, first.items[index]?.value ?? UNDEFINED) ? item : { ...item, value: forget(item.value) },
    ),
    rest,
  };
}

/**
 * Behind an unknown condition a recursion would never end, so it goes on only while the arguments bring something new,
 * with counters made unknown.
 */
function ifNew(machine: Machine, closure: Closure, args: Sequence): Sequence | undefined {
  const earlier = machine.activations.filter(
    (each) =>
      each.closure.node === closure.node && each.openPaths < machine.openPaths && isSameClosure(each, closure, args),
  );
  const last = earlier.at(-1);
  if (!last) return args;
  if (earlier.length >= MAX_UNCERTAIN_ACTIVATIONS) return undefined;
  const items = args.items.map((item, index) => {
    const isCounter =
      numberOf(item.value) !== undefined && numberOf(item.value) !== numberOf(last.args.items[index]?.value);
    return isCounter ? { value: unknown('number') } : item;
  });
  // These were unknown in each earlier call too, whatever it was given.
  const counters = machine.inHandler ? retryCountersOf(closure.node) : undefined;
  const repeats = earlier.some(({ args: { items: before } }) =>
    Array.from({ length: Math.max(items.length, before.length) }).every(
      (_, index) =>
        counters?.has(index) || isAlike(items[index]?.value ?? UNDEFINED, before[index]?.value ?? UNDEFINED),
    ),
  );
  return repeats ? undefined : { items, rest: args.rest };
}

/** A wrapper such as `retry(work)` is entered again for each different piece of work, and that is no recursion. */
function isSameClosure(activation: Activation, closure: Closure, args: Sequence): boolean {
  const sameWork = (left: Value | undefined, right: Value | undefined): boolean =>
    left?.kind !== 'object' || !left.callable || left.at?.start === right?.at?.start;
  if (!args.items.every((item, index) => sameWork(item.value, activation.args.items[index]?.value))) return false;
  if (activation.closure.scope === closure.scope) return true;
  const captured = activation.closure.scope.bindings;
  return [...closure.scope.bindings].every(([name, { state }]) => sameWork(state, captured.get(name)?.state));
}

function isAlike(left: Value, right: Value): boolean {
  if (left.kind === 'primitive' && right.kind === 'primitive') return left.value === right.value;
  if (left.kind === 'object' && right.kind === 'object') return left === right;
  if (left.kind === 'text' && right.kind === 'text') return left.at?.start === right.at?.start;
  return !isInformative(left) && !isInformative(right);
}

function isInformative(value: Value): boolean {
  return (
    value.kind === 'object' || value.kind === 'text' || stringOf(value) !== undefined || numberOf(value) !== undefined
  );
}
