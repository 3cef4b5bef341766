import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { grouped } from '../../../protocol/wording';
import type { HeaderValues } from '../../secrets/in-traffic';
import { MAX_BODY_BYTES, withSteadyBoundary } from '../bodies';

/** Headers that say what is done, or to what, where the address and the body do not. */
const TELLING_HEADER = /^(soapaction|destination|x-amz-(target|copy-source|acl)|[\w-]+-api-arg)$/;
/** From the first byte that is no text to the end of that part of the body. */
const BINARY = /[^\t\r\n -~][^]*?(?=\r\n--boundary|$)/g;
/** A fingerprint tells apart the requests of one author, and need not withstand a search for collisions. */
const FINGERPRINT_LENGTH = 12;

/** What a request sends, as text: any telling headers, then its body. Bytes that are no text stand as a fingerprint. */
export function contentOf(headers: HeaderValues, body: Buffer = Buffer.alloc(0)): string {
  const lines = Object.entries(headers).flatMap(([name, value]) =>
    TELLING_HEADER.test(name) ? `${name}: ${String(value)}` : [],
  );
  const bytes = body.subarray(0, MAX_BODY_BYTES);
  const text = isUtf8(bytes)
    ? withSteadyBoundary(bytes.toString(), headers)
    : withSteadyBoundary(bytes.toString('latin1'), headers).replace(
        BINARY,
        (binary) => `<${grouped(binary.length)} bytes, ${fingerprintOf(binary)}>`,
      );
  return [...lines, text].filter(Boolean).join('\n');
}

export function fingerprintOf(content: string): string {
  return createHash('sha256').update(content).digest('hex').slice(0, FINGERPRINT_LENGTH);
}
