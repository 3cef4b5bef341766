import { type Read, spanOf } from '../evaluate';
import { type Span, spanKey } from '../files/source-file';
import { readsOnlyThat } from '../fixes/callers';
import { type Change, type Fix, insertBefore, replace, suggestion } from '../fixes/fix';
import { parametersOf, QUESTION_WORD, readQuestion } from '../fixes/question';
import { changeKey } from '../fixes/reads';
import {
  type ArgumentFact,
  type ArgumentFacts,
  EXECUTE_CONTEXT,
  QUESTION_PATHS,
  RETRIEVE_ARGUMENT,
} from '../murph/arguments';
import { headOf } from '../plugin/members';
import type { Handler, Plugin } from '../plugin/model';
import { handlersOf } from '../plugin/traces';
import { closest, didYouMean, listOf, quote } from '../text/words';
import { callsLeadingTo } from './support/faults';
import { fallbacksAround, hasWorkingFallback, isCalled, isForAnotherType, isOptional } from './support/reads';
import type { Problem, Rule } from './rule';

const ARGUMENTS: Readonly<Record<string, ArgumentFact>> = {
  context: { type: 'object', fields: EXECUTE_CONTEXT, doc: 'The second argument of execute' },
  request: { type: 'object', fields: RETRIEVE_ARGUMENT, doc: 'The argument of retrieve' },
};
const CREDENTIAL_WORD = /credential|secret|token|api_?key|^(?:env|config|auth|settings)$/i;
/** A handler that reads one of these needs it, even with a default. */
const NEEDED_WORD = /thread|message|task|workspace|user|channel|context/i;
const INDEX = /^\d+$/;

/** A read of something that Murph does not pass. */
interface Miss {
  readonly read: Read;
  /** What it is read from. */
  readonly owner: ArgumentFact;
  /** The read from the missing value, or the call of it, that throws. */
  readonly crash?: Read;
}

export const handlerArgument: Rule = {
  id: 'handler-argument',
  bearsOn: 'used',
  summary: 'A handler should read only what Murph really passes to it.',
  *check(plugin) {
    const handlers = plugin.connectors.flatMap(handlersOf);
    const all = handlers.flatMap(readsOf);
    // A helper that serves tools and sources alike may read what only one of them is given.
    const useful = new Set(all.every(isPassed) ? [] : all.filter(isPassed).map(siteOf));
    for (const handler of handlers) {
      yield* surplusParameter(plugin, handler);
      const reads = readsOf(handler);
      const misses = reads.flatMap((read) => missAt(read, reads, useful) ?? []);
      if (misses.length === 0) yield* objectsAsText(handler, reads);
      for (const group of byFallbacks(plugin, misses)) yield explain(plugin, handler, group, reads);
    }
  },
};

function readsOf({ trace }: Handler): Read[] {
  return trace.reads.filter(({ path }) => Object.hasOwn(ARGUMENTS, path[0]!));
}

function siteOf({ keyAt, path }: Read): string {
  return `${spanKey(keyAt)} ${path.at(-1)}`;
}

/** Follows a path as far as Murph passes it. `missing` is the index of the first key that it does not. */
function follow(path: readonly string[]): { fact?: ArgumentFact; missing?: number } {
  let fact = ARGUMENTS[path[0]!]!;
  for (const [index, key] of path.entries()) {
    if (index === 0) continue;
    if (key === '*' || key === 'then' || key in Object.prototype) return {};
    if (fact.type === 'string') return key in String.prototype || INDEX.test(key) ? {} : { fact, missing: index };
    if (!fact.fields || (fact.type === 'list' && !INDEX.test(key))) return {};
    const next: ArgumentFact | undefined = fact.type === 'list' ? { ...fact, type: 'object' } : fact.fields[key];
    if (!next || next.neverPassed) return { fact, missing: index };
    fact = next;
  }
  return { fact };
}

function isPassed({ path }: Read): boolean {
  return follow(path).missing === undefined;
}

