import type { Snapshot } from '../../evaluate';
import { hasHole } from '../../text/holes';
import { type Effect, explained, gravest, type RequestDetail, summaryOf } from '../effect';
import { decide } from '../rows';
import { fieldOf, oneOf, snapshotOf, textsOf } from '../values';
import { describeAddress, parseAddress } from './address';
import { parseBody, parseQuery } from './body';
import { contentOf } from './content';
import { endpointOf } from './endpoint';
import { operationsOf } from './operations';
import { type Parts, REQUEST_ROWS } from './rows';

/** A request whose method and URL may have holes. */
export interface Request<Part = Snapshot> {
  readonly method: string;
  readonly url: string;
  readonly body?: Part;
  readonly headers?: Snapshot;
  /** Query parameters that are given apart from the URL. */
  readonly query?: Snapshot;
  /** Text that a person gave, such as a tool's input. In the path it is a name, and so cannot show that a POST reads. */
  readonly chosen?: readonly string[];
}

export const OVERRIDE_HEADER = /^x-(http-)?method(-override)?$/i;
const MAX_BATCH_DEPTH = 3;

/** For a request as it goes on the wire. The body is its text. */
export function classifyHttp(
  request: Omit<Request<string>, 'headers' | 'query'> & { readonly headers?: Readonly<Record<string, unknown>> },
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
    fieldOf(headers, OVERRIDE_HEADER),
    fieldOf(query, /^_method$/),
    fieldOf(body, /^_method$/),
  ].flatMap(textsOf);
  // A server may ignore an override, so one can excuse only a POST.
  const methods = [...overrides.map(methodOf), ...(overrides.length > 0 && method === 'POST' ? [] : [method])];
  const endpoint = endpointOf(address);
  const content = contentOf(textsOf(body).join('') === '' ? query : body, endpoint.words);

  const effects = methods.map((actual): Effect => {
    const parts: Parts = { ...endpoint, method: actual, body, content, query, headers, chosen };
    const operations = operationsOf(parts, (inner, url, body) =>
      classifyRequest(depth < MAX_BATCH_DEPTH ? { method: inner, url, body } : { method: '', url }, depth + 1),
    );
    const operation = gravest(operations);
    const { id, verdict, word } = decide(REQUEST_ROWS, { ...parts, operation })!;
    const isCarried = verdict === 'as its operation';
    const { nature, certain, reason, presumed } = isCarried ? operation! : explained({ verdict, word });
    const detail: RequestDetail = {
      channel: 'http',
      method,
      ...describeAddress(address),
      ...(isCarried && { operations }),
    };
    const target = detail.path === '/' && detail.host ? detail.host : detail.path;
    const note = isCarried ? summaryOf(operations) : id === 'writing-method' && actual !== method ? `as ${actual}` : '';
    return {
      nature,
      certain,
      reason,
      presumed,
      row: id,
      summary: `${method ?? '{method}'} ${target}${note && ` (${note})`}`,
      detail,
    };
  });
  return gravest(effects)!;
}

function methodOf(text: string): string | undefined {
  return /^[a-z-]{1,12}$/i.test(text) && !hasHole(text) ? text.toUpperCase() : undefined;
}
