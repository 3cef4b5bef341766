import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { useServer } from '../run/harness';
import recorded from './recorded.json';

export { recorded };

/** A server on loopback that replays the answers of a real Murph 0.4.0. A test may put others in their place. */
export function useMurph() {
  const server = useServer();
  const murph = { server, answers: {} as Record<string, { status: number; body: unknown }> };
  beforeEach(() => {
    murph.answers = structuredClone(recorded);
    server.answer = ({ method, url }, response) => {
      const { status, body } = murph.answers[`${method} ${url}`] ?? {
        status: 404,
        body: { ok: false, error: 'not_found' },
      };
      return response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    };
  });
  return murph;
}

/** The address of a server of ours that has just been closed. */
export async function closedUrl() {
  const gone = http.createServer();
  await new Promise<void>((resolve) => gone.listen(0, '127.0.0.1', resolve));
  const { port } = gone.address() as AddressInfo;
  await new Promise((resolve) => gone.close(resolve));
  return `http://127.0.0.1:${port}`;
}
