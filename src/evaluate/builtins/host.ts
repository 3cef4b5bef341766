import type { Span } from '../../files/source-file';
import { callUnknown } from '../foreign/calls';
import { checkCount, LimitReached } from '../limits';
import type { Machine } from '../machine/machine';
import { argumentValues, type Call, type Native } from '../values/callable';
import { derive } from '../values/choice';
import { isInstance, slotsOf } from '../values/object';
import { checkLength } from '../values/text';
import { primitive, type Scalar, unknown, type Unknown, unknownFrom, type Value } from '../values/value';

export const CHARACTERS_PER_STEP = 20;

/** Turns plain data of our own Node into values, located at one place unless `find` knows where a string stands. */
export function fromHost(machine: Machine, data: unknown, at: Span, find?: (text: string) => Span | undefined): Value {
  if (typeof data === 'string') {
    checkLength(data.length);
    machine.step(data.length / CHARACTERS_PER_STEP);
    return primitive(data, find?.(data) ?? at);
  }
  if (typeof data !== 'object' || data === null) return primitive(data as Scalar, at);
  machine.step();
  const isList = Array.isArray(data);
  if (isList) checkCount(data.length);
  const object = isList
    ? machine.newList({ items: slotsOf(data.map((item) => fromHost(machine, item, at, find))) }, at)
    : machine.newObject(at);
  // A match is an array with properties besides.
  const keys = isList ? ['index', 'groups'].filter((key) => key in data) : Object.keys(data);
  for (const key of keys)
    object.state.props.set(key, { value: fromHost(machine, (data as Record<string, unknown>)[key], at, find), at });
  return object;
}

/** Calls a function of our own Node that has no side effects, and passes on what it throws. */
export function callHost({ machine, at }: Pick<Call, 'machine' | 'at'>, run: () => Value): Value {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof Error) || error instanceof LimitReached) throw error;
    return machine.fail({ message: `The call throws a ${error.name}`, errorName: error.name }, at);
  }
}

/** Applies an operation to every combination of options, where there are few. */
export function overOptions(values: readonly Value[], operation: (values: readonly Value[]) => Value): Value {
  const index = values.findIndex((value) => value.kind === 'choice');
  const combinations = values.reduce((count, value) => count * (value.kind === 'choice' ? value.options.length : 1), 1);
  if (index < 0 || combinations > 16) return operation(values);
  return derive(values[index]!, (option) => overOptions(values.with(index, option), operation));
}

/** A function of primitives alone. If one of them is unknown, so is the result. */
export function pure(run: (...args: never[]) => unknown, type?: Unknown['type'], withSelf = false): Native {
  return (call) => {
    const given = argumentValues(call);
    // As in `texts.map(Number)`, where the array comes along as a third argument and is not used.
    const args = given.length === 3 && isInstance(given[2]!, 'Array') ? given.slice(0, 2) : given;
    return overOptions(withSelf ? [call.self, ...args] : args, (values) => {
      if (call.args.rest || !values.every((value) => value.kind === 'primitive'))
        return unknownFrom(values, type, call.at);
      return callHost(call, () => fromHost(call.machine, run(...values.map((value) => value.value as never)), call.at));
    });
  };
}

/** A function whose result cannot be known, and which does nothing that we care about. */
export function opaque(type?: Unknown['type']): Native {
  return (call) => unknownFrom(argumentValues(call), type, call.at);
}

/** One that may also call what it is given. */
export const callsUnknown: Native = (call) => callUnknown(unknown(), call);
