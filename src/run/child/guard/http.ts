import http from 'node:http';
import https from 'node:https';
import { MAX_BODY_BYTES } from '../bodies';
import { stackHere } from '../events';
import type { Exchange, Outgoing } from '../exchange';
import { Permit, permits } from './permits';
import type { Policy } from './policy';
import { admitRequest, headersOf, urlOf } from './requests';
import { type AnyFunction, wrap } from './wrap';

type Request = http.ClientRequest;

interface Held {
  state: 'held' | 'sent' | 'stopped';
  readonly stack: string;
  readonly chunks: Buffer[];
  size: number;
  permit?: Permit;
  exchange?: Exchange;
  /** The client was waiting for "100 Continue", and has been told to go on. */
  isPrompted?: boolean;
}

const { prototype } = http.ClientRequest;
const { write } = prototype;
const requests = new WeakMap<Request, Held>();

/**
 * A request of `node:http` may connect, since some clients wait for that before they write. But not a byte of it
 * leaves until it has ended and been judged with its body.
 */
export function guardHttp(policy: Policy): void {
  /** Says whether the request may go on. */
  function release(request: Request): boolean {
    const held = heldOf(request);
    if (held.state !== 'held') return held.state === 'sent';
    const body = held.chunks.length > 0 ? Buffer.concat(held.chunks) : undefined;
    try {
      held.exchange = admitRequest(policy, { ...headOf(request), body, stack: held.stack });
    } catch (error) {
      held.state = 'stopped';
      request.destroy(error as Error);
      return false;
    }
    held.state = 'sent';
    for (const chunk of held.chunks.splice(0)) (write as AnyFunction).call(request, chunk);
    return true;
  }

  wrap<Request>(prototype, 'write', (args, proceed, request) => {
    const held = heldOf(request);
    if (held.state !== 'held') return held.state === 'sent' && proceed();
    keep(held, args);
    if (held.size > MAX_BODY_BYTES) release(request);
    const callback = args.at(-1);
    if (typeof callback === 'function') process.nextTick(callback);
    return true;
  });

  wrap<Request>(prototype, 'end', (args, proceed, request) => {
    const held = heldOf(request);
    const isOnePiece = held.chunks.length === 0;
    if (held.state !== 'held') return held.state === 'sent' ? proceed() : request;
    if (args[0] && typeof args[0] !== 'function') keep(held, args);
    // Node gives a body that comes in one piece a length, and sends any other in chunks.
    if (isOnePiece && held.size > 0) Object.assign(request, { _contentLength: held.size });
    return release(request) ? proceed(args.filter((arg) => typeof arg === 'function')) : request;
  });

  // Headers go ahead of the body through this, for `flushHeaders` and `Expect: 100-continue`.
  wrap<Request>(prototype, '_send', (_args, proceed, request) => {
    const held = heldOf(request);
    if (held.state === 'held' && request.getHeader('expect')) {
      process.nextTick(() => request.emit('continue'));
      return true;
    }
    // What a request does, and whether it is the one that was permitted, depends on its body.
    return (held.state === 'held' && announcesBody(request)) || !release(request) || proceed();
  });

  wrap<Request>(prototype, 'emit', ([event, value], proceed, request) => {
    const held = heldOf(request);
    if (event === 'socket' && held.permit) held.permit.isOpen = false;
    else if (event === 'error') held.exchange?.fail(value);
    else if (held.exchange && (event === 'response' || event === 'upgrade' || event === 'connect'))
      follow(value as http.IncomingMessage, held.exchange);
    else if (event === 'continue') {
      if (held.isPrompted) return false;
      held.isPrompted = true;
    }
    return permits.exit(proceed);
  });

  for (const [owner, name] of [
    [http, 'ClientRequest'],
    [http, 'request'],
    [http, 'get'],
    [https, 'request'],
    [https, 'get'],
  ] as const) {
    wrap(owner, name, (_args, proceed) => {
      const isForAnother = permits.getStore()?.isOpen;
      const permit = new Permit();
      const request = permits.run(permit, proceed) as Request;
      heldOf(request).permit = permit;
      // An agent's tunnel through a proxy carries a request that is judged by itself.
      if (isForAnother && request.method === 'CONNECT') heldOf(request).state = 'sent';
      return request;
    });
  }

  // A request that waited for a free socket gets one outside its own permit.
  wrap(http.Agent.prototype, 'createSocket', (_args, proceed) => {
    const permit = new Permit();
    try {
      return permits.run(permit, proceed);
    } finally {
      permit.isOpen = false;
    }
  });
}

/** The body is seen as the parser hands it over, so that the client still decides when it flows. */
function follow(response: http.IncomingMessage, exchange: Exchange): void {
  exchange.respond(response.statusCode!, headersOf(response.rawHeaders));
  wrap(response, 'push', ([chunk], proceed) => {
    if (chunk === null) exchange.end();
    else exchange.receive(chunk as Buffer);
    return proceed();
  });
  wrap(response, 'destroy', ([error], proceed) => {
    if (error) exchange.fail(error);
    return proceed();
  });
}

function announcesBody(request: Request): boolean {
  const { headers } = headOf(request);
  return Boolean(headers['transfer-encoding']) || Number(headers['content-length']) > 0;
}

function heldOf(request: Request): Held {
  let held = requests.get(request);
  if (!held) requests.set(request, (held = { state: 'held', stack: stackHere(), chunks: [], size: 0 }));
  return held;
}

function keep(held: Held, [chunk, encoding]: readonly unknown[]): void {
  const bytes = Buffer.from(chunk as string, typeof encoding === 'string' ? (encoding as BufferEncoding) : undefined);
  held.chunks.push(bytes);
  held.size += bytes.length;
}

/** Headers that were given as a list are kept only as the text to send. */
function headOf(request: Request): Pick<Outgoing, 'method' | 'url' | 'headers'> {
  const { method, protocol, path, _header: text } = request as Request & { _header?: string | null };
  const headers = headersOf(text ? text.slice(text.indexOf('\n')) : request.getHeaders());
  return { method, headers, url: urlOf(method, `${protocol}//${headers.host ?? request.host}`, path) };
}
