import type { Snapshot } from '../../evaluate';
import { memoized } from '../../text/memoized';
import {
  type Effect,
  LIKELY_READ,
  READ,
  type RequestDetail,
  type Classification,
  WRITE,
  gravest,
  likelyWrite,
  unknown,
} from '../effect';
import { hasHole, isHole, shown } from '../../text/holes';
import { statementsUnder } from '../languages/statement';
import { actionIn, senseOf, wordsOf } from '../names';
import { entriesOf, fieldOf, itemsOf, oneOf, snapshotOf, textsOf } from '../values';
import { ACTION_VERBS, wordSet } from '../vocabulary';
import { describeAddress, namesOf, parseAddress } from './address';
import { parseBody, parseQuery } from './body';
import { givesName, isCollection, isKept, judgePost, writingOption } from './post';

/** A request whose method and URL may have holes. */
export interface Request {
  readonly method: string;
  readonly url: string;
  readonly body?: Snapshot;
  readonly headers?: Snapshot;
  /** Query parameters that are given apart from the URL. */
  readonly query?: Snapshot;
}

/** A verdict, with the operation inside the request that it rests on. */
type Judgement = Classification & { readonly operation?: string };

const READING_METHODS = wordSet('GET HEAD OPTIONS TRACE PROPFIND REPORT SEARCH QUERY');
const WRITING_METHODS = wordSet(
  'PUT PATCH DELETE MERGE MKCOL MKCALENDAR MOVE COPY PROPPATCH LOCK UNLOCK PURGE LINK UNLINK',
);
/** Verbs that are orders when they follow the id of one thing: `/tickets/7/archive`. */
const ITEM_ACTIONS = wordSet('archive trash restore resolve accept decline confirm pause resume stop mute ban');
const OVERRIDE_HEADER = /^x-(http-)?method(-override)?$/i;
const OPERATION_HEADER = /^(x-amz-target|soapaction|x-[\w-]*(action|operation|call-name))$/i;
const OPERATION_KEY = /^((api_?|ws)?(action|method|function)|operation|op|cmd|command|do|act|service)$/i;
const URL_KEY = /^(url|uri|path|relative_?(url|path)|endpoint)$/i;
const MAX_BATCH_DEPTH = 3;

export function isHttpMethod(text: string): boolean {
  return /^(GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE)$/i.test(text);
}

/** For a request as it goes on the wire. The body is its text. */
export function classifyHttp(request: {
  readonly method: string;
  readonly url: string;
  readonly body?: string;
  readonly headers?: Readonly<Record<string, unknown>>;
}): Effect {
  const { method, url, body, headers } = request;
  return classifyRequest({ method, url, body: snapshotOf(body), headers: snapshotOf(headers) });
}

const readAddress = memoized((url) => {
  const address = parseAddress(url);
  return { query: address.query, names: namesOf(address), described: describeAddress(address) };
});

export function classifyRequest(request: Request, depth = 0): Effect {
  const { query: written, names, described } = readAddress(request.url);
  const method = /^[a-z-]{1,12}$/i.test(request.method) ? request.method.toUpperCase() : undefined;
  const query = oneOf([parseQuery(written), parseBody(request.query)].filter((each) => each !== undefined));
  const parts: Parts = {
    names,
    query,
    body: parseBody(request.body),
    headers: request.headers,
    depth,
  };
  const { operation, ...verdict } = judge(method, parts);
  const detail: RequestDetail = { channel: 'http', method, ...described };
  const target = detail.path === '/' && detail.host ? detail.host : detail.path;
  return { ...verdict, summary: `${method ?? '{method}'} ${target}${operation ? ` (${operation})` : ''}`, detail };
}

interface Parts {
  readonly names: readonly string[];
  readonly query?: Snapshot;
  readonly body?: Snapshot;
  readonly headers?: Snapshot;
  readonly depth: number;
}

function judge(method: string | undefined, parts: Parts): Judgement {
  if (method === undefined) {
    const action = actionIn(parts.names.at(-1) ?? '');
    return action ? likelyWrite(`its path says "${action}"`) : unknown('its method is not known');
  }
  if (WRITING_METHODS.has(method)) return WRITE;
  if (method !== 'POST' && !READING_METHODS.has(method)) return unknown('its method is not a standard one');
  const overrides = [
    fieldOf(parts.headers, OVERRIDE_HEADER),
    fieldOf(parts.query, /^_method$/),
    fieldOf(parts.body, /^_method$/),
  ]
    .flatMap(textsOf)
    .map((text): Judgement => {
      const override = text.toUpperCase();
      if (WRITING_METHODS.has(override)) return { ...WRITE, operation: `as ${override}` };
      return hasHole(text)
        ? unknown('the method that overrides its own is not known')
        : override === 'POST'
          ? judgeSending(parts)
          : judgeAsking(parts);
    });
  return gravest(overrides) ?? (method === 'POST' ? judgeSending(parts) : judgeAsking(parts));
}

/** A GET reads, unless it is plainly an order. */
function judgeAsking({ names, query, body }: Parts): Judgement {
  const [parent = '', name = ''] = [names.at(-2), names.at(-1)];
  const action =
    actionIn(name) ??
    (/^(send|delete|remove|create)$/i.test(parent) && !senseOf(name) && actionIn(`${parent}_${name}`)
      ? parent
      : undefined);
  if (action) return likelyWrite(`its path says "${action.toLowerCase()}"`);
  if (parent === '' && names.length > 2 && ITEM_ACTIONS.has(name)) return likelyWrite(`its path says "${name}"`);
  const option = writingOption(query);
  if (option) return likelyWrite(`it sets "${option}"`);
  // On a search or a collection, `action=delete` and `q=drop table` are things to look for.
  if (isCollection(name) || wordsOf(name).includes('search')) return READ;
  const statement = gravest([...statementsUnder(query), ...statementsUnder(body)]);
  if (statement?.nature === 'write') return carrying(statement);
  const orderIn = (text: string): string | undefined =>
    [senseOf(text)?.word].find((word) => ACTION_VERBS.has(word ?? ''));
  const order = textsOf(fieldOf(query, OPERATION_KEY)).find(orderIn);
  return order ? { ...likelyWrite(`its operation says "${orderIn(order)}"`), operation: shown(order) } : READ;
}

