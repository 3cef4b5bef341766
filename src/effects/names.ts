import { memoized } from '../text/memoized';
import {
  ACTION_VERBS,
  CARRIER_VERBS,
  CREDENTIAL_NOUNS,
  JOBS,
  READ_NOUNS,
  READ_VERBS,
  RECORD_NOUNS,
  WRITE_NOUNS,
  WRITE_VERBS,
  wordSet,
} from './vocabulary';

/** What the words of a name say. */
export interface Sense {
  readonly nature: 'read' | 'write';
  /** The word that decided. */
  readonly word: string;
  /** That word can only be a verb. */
  readonly plain: boolean;
}

/** Verbs that get run together with their object in lower case: `getcontacts`, `sendsms`. */
const LEADING_VERB =
  /^(get|list|search|find|fetch|retrieve|query|send|create|update|delete|remove|insert|upsert|cancel|rename|upload|bulk)(?!e?d$|s$|e?rs?$|ing|es$|l?ed|able|l?ation|grid|meta|en)([a-z]{3,})$/;
const TRAILING_VERB = /^(?!re[sq]|.*research)([a-z]{3,})(search|lookup|query|info|parser|upload)$/;
const FILE_VERB = /^(copy|move)(files?|folders?)$/;
/** Pairs whose first word alone would mislead. */
const PHRASAL_VERBS: Readonly<Record<string, string>> = {
  'check in': 'submit',
  'check out': 'submit',
  'opt in': 'subscribe',
  'opt out': 'unsubscribe',
  'sign up': 'register',
  'look up': 'lookup',
  'order by': 'where',
  'view count': 'counter',
  'do transition': 'update',
  'api keys': 'apikeys',
  'sign in': 'login',
  'log in': 'login',
  'free busy': 'freebusy',
  'read receipt': 'acknowledge',
  'read receipts': 'acknowledge',
  'report spam': 'submit',
  'report abuse': 'submit',
  'generate content': 'infer',
  'generate text': 'infer',
  'o auth': 'oauth',
  'mark down': 'markdown',
  're run': 'rerun',
  'merge base': 'ancestor',
  'invoke model': 'infer',
  'assume role': 'login',
  'clear scroll': 'scroll',
  'callback query': 'callback',
  'report usage': 'submit',
  'get del': 'getdel',
  'get set': 'getset',
};
/** Objects whose making or running leaves nothing behind: `runReport`, `createEmbedding`. */
const ANSWERS = wordSet(`embedding embeddings completion completions moderation moderations transcription transcriptions
  preview`);
const QUESTIONS = wordSet('query search report');
/** `filterRows` reads, where `status_updates` is a thing. */
const LEADING_READS = wordSet(
  'filter view match scan scroll export load estimate diff report nearest similar geocoding',
);
const RUNS = /^(run|execute)$/;
/** A link that is only worked out and signed. */
const SIGNED_LINK = /^(create|generate) (pre ?signed|signed|auth|authorization)( download)? urls?$/;
const MAX_NAME_LENGTH = 200;
const NOT_A_COMMAND = wordSet('last next latest prev previous auto to on before after pending per');

export const wordsOf = memoized((name): readonly string[] => {
  const words: string[] = [];
  for (const found of name.slice(0, MAX_NAME_LENGTH).match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []) {
    const word = found.toLowerCase();
    const phrase = PHRASAL_VERBS[`${words.at(-1)} ${word}`];
    const compound = LEADING_VERB.exec(word) ?? TRAILING_VERB.exec(word) ?? FILE_VERB.exec(word);
    if (phrase) words[words.length - 1] = phrase;
    else if (compound && !WRITE_VERBS.has(word)) words.push(compound[1]!, compound[2]!);
    else words.push(word);
  }
  return words;
});

