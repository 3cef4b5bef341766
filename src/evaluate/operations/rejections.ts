import { isSameSpan, type SourceFile, type Span, spanKey } from '../../files/source-file';
import type { Failure, PromiseEvent, PromiseOrigin, Wait } from '../hazards';
import { chainOf, Thrown } from '../machine/control';
import { type Machine, UNSEEN_ERROR } from '../machine/machine';
import { type Node, spanOf } from '../syntax/parse';
import type { Fault, Trace } from '../trace';
import { optionsOf, unknown, type Value } from '../values/value';

/** The subject of a failure that a test for the file rules out. */
export const MISSING_FILE = 'missing file';
const MAX_WAITS = 8;

/**
 * An error from outside that is a matter of time, such as a request that fails. Like any error of unseen code it has no
 * bearing on loading. Unlike those it is known to happen, so it matters whether anything catches it.
 */
export function risk(machine: Machine, message: string, at: Span, subject?: string, error?: Value): Thrown {
  return asRisk({ kind: 'throw', message, subject, chain: chainOf(machine.stack, at) }, error);
}

export function asRisk(fault: Thrown['fault'], error?: Value): Thrown {
  return new Thrown(error ?? unknown('object', undefined, { label: UNSEEN_ERROR }), fault, false);
}

/** Leaves out the mistakes that other rules report, and `process.exit`. */
function faultsIn(thrown: readonly Thrown[]): Thrown['fault'][] {
  return thrown
    .filter(({ value, fault }) => fault.kind === 'throw' && !(value.kind === 'unknown' && value.excused))
    .map(({ fault }) => fault);
}

export function newOrigin(machine: Machine, maker: PromiseOrigin['maker'], at: Span): PromiseOrigin {
  return { maker, chain: chainOf(machine.stack, at) };
}

export function originOf(value: Value): PromiseOrigin | undefined {
  if (value.kind === 'object') return value.completion?.origin;
  return value.kind === 'external' ? value.rejection?.origin : undefined;
}

export function noteRejects(machine: Machine, origin: PromiseOrigin, thrown: readonly Thrown[]): void {
  const faults = faultsIn(thrown);
  if (faults.length > 0) machine.trace.promises.push({ kind: 'rejects', origin, faults, chain: origin.chain });
}

/** The value, if it is a promise, is awaited, given a handler, or handed to code that may do either. */
export function listenTo(machine: Machine, value: Value): void {
  if (value.kind === 'choice') for (const option of value.options) listenTo(machine, option);
  const origin = originOf(value);
  if (origin) machine.trace.promises.push({ kind: 'heard', origin, chain: origin.chain });
}

/** The value, if it is a promise, is put in a new variable. */
export function noteKept(machine: Machine, value: Value, file: SourceFile, variable: Node): void {
  const origin = originOf(value);
  if (origin) machine.trace.promises.push({ kind: 'kept', origin, chain: [spanOf(file, variable)] });
}

/** Unseen code may also listen to the promises in a list or a record that it is given. */
export function handOver(machine: Machine, value: Value): void {
  listenTo(machine, value);
  if (value.kind !== 'object' || value.callable || value.builtIn) return;
  const { items, props, rest } = value.state;
  for (const slot of items ?? props.values()) listenTo(machine, slot.value);
  if (rest) listenTo(machine, rest);
}

/** A callback with nobody above it has ended in this way. */
export function noteUncaught(
  machine: Machine,
  callback: Value,
  { result, thrown }: { readonly result?: Value; readonly thrown: readonly Thrown[] },
  at: Span,
): void {
  const { trace } = machine;
  const [chain, callbackAt] = [chainOf(machine.stack, at), callback.at];
  const failure = likeliest(trace, faultsIn(thrown));
  if (failure) trace.hazards.push({ kind: 'callback', failure, isAsync: false, callbackAt, chain });
  for (const origin of (result ? optionsOf(result) : []).map(originOf))
    if (origin) trace.promises.push({ kind: 'dropped', origin, callbackAt, chain });
}

