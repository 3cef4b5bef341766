import { HOLES } from '../text/holes';
import { memoized } from '../text/memoized';
import { type Classification, type Effect, LIKELY_READ, likelyWrite, unknown } from './effect';
import { among, is, PHRASES, singular } from './lexicon';
import { decide, type Row } from './rows';

/** What the words of a name say. */
export interface Sense {
  readonly nature: 'read' | 'write';
  /** The word that decided can only be a verb. */
  readonly plain: boolean;
  readonly word: string;
  readonly row: string;
}

interface Phrase {
  /** A verb such as `run` or `batch` that came before the words. */
  readonly carrier: string;
  readonly words: readonly string[];
  readonly first: string;
  readonly last: string;
}

/** Verbs that get run together with their object in lower case: `getcontacts`, `peoplesearch`. */
const COMPOUNDS = [
  /^(get|list|search|find|fetch|retrieve|query|send|create|update|delete|remove|insert|upsert|cancel|rename|upload|bulk)(?!e?d$|s$|e?rs?$|ing|es$|l?ed|able|l?ation|grid|meta|en)([a-z]{3,})$/,
  /^(?!re[sq]|.*research)([a-z]{3,})(search|lookup|query|info|parser|upload)$/,
  /^(copy|move)(files?|folders?)$/,
];
const MAX_NAME_LENGTH = 200;

export const NAME_ROWS: readonly Row<Phrase, Pick<Sense, 'nature' | 'plain'>>[] = [
  {
    id: 'second-verb',
    when: ({ words, last }) =>
      words.find((word, at) => /^(and|or|then)$/.test(words[at - 1] ?? '') && is(word, 'order', 'write')) ??
      (words.at(-2) === 'and' && is(last, 'change', 'keep') && last),
    verdict: { nature: 'write', plain: true },
    example: 'findOrCreate',
  },
  {
    id: 'computes',
    when: ({ words, first, last }) =>
      /^(create|generate)$/.test(first) &&
      (is(last, 'computed') || (words.includes('signed') && /^urls?$/.test(last))) &&
      last,
    verdict: { nature: 'read', plain: true },
    example: 'createEmbedding',
  },
  {
    id: 'starts-question',
    when: ({ words, first, last }) =>
      first === 'resolve' ? is(last, 'locator') && first : /^(start|generate)$/.test(first) && among(words, 'question'),
    verdict: { nature: 'read', plain: false },
    example: 'startQuery',
  },
  {
    id: 'runs-job',
    when: ({ carrier, words, last }) =>
      is(singular(last), 'job') && !among(words, 'question') && among([carrier], 'starter'),
    verdict: { nature: 'write', plain: false },
    example: 'workflows.run',
  },
  {
    id: 'asks-first',
    when: ({ first, last }) => !is(last, 'read', 'compute', 'order', 'write') && among([first], 'leadingAsk'),
    verdict: { nature: 'read', plain: false },
    example: 'listSendJobs',
  },
  {
    id: 'reading-verb',
    when: (phrase) => among([verbOf(phrase)], 'read', 'compute'),
    verdict: { nature: 'read', plain: true },
    example: 'getUpdateStatus',
  },
  { id: 'writing-verb', when: verbOf, verdict: { nature: 'write', plain: true }, example: 'listMembersAdd' },
  {
    id: 'keeps-object',
    when: ({ first, last }) => !/^(list|info|count|details?)$/.test(last) && among([first], 'keep'),
    verdict: { nature: 'write', plain: false },
    example: 'logQuery',
  },
  {
    id: 'reading-noun',
    when: (phrase) => among([nounOf(phrase)], 'ask', 'answer'),
    verdict: { nature: 'read', plain: false },
    example: 'orderDetails',
  },
  { id: 'writing-noun', when: nounOf, verdict: { nature: 'write', plain: false }, example: 'filesUpload' },
  {
    id: 'requests-object',
    when: ({ carrier, last }) =>
      /^(request|invoke|make)$/.test(carrier) && !is(last, 'carrier', 'credential') && carrier,
    verdict: { nature: 'write', plain: false },
    example: 'requestReviewers',
  },
];

/** A verb at either end of a name counts before one in its middle. */
function verbOf({ words, first, last }: Phrase): string {
  return among([first, last, ...words], 'read', 'compute', 'order', 'write') ?? '';
}

