import type { Machine } from '../machine/machine';
import type { Obj } from '../values/object';
import { unknown, type Value } from '../values/value';

/** Stands for the variables in an object that `process.env` was spread into. */
export function copiedVariables(): Value {
  return unknown(undefined, undefined, { spreadOf: unknown('object', undefined, { path: ['env'] }) });
}

export function isCopiedVariables(rest: Value | undefined): boolean {
  return rest?.kind === 'unknown' && rest.spreadOf?.path?.[0] === 'env';
}

/** `process.env` itself, or a copy of it. */
export function isEnvironment(value: Value): boolean {
  return value.kind === 'object' && (value.className === 'Env' || isCopiedVariables(value.state.rest));
}

/** `process.env`, once the code has asked for it. */
export function environmentOf(machine: Machine): Obj {
  return machine.builtIn('process').builtIn!.members.get('env')!.value as Obj;
}
