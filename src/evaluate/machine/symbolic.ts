import type { Span } from '../../files/source-file';
import { chainOf } from './control';
import type { Machine } from './machine';
import { lineageAfter, lineageOfItem, operation } from '../values/lineage';
import type { Key } from '../values/object';
import { observe } from '../values/observations';
import { optionsOf, type Unknown, unknown, type Value } from '../values/value';

/** Kept among the members, which an unknown keeps however a test narrows it. */
const TYPE_TESTED = Symbol('type tested');

/** A handler's argument, or something read from one. */
export function isSymbolic(value: Value): value is Unknown & { path: readonly string[] } {
  return value.kind === 'unknown' && value.path !== undefined && value.path[0] !== 'env';
}

/** A member that has been read or stored before. */
export function knownMember(target: Unknown, key: Key): Unknown | undefined {
  const owner = target.base ?? target;
  const member = owner.members?.get(key);
  observe(knownMember, owner, key, member, Math.max(owner.createdIn, member?.createdIn ?? 0));
  return member;
}

/** With no member, it is forgotten. */
export function setKnownMember(target: Unknown, key: Key, member: Unknown | undefined): void {
  const members = ((target.base ?? target).members ??= new Map());
  if (member) members.set(key, member);
  else members.delete(key);
}

/** A property of an unknown value. It is the same value each time, so that a test can narrow it. */
export function memberOf(target: Unknown, name: string, at: Span): Unknown {
  let member = knownMember(target, name);
  if (!member) {
    const path = target.path && [...target.path, name];
    const lineage = path
      ? lineageOfItem(target, name, path)
      : target.lineage && lineageAfter(target, operation('get', name));
    member = unknown(undefined, at, { label: name, path, lineage, excused: target.excused });
    setKnownMember(target, name, member);
  }
  return member;
}

/** What the author stores on an argument is no longer what Murph passed, and on a built-in's instance no longer missing. */
export function noteStored(target: Value, name: string, at: Span): void {
  if (target.kind !== 'unknown' || !(target.builtIn || isSymbolic(target))) return;
  // A summary learns of a changed member from having observed it.
  knownMember(target, name);
  setKnownMember(target, name, unknown(undefined, at, { label: name }));
}

/** The code asks what kind of value this is, so it may be written for several kinds. */
export function noteTypeTest(value: Value): void {
  for (const option of optionsOf(value))
    if (isSymbolic(option) && !knownMember(option, TYPE_TESTED)) setKnownMember(option, TYPE_TESTED, unknown());
}

export function noteRead(machine: Machine, owner: Unknown, key: string, at: Span, keyAt: Span, guarded: boolean): void {
  const isTypeTested = knownMember(owner, TYPE_TESTED) !== undefined;
  machine.trace.reads.push({
    path: [...owner.path!, key],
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
  if (entry && value.at === entry.site)
    noteRead(machine, unknown(undefined, at, { path: ['surplus'] }), '*', at, at, false);
}

/** Records that any field of a symbolic argument may be read here. */
export function noteWholeUse(machine: Machine, value: Value, at: Span): void {
  if (isSymbolic(value)) noteRead(machine, value, '*', at, at, true);
}
