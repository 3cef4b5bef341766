import type { Span } from '../../../files/source-file';
import type { Machine } from '../../machine/machine';
import { inheritedMember, isOwner } from '../../node/record';
import { recordedName } from '../../operations/node-members';
import type { Call } from '../../values/callable';
import type { External, Value } from '../../values/value';
import { rowOf } from './table';
import { judgeCall, mayThrowUnverified, noteRisk, shownName } from './verdict';

/** The function of a built-in module that a chain starts with, and the method of its result that the chain ends in. */
function namesOf({ module, steps }: External): { first: string; method?: string; isOfInstance: boolean } {
  const end = steps.findIndex(({ kind }) => kind !== 'get');
  const start = end < 0 ? steps : steps.slice(0, end);
  const written = [module, ...start.map((step) => (step.kind === 'get' && step.name) || '?')].join('.');
  const last = steps.at(-1);
  return {
    first: recordedName({ module, steps: start }) ?? written,
    method: end < 0 ? undefined : (last?.kind === 'get' && last.name) || '?',
    isOfInstance: steps[end]?.kind === 'new' && steps.length === end + 2,
  };
}

/** Judges a call into one of Node's modules while the plugin loads. Gives a stand-in if it certainly throws. */
export function judgeModuleCall(callee: External, call: Call): Value | undefined {
  const { first, method, isOfInstance } = namesOf(callee);
  if (method === undefined) return judgeCall(first, rowOf(first), call, callee.isPromisified).standIn;
  const name = `${first}().${method}`;
  const row = rowOf(name);
  if (row) return judgeCall(name, row, call).standIn;
  // An instance may have been given more methods than its class has.
  const prototype = `${first}.prototype`;
  if (isOfInstance && isOwner(prototype) && !inheritedMember(prototype, method))
    mayThrowUnverified(call.machine, `what ${method} is, as ${shownName(first)} has no such method`, call.at);
  return undefined;
}

/** Judges waiting for what such a call gave. */
export function judgeModulePromise(machine: Machine, promise: External, at: Span): void {
  const { first, method } = namesOf({ ...promise, steps: promise.steps.slice(0, -1) });
  const row = rowOf(first);
  if (method === undefined && row?.isAsync) noteRisk(machine, first, row, promise.at ?? at);
}
