import type { Span } from '../../files/source-file';
import type { PromiseUse } from '../trace';
import type { Obj } from '../values/object';
import type { Value } from '../values/value';
import { chainOf } from './control';
import type { Machine } from './machine';

export function isOwnPromise(value: Value): value is Obj {
  return value.kind === 'object' && value.completion !== undefined;
}

/** Notes that a promise is used as if it were its result. `message` says what comes of that. */
export function noteUnawaited(machine: Machine, promise: Value, message: string, at: Span, use?: PromiseUse): void {
  const remedy = promise.at && ({ kind: 'await', promise: promise.at, use } as const);
  machine.trace.faults.push({ kind: 'unawaited', message, remedy, certain: false, chain: chainOf(machine.stack, at) });
}

export function noteIfUnawaited(machine: Machine, value: Value, message: string, at: Span, use?: PromiseUse): void {
  if (isOwnPromise(value)) noteUnawaited(machine, value, message, at, use);
}
