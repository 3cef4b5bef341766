import type { Snapshot } from '../../evaluate';
import { type Classification, LIKELY_READ, likelyWrite, type Operation, READ, unknown, WRITE } from '../effect';
import { among, is, isPlural, wordSet } from '../lexicon';
import { orderIn, type Sense, senseOf, wordsOf } from '../names';
import type { Row } from '../rows';
import { fieldOf, itemsOf, keysOf, structuresOf, textsOf } from '../values';
import { isPaged, promptsModel, savingOption } from './body';

/** A request, taken apart. */
export interface Parts {
  /** After any override. It is missing if it is not known. */
  readonly method?: string;
  /** The words of the path, up to the last that says what is asked. An id is ''. */
  readonly names: readonly string[];
  /** The last of `names`, with its words and what they say, and the one before it. */
  readonly name: string;
  readonly words: readonly string[];
  readonly sense?: Sense;
  readonly parent: string;
  /** The name follows the id of one thing, as in `/tickets/7/status`. */
  readonly followsId: boolean;
  readonly precedesId: boolean;
  /** The path leads to things that the service keeps, so that the body is content and no instruction. */
  readonly isCollection: boolean;
  readonly chosen: readonly string[];
  readonly body?: Snapshot;
  readonly keys: readonly string[];
  readonly query?: Snapshot;
  readonly headers?: Snapshot;
}

/** `operation` is the gravest of those that it carries. */
type Request = Parts & { readonly operation?: Operation };

const READING_METHODS = wordSet('GET HEAD OPTIONS TRACE PROPFIND REPORT SEARCH QUERY');
const WRITING_METHODS = wordSet(
  'PUT PATCH DELETE MERGE MKCOL MKCALENDAR MOVE COPY PROPPATCH LOCK UNLOCK PURGE LINK UNLINK',
);
const UNPROVEN = likelyWrite('nothing in its path or body shows that this POST only reads');

