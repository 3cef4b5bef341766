import type { Span } from '../../files/source-file';
import { modelledModule } from '../builtins/node-modules';
import type { Machine } from '../machine/machine';
import { hasFeature } from '../machine/node-features';
import { builtInModule, membersOf } from '../node/record';
import { external } from '../values/external';
import type { Module } from './module';
import { valueModule } from './simple-modules';

/** One of Node's own modules. It exports by name what is enumerable in its default export. */
export function nodeModule(machine: Machine, specifier: string, at: Span): Module {
  const members = membersOf(builtInModule(specifier)!.name);
  const isExported = (name: string): boolean => {
    const member = members?.get(name);
    return !members || name === 'default' || (member?.isEnumerable === true && hasFeature(machine, member.feature));
  };
  const module = valueModule(
    machine,
    modelledModule(machine, specifier) ?? external(specifier, at),
    at,
    () => undefined,
  );
  return {
    ...module,
    find: (name) => (isExported(name) ? module.find(name) : undefined),
    names: () => members && ['default', ...members.keys()].filter(isExported),
    lacks: (name) => members?.get(name)?.feature,
  };
}
