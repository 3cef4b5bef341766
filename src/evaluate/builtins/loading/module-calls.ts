import type { Span } from '../../../files/source-file';
import type { Machine } from '../../machine/machine';
import { inheritedMember } from '../../node/record';
import { recordedName } from '../../operations/node-members';
import type { Call } from '../../values/callable';
import type { External, Value } from '../../values/value';
import { hasGivenDigest } from './module-results';
import { rowOf } from './table';
import { judgeCall, noteRisk } from './verdict';

const DATA_PROTOTYPES = ['String', 'Number', 'Array', 'Buffer', 'Date'].map((name) => `${name}.prototype`);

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

/** What a module gives is mostly text, bytes or a list, whose methods only compute. */
function isDataMethod(name: string): boolean {
  return DATA_PROTOTYPES.some((prototype) => inheritedMember(prototype, name));
}

/** Judges a call into one of Node's modules while the plugin loads. Gives a stand-in if it certainly throws. */
export function judgeModuleCall(callee: External, call: Call): Value | undefined {
  const { first, method, isOfInstance } = namesOf(callee);
  const firstRow = rowOf(first);
  if (method === undefined) {
    const isOfData = !firstRow && !recordedName(callee) && isDataMethod(first.slice(first.lastIndexOf('.') + 1));
    return isOfData ? undefined : judgeCall(first, firstRow, call, callee.isPromisified).standIn;
  }
  if (first === 'node:crypto.createHash' && /^(?:update|digest|copy)$/.test(method) && hasGivenDigest(call, callee))
    return call.machine.failUsually(
      { message: `${method} throws once the hash has given its digest`, errorName: 'Error' },
      call.at,
      false,
    );
  const isOfEmitter = isOfInstance && inheritedMember(`${first}.prototype`, method)?.name.startsWith('node:events.');
  const name = `${isOfEmitter ? 'node:events' : first}().${method}`;
  const row = rowOf(name);
  // Where the first call may throw, that has been said.
  const isSettled = (firstRow?.kind !== 'safe' && firstRow?.kind !== 'pure') || (!isOfInstance && isDataMethod(method));
  return row || !isSettled ? judgeCall(name, row, call).standIn : undefined;
}

/** Judges waiting for what such a call gave. */
export function judgeModulePromise(machine: Machine, promise: External, at: Span): void {
  const { first, method } = namesOf({ ...promise, steps: promise.steps.slice(0, -1) });
  const row = rowOf(first);
  if (method === undefined && row?.isAsync) noteRisk(machine, first, row, promise.at ?? at);
}