/** A GET reads unless it is plainly an order. A POST writes unless something shows that it reads. */
export const REQUEST_ROWS: readonly Row<Request, Classification | 'as its operation'>[] = [
  {
    id: 'writing-method',
    when: ({ method = '' }) => WRITING_METHODS.has(method),
    verdict: WRITE,
    example: 'PUT /search',
  },
  {
    id: 'carries-write',
    when: ({ operation }) => operation?.nature === 'write',
    verdict: 'as its operation',
    example: 'POST /graphql {"query":"mutation { close }"}',
  },
  {
    id: 'saves-result',
    when: ({ body, query }) => savingOption(body) ?? savingOption(query),
    verdict: likelyWrite('it sets "%s"'),
    example: 'GET /messages/7?markAsRead=true',
  },
  {
    id: 'orders',
    when: (request) => request.method !== 'POST' && orderOf(request),
    verdict: likelyWrite('its path says "%s"'),
    example: 'GET /tickets/7/close',
  },
  {
    id: 'reading-method',
    when: ({ method = '' }) => READING_METHODS.has(method),
    verdict: READ,
    example: 'GET /articles/reset-password',
  },
  {
    id: 'unknown-method',
    when: ({ method }) => !method,
    verdict: unknown('its method is not known'),
    example: '? /tickets',
  },
  {
    id: 'odd-method',
    when: ({ method }) => method !== 'POST',
    verdict: unknown('its method is not a standard one'),
    example: 'BREW /pot',
  },
  {
    id: 'writing-verb',
    when: (request) =>
      request.sense?.plain && request.sense.nature === 'write' && !signsIn(request) && request.sense.word,
    verdict: likelyWrite('its path says "%s"'),
    example: 'POST /tickets/_delete_by_query {"query":{}}',
  },
  {
    id: 'carries-operation',
    when: ({ operation, isCollection, body, keys }) =>
      operation?.kind === 'statement'
        ? !isCollection && !givesName(keys)
        : operation &&
          (operation.kind !== 'method' || !isCollection || keys.includes('jsonrpc') || itemsOf(body).length > 0),
    verdict: 'as its operation',
    example: 'POST /rpc {"jsonrpc":"2.0","method":"ticket.get"}',
  },
  {
    id: 'gives-record',
    when: (request) => !is(request.sense?.word, 'compute') && givesRecord(request),
    verdict: likelyWrite('its body holds something to store'),
    example: 'POST /v0/app1/Search {"records":[{"fields":{"Note":"a"}}]}',
  },
  {
    id: 'chosen-name',
    when: ({ name, parent, sense, chosen }) =>
      sense || is(name, 'credential') ? chosen.includes(name) : chosen.includes(parent) && senseOf(parent),
    verdict: likelyWrite('the word in its path was given to it, and so is a name'),
    example: 'POST /lists/<search>',
  },
  { id: 'signs-in', when: signsIn, verdict: LIKELY_READ, example: 'POST /oauth/token' },
  {
    id: 'is-kept',
    when: ({ name, words, parent, sense }) =>
      isKept(name) && (sense?.nature !== 'read' || (!sense.plain && among([...words, parent], 'question'))),
    verdict: UNPROVEN,
    example: 'POST /search/history {"query":"a"}',
  },
  { id: 'sets-state', when: setsState, verdict: UNPROVEN, example: 'POST /tickets/7/status' },
  { id: 'adds-member', when: addsMember, verdict: UNPROVEN, example: 'POST /boards/7/checkItems {"name":"a"}' },
  {
    id: 'names-container',
    when: ({ parent, keys }) => is(parent, 'container') && keys.length > 0 && !asks(keys) && !keys.includes('ids'),
    verdict: UNPROVEN,
    example: 'POST /api/now/table/search {"state":1}',
  },
  {
    id: 'asks-last',
    when: ({ sense }) => sense?.nature === 'read',
    verdict: LIKELY_READ,
    example: 'POST /tickets/search',
  },
  {
    id: 'asks-model',
    when: ({ names, name, keys }) =>
      is(name.toLowerCase() || 'chat', 'modelEndpoint') && !names.includes('') && promptsModel(keys),
    verdict: LIKELY_READ,
    example: 'POST /messages {"model":"m","messages":[]}',
  },
  {
    id: 'gives-content',
    when: ({ keys, name }) => among(keys, 'namingKey', 'textKey') || is(name, 'keep'),
    verdict: UNPROVEN,
    example: 'POST /repos/acme/search/issues {"title":"a"}',
  },
  {
    id: 'runs-question',
    when: ({ names, name }) =>
      /^(run|execute)$/i.test(name) && among(wordsOf(names.slice(0, -1).findLast(Boolean) ?? ''), 'question'),
    verdict: LIKELY_READ,
    example: 'POST /reports/7/run',
  },
  {
    id: 'names-answer',
    // An API of dotted methods spells out its verbs, so a bare plural is what is asked for.
    when: ({ name, sense }) => !sense && /^[a-z]+\.[a-z]+$/.test(name) && isPlural(name),
    verdict: LIKELY_READ,
    example: 'POST /conversations.replies',
  },
  {
    id: 'asks-first',
    when: asksFirst,
    verdict: LIKELY_READ,
    example: 'POST /reports/sales {"start_date":"2030-01-01"}',
  },
  { id: 'body-asks', when: bodyAsks, verdict: LIKELY_READ, example: 'POST /tickets {"filter":{},"page":2}' },
  {
    id: 'no-sign',
    when: ({ names, words, sense, keys }) =>
      !sense && !names.includes('') && words.length > Number(isPlural(words[0])) && !among(keys, 'sentKey'),
    verdict: { ...UNPROVEN, presumed: true },
    example: 'POST /brand_logo {"domain":"a"}',
  },
  { id: 'unproven', when: () => true, verdict: UNPROVEN, example: 'POST /repos/acme/search/forks' },
];

export function isKept(name: string): boolean {
  const words = wordsOf(name);
  return /^(saved|recent)$/.test(words[0] ?? '') || is(words.at(-1), 'kept');
}

/** The verb of a GET that is an order, and not a name that someone chose: `/mails/send?to=…`, but not `/tags/send`. */
function orderOf(request: Parts): string | undefined {
  const { names, name, words, parent, sense, followsId, precedesId, query, keys, chosen } = request;
  if (followsId && is(name, 'order', 'itemOrder')) return name;
  const isSplit = !sense && /^(send|delete|remove|create)$/i.test(parent);
  const verb = orderIn(isSplit ? `${parent}_${name}` : name);
  if (!verb) return undefined;
  const before = names.slice(0, isSplit ? -2 : -1).map((each) => each.toLowerCase());
  const objects = [...keysOf(query), ...keys].filter(
    (key) => !is(key, 'pagingKey', 'askingKey', 'styleKey', 'accessKey'),
  );
  const isGivenWord = chosen.includes(name) && !/[a-z][A-Z.]/.test(name);
  if (isGivenWord || among(before, 'library')) return objects.includes('id') ? verb : undefined;
  if (objects.length > 0 || precedesId || words.includes('all')) return verb;
  // With nothing to act on, a member of a collection and a slug are names. Two words after an id are too few for a slug.
  const isSlug =
    name.includes('-') && !before.every((each) => is(each, 'prefix')) && !(followsId && words.length === 2);
  return isSlug || isPlural(before.at(-1)) ? undefined : verb;
}

