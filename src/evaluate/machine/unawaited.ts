import type { Span } from '../../files/source-file';
import type { Value } from '../values/value';
import { chainOf } from './control';
import type { Machine } from './machine';

/** Notes that a promise is used as if it were its result. `message` says what comes of that. */
export function noteIfUnawaited(machine: Machine, value: Value, message: string, at: Span): void {
  if (value.kind !== 'object' || !value.completion) return;
  const remedy = value.at && ({ kind: 'await', promise: value.at } as const);
  machine.trace.faults.push({ kind: 'unawaited', message, remedy, certain: false, chain: chainOf(machine.stack, at) });
}
