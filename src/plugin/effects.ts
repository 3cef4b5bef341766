import { classifyCalls, type Effect, type Operation, tellingWords, weighedByCallers } from '../effects';
import type { Reference, Trace } from '../evaluate';
import { contains, type Span, spanKey } from '../files/source-file';
import { anchorOf, calledNames, settles } from './anchors';
import { ignoresAt } from './ignores';
import type { Handler, IgnoreComment, ListedModule, Member, Plugin } from './model';

export const WRITE_RULE = 'write-side-effect';

export interface PlacedEffect extends Effect {
  /** The calls that lead to it, outermost first. The last is the one that leaves the author's code. */
  readonly chain: readonly Span[];
  /**
   * Where to report it: the call inside the handler or, for a row of a table whose rows share one handler, the row.
   * For a read, which is never reported, it is just the first call.
   */
  readonly anchor: Span;
  /** The places where an ignore comment excuses it: the anchor, or a deeper call that settles what it does. */
  readonly excusedAt: readonly Span[];
  /** The only operations that those comments excuse in a run, if they or the code name any. */
  readonly excusedOperations?: readonly string[];
}

/** What a tool or source touches, each list without repeats. */
export interface Touches {
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  readonly unverified: readonly string[];
  /** All of it on one line: `Reads: GET acme.example.com/tickets, POST …/search`. */
  readonly line: string;
}

const MAX_ON_LINE = 3;
const effectsByFirstCall = new WeakMap<object, Effect[][]>();
const known = new WeakMap<Trace | Trace['calls'], readonly PlacedEffect[]>();

/** Of a tool, a context source, a connector's `isConfigured`, or a module's top level. */
export function effectsOf(plugin: Plugin, subject: Member | Handler | ListedModule): readonly PlacedEffect[] {
  const run = 'kind' in subject ? subject.handler : subject;
  if (!run) return [];
  let effects = known.get(run.trace) ?? known.get(run.trace.calls);
  if (effects) return effects;
  effects = place(plugin, run);
  // A remembered handler keeps its calls, and where a read goes depends on nothing else.
  known.set(effects.every(({ nature }) => nature === 'read') ? run.trace.calls : run.trace, effects);
  return effects;
}

/** The writes that no ignore comment marks as reads. */
export function writesOf(plugin: Plugin, subject: Member | Handler | ListedModule): PlacedEffect[] {
  return effectsOf(plugin, subject).filter(({ nature, excusedAt }) => nature === 'write' && excusedAt.length === 0);
}

/** A remembered handler keeps its calls' targets, and so their effects. */
function classified(calls: Trace['calls']): Effect[][] {
  const first = calls[0]?.target;
  if (!first) return [];
  if (!effectsByFirstCall.has(first)) effectsByFirstCall.set(first, classifyCalls(calls.map(({ target }) => target)));
  return effectsByFirstCall.get(first)!;
}

function place(plugin: Plugin, run: Handler | ListedModule): PlacedEffect[] {
  const { calls } = run.trace;
  const isLoading = !('role' in run);
  const found = classified(calls).flatMap((effects, index) => {
    const { target, chain } = calls[index]!;
    const chainKey = effects.length > 0 ? chain.map(spanKey).join() : '';
    return effects
      .filter((effect) => !(isLoading && setsUp(effect, target)))
      .map((effect) => ({ effect, chain, chainKey }));
  });
  const distinct = new Map(
    found.map((each) => [`${each.effect.nature} ${each.effect.summary} ${each.chainKey}`, each]),
  );
  const isOneCall = new Set(found.map(({ chainKey }) => chainKey)).size === 1;
  return Array.from(distinct.values(), ({ effect, chain }) => {
    const placed = anchored(plugin, run, effect, chain);
    const isInDoubt = effect.presumed && isOneCall && !isLoading && placed.excusedAt.length === 0;
    return isInDoubt ? anchored(plugin, run, weighedByCallers(effect, calledNames(plugin, chain)), chain) : placed;
  });
}

