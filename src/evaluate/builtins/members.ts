import type { Native } from '../language/callable';
import type { Machine } from '../machine/machine';
import type { Value } from '../values/value';

/** A method, a getter, or a value that is made when it is first asked for. */
export type Member =
  Native | { readonly get: Native; readonly set?: Native } | { readonly make: (machine: Machine) => Value };

export type Members = Readonly<Record<string | symbol, Member>>;

/** The same kind of method under several names. */
export function forNames<Name extends string>(names: readonly Name[], make: (name: Name) => Member): Members {
  return Object.fromEntries(names.map((name) => [name, make(name)]));
}
