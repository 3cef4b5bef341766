import type { Span } from '../../files/source-file';
import { chainOf } from '../machine/control';
import { passLookUp } from '../machine/guards';
import type { Machine } from '../machine/machine';
import { noteWholeUse } from '../machine/symbolic';
import { withRejection } from '../operations/outside-promises';
import { handOver, listenTo, noteDeadline } from '../operations/rejections';
import { takeSnapshot } from '../operations/snapshots';
import { inputSpansIn } from '../provenance';
import { type Reference, SET_METHOD } from '../snapshot';
import { argument, argumentValues, type Call } from '../values/callable';
import { externalMember, externalStep, isFileFunction, isImportedFunction, withHooks } from '../values/external';
import { holdsArgument } from '../values/lineage';
import { isCallable } from '../values/object';
import {
  type External,
  isStringLike,
  optionsOf,
  unknown,
  type Unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { callBack, callBackLater, callbacksIn, hooksIn } from './callbacks';
import { callerOf, callerOfWrapped } from './event-loop';
import { isInterceptor, noteReplacedErrors } from './interceptors';
import { parsedBySchema } from './schemas';
import { followMethod, lookedUp } from './text-methods';
import { validatorOf } from './validators';

const WRAPPER_NAME = /(^|[-./])(mem|memoizee?|debounce|throttle|limitFunction)(\.js)?$/;
const CHECKS = /^(includes|indexOf|has|valid|validate|is[A-Z]\w*)$/;
const ASSERTS = /^(realpath(Sync)?|assert\w*)$/;

/** Records a call into a package or Node, and gives a reference to its result. */
export function recordCall(callee: External, call: Call): External {
  const { machine, at } = call;
  const args = argumentValues(call).map((value) => takeSnapshot(machine, value, at));
  const inputSpans = inputSpansIn(args);
  const result = externalStep(callee, { kind: call.newTarget ? 'new' : 'call', args }, at);
  const target: Reference = { kind: 'reference', module: result.module, steps: result.steps, at, inputSpans };
  machine.opaqueOperations++;
  machine.trace.calls.push({ target, inputSpans, chain: chainOf(machine.stack, at) });
  return result;
}

/** The properties of a client or a request that set its method, or hold a header which overrides it. */
const METHOD_SETTING = /^(method|x-(http-)?method(-override)?|headers|common)$/i;

/** Of what is stored on an object that we cannot see, a listener gets called, and a method may change a client's requests. */
export function setForeign(machine: Machine, target: Value, name: string, value: Value, at: Span): void {
  if (name.startsWith('on') && isCallable(value))
    callBackLater(machine, value, { items: [], rest: unknown() }, at, {
      caller: target.kind === 'external' ? 'nobody' : 'package',
    });
  if (METHOD_SETTING.test(name) && target.kind === 'external')
    recordCall(externalMember(target, SET_METHOD), { machine, self: target, args: { items: [{ value }] }, at });
}

export function callExternal(callee: External, call: Call): Value {
  const { machine, at } = call;
  const result = recordCall(callee, call);
  const answer = machine.surroundings.answerCall(callee, call);
  if (answer) return answer;
  const check = checkOfInput(callee, call, result);
  if (check) return check;
  const isPackage = !callee.module.startsWith('node:');
  for (const value of argumentValues(call)) {
    if (isPackage && !machine.inHandler) markEscaped(machine, value, at);
    noteWholeUse(machine, value, at);
    handOver(machine, value);
    if (/timeout/i.test(callee.module)) noteDeadline(machine, value.at);
  }
  listenTo(machine, call.self);
  const returned =
    isPackage && onlyWraps(callee, call)
      ? []
      : callCallbacks(call, externalStep(result, { kind: 'callback' }, at), result);
  const defined = definedBy(callee, call) ?? parsedBySchema(callee, call, result);
  if (defined) return defined;
  // Given alone it is only being wrapped, and is judged when the wrapper is called.
  if (isPackage && machine.inHandler)
    for (const given of argumentValues(call).slice(1).filter(isFileFunction))
      callBack(machine, given, { items: [], rest: unknown() }, at);
  // A package's wrapper, such as a rate limiter or a cache, passes its arguments on to the function that it wraps.
  for (const wrapped of callee.wraps ?? [])
    callBack(machine, wrapped, call.args, at, { caller: callerOfWrapped(callee) });
  const outcome = withRejection(machine, result, callee.isPromisified, returned, at);
  const wraps = argumentValues(call).filter((value) => isCallable(value) || isImportedFunction(value));
  if (machine.inHandler)
    for (const hook of callee.hooks ?? [])
      callBack(machine, hook, { items: [], rest: externalStep(result, { kind: 'callback' }, at) }, at);
  if (!isPackage) return outcome;
  return withHooks(wraps.length > 0 ? { ...outcome, wraps } : outcome, argumentValues(call).flatMap(hooksIn));
}

/** A package's validator, or a list that a service gave, is taken to accept only what is safe. */
function checkOfInput({ module, steps }: External, call: Call, result: External): Value | undefined {
  const given = argument(call, 0);
  const last = steps.at(-1);
  if (!holdsArgument(given) || last?.kind !== 'get') return undefined;
  // What a known validator accepts is read from its schema.
  if (/^(validate|assert)$/.test(last.name ?? '') && validatorOf(module)) return undefined;
  if (ASSERTS.test(last.name ?? '')) passLookUp(call.machine, given);
  return CHECKS.test(last.name ?? '') ? lookedUp(call, result, last.name!) : undefined;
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

export function callUnknown(callee: Unknown, call: Call): Value {
  const name = call.self.kind === 'unknown' ? callee.label : undefined;
  if (name === 'has' || name === 'test') return lookedUp(call, callUnseen(callee, call), name);
  return followMethod(name ?? '', call, (each) => callUnseen(callee, each));
}

function callUnseen(callee: Unknown, call: Call): Value {
  const { machine, at, self } = call;
  const values = argumentValues(call);
  machine.opaqueOperations++;
  for (const value of values) {
    noteWholeUse(machine, value, at);
    handOver(machine, value);
  }
  callCallbacks(call, unknownFrom([callee], undefined, at));
  const isMethod = self.kind === 'unknown' || isStringLike(self);
  const { label } = unknownFrom(isMethod ? [self, ...values] : values);
  return unknown(call.newTarget ? 'object' : undefined, at, { label, excused: callee.excused });
}

/** A function handed to code that we cannot see counts as called, also from inside an options object. Gives what they return. */
function callCallbacks(call: Call, received: Value, result?: External): Value[] {
  const { machine, at } = call;
  const args = { items: [], rest: received };
  const holders = argumentValues(call).filter(
    ({ kind }) => kind === 'object' || kind === 'external' || kind === 'choice',
  );
  const results: Value[] = [];
  for (const callback of holders.flatMap((value) => callbacksIn(value))) {
    // A connector handed to a package while loading has handlers, and those are judged on their own.
    if (!machine.inHandler && !argumentValues(call).includes(callback)) continue;
    const caller = result ? callerOf(result, call, callback) : 'package';
    const returned = callBack(machine, callback, args, at, machine.inHandler ? { caller } : undefined, (ending) => {
      if (isInterceptor(received)) noteReplacedErrors(call, callback, received, ending);
    });
    if (caller === 'package') results.push(returned);
    const method =
      returned.kind === 'object' && isInterceptor(received) ? returned.state.props.get('method') : undefined;
    if (method) setForeign(machine, received, 'method', method.value, method.at ?? at);
    // It may use what the module declares further down.
    if (!machine.inHandler) callBackLater(machine, callback, args, at, { caller });
  }
  return results;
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
