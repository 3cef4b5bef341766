import type { Key, Obj, Slot } from '../values/object';
import { makePreexisting, observe } from '../values/observations';
import type { Machine } from './machine';

/** A built-in's members are made when they are first asked for. */
export function builtInSlot(object: Obj, key: Key, machine: Machine): Slot | undefined {
  const { name, members } = object.builtIn!;
  let member = members.get(key);
  if (!member && !members.has(key))
    members.set(key, (member = makePreexisting(() => machine.surroundings.builtInMember(machine, name, key))));
  // A method, or the lack of one, is the same in every load.
  if (member && !(member.value.kind === 'object' && member.value.methodOf))
    observe(builtInSlot, object, key, member, 0);
  return member;
}
