import { subscribe } from 'node:diagnostics_channel';
import http from 'node:http';
import { report } from './events';

/** Opens Node's inspector on a free loopback port, and blocks until a debugger has set its breakpoints. */
export function waitForDebugger(): void {
  // Loaded only now, since a Node that was built without it still runs connectors.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const inspector = require('node:inspector') as typeof import('node:inspector');
  inspector.open(0, '127.0.0.1');
  report({ kind: 'inspector', url: inspector.url()! });
  inspector.waitForDebugger();
}

/** A service closes an idle connection during a pause, and the next request would be sent on it before that is seen. */
export function reuseNoConnection(): void {
  http.Agent.prototype.keepSocketAlive = () => false;
  subscribe('undici:request:create', (message) => {
    (message as { request: { reset: boolean } }).request.reset = true;
  });
}
