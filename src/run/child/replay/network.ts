import dns from 'node:dns';
import http from 'node:http';
import net from 'node:net';
import { Duplex } from 'node:stream';
import tls from 'node:tls';
import { stackHere } from '../events';
import { unjudged } from '../guard/attempt';
import type { Policy } from '../guard/policy';
import { wrap } from '../guard/wrap';

/** `client` is the connector's end of the connection. */
export type Answer = (request: http.IncomingMessage, response: http.ServerResponse, client: net.Socket) => void;

const DNS_QUESTIONS = /^(lookup|resolve|reverse)/;

/**
 * Joins every socket, in memory, to an HTTP server in this process. Clients then do all that they do for real, such as
 * parsing, unpacking and following redirects, and nothing can leave the machine.
 */
export class Network {
  answer: Answer | undefined;
  /** The connector's end of each open connection, by the server's. */
  readonly #clients = new Map<Duplex, net.Socket>();
  readonly #server = http.createServer({ requireHostHeader: false, maxHeaderSize: 1024 * 1024 }, (request, response) =>
    this.answer?.(request, response, this.#clients.get(request.socket)!),
  );

  /** Call it before the guard is installed, so that the guard still sees each connection first. */
  install(policy: Policy): void {
    wrap<net.Socket>(net.Socket.prototype, 'connect', (args, _proceed, socket) => this.#connect(socket, args.flat()));
    wrap(tls, 'connect', (args) => {
      const socket = Object.assign(new net.Socket(), { encrypted: true, authorized: true, alpnProtocol: false });
      const [callback, options] = [
        args.find((arg) => typeof arg === 'function'),
        args.find((arg) => typeof arg === 'object'),
      ];
      if (callback) socket.once('secureConnect', callback as () => void);
      socket.once('connect', () => process.nextTick(() => socket.emit('secureConnect')));
      const { timeout } = Object(options) as { timeout?: number };
      socket.connect(...(args.filter((arg) => arg !== callback) as [number]));
      return timeout ? socket.setTimeout(timeout) : socket;
    });
    wrap<net.Socket>(net.Socket.prototype, 'setTimeout', ([ms, callback], _proceed, socket) =>
      setIdleTimeout(socket, Number(ms), callback as (() => void) | undefined),
    );
    for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype])
      for (const name of Object.keys(owner).filter((key) => DNS_QUESTIONS.test(key)))
        wrap(owner, name, ([host]) => {
          const effect = unjudged('it needs the network');
          policy.admit({
            effect,
            summary: `a DNS look-up of ${host}`,
            noun: 'call',
            wider: [],
            names: [],
            stack: stackHere(),
          });
        });
  }

  /** Says whether there was any. */
  dropConnections(): boolean {
    const clients = [...this.#clients.values()];
    for (const client of clients) client.destroy();
    return clients.length > 0;
  }

  #connect(client: net.Socket, args: readonly unknown[]): net.Socket {
    const pass = (to: () => Duplex): Pick<Duplex, '_read' | '_write' | '_final'> => ({
      _read: () => undefined,
      _write: (chunk: Buffer | string, encoding, done) => {
        idleTimers.get(client)?.refresh();
        const bytes = Buffer.from(chunk as string, encoding);
        // Each end hears of the other in a later turn of the event loop, as with a real socket.
        setImmediate(() => to().destroyed || to().push(bytes));
        done();
      },
      _final: (done) => {
        setImmediate(() => to().push(null));
        done();
      },
    });
    const served: Duplex = Object.assign(
      new Duplex(),
      pass(() => client),
    );
    Object.assign(
      client,
      pass(() => served),
      { _writev: undefined, connecting: true, ref: () => client, unref: () => client },
    );
    client.once('close', () => {
      clearTimeout(idleTimers.get(client));
      this.#clients.delete(served);
      served.destroy();
    });
    const callback = args.find((arg) => typeof arg === 'function');
    if (callback) client.once('connect', callback as () => void);
    this.#clients.set(served, client);
    this.#server.emit('connection', served);
    setImmediate(() => {
      if (client.destroyed) return;
      Object.assign(client, { connecting: false }).emit('connect');
      client.emit('ready');
    });
    return client;
  }
}

const idleTimers = new WeakMap<net.Socket, NodeJS.Timeout>();

/** Node's own would count real time. */
function setIdleTimeout(socket: net.Socket, ms: number, callback?: () => void): net.Socket {
  clearTimeout(idleTimers.get(socket));
  if (ms > 0 && !socket.destroyed) idleTimers.set(socket, setTimeout(() => socket.emit('timeout'), ms).unref());
  if (callback) socket[ms > 0 ? 'once' : 'off']('timeout', callback);
  return Object.assign(socket, { timeout: ms });
}
