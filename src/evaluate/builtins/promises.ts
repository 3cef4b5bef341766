import { callBackLater } from '../foreign/callbacks';
import type { Caller } from '../foreign/event-loop';
import type { Completion, Thrown } from '../machine/control';
import type { Machine } from '../machine/machine';
import { explore } from '../machine/paths';
import { noteIfUnawaited } from '../machine/unawaited';
import { callWith, invoke } from '../operations/calls';
import { caughtValue, thrownBy } from '../operations/exceptions';
import { sequenceOf } from '../operations/iteration';
import { awaited, fulfilled, promiseOf, settled } from '../operations/promises';
import { asRisk, handOver, listenTo, newOrigin, noteDeadline, noteRejects } from '../operations/rejections';
import { argument, argumentsFrom, argumentValues, type Call, type Native, newBoundNative } from '../values/callable';
import { join } from '../values/choice';
import { anyItem, isCallable, type Obj } from '../values/object';
import { optionsOf, primitive, UNDEFINED, unknown, type Value } from '../values/value';
import { awaitAll } from './arrays';
import { forNames, type Members } from './members';

function outcomeOf({ self }: Call): Completion<Value> {
  return (self.kind === 'object' && self.completion) || { result: unknown(), thrown: [], mayThrowOpaquely: true };
}

function then(call: Call, onValue: Value, onError: Value): Value {
  const { machine, at } = call;
  const outcome = outcomeOf(call);
  const { result, thrown, mayThrowOpaquely } = outcome;
  const takes = (handler: Value): boolean => handler.kind !== 'primitive';
  const paths: (() => Value)[] = [];
  if (result) paths.push(() => (takes(onValue) ? callWith(machine, onValue, [fulfilled(result, at)], at) : result));
  if (takes(onError) && (thrown.length > 0 || mayThrowOpaquely))
    paths.push(() => callWith(machine, onError, [caughtValue(outcome)], at));
  if (paths.length === 0) return call.self;
  listenTo(machine, call.self);
  const next = promiseOf(
    machine,
    () =>
      paths.length === 1
        ? paths[0]!()
        : join(explore(machine, thrown.some((each) => each.usual) ? paths.reverse() : paths)),
    at,
    'method',
  );
  if (takes(onError)) return next;
  listenTo(machine, next);
  const own = outcomeOf({ ...call, self: next });
  return settled(
    machine,
    {
      result: own.result,
      thrown: [...own.thrown, ...thrown],
      mayThrowOpaquely: own.mayThrowOpaquely || mayThrowOpaquely,
    },
    at,
  );
}

/** What the two functions that settle a promise know of it. `openPaths` is from when it was made. */
interface Pending {
  readonly promise: Obj;
  readonly openPaths: number;
}

function withResolvers({ machine, at }: Call): { promise: Obj; resolve: Value; reject: Value } {
  const promise = machine.newObject(at, 'Promise');
  const origin = newOrigin(machine, 'call', at);
  promise.completion = { result: unknown(undefined, at), thrown: [], mayThrowOpaquely: true, origin };
  const pending = { promise, openPaths: machine.openPaths };
  return {
    promise,
    resolve: newBoundNative(machine, resolve, pending, at),
    reject: newBoundNative(machine, reject, pending, at),
  };
}

function resolve(call: Call, pending: Pending): Value {
  if (pending.promise.resolution?.isFinal) return UNDEFINED;
  const { machine } = call;
  const value = argument(call, 0);
  // What a package's call returned need not be a promise.
  const isPlain = value.kind === 'external' && !value.rejection;
  const { result = unknown(), thrown } = machine.attempt(() => awaited(machine, value, pending.promise.at!));
  return settle(machine, pending, [result], isPlain ? [] : thrown.map(({ fault }) => asRisk(fault)));
}

function reject(call: Call, pending: Pending): Value {
  if (pending.promise.resolution?.isFinal) return UNDEFINED;
  return settle(call.machine, pending, [], [thrownBy(call.machine, argument(call, 0), call.at)]);
}

/** The outcome grows with each call, until one is made on every path. */
function settle(machine: Machine, { promise, openPaths }: Pending, newValues: Value[], newThrown: Thrown[]): Value {
  const { origin, thrown: earlier } = promise.completion!;
  const values = [...(promise.resolution?.values ?? []), ...newValues];
  const thrown = [...earlier, ...newThrown];
  const isFinal = machine.openPaths === openPaths;
  const result = values.length > 0 ? join(values) : isFinal ? undefined : unknown();
  noteRejects(machine, origin!, thrown);
  promise.alter({
    resolution: { values, isFinal },
    completion: { result, thrown, mayThrowOpaquely: !isFinal, origin },
  });
  return UNDEFINED;
}

