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
