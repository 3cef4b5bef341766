import type { Machine } from '../machine/machine';
import { unknown } from '../values/value';

/** Packages that are imported for what they add to the built-ins, with the objects that they add to. */
const POLYFILLS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^reflect-metadata\b/, ['Reflect']],
  [/polyfill|\bshims?\b|^core-js\b|\/(?:auto|global)$/, ['globalThis']],
];

/** Such a package is not evaluated, so a name that Node lacks may be there after all. */
export function noteIfPolyfill(machine: Machine, specifier: string): void {
  const [, owners = []] = POLYFILLS.find(([pattern]) => pattern.test(specifier)) ?? [];
  for (const owner of owners) machine.heap.edit(machine.builtIn(owner)).proto = unknown('object');
}
