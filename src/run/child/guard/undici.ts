import { subscribe } from 'node:diagnostics_channel';
import { Readable } from 'node:stream';
import type { TLSSocket } from 'node:tls';
import { classifyHttp } from '../../../effects';
import { stackHere } from '../events';
import { isPermitted, permitNextConnection, permits } from './permits';
import type { Policy } from './policy';
import { admitRequest, type Conclude, headersOf, type Outgoing, urlOf } from './requests';

/** What undici publishes of a request. The way to fail one was renamed in version 8. */
interface Request {
  readonly origin: string | URL;
  readonly method: string;
  readonly path: string;
  readonly headers: string | readonly unknown[];
  readonly upgrade?: string | null;
  body?: Buffer | AsyncIterable<Uint8Array | string> | object | null;
  aborted: boolean;
  onError?(error: unknown): void;
  onResponseError?(error: unknown): void;
}

interface Message {
  readonly request: Request;
  readonly response: { readonly statusCode: number };
  readonly error: unknown;
  readonly connectParams: { readonly protocol: string; readonly host: string };
  readonly socket: TLSSocket;
}

/**
 * The undici package, and Node's `WebSocket`, use the very connections that `fetch` keeps open, so holding new sockets
 * would miss them. Every copy of undici announces each request before it is queued, and it is judged there.
 */
export function guardUndici(policy: Policy): void {
  const conclusions = new WeakMap<Request, Conclude>();
  const http2Origins = new Set<string>();
  /** POSTs whose body is still to come. */
  const streaming = new Map<Request, Outgoing>();
  const admit = (request: Request, outgoing: Outgoing): unknown =>
    conclusions.set(request, admitRequest(policy, outgoing));

  function admitOrFail(request: Request, outgoing: Outgoing): void {
    try {
      admit(request, outgoing);
    } catch (error) {
      (request.onError ?? request.onResponseError)?.call(request, error);
      request.aborted = true;
    }
  }

  /** HTTP/1.1 sends the headers with the first piece of the body. */
  async function* judged(request: Request, stream: AsyncIterable<Uint8Array | string>): AsyncGenerator<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of stream) chunks.push(Buffer.from(chunk));
    const [body, head] = [Buffer.concat(chunks), streaming.get(request)];
    streaming.delete(request);
    if (head) admit(request, { ...head, body });
    yield body;
  }

  /** HTTP/2 sends them first, so a POST that looks like a write cannot wait for its body to clear it. */
  function judgeHeads(): void {
    for (const [request, head] of streaming) {
      if (
        !http2Origins.has(head.url.origin) ||
        classifyHttp({ ...head, url: head.url.href, body: undefined }).nature !== 'write'
      )
        continue;
      streaming.delete(request);
      admitOrFail(request, head);
    }
  }

  on('request:create', ({ request }) => {
    const { method, upgrade, body } = request;
    // A tunnel through a proxy carries a request that is judged by itself.
    if (method === 'CONNECT' && isPermitted()) return;
    const url = urlOf(method, String(request.origin), request.path);
    if (permits.getStore()?.claim(method, url)) return;
    const head = {
      method,
      url,
      headers: { ...headersOf(request.headers), ...(upgrade && { upgrade }) },
      stack: stackHere(),
    };
    if (method !== 'POST' || !body || !(Symbol.asyncIterator in body))
      return admitOrFail(request, { ...head, body: Buffer.isBuffer(body) ? body : undefined });
    streaming.set(request, head);
    // Undici has told the two kinds apart already, and goes on to treat a stream as one.
    request.body = body instanceof Readable ? Readable.from(judged(request, body)) : judged(request, body);
    judgeHeads();
  });
  on('client:beforeConnect', permitNextConnection);
  on('client:connected', ({ connectParams: { protocol, host }, socket }) => {
    if (socket.alpnProtocol === 'h2') http2Origins.add(`${protocol}//${host}`);
    judgeHeads();
  });
  on('request:headers', ({ request, response }) => conclusions.get(request)?.({ status: response.statusCode }));
  on('request:error', ({ request, error }) => {
    streaming.delete(request);
    conclusions.get(request)?.({ error });
  });
}

function on(channel: string, listener: (message: Message) => void): void {
  subscribe(`undici:${channel}`, (message) => listener(message as Message));
}
