import { classifyHttp, labelOfOperation, type Operation } from '../../../effects';
import type { Allowance } from '../../../protocol/run';
import { type HeaderValues, secretsInRequest } from '../../secrets/in-traffic';
import { decompressed, MAX_BODY_BYTES } from '../bodies';
import { Exchange, type Outgoing } from '../exchange';
import { learn } from '../secrets';
import { unjudged } from './attempt';
import { contentOf } from './content';
import type { Policy } from './policy';

/**
 * Throws if the request must not be sent. Otherwise it is on record as sent.
 * `form` describes a body that the client has yet to encode.
 */
export function admitRequest(policy: Policy, outgoing: Outgoing, form?: string): Exchange {
  const { method, url, headers, body, stack } = outgoing;
  const isTooLarge = body !== undefined && body.length > MAX_BODY_BYTES;
  const plain = body && (decompressed(body, headers['content-encoding']) ?? body);
  const text = isTooLarge ? undefined : plain?.toString();
  learn(secretsInRequest(url, headers, text));
  const judged = classifyHttp({ method, url: url.href, headers, body: text, chosen: policy.chosen });
  const isUpgrade = Boolean(headers.upgrade) || method === 'CONNECT';
  const obstacle = isTooLarge
    ? 'its body is too large to look into'
    : isUpgrade && 'it opens a connection that can carry anything';
  const all = judged.detail.channel === 'http' ? (judged.detail.operations ?? []) : [];
  const operations = all.filter(({ nature }) => nature !== 'read');
  const overrides = /(?<=\()as [A-Z]+/.exec(judged.summary) ?? [];
  const labels = [...overrides, ...operations.map(labelOfOperation)];
  const allowedBy = policy.admit({
    effect: obstacle && judged.nature !== 'write' ? unjudged(obstacle) : judged,
    summary: `${method} ${url.origin}${url.pathname}${url.search}${labels.length > 0 ? ` (${labels.join(', ')})` : ''}`,
    noun: 'request',
    wider: widerThan(method, url, operations),
    names: [
      [url.host, url.hostname, url.origin, ...[url.host, url.origin, ''].map((at) => `${method} ${at}${url.pathname}`)],
    ],
    request: { method, url: url.href, isUpgrade, operations, content: () => form ?? contentOf(headers, plain) },
    stack,
  });
  return new Exchange(outgoing, allowedBy);
}

function widerThan(method: string, { host, pathname }: URL, operations: readonly Operation[]): Allowance[] {
  const target = `${method} ${host}${pathname}`;
  const names = [...new Set(operations.map(({ name }) => name))].join(', ');
  const byOperation: Allowance[] = /^[\w./:-]+(, [\w./:-]+)*$/.test(names)
    ? [{ scope: 'operation', what: `${target} (${names})`, label: `Allow every ${names}` }]
    : [];
  // In a pattern, a star would stand for more than this path.
  const byPath: Allowance[] = pathname.includes('*')
    ? []
    : [{ scope: 'request', what: target, label: `Allow every ${method} to this path` }];
  return [...byOperation, ...byPath, { scope: 'host', what: host, label: 'Allow every write to this host' }];
}

/** The address of a request, from the path in its first line. */
export function urlOf(method: string, origin: string, path: string): URL {
  // Through a proxy, the path is the whole URL.
  if (/^https?:\/\//.test(path)) return new URL(path);
  if (method === 'CONNECT' && !path.startsWith('/')) return new URL(`http://${path}`);
  return new URL(`${new URL(origin).origin}${path.startsWith('/') ? '' : '/'}${path}`);
}

/** From lines of text, or from a list of names and values by turns. A name that is repeated gets a list. */
export function headersOf(raw: string | readonly unknown[] | HeaderValues): HeaderValues {
  const list: readonly unknown[] =
    typeof raw === 'string'
      ? [...raw.matchAll(/^([^:\r\n]+): *(.*)$/gm)].flatMap((line) => line.slice(1))
      : Array.isArray(raw)
        ? raw
        : Object.entries(raw).flat();
  const headers = new Map<string, string[]>();
  for (let index = 0; index < list.length; index += 2) {
    const name = String(list[index]).toLowerCase();
    headers.set(name, [...(headers.get(name) ?? []), ...[list[index + 1]].flat().map(String)]);
  }
  return Object.fromEntries(Array.from(headers, ([name, values]) => [name, values.length > 1 ? values : values[0]]));
}
