import { type Fault, type OutsideCall, type PromiseUse, type Snapshot, spanOf } from '../evaluate';
import { contains, spanKey, textOf } from '../files/source-file';
import { awaitResult } from '../fixes/awaiting';
import { nodesAt } from '../plugin/anchors';
import { headOf } from '../plugin/members';
import type { Plugin } from '../plugin/model';
import { runsOf } from '../plugin/traces';
import type { Problem, Rule } from './rule';
import { faultsOf } from './support/faults';
import { isMistaken, isOneOfMany } from './support/promise-uses';

/** An `await` in front of the method would change nothing. */
const CALLBACK_ADVICE: Partial<Record<PromiseUse, string>> = {
  verdict: 'Await the answers first, with Promise.all, and then pick by them',
  forEach: 'What it gathers is used before it is there. Use for…of, or await Promise.all of a map',
};

export const missingAwait: Rule = {
  id: 'missing-await',
  bearsOn: 'used',
  summary: 'A promise must be awaited before its result is used.',
  check(plugin) {
    const problems = [
      ...faultsOf(plugin, 'unawaited').flatMap(({ fault }) =>
        isOnPurpose(plugin, fault) ? [] : misuse(plugin, fault),
      ),
      ...runsOf(plugin).flatMap(({ trace }) => trace.calls.flatMap((call) => sentPromise(call))),
    ];
    // One promise may be used in many places, and one `await` mends them all.
    return [...new Map(problems.toReversed().map((problem) => [spanKey(problem.at), problem])).values()];
  },
};

function isOnPurpose(plugin: Plugin, fault: Fault): boolean {
  const { remedy, chain } = fault;
  if (remedy?.kind !== 'await' || !remedy.use) return isDuckTyping(plugin, fault);
  return !isMistaken(plugin, remedy.use, remedy.promise, chain.at(-1)!);
}

/** `typeof value.pipe`, or a function that also looks for `then`, is written for promises and other values alike. */
function isDuckTyping(plugin: Plugin, { chain, remedy }: Fault): boolean {
  const at = chain.at(-1)!;
  const nodes = nodesAt(plugin, at);
  if (nodes[1]?.type === 'UnaryExpression' && nodes[1].operator === 'typeof') return true;
  const owner = nodes.find((node) => 'params' in node);
  const ownerAt = owner && spanOf(at.file, owner);
  if (!ownerAt || (remedy?.kind === 'await' && contains(ownerAt, remedy.promise))) return false;
  return /\.then\b(?!\()|instanceof Promise/.test(textOf(ownerAt));
}

function misuse(plugin: Plugin, { message, chain, remedy }: Fault): Problem {
  const use = chain.at(-1)!;
  const promise = remedy?.kind === 'await' ? remedy.promise : use;
  const advice = remedy?.kind === 'await' && remedy.use && CALLBACK_ADVICE[remedy.use];
  if (advice)
    return { severity: 'warning', at: headOf(use), message: `The callback gives a promise, so ${message}. ${advice}.` };
  const isReadFrom = message.endsWith('is undefined') && /[(.[]/.test(use.file.text[use.end] ?? '');
  const isAlwaysThrown = isReadFrom || message.endsWith('not iterable') || message.endsWith('no JSON text');
  const isInList = isOneOfMany(plugin, promise);
  return {
    severity: isAlwaysThrown ? 'error' : 'warning',
    at: headOf(promise),
    related: [{ at: headOf(use), message: 'Used here as its result' }],
    message: `This gives a promise, which is used without await, so ${message}${isAlwaysThrown ? ' and the code throws' : ''}. ${isInList ? 'Await Promise.all of the list' : 'Await it'}.`,
    fixes: () => (isInList ? [] : [awaitResult(plugin, promise, use)]),
  };
}

/** A promise among the headers, or in the JSON body, of a request. */
function sentPromise({ target: { module, steps }, chain }: OutsideCall): Problem[] {
  const call = steps.at(-1);
  const options = module === 'globalThis' && call?.kind === 'call' ? call.args[1] : undefined;
  const path = options && pathToPromise(options, 3);
  if (!path) return [];
  const message = `The request is given a promise as its ${path.join('.')}, and so is sent without that value. Await it.`;
  return [{ severity: 'warning', at: headOf(chain.at(-1)!), message }];
}

function pathToPromise(value: Snapshot, depth: number): string[] | undefined {
  if (value.kind === 'json') return pathToPromise(value.value, depth);
  if (value.kind !== 'fields') return undefined;
  if (value.className === 'Promise') return [];
  for (const [key, field] of depth > 0 ? value.fields : []) {
    const path = pathToPromise(field.value, depth - 1);
    if (path) return [key, ...path];
  }
  return undefined;
}
