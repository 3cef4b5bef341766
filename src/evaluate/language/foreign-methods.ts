import { join } from '../values/choice';
import { holding } from '../values/holding';
import { isCallable, isInstance } from '../values/object';
import { type External, type Unknown, unknown, unknownFrom, type Value } from '../values/value';
import { argument, argumentsFrom, type Call, newNative } from './callable';
import { invoke } from './functions';
import { sequenceOf } from './iteration';
import { externalStep, isFileFunction } from './outside';
import { getProperty } from './properties';
import { settled } from './promises';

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
    machine.risks++;
    const result = as(machine.newList(sequenceOf(machine, receiver, at), at));
    if (isInstance(result, 'Array') && name !== 'reduce') result.foreignBase = unknownFrom([receiver], undefined, at);
    // Picking from what a package returned may as well be a query of its own, with more methods to come.
    return receiver.kind === 'external' && name === 'filter' ? receiver : result;
  }
  if (receiver.kind === 'unknown' && receiver.className === 'Response' && name === 'text')
    return settled(machine, { result: unknownFrom([receiver], 'string', at), thrown: [], risky: true }, at);
  // What is picked from a handler's argument by position has the same shape as the rest of it.
  if (receiver.kind === 'unknown' && receiver.path && receiver.path[0] !== 'env') {
    if (name === 'at') return getProperty(machine, receiver, '0', at);
    if (name === 'slice') return unknown(undefined, at, { label: receiver.label, path: receiver.path });
  }
  if (PROMISE_METHODS.has(name) && call.args.items.length > 0) {
    const result =
      receiver.kind === 'external'
        ? externalStep(receiver, { kind: 'await' }, at)
        : unknownFrom([receiver], undefined, at);
    return as(settled(machine, { result, thrown: [], risky: true }, at));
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

export function applyFunctionMethod(callee: Value, name: 'call' | 'apply' | 'bind', call: Call): Value {
  const { machine, at } = call;
  const self = argument(call, 0);
  const args = argumentsFrom(call, 1);
  if (name === 'call') return invoke(callee, { machine, self, args, at });
  if (name === 'apply') {
    const list = argument(call, 1);
    return invoke(callee, {
      machine,
      self,
      args: list.kind === 'primitive' ? { items: [] } : sequenceOf(machine, list, at),
      at,
    });
  }
  const bound = newNative(
    machine,
    holding([callee, self, args], (later) =>
      invoke(callee, {
        ...later,
        self,
        args: {
          items: [...args.items, ...later.args.items],
          rest: args.rest ? join([args.rest, later.args.rest ?? unknown()]) : later.args.rest,
        },
        newTarget: later.newTarget && callee,
      }),
    ),
    callee.at ?? at,
  );
  bound.boundTo = callee;
  return bound;
}
