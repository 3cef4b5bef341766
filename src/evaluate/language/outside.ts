import { type Span, spanKey } from '../../files/source-file';
import { chainOf } from '../machine/control';
import type { Machine } from '../machine/machine';
import { perhaps } from '../machine/paths';
import { type Reference, SET_METHOD, type Step } from '../snapshot';
import { isCallable, type Key, type Obj, type Sequence } from '../values/object';
import {
  type External,
  isStringLike,
  optionsOf,
  type Unknown,
  unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { argumentValues, type Call } from './callable';
import { noteWholeUse } from './enumeration';
import { invoke } from './functions';
import { takeSnapshot } from './snapshots';

/** A chain that a loop keeps extending tells nothing new after this many steps. */
const MAX_STEPS = 48;
const CALLBACK_SEARCH_DEPTH = 2;
const HOOK_NAME = /^(on|before|after)[A-Z]|^(hooks|callback|handler|fn|dispose)$/;
/** These name a hook only where the value is no method: `fetchMethod`, but not `deletePaymentMethod`. */
const HOOK_ENDING = /(Callback|Handler|Fn|Method)$/;

const WRAPPER_NAME = /(^|[-./])(mem|memoizee?|debounce|throttle|limitFunction)(\.js)?$/;

export function external(module: string, at?: Span, steps: readonly Step[] = []): External {
  return { kind: 'external', module, steps, at };
}

export function externalStep({ module, steps }: External, step: Step, at?: Span): External {
  return external(module, at, [...(steps.length < MAX_STEPS ? steps : steps.toSpliced(MAX_STEPS / 2, 2)), step]);
}

export function externalMember(owner: External, name: string | undefined): External {
  if (name === 'default' && owner.steps.length === 0) return owner;
  if (name === undefined) return externalStep(owner, { kind: 'get' }, owner.at);
  let member = (owner.members ??= new Map()).get(name);
  if (!member)
    owner.members.set(name, (member = withHooks(externalStep(owner, { kind: 'get', name }, owner.at), owner.hooks)));
  return member;
}

/** What spreading a package's object adds: members of it, whose names are not known. */
export function spreadMembers(source: Value, at: Span): External | undefined {
  return source.kind === 'external' && isImportedFunction(source)
    ? externalStep(source, { kind: 'get' }, at)
    : undefined;
}

/** Such a member, once it is asked for by name. Any other value stays as it is. */
export function namedMember(value: Value, name: Key | undefined): Value {
  if (typeof name !== 'string') return value;
  const last = value.kind === 'external' ? value.steps.at(-1) : undefined;
  if (value.kind !== 'external' || last?.kind !== 'get' || last.name !== undefined || !isImportedFunction(value))
    return value;
  return external(value.module, value.at, value.steps.with(-1, { kind: 'get', name }));
}

/** Records a call into a package or Node, and gives a reference to its result. */
export function recordCall(callee: External, call: Call): External {
  const { machine, at } = call;
  const args = argumentValues(call).map((value) => takeSnapshot(machine, value, at));
  const result = externalStep(callee, { kind: call.newTarget ? 'new' : 'call', args }, at);
  const target: Reference = { kind: 'reference', module: result.module, steps: result.steps, at };
  machine.risks++;
  machine.trace.calls.push({ target, chain: chainOf(machine.stack, at) });
  return result;
}

/** Of what is stored on an object that we cannot see, a listener gets called, and a method may change a client's requests. */
export function setForeign(machine: Machine, target: Value, name: string, value: Value, at: Span): void {
  if (name.startsWith('on') && isCallable(value)) callBackLater(machine, value, { items: [], rest: unknown() }, at);
  if (name === 'method' && target.kind === 'external')
    recordCall(externalMember(target, SET_METHOD), { machine, self: target, args: { items: [{ value }] }, at });
}

export function callExternal(callee: External, call: Call): Value {
  const { machine, at } = call;
  const result = recordCall(callee, call);
  const answer = machine.surroundings.answerCall(callee, call);
  if (answer) return answer;
  const isPackage = !callee.module.startsWith('node:');
  for (const value of argumentValues(call)) {
    if (isPackage && !machine.inHandler) markEscaped(machine, value, at);
    noteWholeUse(machine, value, at);
  }
  if (!isPackage || !onlyWraps(callee, call)) callCallbacks(call, externalStep(result, { kind: 'callback' }, at));
  const defined = definedBy(callee, call);
  if (defined) return defined;
  // Given alone it is only being wrapped, and is judged when the wrapper is called.
  if (isPackage && machine.inHandler)
    for (const given of argumentValues(call).slice(1).filter(isFileFunction))
      callBack(machine, given, { items: [], rest: unknown() }, at);
  // A package's wrapper, such as a rate limiter or a cache, passes its arguments on to the function that it wraps.
  for (const wrapped of callee.wraps ?? []) callBack(machine, wrapped, call.args, at);
  const wraps = argumentValues(call).filter((value) => isCallable(value) || isImportedFunction(value));
  if (machine.inHandler)
    for (const hook of callee.hooks ?? [])
      callBack(machine, hook, { items: [], rest: externalStep(result, { kind: 'callback' }, at) }, at);
  if (!isPackage) return result;
  return withHooks(wraps.length > 0 ? { ...result, wraps } : result, argumentValues(call).flatMap(hooksIn));
}

function withHooks(value: External, hooks: readonly Value[] | undefined): External {
  return hooks?.length ? { ...value, hooks } : value;
}

function hooksIn(options: Value): Value[] {
  if (options.kind !== 'object' || options.callable) return [];
  return [...options.state.props].flatMap(([key, { value }]) =>
    isHook(key, value) ? callbacksIn(value, CALLBACK_SEARCH_DEPTH) : [],
  );
}

/** One of Node's file functions, given by name where a callback goes: `paths.map(fs.unlink)`. */
export function isFileFunction(value: Value): boolean {
  const last = value.kind === 'external' && value.module.startsWith('node:fs') ? value.steps.at(-1) : undefined;
  return last?.kind === 'get' && isImportedFunction(value) && !/^(promises|constants|[A-Z])/.test(last.name ?? '');
}

/** It gives back a function, and what it was given runs only when that one is called. */
function onlyWraps({ module, steps }: External, { args }: Call): boolean {
  const name = steps.findLast((step) => step.kind === 'get')?.name ?? module;
  // A cache's `wrap(key, load)` calls at once.
  return WRAPPER_NAME.test(name) || (name === 'wrap' && args.items.length === 1);
}

/** By convention `defineThing({ … })` only gives a type to its argument, whose methods can then be followed. */
function definedBy({ steps }: External, call: Call): Value | undefined {
  const [step] = steps;
  const [value, other] = argumentValues(call);
  const defines = steps.length === 1 && step?.kind === 'get' && /^define[A-Z]/.test(step.name ?? '');
  return defines && !other && value?.kind === 'object' && !value.callable ? value : undefined;
}

/** What a package exports, as opposed to what a call of it returned. */
function isImportedFunction(value: Value): boolean {
  return value.kind === 'external' && value.steps.every(({ kind }) => kind === 'get');
}

export function callUnknown(callee: Unknown, call: Call): Value {
  const { machine, at, self } = call;
  const values = argumentValues(call);
  machine.risks++;
  for (const value of values) noteWholeUse(machine, value, at);
  callCallbacks(call, unknownFrom([callee], undefined, at));
  const isMethod = self.kind === 'unknown' || isStringLike(self);
  const { label } = unknownFrom(isMethod ? [self, ...values] : values);
  return unknown(call.newTarget ? 'object' : undefined, at, { label, excused: callee.excused });
}

/** A function handed to code that we cannot see counts as called, also from inside an options object. */
function callCallbacks(call: Call, received: Value): void {
  const { machine, at } = call;
  const args = { items: [], rest: received };
  const holders = argumentValues(call).filter(
    ({ kind }) => kind === 'object' || kind === 'external' || kind === 'choice',
  );
  if (holders.length === 0) return;
  for (const callback of holders.flatMap((value) => callbacksIn(value, CALLBACK_SEARCH_DEPTH))) {
    // A connector handed to a package while loading has handlers, and those are judged on their own.
    if (!machine.inHandler && !argumentValues(call).includes(callback)) continue;
    const returned = callBack(machine, callback, args, at);
    const method =
      returned.kind === 'object' && isInterceptor(received) ? returned.state.props.get('method') : undefined;
    if (method) setForeign(machine, received, 'method', method.value, method.at ?? at);
    // It may use what the module declares further down.
    if (!machine.inHandler) callBackLater(machine, callback, args, at);
  }
}

function isInterceptor(received: Value): boolean {
  return (
    received.kind === 'external' && received.steps.some((step) => step.kind === 'get' && step.name === 'interceptors')
  );
}

function callbacksIn(value: Value, depth: number): Value[] {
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
  return perhaps(machine, call);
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

function markEscaped(machine: Machine, value: Value, at: Span): void {
  const seen = new Set(optionsOf(value));
  for (const each of seen) {
    if (each.kind !== 'object' || each.callable || each.builtIn || each.state.escapedAt) continue;
    machine.step();
    if (each.state.lock !== 'frozen') machine.heap.edit(each).escapedAt = at;
    for (const slot of [...each.state.props.values(), ...(each.state.items ?? [])])
      for (const option of optionsOf(slot.value)) seen.add(option);
  }
}