function missAt(read: Read, reads: readonly Read[], useful: ReadonlySet<string>): Miss | undefined {
  const { fact: owner, missing } = follow(read.path);
  if (missing !== read.path.length - 1 || !owner) return undefined;
  if (isForAnotherType(read) || (read.isTypeTested && owner.type === 'string')) return undefined;
  const below = reads.filter(({ path }) => read.path.every((key, index) => key === path[index]));
  const crash =
    below.find(({ path, guarded }) => !guarded && path.length === read.path.length + 1) ??
    (below.every(isCalled) ? read : undefined);
  const isHarmless = useful.has(siteOf(read)) || owner.fields?.[read.path.at(-1)!]?.neverPassed;
  return crash || !isHarmless ? { read, owner, crash } : undefined;
}

/** `task.text ?? task.prompt` is one mistake. */
function byFallbacks(plugin: Plugin, misses: readonly Miss[]): Miss[][] {
  const groups = new Map<string, Miss[]>();
  for (const miss of misses) {
    const isGuess = !miss.crash && QUESTION_WORD.test(miss.read.path.at(-1)!);
    const chain = isGuess ? fallbacksAround(plugin, miss.read) : undefined;
    const key = chain ? spanKey(chain) : siteOf(miss.read);
    const group = groups.get(key) ?? [];
    if (!group.some(({ read }) => siteOf(read) === siteOf(miss.read))) groups.set(key, [...group, miss]);
  }
  return [...groups.values()];
}

function nameOf(path: readonly string[]): string {
  const keys = path.slice(1).filter((key) => !INDEX.test(key));
  if (keys.length === 0) return ARGUMENTS[path[0]!]!.doc;
  // Both the task and the context have a thread.
  const name = quote(keys.slice(keys.at(-1) === 'thread' ? -2 : -1).join('.'));
  return INDEX.test(path.at(-1)!) ? `An item of ${name}` : name;
}

function whereTheTextIs({ role }: Handler): string {
  return ` The text of the message is in ${QUESTION_PATHS[role === 'execute' ? role : 'retrieve'].join('.')}.`;
}

/** The key that was meant, or two keys for `workspaceId`. */
function meantBy(key: string, facts: ArgumentFacts): string | undefined {
  const names = Object.keys(facts).filter((name) => !facts[name]!.neverPassed);
  const nested = names.flatMap((name) => Object.keys(facts[name]!.fields ?? {}).map((inner) => `${name}.${inner}`));
  if (facts[key]) return undefined;
  if (QUESTION_WORD.test(key)) return facts.text ? 'text' : closest(key, names);
  return (
    nested.find((path) => path.replace('.', '').toLowerCase() === key.toLowerCase()) ??
    nested.find((path) => path === `context.${key}`) ??
    closest(key, names) ??
    names.find((name) => key.length > 3 && name.toLowerCase().endsWith(key.toLowerCase()))
  );
}

function consequenceOf({ read, crash }: Miss): string {
  if (!crash) return 'this is always undefined';
  if (crash === read) return 'calling it throws';
  const key = crash.path.at(-1)!;
  return INDEX.test(key) ? 'going through it throws' : `reading ${quote(key)} from it throws`;
}