function signsIn({ words, parent, sense, keys }: Parts): boolean {
  const [last = '', isUnderAuth] = [words.at(-1), is(wordsOf(parent).at(-1), 'credential')];
  if (keys.includes('granttype')) return true;
  if (sense?.nature === 'write' && !/^(refresh|renew|generate|create|new)$/.test(sense.word)) return false;
  if (isUnderAuth && /^(refresh|renew|access|exchange|tokens|sessions?|key)$/.test(last)) return true;
  if (words.some((word) => /^(device|push|card|payment)$/.test(word)) || (keys.includes('name') && !isUnderAuth))
    return false;
  if (is(last, 'credential') || /^(auth test|access tokens|token refresh|refresh session)$/.test(words.join(' ')))
    return true;
  return (
    (isUnderAuth || words[1] === 'with' || /^(sessions?|tokens|refresh)$/.test(last)) &&
    among(keys, 'secretKey') !== undefined
  );
}

/** The body is a row, an event or a titled text, whatever the path calls the place that it goes to. */
function givesRecord({ body, keys, headers }: Parts): boolean {
  if (textsOf(fieldOf(headers, /^prefer$/i)).some((text) => /\b(return|resolution)=/.test(text))) return true;
  if (keys.some((key) => key !== 'fields' && is(key, 'pagingKey', 'askingKey'))) return false;
  return (
    [fieldOf(body, /^(fields|record|row|doc)$/), ...itemsOf(fieldOf(body, /^(records|rows|events)$/))].some(isObject) ||
    keys.includes('event') ||
    (givesName(keys) && among(keys, 'textKey') !== undefined)
  );
}

/** A word for something that can be read is set, marked or made by a POST that asks nothing about it. */
function setsState({ words, sense, keys, followsId, parent }: Parts): boolean {
  const { word = '', plain } = sense ?? {};
  if (is(word, 'product')) return plain || (word === words.at(-1) && !asks(keys));
  if (!is(word, 'state')) return false;
  if (word === 'read' && /notification|message|inbox|thread|conversation/i.test(parent))
    return (words[1] ?? 'all') === 'all';
  if (plain || word === 'check') return words.length === 1 && followsId && !asks(keys);
  const givesValue = keys.some((key) => !is(key, 'accessKey') && (word === 'report' || !key.endsWith('id')));
  return keys.includes(word) || (words.length === 1 && !asks(keys) && (followsId || givesValue));
}

/** A reading word is part of the name of a collection, as in `block_list_entries`, or is itself given a name. */
function addsMember({ words, sense, keys, body }: Parts): boolean {
  const word = sense?.word ?? '';
  if (words.length === 1 || !isPlural(words.at(-1))) return is(word, 'nameable', 'product') && givesName(keys);
  if (word === 'list' || word === 'report') return words[0] !== 'list' && !asks(keys);
  if (/^(check|compute|match)$/.test(word)) return keys.length > 0 && !asks(keys) && !keys.includes(words.at(-1)!);
  return !sense?.plain && itemsOf(body).some(isObject);
}

/** `/search/issues`. Further into a path, or before a `_name` of the service's own, that word may be a repository or an index. */
function asksFirst({ names, name, parent, sense, keys }: Parts): boolean {
  if (sense || name.startsWith('_')) return false;
  if (is(parent.toLowerCase(), 'reporting')) return isPaged(keys) || among(keys, 'reportKey') !== undefined;
  const verb = senseOf(parent);
  const isVerb = (verb?.nature === 'read' && verb.plain) || /^validations?$/i.test(parent);
  if (!isVerb && !(/^(search|query|count)$/i.test(parent) && (keys.length === 0 || asks(keys)))) return false;
  return names.slice(0, -2).every((each) => is(each, 'prefix')) || (keys.length > 0 && keys.every(isAskingKey));
}

/** With little help from the path, it takes a page or a filter, or brings nothing but its key. */
function bodyAsks({ name, keys, sense }: Parts): boolean {
  const others = keys.filter((key) => !isAskingKey(key) && !is(key, 'accessKey', 'styleKey') && key !== 'ids');
  const asking = keys.filter(isAskingKey).length;
  const mostlyAsks = asking > Math.min(1, others.length) && asking * 2 >= others.length;
  if (is(name.toLowerCase(), 'question')) return mostlyAsks || keys.includes('requests');
  if (among(keys, 'pagingKey')) return mostlyAsks;
  if (others.length > 0 || keys.length === 0) return false;
  const filters =
    keys.some((key) => /^(filters?|where|criteria)$/.test(key)) || (keys.includes('ids') && keys.includes('fields'));
  return filters || (!sense && isPlural(name) && keys.every((key) => /^(api|access)/.test(key)));
}

function isObject(value?: Snapshot): boolean {
  return structuresOf(value).some(({ kind }) => kind === 'fields');
}

function givesName(keys: readonly string[]): boolean {
  return among(keys, 'namingKey') !== undefined && !isPaged(keys);
}

function isAskingKey(key: string): boolean {
  return is(key, 'pagingKey', 'askingKey', 'reportKey');
}

function asks(keys: readonly string[]): boolean {
  return keys.some(isAskingKey);
}
