import zlib from 'node:zlib';
import { classifyHttp } from '../../../effects';
import { isSecretName } from '../../mask';
import { caller, describeThrown, msSince, report } from '../events';
import { type Policy, unjudged } from './policy';

/** Past this, a body is not read to see what it asks for. */
export const MAX_BODY_BYTES = 8 * 1024 * 1024;

export interface Outgoing {
  readonly method: string;
  readonly url: URL;
  readonly headers: Readonly<Record<string, unknown>>;
  readonly body?: Buffer;
  readonly stack: string;
}

/** Reports how a request ended. Only the first call counts. */
export type Conclude = (outcome: { status?: number } | { error: unknown }) => void;

let count = 0;

/** Throws if the request must not be sent. Otherwise it is on record as sent. */
export function admitRequest(policy: Policy, { method, url, headers, body, stack }: Outgoing): Conclude {
  for (const value of credentialsIn(url, headers)) report({ kind: 'secret', value });
  const isTooLarge = body !== undefined && body.length > MAX_BODY_BYTES;
  const judged = classifyHttp({
    method,
    url: url.href,
    headers,
    body: isTooLarge || !body ? undefined : textOf(body, headers),
  });
  const obstacle = isTooLarge
    ? 'its body is too large to look into'
    : (headers.upgrade || method === 'CONNECT') && 'it opens a connection that can carry anything';
  const operation = / \(.*\)$/.exec(judged.summary)?.[0] ?? '';
  const allowedBy = policy.admit({
    effect: obstacle && judged.nature !== 'write' ? unjudged(obstacle) : judged,
    summary: `${method} ${url.origin}${url.pathname}${operation}`,
    allowances: [
      { scope: 'request', what: `${method} ${url.host}${url.pathname}` },
      { scope: 'host', what: url.host },
    ],
    aliases: [`${method} ${url.pathname}`, `${method} ${url.origin}${url.pathname}`, url.origin, url.hostname],
    request: { method, url: url.href },
    stack,
  });

  const [id, start] = [count++, performance.now()];
  report({ kind: 'request', id, method, url: url.href, by: caller.getStore(), allowedBy });
  let isConcluded = false;
  return (outcome) => {
    if (isConcluded) return;
    isConcluded = true;
    const end =
      'error' in outcome ? { error: describeThrown(outcome.error).message.split('\nCaused by ').at(-1) } : outcome;
    report({ kind: 'response', id, ms: msSince(start), ...end });
  };
}

/** The address of a request, from the path in its first line. */
export function urlOf(method: string, origin: string, path: string): URL {
  // Through a proxy, the path is the whole URL.
  if (/^https?:\/\//.test(path)) return new URL(path);
  if (method === 'CONNECT' && !path.startsWith('/')) return new URL(`http://${path}`);
  return new URL(`${new URL(origin).origin}${path.startsWith('/') ? '' : '/'}${path}`);
}

/** From lines of text, or from a list of names and values by turns. */
export function headersOf(raw: string | readonly unknown[]): Outgoing['headers'] {
  const list =
    typeof raw === 'string' ? [...raw.matchAll(/^([^:\r\n]+): *(.*)$/gm)].flatMap((line) => line.slice(1)) : raw;
  return Object.fromEntries(
    list.flatMap((name, index) => (index % 2 ? [] : [[String(name).toLowerCase(), list[index + 1]]])),
  );
}

function textOf(body: Buffer, headers: Outgoing['headers']): string {
  const isPacked = /^(gzip|deflate)$/i.test(String(headers['content-encoding']));
  try {
    return (isPacked ? zlib.unzipSync(body, { maxOutputLength: MAX_BODY_BYTES }) : body).toString();
  } catch {
    return body.toString();
  }
}

function credentialsIn(url: URL, headers: Outgoing['headers']): string[] {
  const named = [...Object.entries(headers), ...url.searchParams].filter(([name]) => isSecretName(name));
  const values = [url.password, ...named.map(([, value]) => String(value).replace(/^[a-z]+ +/i, ''))];
  // A short value under a name such as `key` is more likely a project's key than a credential.
  return values.filter((value) => value.length >= 12);
}
