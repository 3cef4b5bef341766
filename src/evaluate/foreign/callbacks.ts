import { type Span, spanKey } from '../../files/source-file';
import { oncePer } from '../../text/memoized';
import { chainOf, type Completion } from '../machine/control';
import type { Machine } from '../machine/machine';
import { runOptionally } from '../machine/paths';
import { invoke } from '../operations/calls';
import { handOver, noteUncaught } from '../operations/rejections';
import { descendantsOf, type Node } from '../syntax/parse';
import { observeBody } from '../values/callable';
import { isCallable, type Key, type Obj, type Sequence } from '../values/object';
import { optionsOf, unknown, type Value } from '../values/value';
import type { Caller } from './event-loop';

const CALLBACK_SEARCH_DEPTH = 2;
const MAX_DEFERRED = 200;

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
  observeBody(value.callable);
  return thisExpressionsIn(value.callable.node).length > 0;
}

const thisExpressionsIn = oncePer((node: Node) => descendantsOf(node).filter(({ type }) => type === 'ThisExpression'));

export interface Calling {
  readonly caller?: Caller;
  readonly self?: Value;
}

/** Calls a function as unseen code might: perhaps not at all. A package is taken to deal with its failure. */
export function callBack(
  machine: Machine,
  callback: Value,
  args: Sequence,
  at: Span,
  { caller = 'package', self = unknown() }: Calling = {},
  onEnd?: (ending: Completion<Value>) => void,
): Value {
  return runOptionally(machine, () => {
    const ending = machine.attempt(() => invoke(callback, { machine, self, args, at }));
    const { result, thrown } = ending;
    onEnd?.(ending);
    if (caller !== 'package')
      noteUncaught(machine, callback, { result, thrown: caller === 'nobody' ? thrown : [] }, at);
    else if (result) handOver(machine, result);
    return result ?? unknown(undefined, at);
  });
}

/** Calls it back once the current run has ended. */
export function callBackLater(machine: Machine, callback: Value, args: Sequence, at: Span, calling?: Calling): void {
  machine.deferred.push({ callback, args, at, stack: machine.stack, calling });
}

export function runDeferred(machine: Machine): void {
  const sites = new Set<string>();
  for (const { callback, args, at, stack, calling } of machine.deferred) {
    const site = [...new Set(chainOf(stack, at).map(spanKey))].join();
    // A timer that sets itself again has nothing new to show.
    if (sites.size >= MAX_DEFERRED || sites.has(site)) continue;
    sites.add(site);
    machine.stack = stack;
    callBack(machine, callback, args, at, calling);
  }
}