function nounOf({ words, first, last }: Phrase): string {
  const inner = words.filter((word) => /^(search|query|list)$/.test(word));
  return among([last, ...inner], 'ask', 'answer', 'change', 'keep') ?? among([first], 'ask', 'change') ?? '';
}

export const wordsOf = memoized((name): readonly string[] => {
  const words: string[] = [];
  const text = name.replace(HOLES, ' ').slice(0, MAX_NAME_LENGTH);
  for (const found of text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []) {
    const word = found.toLowerCase();
    const phrase = PHRASES.get(`${words.at(-1)} ${word}`);
    const compound = is(word, 'write') ? undefined : COMPOUNDS.map((pattern) => pattern.exec(word)).find(Boolean);
    if (phrase) words[words.length - 1] = phrase;
    else words.push(...(compound?.slice(1) ?? [word]));
  }
  return words;
});

/** Reads `verbNoun`, `nounVerb`, `noun_verb` and `resource.verb` alike. */
export const senseOf = memoized((name): Sense | undefined => {
  const parts = name
    .split(/[./:#]/)
    .map(wordsOf)
    .filter((words) => words.length > 0);
  const [owner = [], own = []] = [parts.at(-2), parts.at(-1)];
  // These verbs mean nothing without their object: `embeddings.create`, `jobs.run`.
  const needsOwner = own.join() === 'create' || (is(own.join(), 'starter') && is(singular(owner.at(-1) ?? ''), 'job'));
  const sense = senseOfWords(needsOwner ? [...own, ...owner.slice(-1)] : own);
  // In `search.messages` and `search.create`, the verb comes first.
  const leading = owner.length === 1 ? senseOfWords(owner) : undefined;
  const makesQuestion = own.join() === 'create' && /^(search|query)$/.test(owner.join());
  return makesQuestion || (!sense?.plain && (leading?.plain || leading?.word === 'search')) ? leading : sense;
});

function senseOfWords(all: readonly string[]): Sense | undefined {
  // Single letters are prefixes, as in `hSet` and `lPush`.
  const joined = all[0]?.length === 1 ? [all[0] + (all[1] ?? ''), ...all.slice(1)] : all;
  const start = joined.findIndex((word, at) => !is(word, 'carrier') || at === joined.length - 1);
  const words = joined.slice(start);
  const [carrier = '', first = '', last = ''] = [joined[start - 1], words[0], words.at(-1)];
  const found = decide(NAME_ROWS, { carrier, words, first, last });
  return found && { ...found.verdict, word: found.word, row: found.id };
}

/** What the name of a call, an operation or a routine says that it does. */
export function verdictOfName(name: string, whose: string): Classification | undefined {
  const sense = senseOf(name);
  return sense && (sense.nature === 'read' ? LIKELY_READ : likelyWrite(`${whose} says "${sense.word}"`));
}

/** The verb, if the name reads as an order to change something and not as a noun: `sendMessage`, but not `send-stats`. */
export function orderIn(name: string): string | undefined {
  const [verb, words] = [senseOf(name)?.word, wordsOf(name.split('.').at(-1)!)];
  if (!is(verb, 'order') && !/(^|\.)(post|[Mm]ove|[Cc]opy)[A-Z]/.test(name)) return undefined;
  const isNoun =
    verb === words.at(-1)
      ? is(words.at(-2), 'beforeNoun') || /[a-z][-_]?set$/i.test(name)
      : verb !== words[0] || (verb !== 'set' && is(words.at(-1), 'afterNoun'));
  return isNoun ? undefined : verb;
}

/**
 * If a POST with no sign either way is all that a handler does, and the author's function for it is named as a
 * question, the two disagree and it cannot be told. A name never makes it a read.
 */
export function weighedByCallers(effect: Effect, callers: readonly string[]): Effect {
  if (!effect.presumed || callers.some((name) => !/post$/i.test(name) && senseOf(name)?.nature === 'write'))
    return effect;
  const asker = callers.find(
    (name) => wordsOf(name).length > 1 && is(wordsOf(name)[0], 'read', 'compute', 'leadingAsk'),
  );
  const reason = `${asker} is named as a read, but nothing in the path or body of its POST shows that`;
  return asker ? { ...effect, ...unknown(reason) } : effect;
}
