import type { CallStack, Completion, DeferredCall } from '../machine/control';
import type { Mark } from '../machine/heap';
import { emptyTrace, type Machine } from '../machine/machine';
import { setKnownMember } from '../machine/symbolic';
import type { Trace } from '../trace';
import { type Cell, Narrowing, observedState } from '../values/cells';
import { clock, type Observation } from '../values/observations';
import type { Value } from '../values/value';
import { CANNOT_COPY, Copier } from './copier';
import type { Correspondence, Dependencies } from './correspondence';
import { freeze, type Frozen } from './freezing';
import { type ChangedMember, changedMembers } from './observing';

/** All that one call of a function depended on, and all that it did. */
export interface CallSummary extends Dependencies {
  readonly caller: CallStack;
  readonly steps: number;
  readonly results: Results;
  readonly frozen: Frozen;
}

interface Results {
  readonly completion: Completion<Value>;
  /** The older cells that it read, for a loop around the call to tell whether another turn could differ. */
  readonly reads: readonly Cell[];
  readonly writes: readonly (readonly [Cell, unknown])[];
  readonly members: readonly ChangedMember[];
  readonly deferred: readonly DeferredCall[];
  /** What it added to the trace. */
  readonly trace: Trace;
}

/** Where the machine stood when a call began. */
export interface Start {
  readonly mark: Mark;
  readonly steps: number;
  readonly deferred: number;
  readonly traceLengths: readonly number[];
}

function listsOf(trace: Trace): unknown[][] {
  return Object.values(trace);
}

function append(trace: Trace, added: Trace, skipped: readonly number[] = []): void {
  const lists = listsOf(trace);
  listsOf(added).forEach((list, kind) => {
    for (let index = skipped[kind] ?? 0; index < list.length; index++) lists[kind]!.push(list[index]);
  });
}

export function startOf({ heap, steps, deferred, trace }: Machine): Start {
  return {
    mark: heap.mark(),
    steps,
    deferred: deferred.length,
    traceLengths: listsOf(trace).map(({ length }) => length),
  };
}

/** Of a call that has just ended. Nothing, if what it gave cannot be copied. */
export function summarise(
  machine: Machine,
  start: Start,
  given: readonly unknown[],
  observations: readonly Observation[],
  completion: Completion<Value>,
): CallSummary | undefined {
  const since = start.mark.epoch;
  const writes = machine.heap
    .changesSince(start.mark)
    .filter(({ cell }) => !(cell instanceof Narrowing) || cell.owner.createdIn < since)
    .map(({ cell }) => [cell, cell.stored] as const);
  const members = changedMembers(observations);
  const deferred = machine.deferred.slice(start.deferred);
  const frozen = freeze([completion, writes.map(([, state]) => state), members, deferred], since);
  if (!frozen) return undefined;
  const reads = observations
    .filter(({ probe, subject }) => probe === observedState && (subject as Cell).readIn >= since)
    .map(({ subject }) => subject as Cell);
  const trace = emptyTrace();
  append(trace, machine.trace, start.traceLengths);
  const results = { completion, reads, writes, members, deferred, trace };
  return { given, observations, since, caller: machine.stack!, steps: machine.steps - start.steps, results, frozen };
}

/** Does again what the summarised call did, once the correspondence has confirmed its inputs. Nothing, if it cannot. */
export function replay(summary: CallSummary, correspondence: Correspondence): Completion<Value> | undefined {
  const { machine } = correspondence;
  const copier = new Copier(correspondence, summary.frozen, summary.caller);
  const results = copyResults(summary.results, copier);
  if (!results) return undefined;
  correspondence.observeAgain(summary);
  for (const cell of results.reads) cell.readIn = clock.epoch;
  for (const [cell, state] of [...results.writes, ...copier.narrowings]) machine.heap.set(cell, state);
  for (const { owner, key, after } of results.members) setKnownMember(owner, key, after);
  for (const call of results.deferred) machine.deferred.push(call);
  append(machine.trace, results.trace);
  if (results.completion.mayThrowOpaquely) machine.opaqueOperations++;
  machine.step(summary.steps);
  return results.completion;
}

function copyResults(results: Results, copier: Copier): Results | undefined {
  try {
    // A later call on a package's result is linked to the call that gave it by the identity of that step.
    for (const { target } of results.trace.calls) copier.renew(target.steps.at(-1)!);
    return copier.copy(results);
  } catch (error) {
    if (error !== CANNOT_COPY && !(error instanceof RangeError)) throw error;
    return undefined;
  }
}
