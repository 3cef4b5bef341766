import { SourceFile } from '../../files/source-file';
import { Narrowing } from '../values/cells';
import { type Data, hasIdentity, isObject, isSpan } from './data';

/** Copying more than this would take too much of the stack. */
const MAX_THINGS = 1_500;

/** These never lead to anything that can change. */
const CONSTANT = new Set(['at', 'keyAt', 'node', 'fault', 'origin', 'json', 'steps', 'path', 'treatments', 'stack']);

/** What a call made and let out, each with its fields as they were when the call ended. Its caller goes on to change them. */
export type Frozen = ReadonlyMap<object, Data>;

/** Nothing, if the outputs cannot be copied: they are too large, or hold a function of ours that closes over values. */
export function freeze(outputs: readonly unknown[], since: number): Frozen | undefined {
  const frozen = new Map<object, Data>();
  const found = new Set<Data>();
  const reach = (thing: unknown): void => {
    if (!isObject(thing) || thing.kind === 'primitive' || isSpan(thing) || thing instanceof SourceFile) return;
    if (thing instanceof Narrowing) reach(thing.stored);
    else if (!hasIdentity(thing) || thing.createdIn >= since) found.add(thing);
  };
  outputs.forEach(reach);
  for (const thing of found) {
    if (found.size > MAX_THINGS || (thing.kind === 'native' && thing.held === undefined)) return undefined;
    if (Array.isArray(thing) || thing instanceof Map) thing.forEach(reach);
    else for (const key in thing) if (isObject(thing[key]) && !CONSTANT.has(key)) reach(thing[key]);
    if (hasIdentity(thing)) frozen.set(thing, fieldsNow(thing));
  }
  return frozen;
}

function fieldsNow(thing: Data): Data {
  const fields = { ...thing };
  if (thing.members instanceof Map) fields.members = new Map(thing.members);
  if (thing.narrowing instanceof Narrowing) fields.narrowing = { ...thing.narrowing };
  return fields;
}
