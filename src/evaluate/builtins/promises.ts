import { callBackLater } from '../foreign/callbacks';
import type { Completion, Thrown } from '../machine/control';
import { explore } from '../machine/paths';
import { callWith, invoke } from '../operations/calls';
import { caughtValue, thrownBy } from '../operations/exceptions';
import { sequenceOf } from '../operations/iteration';
import { awaited, promiseOf, settled } from '../operations/promises';
import { argument, argumentsFrom, argumentValues, type Call, type Native, newNative } from '../values/callable';
import { join } from '../values/choice';
import { anyItem, isCallable, type Obj } from '../values/object';
import { primitive, UNDEFINED, unknown, type Value } from '../values/value';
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
  if (result)
    paths.push(() =>
      takes(onValue)
        ? callWith(machine, onValue, [result.kind === 'external' ? awaited(machine, result, at) : result], at)
        : result,
    );
  if (takes(onError) && (thrown.length > 0 || mayThrowOpaquely))
    paths.push(() => callWith(machine, onError, [caughtValue(machine, outcome)], at));
  if (paths.length === 0) return call.self;
  const next = promiseOf(
    machine,
    () =>
      paths.length === 1
        ? paths[0]!()
        : join(explore(machine, thrown.some((each) => each.usual) ? paths.reverse() : paths)),
    at,
  );
  if (takes(onError)) return next;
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

/** A promise that is settled by calls of two functions. The outcome grows with each call. */
function withResolvers({ machine, at }: Call): { promise: Obj; resolve: Value; reject: Value } {
  const promise = machine.newObject(at, 'Promise');
  const values: Value[] = [];
  const thrown: Thrown[] = [];
  const { openPaths } = machine;
  let isSettled = false;
  const settle = (record: (call: Call) => void): Value =>
    newNative(
      machine,
      (call) => {
        if (isSettled) return UNDEFINED;
        record(call);
        isSettled = machine.openPaths === openPaths;
        promise.completion = {
          result: values.length > 0 ? join(values) : isSettled ? undefined : unknown(),
          thrown,
          mayThrowOpaquely: !isSettled,
        };
        return UNDEFINED;
      },
      at,
    );
  promise.completion = { result: unknown(undefined, at), thrown: [], mayThrowOpaquely: true };
  return {
    promise,
    resolve: settle((call) =>
      values.push(machine.attempt(() => awaited(machine, argument(call, 0), at)).result ?? unknown()),
    ),
    reject: settle((call) => thrown.push(thrownBy(machine, argument(call, 0), call.at))),
  };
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
  return result ? promise : settled(machine, { thrown, mayThrowOpaquely: false }, at);
};

function settlement({ machine, at }: Call, value: Value): Value {
  const outcome = machine.attempt(() => awaited(machine, value, at));
  const fulfilled = outcome.result && machine.newRecord({ status: primitive('fulfilled'), value: outcome.result }, at);
  const rejected =
    (outcome.mayThrowOpaquely || outcome.thrown.length > 0) &&
    machine.newRecord({ status: primitive('rejected'), reason: caughtValue(machine, outcome) }, at);
  return join([fulfilled, rejected].filter((each) => typeof each === 'object'));
}

export const PROMISE_STATICS: Members = {
  resolve: (call) => promiseOf(call.machine, () => argument(call, 0), call.at),
  reject: (call) =>
    settled(
      call.machine,
      { thrown: [thrownBy(call.machine, argument(call, 0), call.at)], mayThrowOpaquely: false },
      call.at,
    ),
  all: (call) =>
    promiseOf(call.machine, () => call.machine.newList(awaitAll(call, argument(call, 0)), call.at), call.at),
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
  ...forNames(['race', 'any'], () => (call) => {
    const { machine, at } = call;
    const results = anyItem(sequenceOf(machine, argument(call, 0), at)).flatMap(
      (value) => machine.attempt(() => awaited(machine, value, at)).result ?? [],
    );
    return settled(
      machine,
      { result: results.length > 0 ? join(results) : unknown(undefined, at), thrown: [], mayThrowOpaquely: true },
      at,
    );
  }),
  withResolvers: (call) => call.machine.newRecord(withResolvers(call), call.at),
};

export const PROMISE_METHODS: Members = {
  then: (call) => then(call, argument(call, 0), argument(call, 1)),
  catch: (call) => then(call, UNDEFINED, argument(call, 0)),
  finally(call) {
    if (isCallable(argument(call, 0))) callWith(call.machine, argument(call, 0), [], call.at);
    return call.self;
  },
};

/** The callback runs after the code that set the timer, so it cannot change what Murph is given. */
export function timer(firstArgument: number): Native {
  return (call) => {
    const { machine, at } = call;
    // `promisify` puts the callback last.
    if (argumentValues(call).every(({ kind }) => kind === 'primitive'))
      return machine.fail({ message: 'The callback is not a function' }, at);
    callBackLater(machine, argument(call, 0), argumentsFrom(call, firstArgument), at);
    return unknown('object', at);
  };
}

export const TIMERS: Members = {
  setTimeout: timer(2),
  setInterval: timer(2),
  setImmediate: timer(1),
  queueMicrotask: timer(1),
};
