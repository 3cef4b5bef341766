import type { Span } from '../../files/source-file';
import { chainOf } from './control';
import type { Machine } from './machine';
import { lineageAfter, lineageOfItem, operation } from '../values/lineage';
import { optionsOf, type Unknown, unknown, type Value } from '../values/value';

/** By path, which an unknown keeps however a test narrows it. */
const typeTested = new WeakSet<readonly string[]>();

/** A handler's argument, or something read from one. */
export function isSymbolic(value: Value): value is Unknown & { path: readonly string[] } {
  return value.kind === 'unknown' && value.path !== undefined && value.path[0] !== 'env';
}

/** A property of an unknown value. It is the same value each time, so that a test can narrow it. */
export function memberOf(target: Unknown, name: string, at: Span): Unknown {
  let member = (target.members ??= new Map<string, Unknown>()).get(name);
  if (!member) {
    const path = target.path && [...target.path, name];
    const lineage = path
      ? lineageOfItem(target, name, path)
      : target.lineage && lineageAfter(target, operation('get', name));
    target.members.set(
      name,
      (member = unknown(undefined, at, { label: name, path, lineage, excused: target.excused })),
    );
  }
  return member;
}

/** What the author stores on an argument is no longer what Murph passed, and on a built-in's instance no longer missing. */
export function noteStored(target: Value, name: string, at: Span): void {
  if (isSymbolic(target) || (target.kind === 'unknown' && target.builtIn))
    (target.members ??= new Map()).set(name, unknown(undefined, at, { label: name }));
}

/** The code asks what kind of value this is, so it may be written for several kinds. */
export function noteTypeTest(value: Value): void {
  for (const option of optionsOf(value)) if (isSymbolic(option)) typeTested.add(option.path);
}

export function noteRead(
  machine: Machine,
  owner: readonly string[],
  key: string,
  at: Span,
  keyAt: Span,
  guarded: boolean,
): void {
  const isTypeTested = typeTested.has(owner);
  machine.trace.reads.push({
    path: [...owner, key],
    keyAt,
    guarded: guarded || isTypeTested,
    isTypeTested,
    chain: chainOf(machine.stack, at),
  });
}

/** Records a read from a parameter of the handler for which Murph passes no argument. */
export function noteIfSurplus(machine: Machine, value: Value, at: Span): void {
  let entry = machine.inHandler ? machine.stack : undefined;
  while (entry?.caller) entry = entry.caller;
  // An argument that was not given is located at the call.
  if (entry && value.at === entry.site) noteRead(machine, ['surplus'], '*', at, at, false);
}

/** Records that any field of a symbolic argument may be read here. */
export function noteWholeUse(machine: Machine, value: Value, at: Span): void {
  if (isSymbolic(value)) noteRead(machine, value.path, '*', at, at, true);
}