/** Whoever waits for the work that was started at `at` can give up on it. */
export function noteDeadline(machine: Machine, at: Span | undefined): void {
  if (at) machine.trace.hazards.push({ kind: 'deadline', chain: [at] });
}

function likeliest({ calls }: Trace, faults: readonly Omit<Fault, 'certain'>[]): Failure | undefined {
  const testsFiles = (): boolean =>
    calls.some(({ target }) => target.steps.some((step) => step.kind === 'get' && step.name === 'existsSync'));
  const fault = faults.find(({ subject }) => subject !== MISSING_FILE) ?? (faults[0] && !testsFiles() && faults[0]);
  return fault ? { message: fault.message, chain: fault.chain } : undefined;
}

function noteLateListeners(trace: Trace, events: readonly PromiseEvent[]): void {
  const pending = new Map<
    PromiseOrigin,
    { faults: readonly Omit<Fault, 'certain'>[]; waits: Wait[]; variable?: Span }
  >();
  const heard = new Set<PromiseOrigin>();
  for (const event of events) {
    if (event.kind === 'rejects' && !heard.has(event.origin) && !pending.has(event.origin))
      pending.set(event.origin, { faults: event.faults, waits: [] });
    else if (event.kind === 'waits') {
      for (const [{ chain }, { waits }] of pending)
        if (waits.length < MAX_WAITS && isInFunctionOf(chain, event.chain))
          waits.push({ at: event.chain.at(-1)!, after: chain[event.chain.length - 1]! });
    } else if (event.kind === 'kept') {
      const promise = pending.get(event.origin);
      if (promise) promise.variable ??= event.chain[0];
    } else if (event.kind === 'heard') {
      const { origin } = event;
      const { faults = [], waits = [], variable } = pending.get(origin) ?? {};
      const failure = (waits.length > 0 || variable) && likeliest(trace, faults);
      if (failure) {
        const promise = { failure, isAsync: origin.maker === 'async', chain: origin.chain };
        if (waits.length > 0) trace.hazards.push({ kind: 'late-listener', ...promise, waits });
        if (variable) trace.hazards.push({ kind: 'kept-promise', ...promise, variable });
      }
      pending.delete(origin);
      heard.add(origin);
    }
  }
}

/** Whether the end of `other` lies in one of the calls that `chain` passes through. */
function isInFunctionOf(chain: readonly Span[], other: readonly Span[]): boolean {
  return (
    other.length <= chain.length &&
    other.every((call, index) => index === other.length - 1 || isSameSpan(call, chain[index]!))
  );
}

/**
 * Sums up the promises of a run that has ended. Being listened to on any path counts, and so does a twin that was made by
 * the same calls, since a loop's turns are not all told apart. A run that was cut short may have had a listener to come.
 */
export function concludePromises(trace: Trace, isComplete: boolean): void {
  const events = trace.promises.splice(0);
  const heard = new Set<PromiseOrigin>();
  for (const event of events) if (event.kind === 'heard') heard.add(event.origin);
  noteLateListeners(trace, events);
  const unheard = events.filter(
    (event): event is PromiseEvent & { kind: 'rejects' } => event.kind === 'rejects' && !heard.has(event.origin),
  );
  if (unheard.length === 0 || !isComplete) return;

  const keyOf = ({ maker, chain }: PromiseOrigin): string => `${maker} ${chain.map(spanKey).join()}`;
  const done = new Set([...heard].map(keyOf));
  const drops = new Map(events.flatMap((event) => (event.kind === 'dropped' ? [[event.origin, event] as const] : [])));
  for (const { origin, faults, chain } of unheard) {
    const drop = drops.get(origin);
    // While a module loads, a callback is also tried at once, and that twin says nothing of its real caller.
    const key = `${keyOf(origin)}${drop ? ' dropped' : ''}`;
    const failure = !done.has(key) && likeliest(trace, faults);
    if (!failure) continue;
    done.add(key);
    trace.hazards.push(
      drop
        ? { kind: 'callback', failure, isAsync: true, callbackAt: drop.callbackAt, chain: drop.chain }
        : { kind: 'rejection', failure, isAsync: origin.maker === 'async', chain },
    );
  }
}
