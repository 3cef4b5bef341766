import { textOf } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { findSlot } from '../operations/properties';
import { observeBody } from '../values/callable';
import type { Obj } from '../values/object';
import { type External, unknown } from '../values/value';
import { callBackLater } from './callbacks';

/** What Node calls on a subclass of a stream. */
const STREAM_METHOD = /^_(construct|read|writev?|transform|flush|final|destroy)$/;
/** The names that packages give to the methods which a subclass is to fill in. */
const HOOK_METHOD = /^(_[a-z]|log$|(on|before|after|will|did)[A-Z])/;

export function isHookMethod(name: string): boolean {
  return HOOK_METHOD.test(name);
}

/** Calls the methods of a new instance that are there for its base class, of Node or of a package, to call. */
export function callOverrides(machine: Machine, instance: Obj, base: External): void {
  const classes: Obj[] = [];
  for (let each = instance.state.proto; each?.kind === 'object' && !each.builtIn; each = each.state.proto)
    classes.push(each);
  for (const { value } of classes.flatMap(({ state }) => [...state.props.values()]))
    if (value.kind === 'object' && value.callable?.kind === 'closure') observeBody(value.callable);
  // One that the class calls by itself is a helper, and is followed with the values that it is really given.
  const isHelper = (name: string): boolean => classes.some(({ at }) => at && textOf(at).includes(`this.${name}(`));
  for (const key of new Set(classes.flatMap(({ state }) => [...state.props.keys()]))) {
    const name = String(key);
    if (!STREAM_METHOD.test(name) && (base.module.startsWith('node:') || !isHookMethod(name) || isHelper(name)))
      continue;
    const method = findSlot(machine, instance, key)?.value;
    if (method?.at) callBackLater(machine, method, { items: [], rest: unknown() }, method.at, { self: instance });
  }
}
