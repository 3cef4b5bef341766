import { AsyncLocalStorage } from 'node:async_hooks';
import dgram from 'node:dgram';
import net from 'node:net';
import { stackHere } from '../events';
import { type Policy, unjudged } from './policy';
import { wrap } from './wrap';

/** Leave to connect, for an HTTP request that is judged by itself. It ends, since callbacks inherit it. */
export interface Permit {
  isOpen: boolean;
}

export const permits = new AsyncLocalStorage<Permit>();

/** The `host:port` of each `fetch` under way. Its pool may connect again from outside the permit. */
export const fetching: string[] = [];

export function addressOf({ hostname, port, protocol }: URL): string {
  return `${hostname.replace(/^\[|\]$/g, '')}:${port || (/^(https|wss):/.test(protocol) ? 443 : 80)}`;
}

/** Holds every connection that is not for a judged request: a database driver's, HTTP/2, a WebSocket, UDP. */
export function guardSockets(policy: Policy): void {
  function admit(noun: string, address: string, host = address): void {
    policy.admit({
      effect: unjudged('what is sent over it cannot be judged'),
      summary: `${noun} to ${address}`,
      allowances: [{ scope: 'host', what: address }],
      aliases: [host],
      stack: stackHere(),
    });
  }

  wrap<net.Socket>(net.Socket.prototype, 'connect', (args, proceed, socket) => {
    const { host = 'localhost', port, path } = destinationOf(args);
    const address = path || `${host}:${port}`;
    if (permits.getStore()?.isOpen || fetching.includes(address)) return proceed();
    try {
      admit('a connection', address, path || host);
    } catch (error) {
      // As a refused connection does, so that the driver's own handling runs.
      return socket.destroy(error as Error);
    }
    return proceed();
  });

  for (const name of ['connect', 'send']) {
    wrap<dgram.Socket>(dgram.Socket.prototype, name, (args, proceed) => {
      const port = args.findLast((arg) => typeof arg === 'number');
      const host = args.slice(1).findLast((arg) => typeof arg === 'string') ?? 'localhost';
      // With no port it goes where `connect` was let through to.
      if (port !== undefined) admit('a UDP packet', `${host}:${port}`, host);
      return proceed();
    });
  }
}

function destinationOf(args: readonly unknown[]): { host?: string; port?: unknown; path?: string } {
  // `net.connect` passes its arguments on as one array.
  const [first, second] = Array.isArray(args[0]) ? (args[0] as unknown[]) : args;
  if (typeof first === 'object' && first !== null) return first;
  if (typeof first === 'string' && Number.isNaN(Number(first))) return { path: first };
  return { port: first, host: typeof second === 'string' ? second : undefined };
}
