import { wordSet } from '../../text/words';
import { type Classification, LIKELY_READ, likelyWrite, type Operation, READ, unknown, WRITE } from '../effect';
import { among, is, isPlural } from '../lexicon';
import { senseOf, wordsOf } from '../names';
import type { Row } from '../rows';
import { promptsModel, savingOption } from './body';
import { isKept, type Parts } from './parts';
import {
  addsMember,
  asks,
  asksFirst,
  bodyAsks,
  givesRecord,
  isInstruction,
  mayBeNoun,
  orderOf,
  setsState,
  signsIn,
} from './signs';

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
    when: (request) => request.operation && isInstruction(request.operation, request),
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
    when: ({ names, parent, keys }) =>
      (is(parent, 'container') || among(names.slice(0, -1), 'keyspace')) &&
      keys.length > 0 &&
      !asks(keys) &&
      !keys.includes('ids'),
    verdict: UNPROVEN,
    example: 'POST /api/now/table/search {"state":1}',
  },
  {
    id: 'may-be-noun',
    when: mayBeNoun,
    verdict: unknown('"%s" may be part of a name, and nothing in the body or query asks for anything'),
    example: 'POST /user_info {"plan":"pro"}',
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
