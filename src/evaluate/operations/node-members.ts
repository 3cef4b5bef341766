import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { hasFeature, lackedValue, missingValue } from '../machine/node-features';
import { builtInModule, inheritedMember, isGlobalName, isOwner } from '../node/record';
import type { Slot } from '../values/object';
import { type External, type Value } from '../values/value';

/** The name under which a built-in module, or something that it exports, is recorded. */
export function recordedName({ module, steps }: Pick<External, 'module' | 'steps'>): string | undefined {
  let name = module.startsWith('node:') ? builtInModule(module)?.name : undefined;
  for (const step of name ? steps : [])
    name = step.kind === 'get' && step.name !== undefined ? inheritedMember(name, step.name)?.name : undefined;
  return name;
}

/** A member of a built-in module, if it is more than a reference into the module: one that is missing, added, or a global. */
export function moduleMember(machine: Machine, target: External, key: string, at: Span): Value | undefined {
  const owner = recordedName(target);
  if (owner === undefined || !isOwner(owner) || key === 'default') return undefined;
  const member = inheritedMember(owner, key);
  if (member && hasFeature(machine, member.feature)) {
    if (!isGlobalName(member.name)) return undefined;
    return machine.surroundings.builtInMember(machine, 'globalThis', member.name)?.value;
  }
  const added = machine.builtIn(owner).state.props.get(key)?.value;
  return added ?? (member ? lackedValue(member.feature!) : missingValue(`${owner}.${key}`, at));
}

/** Whether a built-in module has a member. Nothing, if the reference is to something else. */
export function moduleHas(machine: Machine, target: External, key: string): boolean | undefined {
  const owner = recordedName(target);
  if (owner === undefined || !isOwner(owner) || key === 'default') return undefined;
  const member = inheritedMember(owner, key);
  return (member !== undefined && hasFeature(machine, member.feature)) || machine.builtIn(owner).state.props.has(key);
}

/** Keeps what the code adds to a built-in module, so that it is not missing later. */
export function addToModule(machine: Machine, target: External, key: string, slot: Slot): void {
  const owner = recordedName(target);
  const member = inheritedMember(owner, key);
  if (owner !== undefined && (!member || member.feature))
    machine.heap.edit(machine.builtIn(owner)).props.set(key, slot);
}