/** Reads `verbNoun`, `nounVerb`, `noun_verb` and `resource.verb` alike. */
export const senseOf = memoized((name): Sense | undefined => {
  const parts = name
    .split(/[./:#]/)
    .map(wordsOf)
    .filter((words) => words.length > 0);
  const last = senseOfWords(parts.at(-1) ?? []);
  const owner = parts.at(-2) ?? [];
  const [verb = '', thing = ''] = [parts.at(-1)?.join(' '), owner.at(-1)];
  if (
    last?.word === 'create' &&
    (ANSWERS.has(thing) || (verb === 'create' && /^(search|query)$/.test(owner.join(' '))))
  )
    return { nature: 'read', word: thing, plain: true };
  if (RUNS.test(verb) && isJob(thing)) return { nature: 'write', word: verb, plain: false };
  // In `search.messages` the verb comes first.
  const leading = owner.length === 1 && !last?.plain ? senseOfWords(owner) : undefined;
  return leading && (leading.plain || leading.word === 'search') ? leading : last;
});

function senseOfWords(all: readonly string[]): Sense | undefined {
  // Single letters are prefixes, as in `hSet` and `lPush`.
  const words = all[0]?.length === 1 ? [all[0] + (all[1] ?? ''), ...all.slice(1)] : all;
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const second = words.findIndex((word, index) => /^(and|or|then)$/.test(words[index - 1] ?? '') && isWriteWord(word));
  if (second > 0 && (WRITE_VERBS.has(words[second]!) || (words[second - 1] === 'and' && second === words.length - 1)))
    return { nature: 'write', word: words[second]!, plain: true };
  if (/^(create|generate|make)$/.test(first) && ANSWERS.has(last)) return { nature: 'read', word: last, plain: true };
  if (SIGNED_LINK.test(words.join(' '))) return { nature: 'read', word: last, plain: true };
  if (RUNS.test(first) && isJob(last) && !words.some((word) => QUESTIONS.has(word)))
    return { nature: 'write', word: first, plain: false };
  // Generated clients end a name with the request's method: `contactsSearchPost`.
  if (last === 'post' && words.length > 2 && QUESTIONS.has(words.at(-2)!)) return senseOfWords(words.slice(0, -1));
  if (first === 'resolve' && /^(handle|name|url|uri|did|domain|host|hostname|address|id|ref)$/.test(last))
    return { nature: 'read', word: first, plain: false };
  if (/^(start|generate)$/.test(first) && words.some((word) => QUESTIONS.has(word)))
    return { nature: 'read', word: last, plain: false };
  if (words.length > 1 && CARRIER_VERBS.has(first)) {
    const object = senseOfWords(words.slice(1));
    if (object || (/^(request|call)$/.test(last) && words.length > 2) || words.every((word) => CARRIER_VERBS.has(word)))
      return object;
    if (/^(request|invoke)$/.test(first) && !CREDENTIAL_NOUNS.has(last))
      return { nature: 'write', word: first, plain: false };
  }
  const plain = [first, last, ...words].find((word) => READ_VERBS.has(word) || WRITE_VERBS.has(word));
  const leads = /^(list|search|query|count|check|download|preview)$/.test(first);
  // `listSendJobs` and `delete_job_status` read; `listMembersAdd` and `add_to_list` do not.
  if (leads && (plain !== last || words.includes('by') || words.includes('for')))
    return { nature: 'read', word: first, plain: false };
  if (plain) return { nature: WRITE_VERBS.has(plain) ? 'write' : 'read', word: plain, plain: true };
  if (
    /^(post|log|record|track|store|upload|import|share|schedule|change|new|sync|push)$/.test(first) &&
    words.length > 1
  )
    if (
      !/^(list|search|info|count|details?)$/.test(last) ||
      first === 'new' ||
      (/^(log|record|track|store)$/.test(first) && last === 'search')
    )
      return { nature: 'write', word: first, plain: false };
  const nouny = [
    last,
    ...words.filter((word) => /^(search|query|list)$/.test(word)),
    LEADING_READS.has(first) || WRITE_NOUNS.has(first) ? first : '',
  ].find((word) => READ_NOUNS.has(word) || WRITE_NOUNS.has(word));
  return nouny === undefined
    ? undefined
    : { nature: READ_NOUNS.has(nouny) ? 'read' : 'write', word: nouny, plain: false };
}

function isJob(word: string): boolean {
  return JOBS.has(word.replace(/s$/, ''));
}

function isWriteWord(word: string): boolean {
  return WRITE_VERBS.has(word) || WRITE_NOUNS.has(word);
}

/** The verb, if the name can only be an order to change something. */
export function actionIn(name: string): string | undefined {
  const sense = senseOf(name);
  const words = wordsOf(name);
  const isOrder = /^(post|[Mm]ove|[Cc]opy)[A-Z]|^upload[-_]?[Ff]rom/.test(name.split('.').at(-1)!);
  if (!sense || !(ACTION_VERBS.has(sense.word) || isOrder)) return undefined;
  if (sense.word === words.at(-1))
    return NOT_A_COMMAND.has(words.at(-2) ?? '') || words.at(-2) === 'open' || /[a-z][-_]?set$/i.test(name)
      ? undefined
      : sense.word;
  const leads = wordsOf(name.split('.').at(-1)!)[0] === sense.word;
  return leads && (sense.word === 'set' || !RECORD_NOUNS.has(words.at(-1)!)) ? sense.word : undefined;
}

export function isPlural(word: string): boolean {
  return /[^su]s$|^(people|children|media)$/.test(word);
}
