import { invoke } from '../operations/calls';
import { applyFunctionMethod } from '../operations/function-methods';
import { sequenceOf } from '../operations/iteration';
import { rejectionsOf } from '../operations/outside-promises';
import { settled } from '../operations/promises';
import { getProperty } from '../operations/properties';
import { risk } from '../operations/rejections';
import { argument, type Call } from '../values/callable';
import { externalStep, isFileFunction } from '../values/external';
import { operation, treated } from '../values/lineage';
import { isCallable, isInstance } from '../values/object';
import { type External, unknown, type Unknown, unknownFrom, type Value } from '../values/value';
import { followMethod } from './text-methods';

const LIST_METHODS = new Set([
  'map',
  'flatMap',
  'filter',
  'forEach',
  'find',
  'findLast',
  'some',
  'every',
  'reduce',
  'sort',
  'toSorted',
]);
const PROMISE_METHODS = new Set(['then', 'catch', 'finally']);

/**
 * A method of a value that we cannot see, where its name and arguments tell what it is: `rows.map(fn)` is a list's,
 * `.then(fn)` a promise's and `.call(self)` a function's. Gives nothing for any other.
 */
export function callForeignMethod(receiver: External | Unknown, name: string, call: Call): Value | undefined {
  const { machine, at } = call;
  const as = (self: Value): Value => invoke(getProperty(machine, self, name, at), { ...call, self });
  const given = argument(call, 0);
  const isFunction =
    isCallable(given) || (given.kind === 'external' && receiver.kind === 'unknown') || isFileFunction(given);
  if (LIST_METHODS.has(name) && isFunction) {
    machine.opaqueOperations++;
    const result = as(machine.newList(sequenceOf(machine, receiver, at), at));
    if (isInstance(result, 'Array') && name !== 'reduce') result.foreignBase = unknownFrom([receiver], undefined, at);
    // Picking from what a package returned may as well be a query of its own, with more methods to come.
    return receiver.kind === 'external' && name === 'filter' ? receiver : result;
  }
  if (receiver.kind === 'unknown' && receiver.className === 'Response' && (name === 'text' || name === 'json')) {
    const result =
      name === 'text'
        ? unknownFrom([receiver], 'string', at)
        : treated(as(receiver), receiver, operation('JSON.parse'));
    const thrown = name === 'json' ? [risk(machine, 'Reading the reply throws if it is not JSON', at)] : [];
    return settled(machine, { result, thrown, mayThrowOpaquely: true }, at);
  }
  // What is picked from a handler's argument by position has the same shape as the rest of it.
  if (receiver.kind === 'unknown' && receiver.path && receiver.path[0] !== 'env') {
    if (name === 'at') return getProperty(machine, receiver, '0', at);
    if (name === 'slice')
      return followMethod(name, call, () => unknown(undefined, at, { label: receiver.label, path: receiver.path }));
  }
  // A validator's `.catch(5)` gives a default value.
  const isDefault = name === 'catch' && (given.kind === 'primitive' || (given.kind === 'object' && !given.callable));
  if (PROMISE_METHODS.has(name) && call.args.items.length > 0 && !isDefault) {
    const result =
      receiver.kind === 'external'
        ? externalStep(receiver, { kind: 'await' }, at)
        : unknownFrom([receiver], undefined, at);
    const thrown =
      receiver.kind === 'external'
        ? [
            ...rejectionsOf(machine, receiver, at),
            ...machine.attempt(() => machine.surroundings.awaitForeign(receiver, at)).thrown,
          ]
        : [];
    return as(settled(machine, { result, thrown, mayThrowOpaquely: true }, receiver.at ?? at));
  }
  if (receiver.kind !== 'external' || receiver.steps.at(-1)?.kind !== 'get' || !isThisArgument(argument(call, 0)))
    return undefined;
  return name === 'call' || name === 'apply' || name === 'bind' ? applyFunctionMethod(receiver, name, call) : undefined;
}

/** Tells `fn.call(client, …)` from an SDK's own `client.rpc.call('method', …)`. */
function isThisArgument(value: Value): boolean {
  return (
    value.kind === 'external' ||
    (value.kind === 'primitive' && value.value == null) ||
    (value.kind === 'object' && value.builtIn !== undefined)
  );
}
