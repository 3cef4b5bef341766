// A built-in that Node has and the evaluator does not model is there, with the type and the members that were recorded.
import { callUnknown } from '../foreign/calls';
import type { Machine } from '../machine/machine';
import { isOwner, type RecordedMember } from '../node/record';
import { type Call, type Native, newNative } from '../values/callable';
import type { Obj } from '../values/object';
import { UNDEFINED, unknown, type Unknown, unknownFrom, type Value } from '../values/value';
import { rowOf } from './loading/table';
import { type Judgement, judgeCall } from './loading/verdict';
import type { BuiltInMember } from './members';

const GIVES_BIG_INTEGER = /^BigInt$|\.bigint$/;

export function unmodelledFunction(name: string): Native {
  const method = name.slice(name.lastIndexOf('.') + 1);
  return (call: Call): Value => {
    let result = callUnknown(unknown(undefined, call.at, { label: method }), call) as Unknown;
    if (GIVES_BIG_INTEGER.test(name)) result = unknown(undefined, call.at, { ...result, className: 'BigInt' });
    const { standIn, type, origin }: Judgement = call.machine.inHandler ? {} : judgeCall(name, rowOf(name), call);
    const prototype = call.newTarget && isOwner(`${name}.prototype`) ? `${name}.prototype` : origin?.prototype;
    if (standIn || !(type ?? prototype ?? origin)) return standIn ?? result;
    return unknown(type ?? result.type, call.at, { ...result, builtIn: { prototype, trial: origin?.trial } });
  };
}

/** A function that has members of its own is the built-in object of that name. */
export function builtInFunction(machine: Machine, name: string, run: Native): Obj {
  if (!isOwner(name)) return newNative(machine, run);
  const object = machine.builtIn(name);
  object.callable ??= { kind: 'native', run };
  return object;
}

const UNKNOWN_ACCESSOR: BuiltInMember = {
  get: ({ self, at }) => unknownFrom([self], undefined, at),
  set: () => UNDEFINED,
};

/** Intl's classes give these methods through getters, bound to the instance. */
const BOUND_METHOD = /^Intl\..*\.(?:format|compare)$/;

export function unmodelledMember({ type, name }: RecordedMember): BuiltInMember {
  if (name === 'Crypto.prototype.subtle') return { make: (machine) => machine.builtIn('SubtleCrypto.prototype') };
  if (type === 'getter' && !BOUND_METHOD.test(name)) return UNKNOWN_ACCESSOR;
  if (type === 'function' || type === 'getter') {
    const run = unmodelledFunction(name);
    return { make: (machine) => builtInFunction(machine, name, run) };
  }
  if (isOwner(name)) return { make: (machine) => machine.builtIn(name) };
  return { make: () => unknown(type === 'any' ? undefined : type) };
}
