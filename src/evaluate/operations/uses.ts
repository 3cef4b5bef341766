import type { Span } from '../../files/source-file';
import { chainOf, type Thrown } from '../machine/control';
import { ownOperations } from '../machine/guards';
import type { Machine } from '../machine/machine';
import type { Use } from '../trace';
import { isFollowed, sourceOf } from '../values/lineage';
import { optionsOf, stringOf, type Value } from '../values/value';
import { toText } from './conversion';
import { takeSnapshot } from './snapshots';

function mayHaveProvenance(value: string | Value, isPart = false): boolean {
  if (typeof value === 'string') return false;
  if (value.kind === 'object' || isFollowed(value) || (value.kind === 'unknown' && value.json)) return true;
  const inner = value.kind === 'choice' ? value.options : value.kind === 'text' && !isPart ? value.parts : [];
  return inner.some((each) => mayHaveProvenance(each, isPart || value.kind === 'text'));
}

/** Records what one of the language's own functions is given, unless that is certain to have no provenance. */
export function noteUse(machine: Machine, kind: Use['kind'], value: Value, at: Span): void {
  if (!mayHaveProvenance(value)) return;
  machine.trace.uses.push({ kind, value: takeSnapshot(machine, value, at), chain: chainOf(machine.stack, at) });
}

/** Records `entry.provider === 'acme'`, where the entry is from a file. */
export function noteComparison(machine: Machine, left: Value, right: Value, at: Span): void {
  const [read, wanted] = left.kind === 'primitive' ? [right, left] : [left, right];
  const [kind, file = ''] = sourceOf(read) ?? [];
  if (kind !== 'file' || read.kind !== 'unknown' || !read.label || stringOf(wanted) === undefined) return;
  // Once it is changed, as by `toUpperCase`, the text that it is compared with is not what the file must hold.
  if (ownOperations(read).at(-1)?.name !== 'get') return;
  const chain = chainOf(machine.stack, at);
  machine.trace.fileLookUps.push({ file, key: read.label, wanted: takeSnapshot(machine, wanted, at), chain });
}

/** Records the message of an error that leaves a handler. */
export function noteError(machine: Machine, { value, fault }: Thrown): void {
  for (const error of optionsOf(value)) {
    const message =
      error.kind === 'object' ? error.state.props.get('message')?.value : toText(machine, error, fault.chain.at(-1)!);
    if (!message || !mayHaveProvenance(message)) continue;
    const snapshot = takeSnapshot(machine, message, fault.chain.at(-1)!);
    machine.trace.uses.push({ kind: 'error', value: snapshot, chain: fault.chain });
  }
}
