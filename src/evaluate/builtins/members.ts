import type { Native } from '../values/callable';
import type { Machine } from '../machine/machine';
import type { Value } from '../values/value';

/** A method, a getter, or a value that is made when it is first asked for. */
export type BuiltInMember =
  Native | { readonly get: Native; readonly set?: Native } | { readonly make: (machine: Machine) => Value };

export type Members = Readonly<Record<string | symbol, BuiltInMember>>;

/** The same kind of method under several names. */
export function forNames<Name extends string>(names: readonly Name[], make: (name: Name) => BuiltInMember): Members {
  return Object.fromEntries(names.map((name) => [name, make(name)]));
}
