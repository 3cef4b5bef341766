import { subscribe } from 'node:diagnostics_channel';
import http from 'node:http';

/** A service closes an idle connection during a pause, and the next request would be sent on it before that is seen. */
export function reuseNoConnection(): void {
  http.Agent.prototype.keepSocketAlive = () => false;
  subscribe('undici:request:create', (message) => {
    (message as { request: { reset: boolean } }).request.reset = true;
  });
}
