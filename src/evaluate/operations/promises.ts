import type { Span } from '../../files/source-file';
import type { PromiseOrigin } from '../hazards';
import { chainOf, type Completion } from '../machine/control';
import type { Machine } from '../machine/machine';
import { forEachOption } from '../machine/paths';
import { argument, newNative } from '../values/callable';
import { join } from '../values/choice';
import { externalStep } from '../values/external';
import type { Obj } from '../values/object';
import { type External, optionsOf, UNDEFINED, unknown, type Value } from '../values/value';
import { callWith } from './calls';
import { rejectionsOf } from './outside-promises';
import { findSlot } from './properties';
import { listenTo, newOrigin, noteRejects, originOf } from './rejections';

/**
 * Asynchronous code runs at once, to its end: `await` then only unwraps the outcome.
 * What is called is the same as in Node; only the order of unawaited work differs.
 */
export function promiseOf(
  machine: Machine,
  run: () => Value,
  at: Span,
  maker: PromiseOrigin['maker'] = 'async',
): Value {
  return settled(
    machine,
    machine.attempt(() => unwrap(machine, run(), at)),
    at,
    maker,
  );
}

export function settled(
  machine: Machine,
  outcome: Completion<Value>,
  at: Span,
  maker: PromiseOrigin['maker'] = 'call',
): Value {
  const promise = machine.newObject(at, 'Promise');
  const origin = outcome.thrown.length > 0 ? newOrigin(machine, maker, at) : undefined;
  promise.completion = origin ? { ...outcome, origin } : outcome;
  if (origin) noteRejects(machine, origin, outcome.thrown);
  return promise;
}

/** What a package's promise gives, where its rejection has been dealt with. */
export function fulfilled(value: Value, at: Span): Value {
  return isCallResult(value) ? externalStep(value, { kind: 'await' }, at) : value;
}

export function awaited(machine: Machine, value: Value, at: Span): Value {
  if (value.kind === 'external') {
    machine.surroundings.awaitForeign(value, at);
    for (const each of rejectionsOf(machine, value, at)) machine.mayThrow(each);
    return fulfilled(value, at);
  }
  if (value.kind === 'choice' && value.options.some((option) => option.kind === 'external' || isPromise(option))) {
    return forEachOption(machine, value, (option) => awaited(machine, option, at));
  }
  return unwrap(machine, value, at);
}

/** An `await`. While it waits for work outside the process, other promises can reject. */
export function suspendedOn(machine: Machine, value: Value, at: Span): Value {
  const result = awaited(machine, value, at);
  const isOutside = (option: Value): boolean =>
    option.kind === 'object'
      ? option.completion?.mayThrowOpaquely === true
      : originOf(option) !== undefined || isCallResult(option);
  if (optionsOf(value).some(isOutside))
    machine.trace.promises.push({ kind: 'waits', chain: chainOf(machine.stack, at) });
  return result;
}

function isCallResult(value: Value): value is External {
  return value.kind === 'external' && value.steps.at(-1)?.kind === 'call';
}

function isPromise(value: Value): boolean {
  return value.kind === 'object' ? value.completion !== undefined : originOf(value) !== undefined;
}

function isThenable(machine: Machine, object: Obj): boolean {
  const then = findSlot(machine, object, 'then')?.value;
  return then?.kind === 'object' && then.callable?.kind === 'closure';
}

/** Awaiting a query builder is what sends its query. */
function follow(machine: Machine, thenable: Obj, at: Span): Value {
  const results: Value[] = [];
  const resolve = newNative(machine, (call) => (results.push(argument(call, 0)), UNDEFINED));
  callWith(
    machine,
    findSlot(machine, thenable, 'then')!.value,
    [resolve, newNative(machine, () => UNDEFINED)],
    at,
    thenable,
  );
  return results.length > 0 ? join(results) : unknown(undefined, at);
}

function unwrap(machine: Machine, value: Value, at: Span): Value {
  if (value.kind === 'choice' && value.options.some(isPromise))
    return forEachOption(machine, value, (option) => unwrap(machine, option, at));
  if (value.kind === 'external' && value.rejection) return awaited(machine, value, at);
  if (value.kind !== 'object') return value;
  if (!value.completion) return isThenable(machine, value) ? follow(machine, value, at) : value;
  listenTo(machine, value);
  const { result, thrown, mayThrowOpaquely } = value.completion;
  if (mayThrowOpaquely) machine.opaqueOperations++;
  const [first, ...others] = thrown;
  for (const each of result ? thrown : others) machine.mayThrow(each);
  if (result) return fulfilled(result, at);
  if (!first) return unknown(undefined, at);
  // The author's own `throw` ends a handler's path; a failure of the language does not stop the search.
  if (machine.inHandler && first.fault.kind === 'throw') throw first;
  return machine.raise(first);
}
