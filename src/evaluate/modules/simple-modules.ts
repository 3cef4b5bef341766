import type { Span } from '../../files/source-file';
import { getProperty } from '../operations/properties';
import type { Machine } from '../machine/machine';
import { Binding } from '../values/cells';
import { excused, type Value } from '../values/value';
import type { Module } from './module';

/**
 * A module that is one value, whose properties are its named exports: a package, a built-in module or JSON.
 * `namesFor` gives the names that exist, having looked at least as far as the wanted one.
 */
export function valueModule(
  machine: Machine,
  value: Value,
  at: Span,
  namesFor: (wanted?: string) => ReadonlySet<string> | undefined,
): Module {
  const find: Module['find'] = (name) => {
    if (namesFor(name)?.has(name) === false) return undefined;
    return { binding: new Binding(name === 'default' ? value : getProperty(machine, value, name, at), 0, true) };
  };
  let namespace: Value | undefined;
  return {
    find,
    names: () => (value.kind === 'object' ? [...(namesFor() ?? [])] : undefined),
    evaluate() {},
    required: () => value,
    namespace() {
      if (value.kind !== 'object') return value;
      return (namespace ??= machine.newObject(at, 'Object', {
        props: new Map([['default', { value }]]),
        proto: value.builtIn && value,
      }));
    },
  };
}

/** Stands in for a module that could not be loaded, once that has been reported. */
export function brokenModule(machine: Machine, at: Span): Module {
  return valueModule(machine, excused(at), at, () => undefined);
}
