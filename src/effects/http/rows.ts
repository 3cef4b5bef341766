import { wordSet } from '../../text/words';
import { type Classification, LIKELY_READ, likelyWrite, READ, unknown, WRITE } from '../effect';
import { among, is, isPlural, singular } from '../lexicon';
import { orderIn, senseOf, wordsOf } from '../names';
import type { Row } from '../rows';
import { itemsOf, textsAt } from '../values';
import { holdsRecord, onlyAsks, onlyPoints, promptsModel, savingOption } from './content';
import { isKept } from './endpoint';
import type { Parts } from './parts';

const READING_METHODS = wordSet('GET HEAD OPTIONS TRACE PROPFIND REPORT SEARCH QUERY');
const WRITING_METHODS = wordSet(
  'PUT PATCH DELETE MERGE MKCOL MKCALENDAR MOVE COPY PROPPATCH LOCK UNLOCK PURGE LINK UNLINK',
);
const UNPROVEN = likelyWrite('nothing in its path or body shows that this POST only reads');

/** A GET reads unless it is plainly an order. A POST writes unless something shows that it reads. */
export const REQUEST_ROWS: readonly Row<Parts, Classification | 'as its operation'>[] = [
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
    id: 'delivers',
    when: (request) => request.method === 'GET' && delivers(request),
    verdict: likelyWrite('it carries something to send or to store'),
    example: 'GET /sms?to=5550100&text=hello',
  },
  {
    id: 'reading-method',
    when: ({ method = '' }) => READING_METHODS.has(method),
    verdict: READ,
    example: 'GET /articles/reset-password',
  },
  {
    id: 'unknown-method',
    when: ({ method }) => method !== 'POST',
    verdict: unknown('its method is not known'),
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
    when: isInstruction,
    verdict: 'as its operation',
    example: 'POST /rpc {"jsonrpc":"2.0","method":"ticket.get"}',
  },
  {
    id: 'gives-record',
    when: ({ sense, body, content, headers }) =>
      textsAt(headers, /^prefer$/i).some((text) => /\b(return|resolution)=/.test(text)) ||
      (!is(sense?.word, 'compute') && holdsRecord(body, content)),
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
    when: ({ words, parent, sense }) =>
      isKept(words) && (sense?.nature !== 'read' || (!sense.plain && among([...words, parent], 'question'))),
    verdict: UNPROVEN,
    example: 'POST /search/history {"query":"a"}',
  },
  { id: 'sets-state', when: setsState, verdict: UNPROVEN, example: 'POST /tickets/7/status' },
  { id: 'adds-member', when: addsMember, verdict: UNPROVEN, example: 'POST /boards/7/checkItems {"name":"a"}' },
  {
    id: 'asks-model',
    when: ({ names, words, sense, content }) =>
      sense?.nature === 'read' && among(words, 'computed')
        ? among(content.keys, 'promptKey')
        : is(words.join() || 'chat', 'modelEndpoint') && !names.includes('') && promptsModel(content),
    verdict: LIKELY_READ,
    example: 'POST /messages {"model":"m","messages":[]}',
  },
  { id: 'asks-last', when: bodyFitsWording, verdict: LIKELY_READ, example: 'POST /tickets/search' },
  {
    id: 'may-be-noun',
    when: ({ sense }) => sense?.nature === 'read' && sense.word,
    verdict: unknown('"%s" may be part of a name, and what is sent does not show that it only asks'),
    example: 'POST /job_search {"query":"a","owner":"b"}',
  },
  {
    id: 'gives-content',
    when: ({ content, name }) => among(content.keys, 'namingKey', 'textKey') || is(name, 'keep'),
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
  { id: 'asks-first', when: asksFirst, verdict: LIKELY_READ, example: 'POST /search/issues {"q":"a"}' },
  { id: 'body-asks', when: bodyAsks, verdict: LIKELY_READ, example: 'POST /tickets {"filter":{},"page":2}' },
  {
    id: 'no-sign',
    when: ({ names, words, sense, content }) =>
      !sense && !names.includes('') && words.length > Number(isPlural(words[0])) && !among(content.keys, 'sentKey'),
    verdict: { ...UNPROVEN, presumed: true },
    example: 'POST /brand_logo {"domain":"a"}',
  },
  { id: 'unproven', when: () => true, verdict: UNPROVEN, example: 'POST /repos/acme/search/forks' },
];

/** The verb of a GET that is an order, and not a name that someone chose: `/mails/send?to=…`, but not `/tags/send`. */
function orderOf({ names, name, words, parent, sense, followsId, precedesId, content, chosen }: Parts): unknown {
  if (followsId && is(name, 'order', 'itemOrder')) return name;
  const isSplit = !sense && /^(send|delete|remove|create)$/i.test(parent);
  const verb = orderIn(isSplit ? `${parent}_${name}` : name);
  if (!verb) return undefined;
  const before = names.slice(0, isSplit ? -2 : -1).map((each) => each.toLowerCase());
  const isGivenWord = chosen.includes(name) && !/[a-z][A-Z.]/.test(name);
  if (isGivenWord || among(before, 'library')) return content.keys.includes('id') && verb;
  if (content.roles.some((role) => role !== 'question') || precedesId || words.includes('all')) return verb;
  // With nothing to act on, a member of a collection and a slug are names. Two words after an id are too few for a slug.
  const isSlug =
    name.includes('-') && !before.every((each) => is(each, 'prefix')) && !(followsId && words.length === 2);
  return !isSlug && !isPlural(before.at(-1)) && verb;
}