function anchored(plugin: Plugin, run: Handler | ListedModule, effect: Effect, chain: readonly Span[]): PlacedEffect {
  if (effect.nature === 'read') return { ...effect, chain, anchor: chain[0]!, excusedAt: [] };
  const isSettledAt = (index: number): boolean => settles(plugin, chain.slice(index), tellingWords(effect));
  const { anchor, index } = anchorOf(plugin, run, chain, isSettledAt);
  const commentsAt = (at: Span): IgnoreComment[] =>
    [WRITE_RULE, ...(effect.nature === 'write' ? [] : ['unverified'])].flatMap((rule) =>
      ignoresAt(plugin.ignores, rule, at),
    );
  const hasComment = (at: Span): boolean => commentsAt(at).some(({ operations }) => !operations);
  const deeper = chain.filter((call, at) => at > index && hasComment(call) && isSettledAt(at));
  const around = chain.filter((call, at) => at <= index && contains(call, anchor));
  const plain = [...[anchor, ...around].filter(hasComment), ...deeper];
  if (plain.length > 0)
    return { ...effect, chain, anchor, excusedAt: plain, excusedOperations: knownOperations(effect) };

  // A comment that names its operations can stand on any call of the chain, since it excuses nothing else.
  const naming = [...new Set([anchor, ...chain])].filter((at) => commentsAt(at).some(({ operations }) => operations));
  const named = naming.flatMap(commentsAt).flatMap(({ operations = [] }) => operations);
  const isNamed = ({ name, operationName = name }: Operation): boolean =>
    !isKnown(name) || named.includes(name) || named.includes(operationName);
  const held = heldOperations(effect);
  const isCovered =
    held.length > 0 ? held.every(isNamed) : effect.nature === 'unknown' || effect.detail.channel === 'package';
  const excusedOperations = [...named, ...held.map(({ name }) => name).filter(isKnown)];
  return { ...effect, chain, anchor, excusedAt: isCovered ? naming : [], excusedOperations };
}

function heldOperations({ detail }: Effect): Operation[] {
  return ('operations' in detail ? (detail.operations ?? []) : []).filter(({ nature }) => nature !== 'read');
}

function isKnown(name: string): boolean {
  return !/[{…]/.test(name);
}

function knownOperations(effect: Effect): string[] | undefined {
  const names = heldOperations(effect).map(({ name }) => name);
  return names.length > 0 && names.every(isKnown) ? names : undefined;
}

/** While a module loads, a package's factory, or a call whose name has no verb, is making something for later. */
export function setsUp({ nature, detail }: Effect, { steps }: Reference): boolean {
  if (detail.channel !== 'package') return false;
  return nature === 'unknown' || (steps.length === 2 && /^(create|make)[A-Z]/.test(detail.name ?? ''));
}

/** For the CodeLens and the card panel. The texts are not yet masked with the report's `redact`. */
export function touchesOf(plugin: Plugin, member: Member): Touches {
  const effects = worthNaming(effectsOf(plugin, member));
  const labelled = (nature: Effect['nature']): string[] =>
    labelsOf(effects.filter((each) => (each.excusedAt.length > 0 ? 'read' : each.nature) === nature));
  const gaps = member.handler?.trace.gaps.length ? ['code that could not be followed'] : [];
  const [reads, writes, unverified] = [labelled('read'), labelled('write'), [...labelled('unknown'), ...gaps]];
  const parts = Object.entries({ Writes: writes, Unverified: unverified, Reads: reads })
    .filter(([, labels]) => labels.length > 0)
    .map(([title, labels]) => {
      const more = labels.length > MAX_ON_LINE ? ` and ${labels.length - MAX_ON_LINE} more` : '';
      return `${title}: ${labels.slice(0, MAX_ON_LINE).join(', ')}${more}`;
    });
  return { reads, writes, unverified, line: parts.join(' · ') || 'No outside calls found' };
}

/** Leaves out what is incidental, and a request to a base URL from a variable beside the same one to its default. */
export function worthNaming(effects: readonly PlacedEffect[]): PlacedEffect[] {
  const hosted = new Set(
    effects.flatMap(({ detail, chain }) => (detail.channel === 'http' && detail.host ? [chain] : [])),
  );
  const repeatsDefault = ({ detail, chain, nature, summary }: PlacedEffect): boolean =>
    detail.channel === 'http' &&
    detail.path.startsWith('…') &&
    hosted.has(chain) &&
    effects.some(
      (other) =>
        other.chain === chain &&
        other.nature === nature &&
        other.summary !== summary &&
        other.summary.startsWith(`${detail.method} `) &&
        other.summary.endsWith(summary.slice(summary.indexOf('…') + 1)),
    );
  return effects.filter((effect) => !effect.incidental && !repeatsDefault(effect));
}

/** A request names its host unless the one before it had the same. */
function labelsOf(effects: readonly Effect[]): string[] {
  let lastHost: string | undefined;
  const hostOf = ({ detail }: Effect): string | undefined => (detail.channel === 'http' ? detail.host : undefined);
  const distinct = new Map(effects.map((effect) => [`${hostOf(effect)} ${effect.summary}`, effect]));
  return Array.from(distinct.values(), (effect) => {
    const host = hostOf(effect);
    const label =
      host === undefined
        ? effect.summary
        : effect.summary.replace(/^(\S+) \//, (_, method) => `${method} ${host === lastHost ? '…' : host}/`);
    lastHost = host;
    return label;
  });
}
