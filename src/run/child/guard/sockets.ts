import dgram from 'node:dgram';
import net from 'node:net';
import { stackHere } from '../events';
import { takePermit } from './permits';
import { type Policy, unjudged } from './policy';
import { wrap } from './wrap';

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
    if (takePermit()) return proceed();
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
