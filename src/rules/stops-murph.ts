import type { Exit, Failure, KeptPromise, LateListener, Rejection, Trace, UncaughtCallback } from '../evaluate';
import { contains, isSameSpan, type Span, spanKey, textOf } from '../files/source-file';
import { addAwait, addCatch, addErrorListener, catchInCallback } from '../fixes/errors';
import { exitBeforeUse } from '../plugin/early-exits';
import { headOf } from '../plugin/members';
import type { Plugin } from '../plugin/model';
import { dropOf, goesOnTo } from '../plugin/promise-flow';
import { quote } from '../text/words';
import type { Problem, Rule } from './rule';
import { type Occurrence, occurrenceOf, problemsByCause, subjectsIn } from './support/causes';
import { type Made, unheardEmitters } from './support/hosting/emitters';
import { hazardsOf, hostedRunsOf } from './support/hosting/runs';
import { namesOf } from './support/subjects';

const RULE = 'stops-murph';

/** One way to end the process. */
interface Stop
  extends Pick<Problem, 'severity' | 'fixes' | 'load'>, Pick<Occurrence, 'chain' | 'cause' | 'kind' | 'ending'> {
  /** Given the names of the handlers. */
  message(who: string): string;
}

export const stopsMurph: Rule = {
  id: RULE,
  bearsOn: 'safe',
  summary: "A plugin runs inside Murph's process, so an error that nothing catches, or `process.exit`, ends Murph.",
  check(plugin) {
    const runs = hostedRunsOf(plugin);
    const traces = runs.map(({ trace }) => trace);
    const found = runs.flatMap(({ subject, trace }) =>
      [
        ...hazardsOf(trace, 'rejection').map((each) => byRejection(plugin, each)),
        ...hazardsOf(trace, 'late-listener').flatMap((each) => byLateListener(plugin, each)),
        ...hazardsOf(trace, 'kept-promise').flatMap((each) => byEarlyExit(plugin, each)),
        ...hazardsOf(trace, 'callback').map((each) => byCallback(plugin, each)),
        ...unheardEmitters(trace, traces).map((each) => byEmitter(plugin, each)),
        ...hazardsOf(trace, 'exit').flatMap((each) => byExit(each, trace)),
      ].map((stop) => ({ ...occurrenceOf(plugin, RULE, subject, stop.chain, stop.cause), ...stop })),
    );
    return problemsByCause(found, (group) => {
      const { severity, message, fixes } = group[0]!;
      const { load } = group.find((each) => each.load) ?? {};
      return { severity, load, message: message(namesOf(subjectsIn(group))), fixes };
    });
  },
};

/** The chain, and then the way on from its last call to what fails. */
function onToFailure(chain: readonly Span[], failure: Failure): Span[] {
  const last = spanKey(chain.at(-1)!);
  return [...chain, ...failure.chain.slice(failure.chain.findLastIndex((call) => spanKey(call) === last) + 1 || -1)];
}

function byRejection(plugin: Plugin, { chain, failure, isAsync }: Omit<Rejection, 'kind'>): Stop {
  const drop = dropOf(plugin, chain, isAsync);
  const remedy = drop.callback
    ? 'Catch the error inside the function, or await its promises'
    : drop.kept
      ? `Add a .catch to ${drop.kept.name} at once, even if it is awaited later`
      : 'Await it, or add a .catch';
  const what = drop.callback ? 'the promise of the function that is given here' : 'this promise';
  return {
    severity: 'warning',
    kind: 'rejection',
    chain: onToFailure(chain, failure),
    cause: headOf(drop.at),
    ending: failure.message,
    message: (who) =>
      `Nothing in ${who} listens to ${what}. ${failure.message}, and the rejection then ends Murph's process. ${remedy}.`,
    fixes: () => [addCatch(plugin, drop), addAwait(plugin, drop)],
  };
}

function byLateListener(plugin: Plugin, { waits, ...promise }: LateListener): Stop[] {
  const wait = waits.find(({ after, at }) => goesOnTo(plugin, after, at));
  if (!wait) return [];
  const drop = dropOf(plugin, promise.chain, promise.isAsync);
  const message = (who: string): string =>
    `Nothing in ${who} listens to this promise while ${quote(textOf(wait.at))} waits. ${promise.failure.message}, and the rejection then ends Murph's process. Await them together with Promise.all, or add a .catch at once.`;
  return [{ ...byRejection(plugin, promise), message, fixes: () => [drop.kept && addCatch(plugin, drop)] }];
}

function byEarlyExit(plugin: Plugin, { variable, ...promise }: KeptPromise): Stop[] {
  const exit = exitBeforeUse(plugin, variable);
  const at = exit && promise.chain.find((call) => contains(exit.declaration, call));
  if (!at) return [];
  const drop = { at, kept: { name: textOf(variable), statement: exit.declaration } };
  const path = exit.statement ? `that leaves by ${quote(textOf(exit.statement))}` : 'that does not await it';
  const message = (who: string): string =>
    `Nothing in ${who} listens to this promise on the path ${path}. ${promise.failure.message}, and the rejection then ends Murph's process. Start it only where it is awaited, or add a .catch at once.`;
  return [{ ...byRejection(plugin, promise), cause: headOf(at), message, fixes: () => [addCatch(plugin, drop)] }];
}

function byCallback(plugin: Plugin, { chain, failure, isAsync, callbackAt }: UncaughtCallback): Stop {
  const given = chain.at(-1)!;
  const isInline = callbackAt !== undefined && contains(given, callbackAt);
  return {
    severity: 'warning',
    kind: 'callback',
    chain: onToFailure(chain, failure),
    cause: headOf(isInline ? callbackAt : given),
    ending: failure.message,
    message: (who) =>
      `This callback of ${who} runs later, with nothing above it to catch an error. ${failure.message}, and that ends Murph's process. Catch the error inside the callback.`,
    fixes: () => [catchInCallback(plugin, callbackAt, given, isAsync)],
  };
}

function byEmitter(plugin: Plugin, { emitter: { noun, when }, call: { chain } }: Made): Stop {
  return {
    severity: 'warning',
    kind: 'emitter',
    chain,
    cause: headOf(chain.at(-1)!),
    message: (who) =>
      `This ${noun} of ${who} has no 'error' listener. It emits one when ${when}, and that ends Murph's process. Add .on('error', …).`,
    fixes: () => [addErrorListener(plugin, chain.at(-1)!, noun)],
  };
}

/** An exit that is certain while loading is left to `load-throws`. */
function byExit({ chain, name }: Exit, trace: Trace): Stop[] {
  const atLoad = trace.faults.find((fault) => fault.kind === 'throw' && isSameSpan(fault.chain.at(-1)!, chain.at(-1)!));
  if (atLoad?.certain) return [];
  const listeners = hazardsOf(trace, 'change').filter((each) => each.owner === 'process' && each.name === 'on');
  const isListening = listeners.some((each) => chain.some((call) => isSameSpan(call, each.chain.at(-1)!)));
  return [
    {
      severity: isListening ? 'warning' : 'error',
      load: atLoad && 'unknown',
      kind: 'exit',
      chain,
      cause: headOf(chain.at(-1)!),
      message: (who) =>
        isListening
          ? `process.${name} in this listener ends Murph's process before Murph has finished its own work. Leave ending the process to Murph.`
          : `process.${name} in ${who} ends Murph's process, for every workspace. Throw an error instead.`,
    },
  ];
}