export const constructPromise: Native = (call) => {
  const { machine, at } = call;
  if (argument(call, 0).kind === 'primitive') return machine.fail({ message: 'new Promise needs a function' }, at);
  const { promise, resolve, reject } = withResolvers(call);
  const [{ completion: pending }, { opaqueOperations, openPaths }, queued] = [
    promise,
    machine,
    machine.deferred.length,
  ];
  const earlierEvents = machine.trace.promises.length;
  const { result, thrown } = machine.attempt(() => {
    const returned = callWith(machine, argument(call, 0), [resolve, reject], at);
    const [only, other] = machine.deferred.slice(queued);
    // A module that waits for nothing but a timer gets what the timer delivers.
    if (
      only &&
      !other &&
      !machine.inHandler &&
      promise.completion === pending &&
      machine.opaqueOperations === opaqueOperations &&
      openPaths === 0
    )
      invoke(only.callback, { machine, self: UNDEFINED, args: only.args, at });
    return returned;
  });
  // A timer beside the work is how a deadline is written by hand.
  if (machine.deferred.length > queued) {
    noteDeadline(machine, at);
    for (const { kind, chain } of machine.trace.promises.slice(earlierEvents))
      if (kind === 'heard') noteDeadline(machine, chain.at(-1));
  }
  if (result) return promise;
  listenTo(machine, promise);
  return settled(machine, { thrown, mayThrowOpaquely: false }, at);
};

/** `Promise.all` and its kin listen to every promise at once, whichever fails first. */
function listenToAll(call: Call): Value {
  handOver(call.machine, argument(call, 0));
  return argument(call, 0);
}

function settlement({ machine, at }: Call, value: Value): Value {
  const outcome = machine.attempt(() => awaited(machine, value, at));
  const fulfilled = outcome.result && machine.newRecord({ status: primitive('fulfilled'), value: outcome.result }, at);
  const rejected =
    (outcome.mayThrowOpaquely || outcome.thrown.length > 0) &&
    machine.newRecord({ status: primitive('rejected'), reason: caughtValue(outcome) }, at);
  return join([fulfilled, rejected].filter((each) => typeof each === 'object'));
}

export const PROMISE_STATICS: Members = {
  try: (call) =>
    promiseOf(
      call.machine,
      () => invoke(argument(call, 0), { ...call, self: UNDEFINED, args: argumentsFrom(call, 1) }),
      call.at,
      'method',
    ),
  resolve: (call) => promiseOf(call.machine, () => argument(call, 0), call.at, 'method'),
  reject: (call) =>
    settled(
      call.machine,
      { thrown: [thrownBy(call.machine, argument(call, 0), call.at)], mayThrowOpaquely: false },
      call.at,
    ),
  all: (call) =>
    promiseOf(call.machine, () => call.machine.newList(awaitAll(call, listenToAll(call)), call.at), call.at, 'method'),
  allSettled: (call) =>
    promiseOf(
      call.machine,
      () =>
        call.machine.newList(
          awaitAll(call, argument(call, 0), (value) => settlement(call, value)),
          call.at,
        ),
      call.at,
    ),
  ...forNames(['race', 'any'], (name) => (call) => {
    const { machine, at } = call;
    const entries = anyItem(sequenceOf(machine, argument(call, 0), at));
    const outcomes = entries.map((value) => machine.attempt(() => awaited(machine, value, at)));
    const results = outcomes.flatMap(({ result }) => result ?? []);
    const canFail = name === 'race' || outcomes.every(({ thrown }) => thrown.length > 0);
    const thrown = canFail ? outcomes.flatMap((each) => each.thrown.map(({ fault }) => asRisk(fault))) : [];
    if (entries.length > 1) for (const entry of entries.flatMap(optionsOf)) noteDeadline(machine, entry.at);
    return settled(
      machine,
      { result: results.length > 0 ? join(results) : unknown(undefined, at), thrown, mayThrowOpaquely: true },
      at,
    );
  }),
  withResolvers: (call) => call.machine.newRecord(withResolvers(call), call.at),
};

export const PROMISE_METHODS: Members = {
  toString({ machine, self, at }: Call) {
    noteIfUnawaited(machine, self, 'its text is "[object Promise]"', at);
    return primitive('[object Promise]', at);
  },
  then: (call) => then(call, argument(call, 0), argument(call, 1)),
  catch: (call) => then(call, UNDEFINED, argument(call, 0)),
  finally(call) {
    const { machine, self, at } = call;
    if (isCallable(argument(call, 0))) listenTo(machine, callWith(machine, argument(call, 0), [], at));
    // It gives a new promise, which rejects along with the first.
    const outcome = outcomeOf(call);
    if (outcome.thrown.length === 0) return self;
    listenTo(machine, self);
    return settled(machine, outcome, at);
  },
};

/** The callback runs after the code that set the timer, so it cannot change what Murph is given. */
export function timer(firstArgument: number, caller: Caller = 'nobody'): Native {
  return (call) => {
    const { machine, at } = call;
    // `promisify` puts the callback last.
    if (argumentValues(call).every(({ kind }) => kind === 'primitive'))
      return machine.fail({ message: 'The callback is not a function' }, at);
    callBackLater(machine, argument(call, 0), argumentsFrom(call, firstArgument), at, { caller });
    return unknown('object', at);
  };
}

export const TIMERS: Members = {
  setTimeout: timer(2),
  setInterval: timer(2),
  setImmediate: timer(1),
  queueMicrotask: timer(1),
};
