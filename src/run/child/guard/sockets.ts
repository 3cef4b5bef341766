import dgram from 'node:dgram';
import net from 'node:net';
import { stackHere } from '../events';
import { unjudged } from './attempt';
import { takePermit } from './permits';
import type { Policy } from './policy';
import { wrap } from './wrap';

/** Throws unless the author has allowed connections to that address. That does not allow HTTP writes to it. */
export function admitConnection(policy: Policy, what: string, address: string, host: string): void {
  policy.admit({
    effect: unjudged('what is sent over it cannot be judged'),
    summary: `${what} to ${address}`,
    noun: 'connection',
    isReusable: true,
    wider: [{ scope: 'host', what: address, label: 'Allow every write to this host' }],
    names: [[address, host]],
    stack: stackHere(),
  });
}

/** Holds every connection that is not for a judged request: a database driver's, HTTP/2, a WebSocket, UDP. */
export function guardSockets(policy: Policy): void {
  wrap<net.Socket>(net.Socket.prototype, 'connect', (args, proceed, socket) => {
    const { host = 'localhost', port, path } = destinationOf(args);
    const address = path || `${host}:${port}`;
    if (takePermit()) return proceed();
    try {
      admitConnection(policy, 'a connection', address, path || host);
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
      if (port !== undefined) admitConnection(policy, 'a UDP packet', `${host}:${port}`, host);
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
