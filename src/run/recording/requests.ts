import { isUtf8 } from 'node:buffer';
import { isDeepStrictEqual } from 'node:util';
import { distance } from 'fastest-levenshtein';
import { MASK } from '../../plugin/secrets';
import { withSteadyBoundary } from '../child/bodies';
import type { HeaderValues } from '../secrets/in-traffic';
import type { Masker } from '../secrets/masker';
import { bytesOf, mapStrings, recordedBody } from './bodies';
import type { RecordedHeaders, RecordedRequest } from './format';

/** Headers that the client adds by itself, and that change with its version or Node's. */
const INCIDENTAL =
  /^(host|connection|keep-alive|content-length|transfer-encoding|accept-encoding|expect|sec-fetch-\w+|trace(parent|state)|x-stainless-.*|amz-sdk-.*|.*(user-agent|api-client|telemetry))$/;
const MAX_COMPARED_LENGTH = 2000;

export interface Sent {
  readonly method: string;
  readonly url: string;
  readonly headers?: HeaderValues;
  readonly body: Buffer;
}

/** A request as a recording holds it: masked, and without what differs from one sending to the next. */
export function recordedRequest({ method, url, headers = {}, body }: Sent, masker: Masker): RecordedRequest {
  const kept = Object.entries(headers)
    .filter(([name, value]) => !INCIDENTAL.test(name) && !/^\*(\/\*)?$/.test(String(value)))
    .sort(([a], [b]) => a.localeCompare(b, 'en'));
  const clean = (text: string): string => masker.mask(withSteadyBoundary(text, headers));
  // In other bytes than UTF-8, each byte is taken for a character.
  const content = isUtf8(body)
    ? mapStrings(recordedBody(body), clean)
    : { base64: Buffer.from(clean(body.toString('latin1')).replaceAll(MASK, '****'), 'latin1').toString('base64') };
  return {
    method,
    url: masker.mask(url),
    ...(kept.length > 0 && { headers: mapStrings(Object.fromEntries(kept) as RecordedHeaders, clean) }),
    ...content,
  };
}

/** Whether two requests ask for the same. The order of parameters and of JSON keys does not count, nor do headers. */
export function asksTheSame(a: RecordedRequest, b: RecordedRequest): boolean {
  const contentOf = ({ json, ...rest }: RecordedRequest): unknown => json ?? bytesOf(rest).toString('latin1');
  return (
    a.method === b.method && sortedUrl(a.url) === sortedUrl(b.url) && isDeepStrictEqual(contentOf(a), contentOf(b))
  );
}

/** Of those indexes, the one whose request is most like `request`. */
export function nearest(
  request: RecordedRequest,
  recorded: readonly { readonly request: RecordedRequest }[],
  indexes: readonly number[],
): number | undefined {
  const partsOf = (each: RecordedRequest): string[] =>
    [`${each.method} ${each.url.split('?')[0]}`, sortedUrl(each.url), bytesOf(each).toString()].map((text) =>
      text.slice(0, MAX_COMPARED_LENGTH),
    );
  const own = partsOf(request);
  const distances = indexes.map((index) =>
    partsOf(recorded[index]!.request).reduce((sum, part, at) => sum + distance(part, own[at]!), 0),
  );
  return indexes[distances.indexOf(Math.min(...distances))];
}

function sortedUrl(url: string): string {
  const [, address, query] = /^([^?]*)\??(.*)$/s.exec(url)!;
  const parameters = new URLSearchParams(query);
  parameters.sort();
  return `${address}?${parameters}`;
}