function explain(
  plugin: Plugin,
  handler: Handler,
  [miss, ...others]: readonly Miss[],
  reads: readonly Read[],
): Problem {
  const { read, owner, crash } = miss!;
  const key = read.path.at(-1)!;
  const facts = owner.fields ?? {};
  const isText = owner.type === 'string';
  const ownerName = nameOf(read.path.slice(0, -1));
  const fault = facts[key] ? `Murph never passes ${quote(key)}` : `${ownerName} has no ${quote(key)}`;
  const similar = meantBy(key, facts);
  // Reading on from a string would only be the next mistake.
  const meant = crash && facts[similar ?? '']?.type === 'string' ? undefined : similar;
  const isQuestion = !meant && !isText && (QUESTION_WORD.test(key) || (isCalled(read) && key in String.prototype));
  const passed = Object.keys(facts).filter((each) => !facts[each]!.neverPassed);
  const advice =
    didYouMean(meant) ||
    (isQuestion && whereTheTextIs(handler)) ||
    (isText && ` ${ownerName} is itself a string.`) ||
    (facts[key] && ' Do without it, or read it with "?.".') ||
    (CREDENTIAL_WORD.test(key) && ' Murph passes no credential: read the stored key or the variable.') ||
    ` It has ${listOf(passed.slice(0, 8), 'and')}.`;
  const isOption =
    read.path.length === 2 &&
    !NEEDED_WORD.test(key) &&
    !meant &&
    !isQuestion &&
    !isText &&
    !CREDENTIAL_WORD.test(key) &&
    isOptional(plugin, read);
  const isCovered = hasWorkingFallback(plugin, read, reads, isPassed);
  const otherReads = (): (Fix | undefined)[] => [
    meant
      ? suggestion(
          `Read ${quote(meant)}`,
          meant.includes('.') ? replaceDotted(read, meant) : changeKey(plugin, read, meant),
        )
      : undefined,
    isQuestion && !isCalled(read) && !isCovered ? readQuestion(plugin, handler, read) : undefined,
    isText && QUESTION_WORD.test(key) ? suggestion('Use the string itself', dropKey(read)) : undefined,
  ];
  return {
    severity: crash ? 'error' : isOption || isCovered ? 'info' : 'warning',
    at: read.keyAt,
    message: `${fault}, so ${consequenceOf(miss!)}.${advice}`,
    related: [
      ...callsLeadingTo(read.chain),
      ...others.map((other) => ({ at: other.read.keyAt, message: 'Murph does not pass this either' })),
    ],
    fixes: () => [
      ...(readsOnlyThat(plugin, read) ? otherReads() : []),
      crash && facts[key] ? suggestion('Read it with "?."', makeOptional(crash)) : undefined,
    ],
  };
}

/** The dot before a key, if it is read with one. */
function dotBefore({ keyAt: { file, start } }: Read): Span | undefined {
  return file.text[start - 1] === '.' ? file.span(start - (file.text[start - 2] === '?' ? 2 : 1), start) : undefined;
}

function makeOptional(read: Read): Change | undefined {
  const dot = dotBefore(read);
  return dot && insertBefore(dot, '?');
}

function replaceDotted(read: Read, keys: string): Change | undefined {
  return dotBefore(read) && replace(read.keyAt, keys);
}

function dropKey(read: Read): Change | undefined {
  const dot = dotBefore(read);
  return dot && replace({ ...dot, end: read.keyAt.end }, '');
}

/** `encodeURIComponent(task)` searches for "[object Object]". */
function objectsAsText(handler: Handler, reads: readonly Read[]): Problem[] {
  return reads
    .filter(({ path, isTypeTested }) => path.at(-1) === 'toString' && !isTypeTested)
    .filter((read) => {
      const { fact, missing } = follow(read.path.slice(0, -1));
      const hasOthers = reads.some((other) => other.keyAt === read.keyAt && other.path.length > read.path.length);
      return missing === undefined && fact?.type === 'object' && !hasOthers;
    })
    .map(({ path, keyAt, chain }) => ({
      severity: 'warning',
      at: headOf(keyAt),
      message: `${nameOf(path.slice(0, -1))} is an object, so as text it is "[object Object]".${whereTheTextIs(handler)}`,
      related: callsLeadingTo(chain),
    }));
}

/** `retrieve` gets one argument and `execute` two, whatever the function declares. */
function surplusParameter(plugin: Plugin, { role, field, trace }: Handler): Problem[] {
  const read = role === 'isConfigured' ? undefined : trace.reads.find(({ path }) => path[0] === 'surplus');
  if (!read) return [];
  const parameter = parametersOf(plugin, field.value.at)[role === 'execute' ? 2 : 1];
  const passed = role === 'execute' ? 'two arguments, input and context' : 'one argument, { workspace, task, context }';
  return [
    {
      severity: 'error',
      at: headOf(parameter ? spanOf(field.value.at!.file, parameter) : read.keyAt),
      message: `Murph passes ${role} only ${passed}. This one is undefined, so reading from it throws.`,
      related: [{ at: headOf(read.keyAt), message: 'It is read here' }],
    },
  ];
}