/** A GET with a record, with a message for someone, or with an event for a log. To a listing, these are filters. */
function delivers({ name, sense, body, query, content }: Parts): unknown {
  if (sense?.nature === 'read' || isPlural(name) || content.asks) return false;
  if (body && holdsRecord(body, content)) return true;
  const hasText = among(content.keys, 'textKey');
  if (is(name, 'keep') || name === 'collect') return hasText || content.keys.includes('event');
  const isLanguageOrDate = textsAt(query, /^to$/).some((to) => /^([a-z]{2}(-\w+)?$|\d{4}-\d\d-)/i.test(to));
  return hasText && among(content.keys, 'addresseeKey') && !isLanguageOrDate;
}

/** What is posted to a collection is stored there, even if it is the text of a query or the name of an action. */
function isInstruction({ operation, isCollection, parent, sense, content, body }: Parts): boolean {
  if (!operation) return false;
  const { kind, nature } = operation;
  if (kind === 'request' || content.keys.includes('jsonrpc') || parent === 'graphql') return true;
  if (kind === 'method') return itemsOf(body).length > 0 || (!isCollection && sense?.nature !== 'write');
  return (kind === 'query' && nature === 'unknown') || (!isCollection && !content.givesName);
}

function signsIn({ names, words, parent, sense, content: { keys } }: Parts): unknown {
  const [last, isUnderAuth] = [words.at(-1), is(wordsOf(parent).at(-1), 'credential')];
  if (sense?.nature === 'write' && !is(sense.word, 'mint')) return false;
  if (keys.includes('granttype') || (last === 'refresh' && keys.includes('refreshtoken'))) return true;
  if (isUnderAuth && is(last, 'grant')) return true;
  if (among(words, 'tokenized') || (keys.includes('name') && !isUnderAuth)) return false;
  if (is(last, 'credential') || /^(auth test|access tokens|token refresh|refresh session)$/.test(words.join(' ')))
    return true;
  // Some services take their secret with every request, so beside it `/transactions/refresh` is still about transactions.
  const hasSubject = sense && !names.slice(0, -1).every((name) => is(wordsOf(name).at(-1), 'prefix', 'credential'));
  return (isUnderAuth || words[1] === 'with' || is(last, 'grant')) && !hasSubject && among(keys, 'secretKey');
}

/** A word for something that can be read is set, marked or made by a POST that asks nothing about it. */
function setsState({ words, sense, content, followsId, parent }: Parts): unknown {
  const word = sense?.word ?? '';
  if (/^read( all)?$/.test(words.join(' ')) && among(wordsOf(parent), 'inbox')) return true;
  if (word === 'verify' && among(content.keys, 'proofKey')) return true;
  if (content.asks) return false;
  if (is(word, 'product')) return word === words.at(-1);
  const isGiven = !/^(check|verify|read)$/.test(word) && content.roles.includes('value');
  return is(word, 'state') && words.length === 1 && (followsId || isGiven || content.keys.includes(word));
}

/** A reading word is given a name, names a table that is given a row, or is part of a collection's name: `list_entries`. */
function addsMember({ words, sense, wording, content }: Parts): boolean {
  const [word, last] = [sense?.word, words.at(-1)];
  if (content.givesName && is(word, 'nameable', 'product') && word === last) return true;
  if (wording === 'table') return content.keys.length > 0 && !content.asks;
  return wording === 'noun' && word !== last && isPlural(last) && !content.asks;
}

function bodyFitsWording({ names, sense, wording, content }: Parts): unknown {
  const { keys, asks, isPaged, givesName } = content;
  switch (wording) {
    case 'likely verb': {
      const isOwnSearch = names.filter((name) => !is(name, 'prefix')).join() === 'search';
      if (isOwnSearch && keys.every((key) => is(key, 'attributeKey', 'optionKey', 'accessKey'))) return true;
      const prompts = among(keys, 'promptKey') && !is(sense!.word, 'nameable');
      return isPaged || onlyPoints(content) || ((asks || prompts) && !givesName && !among(keys, 'stampKey'));
    }
    case 'noun':
      return onlyAsks(content);
    case 'table':
      return isPaged || (sense!.word === 'list' && keys.length === 0);
    default:
      return wording === 'verb';
  }
}

/** `/search/issues`, `/_search/template`. Further into a path, or before a `_name` of the service's own, that word may be a repository or an index. */
function asksFirst({ names, name, parent, sense, content }: Parts): unknown {
  const { keys, asks, isPaged } = content;
  if (sense || name.startsWith('_')) return false;
  if (is(parent.toLowerCase(), 'reporting')) return isPaged || among(keys, 'reportKey');
  // `/contacts/search/emails` names the field to search by.
  if (parent === 'search' && is(singular(name), 'locator') && !content.roles.includes('value')) return true;
  const verb = senseOf(parent);
  if (verb?.nature === 'read' && parent.startsWith('_')) return true;
  const isVerb = verb?.nature === 'read' && (verb.plain || (is(verb.word, 'question') && (asks || keys.length === 0)));
  return isVerb && (names.slice(0, -2).every((each) => is(each, 'prefix')) || onlyAsks(content));
}

/** With little or no help from the path, it takes a page, or nothing but a filter. */
function bodyAsks({ name, content }: Parts): unknown {
  const { keys, roles } = content;
  const questions = roles.filter((role) => role === 'question').length;
  const others = roles.length - questions - Number(keys.includes('ids'));
  const mostlyAsks = questions > Math.min(1, others) && questions * 2 >= others;
  if (is(name.toLowerCase(), 'question')) return mostlyAsks || keys.includes('requests');
  if (among(keys, 'pagingKey')) return mostlyAsks;
  return others === 0 && (among(keys, 'filterKey') || (keys.includes('ids') && keys.includes('fields')));
}
