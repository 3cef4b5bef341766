import { stackHere } from '../events';
import { Permit, permits } from './permits';
import type { Policy } from './policy';
import { admitRequest } from './requests';
import { wrap } from './wrap';

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 20;
const ORIGIN_HEADERS = ['authorization', 'proxy-authorization', 'cookie', 'host'];
const BODY_HEADERS = ['content-encoding', 'content-language', 'content-location', 'content-type', 'content-length'];

interface Hop {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  readonly body?: Buffer<ArrayBuffer>;
}

/** Redirects are followed here, so that each hop is judged before it is sent. */
export function guardFetch(policy: Policy): void {
  wrap(globalThis, 'fetch', async (args, proceed) => {
    const stack = stackHere();
    const [input, init] = args as Parameters<typeof fetch>;
    const request = new Request(input, init);
    if (!/^https?:/.test(request.url)) return proceed([request]);
    const { method, headers, signal, redirect } = request;
    const body = request.body ? Buffer.from(await request.arrayBuffer()) : undefined;

    async function send({ url, ...hop }: Hop): Promise<Response> {
      const exchange = admitRequest(policy, { ...hop, url, headers: Object.fromEntries(hop.headers), stack });
      const permit = new Permit({ method: hop.method, url, exchange });
      const options = {
        ...init,
        ...hop,
        body: hop.body,
        signal,
        redirect: redirect === 'follow' ? 'manual' : redirect,
      };
      try {
        const response = (await permits.run(permit, () => proceed([url, options]))) as Response;
        // A global dispatcher that is not undici's announces nothing.
        exchange.respond(response.status, Object.fromEntries(response.headers));
        return response;
      } catch (error) {
        exchange.fail(error);
        throw error;
      } finally {
        permit.isOpen = false;
      }
    }

    let hop: Hop = { url: new URL(request.url), method, headers, body };
    for (let count = 0; count <= MAX_REDIRECTS; count++) {
      const response = await send(hop);
      const location = redirect === 'follow' && REDIRECTS.includes(response.status) && response.headers.get('location');
      if (!location) return count > 0 ? Object.defineProperty(response, 'redirected', { value: true }) : response;
      await response.body?.cancel();
      hop = redirected(hop, response.status, new URL(location, hop.url));
    }
    throw new TypeError('fetch failed', { cause: new Error('redirect count exceeded') });
  });
}

/** The next request, by the Fetch standard. */
function redirected(from: Hop, status: number, url: URL): Hop {
  if (!/^https?:$/.test(url.protocol))
    throw new TypeError('fetch failed', { cause: new Error('redirect is not HTTP') });
  const becomesGet = status === 303 ? from.method !== 'HEAD' : status < 303 && from.method === 'POST';
  const headers = new Headers(from.headers);
  for (const name of url.origin === from.url.origin ? [] : ORIGIN_HEADERS) headers.delete(name);
  for (const name of becomesGet ? BODY_HEADERS : []) headers.delete(name);
  return becomesGet ? { url, headers, method: 'GET' } : { ...from, url, headers };
}
