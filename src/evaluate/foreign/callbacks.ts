import { type Span, spanKey } from '../../files/source-file';
import { chainOf } from '../machine/control';
import type { Machine } from '../machine/machine';
import { runOptionally } from '../machine/paths';
import { invoke } from '../operations/calls';
import { isCallable, type Key, type Obj, type Sequence } from '../values/object';
import { optionsOf, unknown, type Value } from '../values/value';

const CALLBACK_SEARCH_DEPTH = 2;

const HOOK_NAME = /^(on|before|after)[A-Z]|^(hooks|callback|handler|fn|dispose)$/;

/** These name a hook only where the value is no method: `fetchMethod`, but not `deletePaymentMethod`. */
const HOOK_ENDING = /(Callback|Handler|Fn|Method)$/;

export function hooksIn(options: Value): Value[] {
  if (options.kind !== 'object' || options.callable) return [];
  return [...options.state.props].flatMap(([key, { value }]) => (isHook(key, value) ? callbacksIn(value) : []));
}

export function callbacksIn(value: Value, depth = CALLBACK_SEARCH_DEPTH): Value[] {
  return optionsOf(value).flatMap((option) => {
    if (option.kind === 'external') return option.wraps?.filter(isCallable) ?? [];
    if (option.kind !== 'object') return [];
    if (option.callable) return option.callable.kind === 'class' ? [] : [option];
    if (depth === 0 || option.builtIn) return [];
    const { props, items = [] } = option.state;
    // An object with methods of its own is a client that was passed along. Only its hooks are there to be called.
    const isClient = [...props.values()].some((slot) => usesThis(slot.value));
    const slots = [...props].flatMap(([key, slot]) => (!isClient || isHook(key, slot.value) ? [slot] : []));
    return [...slots, ...items].flatMap((slot) =>
      slot.hidden || (usesThis(slot.value) && !isBound(slot.value)) ? [] : callbacksIn(slot.value, depth - 1),
    );
  });
}

function isHook(key: Key, value: Value): boolean {
  return HOOK_NAME.test(String(key)) || (HOOK_ENDING.test(String(key)) && !usesThis(value));
}

function isBound(value: Value): value is Obj & { boundTo: Value } {
  return value.kind === 'object' && value.boundTo !== undefined;
}

function usesThis(value: Value): boolean {
  if (isBound(value)) return usesThis(value.boundTo);
  if (
    value.kind !== 'object' ||
    value.callable?.kind !== 'closure' ||
    value.callable.node.type === 'ArrowFunctionExpression'
  )
    return false;
  const { node, scope } = value.callable;
  return /\bthis\b/.test(scope.context.file.text.slice(node.start, node.end));
}

/** Calls a function as unseen code might: perhaps not at all, and catching what it throws. */
export function callBack(machine: Machine, callback: Value, args: Sequence, at: Span, self: Value = unknown()): Value {
  const call = (): Value =>
    machine.attempt(() => invoke(callback, { machine, self, args, at })).result ?? unknown(undefined, at);
  return runOptionally(machine, call);
}

/** Calls it back once the current run has ended. */
export function callBackLater(machine: Machine, callback: Value, args: Sequence, at: Span, self?: Value): void {
  const { stack } = machine;
  const run = (): void => {
    machine.stack = stack;
    callBack(machine, callback, args, at, self);
  };
  machine.deferred.push({ run, callback, args, key: [...new Set(chainOf(stack, at).map(spanKey))].join() });
}
