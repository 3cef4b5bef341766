import { subscribe } from 'node:diagnostics_channel';
import http2 from 'node:http2';
import { Readable } from 'node:stream';
import tls from 'node:tls';
import { stackHere } from '../events';
import type { Exchange, Outgoing } from '../exchange';
import { isPermitted, permitNextConnection, permits } from './permits';
import type { Policy } from './policy';
import { admitRequest, headersOf, urlOf } from './requests';
import { admitConnection } from './sockets';
import { wrap } from './wrap';

type Pieces = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

/** What undici publishes of a request. Its methods were renamed in version 8. */
interface Request {
  readonly origin: string | URL;
  readonly method: string;
  readonly path: string;
  readonly headers: string | readonly unknown[];
  readonly upgrade?: string | null;
  body?: object | null;
  aborted: boolean;
  onError?(error: unknown): void;
  onResponseError?(error: unknown): void;
}

interface Message {
  readonly request: Request;
  readonly response: { readonly statusCode: number; readonly headers: readonly unknown[] };
  readonly error: unknown;
}

/**
 * The undici package, and Node's `WebSocket`, use the very connections that `fetch` keeps open, so holding new sockets
 * would miss them. Every copy of undici announces each request before it is queued, and it is judged there.
 */
export function guardUndici(policy: Policy): void {
  const exchanges = new WeakMap<Request, Exchange>();

  function follow(request: Request, exchange: Exchange): void {
    exchanges.set(request, exchange);
    for (const name of ['onData', 'onResponseData'])
      wrap(request, name, ([chunk], proceed) => {
        exchange.receive(chunk as Buffer);
        return proceed();
      });
  }

  /** HTTP/1.1 sends the headers with the first piece of the body, so nothing leaves before this has judged it. */
  async function* judged(request: Request, head: Outgoing, pieces: Pieces): AsyncGenerator<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of pieces) chunks.push(Buffer.from(chunk));
    const body = Buffer.concat(chunks);
    follow(request, admitRequest(policy, { ...head, body }));
    yield body;
  }

  on('request:create', ({ request }) => {
    const { method, upgrade, body } = request;
    // A tunnel through a proxy carries a request that is judged by itself.
    if (method === 'CONNECT' && isPermitted()) return;
    const url = urlOf(method, String(request.origin), request.path);
    const fromFetch = permits.getStore()?.claim(method, url);
    if (fromFetch) return follow(request, fromFetch);
    const headers = { ...headersOf(request.headers), ...(upgrade && { upgrade }) };
    const head = { method, url, headers, stack: stackHere() };
    const pieces = body ? piecesOf(body) : undefined;
    if (pieces) {
      // Undici has told streams from other bodies already, and goes on to treat one as such.
      const held = judged(request, head, pieces);
      request.body = body instanceof Readable ? Readable.from(held) : held;
      return;
    }
    try {
      follow(
        request,
        admitRequest(policy, { ...head, body: Buffer.isBuffer(body) ? body : undefined }, formText(body)),
      );
    } catch (error) {
      (request.onError ?? request.onResponseError)?.call(request, error);
      request.aborted = true;
    }
  });
  on('client:beforeConnect', permitNextConnection);
  on('request:headers', ({ request, response: { statusCode, headers } }) => {
    if (statusCode >= 200) exchanges.get(request)?.respond(statusCode, headersOf(headers));
  });
  on('request:trailers', ({ request }) => exchanges.get(request)?.end());
  on('request:error', ({ request, error }) => exchanges.get(request)?.fail(error));
  keepToHttp1(policy);
}

/** HTTP/2 would send a request's headers before its body is judged. */
function keepToHttp1(policy: Policy): void {
  wrap(tls, 'connect', ([options, ...rest], proceed) => {
    const { ALPNProtocols: offered, socket } = Object(options) as tls.ConnectionOptions;
    const canChoose = Array.isArray(offered) && (offered as unknown[]).includes('http/1.1');
    // With a socket, this is the connection inside a proxy's tunnel.
    if (!canChoose || !(isPermitted() || socket)) return proceed();
    return proceed([{ ...(options as object), ALPNProtocols: ['http/1.1'] }, ...rest]);
  });
  // A client that speaks nothing else starts its session on a connection that was opened for judged requests.
  wrap(http2, 'connect', ([authority, options], proceed) => {
    const { hostname, port, protocol } = new URL(authority as string);
    const address = `${hostname}:${port || (protocol === 'http:' ? 80 : 443)}`;
    if (Object(options).createConnection) admitConnection(policy, 'a connection', address, hostname);
    return proceed();
  });
}

/** Nothing, for a body that is whole already, and for a form, which undici encodes later. */
function piecesOf(body: object): Pieces | undefined {
  if (body instanceof Blob) return body.stream();
  return Symbol.asyncIterator in body || Array.isArray(body) || 'next' in body ? (body as Pieces) : undefined;
}

/** The fields of a form, one on a line. Nothing, for any other body. */
function formText(body: Request['body']): string | undefined {
  if (Object(body)[Symbol.toStringTag] !== 'FormData') return undefined;
  return Array.from(body as Iterable<[string, string | File]>, ([name, value]) =>
    typeof value === 'string' ? `${name}=${value}` : `${name}=<${value.name}, ${value.size} bytes>`,
  ).join('\n');
}

function on(channel: string, listener: (message: Message) => void): void {
  subscribe(`undici:${channel}`, (message) => listener(message as Message));
}
