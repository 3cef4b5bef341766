import { type Span, textOf } from '../../files/source-file';
import type { Change } from '../hazards';
import { chainOf } from '../machine/control';
import type { Machine } from '../machine/machine';
import type { Key, Obj } from '../values/object';
import type { Value } from '../values/value';
import { findSlot } from './properties';

/** These are unknown values, and only the text of the assignment tells which. */
const STANDARD_STREAM = /^(?:globalThis\.)?(process\.std(?:out|err))\./;

export function isShared(object: Obj): boolean {
  return object.builtIn !== undefined || object.className === 'Env';
}

export function noteChange(
  machine: Machine,
  change: Pick<Change, 'action' | 'owner' | 'name'>,
  value: Value | undefined,
  at: Span,
): void {
  const text = value?.kind === 'primitive' ? String(value.value) : undefined;
  machine.trace.hazards.push({ kind: 'change', ...change, value: text, chain: chainOf(machine.stack, at) });
}

/** A property of an object that the whole process shares is about to be set or, with no value, deleted. */
export function noteSharedWrite(
  machine: Machine,
  object: Obj,
  key: Key | undefined,
  value: Value | undefined,
  at: Span,
): void {
  const { builtIn } = object;
  const exists = (known: Key): boolean => {
    // The author's own property may be set again.
    if (builtIn && machine.surroundings.builtInMember(machine, builtIn.name, known)) return true;
    return !object.state.props.has(known) && findSlot(machine, object, known) !== undefined;
  };
  const action = !value ? 'delete' : key !== undefined && exists(key) ? 'replace' : 'add';
  if (!value && builtIn && (key === undefined || !exists(key))) return;
  const name = typeof key === 'symbol' ? key.description : key;
  noteChange(machine, { action, owner: builtIn?.name ?? 'process.env', name }, value, at);
}

/** A property is set on something that we cannot see. */
export function noteForeignWrite(machine: Machine, target: Value, name: string, at: Span): void {
  if (target.kind === 'external') {
    const { module, steps } = target;
    machine.trace.hazards.push({ kind: 'assignment', module, steps, name, chain: chainOf(machine.stack, at) });
    return;
  }
  const owner = STANDARD_STREAM.exec(textOf(at))?.[1];
  if (owner) noteChange(machine, { action: 'replace', owner, name }, undefined, at);
}
