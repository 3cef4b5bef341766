import type { Snapshot } from '../../evaluate';
import { hasHole, isHole, withLabels } from '../../text/holes';
import { type Effect, LIKELY_READ, likelyWrite, type Operation, unknown } from '../effect';
import { UNKNOWN_OPERATION } from '../languages/graphql';
import { statementsUnder } from '../languages/statement';
import { is } from '../lexicon';
import { senseOf, verdictOfName } from '../names';
import { entriesOf, fieldOf, itemsOf, structuresOf, textsAt, textsOf } from '../values';
import { parseBody } from './body';
import type { Parts, Request } from './parts';

const OPERATION_HEADER = /^(x-amz-target|soapaction|x-[\w-]*(action|operation|call-name))$/i;
const OPERATION_KEY = /^((api_?|ws)?(action|method|function)|operation|op|cmd|command|do|act|service)$/i;
const CALLS_KEY = /^(requests|operations|ops|(method)?calls|commands|actions)$/i;
const HANDSHAKE = /^(initialize|notifications\/initialized)$|log_?in$/i;

export function isHttpMethod(text: string): boolean {
  return /^(GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE)$/i.test(text);
}

/** The statements, batched requests and remote calls in a request. `classifyInner` judges one request of a batch. */
export function operationsOf(parts: Parts, classifyInner: (inner: Request) => Effect): Operation[] {
  const { method, name, parent, sense, body, query } = parts;
  const isGraphql = /graphql|^gql$/i.test(name) || /^graphql$/i.test(parent);
  const language = isGraphql ? 'graphql' : /^(sql|_sql|statements)$/i.test(name) ? 'sql' : undefined;
  // To a search or a listing, `action=delete` and `q=drop table` are things to look for.
  const looksFor = sense?.nature === 'read' && sense.word !== 'query' && !fieldOf(body, /^(sql|statement)$/i);
  const statements = [body, query].flatMap((holder) => statementsUnder(holder, language));
  if (method !== 'POST') {
    const runsStatement = language || name === '' || is(name, 'carrier') || sense?.word === 'query';
    const orders = looksFor || parts.isCollection ? [] : textsAt(query, OPERATION_KEY);
    return [
      ...(runsStatement ? statements.flatMap(operationsIn).filter(({ nature }) => nature === 'write') : []),
      ...orders.filter((text) => is(senseOf(text)?.word, 'order')).map((text) => named('method', text)),
    ];
  }
  const carried = [
    ...statements.filter(({ detail }) => !looksFor || detail.channel !== 'sql'),
    ...batchOf(body).map(classifyInner),
  ].flatMap(operationsIn);
  if (!isGraphql) return [...carried, ...remoteCalls(parts, carried.length > 0)];
  // A persisted query is sent by its hash, with only its name to tell what it does.
  const persisted = [body, ...itemsOf(body)]
    .filter((each) => fieldOf(each, /^(operationName|extensions|id|documentId)$/) && !fieldOf(each, /^query$/))
    .map((each): Operation => {
      const [label = ''] = textsAt(each, /^operationName$/);
      return senseOf(label) ? named('method', label) : UNKNOWN_OPERATION;
    });
  return carried.length + persisted.length > 0 ? [...carried, ...persisted] : [UNKNOWN_OPERATION];
}

function operationsIn({ nature, certain, reason, summary, detail }: Effect): readonly Operation[] {
  if (detail.channel === 'graphql') return detail.operations;
  return [{ nature, certain, reason, kind: detail.channel === 'http' ? 'request' : 'statement', name: summary }];
}

function batchOf(body: Snapshot | undefined): Request[] {
  const fields = [...entriesOf(body), ...entriesOf(fieldOf(body, /^data$/))];
  const lists = [body, ...fields.map(([key, value]) => (/^(batch|requests)$/i.test(key) ? parseBody(value) : value))];
  return lists.flatMap(itemsOf).flatMap((item) => {
    const urls = textsAt(item, /^(url|uri|path|relative_?(url|path)|endpoint)$/i);
    const methods = textsAt(item, /^(http_?)?method$/i).filter((method) => isHttpMethod(method) || isHole(method));
    return methods.flatMap((method) => urls.map((url) => ({ method, url, body: fieldOf(item, /^(body|data)$/i) })));
  });
}

/**
 * JSON-RPC, MCP, SOAP, `Action=` and the like: one URL, and the operation named beside it.
 * `isJudged`: its lists were found to hold statements or requests.
 */
function remoteCalls({ sense, body, query, headers }: Parts, isJudged: boolean): Operation[] {
  const isRpc = (call?: Snapshot): boolean => fieldOf(call, /^jsonrpc$/) !== undefined;
  const batch = itemsOf(body).filter((call) => !isJudged || isRpc(call));
  const listed = isJudged ? [] : itemsOf(fieldOf(body, CALLS_KEY));
  // Only in a protocol, or beside other calls, is a value with no verb surely the name of a call.
  const callsIn = (call: Snapshot | undefined, short?: Snapshot, hasOthers = false): Operation[] =>
    textsOf(fieldOf(call, OPERATION_KEY) ?? short).flatMap((text) => {
      const passedOn = /(^|\/)(call|execute)$/.test(text) ? calledWith(fieldOf(call, /^params$/)) : [];
      if (passedOn.length > 0) return passedOn.map((each) => named(text === 'tools/call' ? 'tool' : 'method', each));
      return senseOf(text) || hasOthers || isRpc(call) ? [named('method', text)] : [];
    });
  return [
    ...textsAt(headers, OPERATION_HEADER).map((text) => named('method', text)),
    ...(sense?.word === 'search' && !isRpc(body) ? [] : [...callsIn(query), ...callsIn(body)]),
    // In a list, a call may also be `[name, …arguments]` or `{ type }`.
    ...batch.flatMap((call) => callsIn(call, itemsOf(call)[0], batch.length > 1)),
    ...listed.flatMap((call) => callsIn(call, itemsOf(call)[0] ?? fieldOf(call, /^type$/), listed.length > 1)),
  ];
}

/** What a general `call` passes on. Odoo's does so twice: `execute_kw(database, user, key, model, method, …)`. */
function calledWith(params: Snapshot | undefined): string[] {
  return textsOf(fieldOf(params, /^(name|method)$/)).flatMap((name) => {
    const isOdoo = /^execute(_kw)?$/.test(name) && textsAt(params, /^service$/).join() === 'object';
    const methods = isOdoo ? structuresOf(fieldOf(params, /^args$/)).map((args) => textsOf(itemsOf(args)[4])) : [];
    return methods.length > 0 && methods.every((each) => each.length > 0) ? methods.flat() : name;
  });
}

function named(kind: Operation['kind'], text: string): Operation {
  const verdict =
    (HANDSHAKE.test(text) ? LIKELY_READ : verdictOfName(text, 'its operation')) ??
    (hasHole(text)
      ? unknown('its operation is not known')
      : likelyWrite('nothing shows that its operation only reads'));
  return { ...verdict, kind, name: withLabels(text.replace(/"/g, '').replace(/^.*[/#](?=[A-Z])|^\w+_\d+\./, '')) };
}