/** A POST writes, unless something shows that it reads. */
function judgeSending(parts: Parts): Judgement {
  const { names, query, body } = parts;
  const name = names.at(-1) ?? '';
  const sense = senseOf(name);
  const byPath = judgePost(names, body);
  const isGraphql = /graphql|^gql$/i.test(name) || /^graphql$/i.test(names.at(-2) ?? '');
  const language = isGraphql ? 'graphql' : /^(sql|_sql|statements)$/i.test(name) ? 'sql' : undefined;

  const searches = sense?.word === 'search' && byPath.nature === 'read';
  const carried = gravest<Judgement>([
    ...[body, query]
      .flatMap((holder) => statementsUnder(holder, language))
      .filter(({ detail }) => !searches || detail.channel !== 'sql' || fieldOf(body, /^(sql|statement)$/i))
      .map(carrying),
    ...batched(parts),
  ]);
  if (carried?.nature === 'write') return carried;
  const stores =
    (sense?.nature === 'write' && sense.plain) || isKept(name) || (givesName(body) && byPath.nature === 'write');
  if (isGraphql) return carried ?? persistedOperation(body);

  const option = writingOption(body) ?? writingOption(query);
  if (option) return likelyWrite(`it sets "${option}"`);
  if (carried && !stores) return carried;
  const named = searches ? undefined : namedOperation(parts);
  if (named?.nature === 'write') return named;
  const speaksForRequest =
    (!isCollection(name) || fieldOf(body, /^jsonrpc$/) !== undefined) && !(sense?.nature === 'write' && sense.plain);
  return named && speaksForRequest && (named.nature === 'read' || byPath.nature === 'write') ? named : byPath;
}

function carrying({ nature, certain, reason, summary }: Effect): Judgement {
  return { nature, certain, reason, operation: summary };
}

function persistedOperation(body: Snapshot | undefined): Judgement {
  const [name] = textsOf(fieldOf(body, /^operationName$/));
  return name && senseOf(name) ? byName(name) : unknown('its GraphQL operation is not known');
}

/** The requests inside a batch. */
function batched({ body, depth }: Parts): Judgement[] {
  const lists = [
    body,
    ...[...entriesOf(body), ...entriesOf(fieldOf(body, /^data$/))].map(([key, value]) =>
      /^(batch|requests)$/i.test(key) ? parseBody(value) : value,
    ),
  ];
  return lists.flatMap(itemsOf).flatMap((item) => {
    const urls = textsOf(fieldOf(item, URL_KEY));
    const methods = textsOf(fieldOf(item, /^(http_?)?method$/i)).filter(
      (method) => isHttpMethod(method) || isHole(method),
    );
    if (depth >= MAX_BATCH_DEPTH) return methods.map(() => unknown('its batches nest too deeply'));
    const inner = fieldOf(item, /^(body|data)$/i);
    return methods.flatMap((method) =>
      urls.map((url) => carrying(classifyRequest({ method, url, body: inner }, depth + 1))),
    );
  });
}

/** JSON-RPC, SOAP, `Action=` and the like: one URL, and the operation named beside it. */
function namedOperation({ body, query, headers }: Parts): Judgement | undefined {
  const listed = itemsOf(fieldOf(body, /^(requests|operations|ops|(method)?calls|commands|actions)$/i));
  const calls = [body, ...itemsOf(body), ...listed];
  const fields = [
    fieldOf(headers, OPERATION_HEADER),
    fieldOf(query, OPERATION_KEY),
    ...calls.map((call) => {
      // In a list of calls, each may also be `{ type }` or `[name, …arguments]`.
      const short =
        call === body
          ? undefined
          : (itemsOf(call)[0] ?? (listed.includes(call!) ? fieldOf(call, /^type$/) : undefined));
      const field = fieldOf(call, OPERATION_KEY) ?? short;
      const passesOn = textsOf(field).some((text) => /(^|\/)(call|execute)$/.test(text));
      return (passesOn ? fieldOf(fieldOf(call, /^params$/), /^(name|method)$/) : undefined) ?? field;
    }),
  ].filter((field) => field !== undefined);
  const isRpc = calls.some((call) => fieldOf(call, /^jsonrpc$/)) || fields[0] === fieldOf(headers, OPERATION_HEADER);
  return gravest(
    fields.flatMap((field) => textsOf(field).flatMap((text) => (senseOf(text) || isRpc ? [byName(text)] : []))),
  );
}

function byName(text: string): Judgement {
  const sense = senseOf(text);
  const operation = shown(text.replace(/"/g, '').replace(/^.*[/#](?=[A-Z])|^\w+_\d+\./, ''));
  if (sense?.nature === 'read' || /^(initialize|notifications\/initialized)$|log_?in$/i.test(text))
    return { ...LIKELY_READ, operation };
  if (sense) return { ...likelyWrite(`its operation says "${sense.word}"`), operation };
  return hasHole(text)
    ? unknown('its operation is not known')
    : { ...likelyWrite('nothing shows that its operation only reads'), operation };
}
