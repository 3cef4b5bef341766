import type { Span } from '../../files/source-file';
import { chainOf, type Thrown } from '../machine/control';
import type { Machine } from '../machine/machine';
import type { Use } from '../trace';
import { isFollowed } from '../values/lineage';
import { optionsOf, type Value } from '../values/value';
import { takeSnapshot } from './snapshots';

/** Records what one of the language's own functions is given, unless that is certain to have no provenance. */
export function noteUse(machine: Machine, kind: Use['kind'], value: Value, at: Span): void {
  if (value.kind === 'primitive' || value.kind === 'external') return;
  machine.trace.uses.push({ kind, value: takeSnapshot(machine, value, at), chain: chainOf(machine.stack, at) });
}

/** Records the message of an error that leaves a handler. */
export function noteError(machine: Machine, { value, fault }: Thrown): void {
  for (const error of optionsOf(value)) {
    const message = error.kind === 'object' ? error.state.props.get('message')?.value : error;
    if (!message || !(isFollowed(message) || message.kind === 'text' || (message.kind === 'unknown' && message.json)))
      continue;
    const snapshot = takeSnapshot(machine, message, fault.chain.at(-1)!);
    machine.trace.uses.push({ kind: 'error', value: snapshot, chain: fault.chain });
  }
}
