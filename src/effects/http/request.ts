import { hasHole } from '../../text/holes';
import { type Detail, type Effect, explained, gravest, summaryOf } from '../effect';
import { decide } from '../rows';
import { oneOf, snapshotOf, textsAt, textsOf } from '../values';
import { describeAddress, parseAddress } from './address';
import { parseBody, parseQuery } from './body';
import { contentOf } from './content';
import { endpointOf } from './endpoint';
import { operationsOf } from './operations';
import type { Parts, Request } from './parts';
import { REQUEST_ROWS } from './rows';

export const OVERRIDE_HEADER = /^x-(http-)?method(-override)?$/i;
const MAX_BATCH_DEPTH = 3;

/** For a request as it goes on the wire. The body is its text. */
export function classifyHttp(
  request: Pick<Request, 'method' | 'url' | 'chosen'> & { body?: string; headers?: Readonly<Record<string, unknown>> },
): Effect {
  const { body = '', headers, chosen = [] } = request;
  // A word that is also sent as a value, as in a search for "search", is accounted for there.
  const inPath = chosen.filter(
    (text) => !body.includes(JSON.stringify(text)) && !`${request.url}&${body}`.includes(`=${text}`),
  );
  return classifyRequest({ ...request, body: snapshotOf(request.body), headers: snapshotOf(headers), chosen: inPath });
}

export function classifyRequest(request: Request, depth = 0): Effect {
  const address = parseAddress(request.url);
  const method = methodOf(request.method);
  const query = oneOf([parseQuery(address.query), parseBody(request.query)].filter((each) => each !== undefined));
  const [body, { headers, chosen = [] }] = [parseBody(request.body), request];
  const overrides = [
    ...textsAt(headers, OVERRIDE_HEADER),
    ...[query, body].flatMap((each) => textsAt(each, /^_method$/)),
  ];
  // A server may ignore an override, so one can excuse only a POST.
  const methods = [...overrides.map(methodOf), ...(overrides.length > 0 && method === 'POST' ? [] : [method])];
  const endpoint = endpointOf(address);
  // Beside a body, the query string of a POST may only say how to answer.
  const hasBody = method === 'POST' && textsOf(body).some(Boolean);
  const content = contentOf(hasBody ? body : oneOf([body, query].filter((each) => each !== undefined)), endpoint.words);

  const effects = methods.map((actual): Effect => {
    const parts: Parts = { method: actual, body, content, query, headers, chosen, ...endpoint };
    const operations = operationsOf(parts, (inner) =>
      classifyRequest(depth < MAX_BATCH_DEPTH ? inner : { method: '', url: inner.url }, depth + 1),
    );
    const operation = gravest(operations);
    const { id, verdict, word } = decide(REQUEST_ROWS, { ...parts, operation })!;
    const isCarried = verdict === 'as its operation';
    const { nature, certain, reason, presumed } = isCarried ? operation! : explained({ verdict, word });
    const place = describeAddress(address);
    const target = place.path === '/' && place.host ? place.host : place.path;
    const note = isCarried ? summaryOf(operations) : id === 'writing-method' && actual !== method ? `as ${actual}` : '';
    const summary = `${method ?? '{method}'} ${target}${note && ` (${note})`}`;
    const detail: Detail = { channel: 'http', method, ...place, ...(isCarried && { operations }) };
    return { nature, certain, reason, presumed, row: id, summary, detail };
  });
  return gravest(effects)!;
}

function methodOf(text: string): string | undefined {
  return /^[a-z-]{1,12}$/i.test(text) && !hasHole(text) ? text.toUpperCase() : undefined;
}
