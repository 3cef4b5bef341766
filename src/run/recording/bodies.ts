import { isUtf8 } from 'node:buffer';
import type { RecordedBody } from './format';

const STRING_OR_NUMBER = /"(?:\\.|[^"\\])*"|-?\d[\d.eE+-]*/g;

/** The most readable form of a body. As `json` it loses its spacing, unless `isExact` forbids that. */
export function recordedBody(bytes: Buffer, isExact = false): RecordedBody {
  if (bytes.length === 0) return {};
  if (!isUtf8(bytes)) return { base64: bytes.toString('base64') };
  const text = bytes.toString();
  const json = parsedWithoutLoss(text);
  if (json !== undefined && (!isExact || JSON.stringify(json) === text)) return { json };
  return { text: text.includes('\n') ? text.split('\n') : text };
}

export function bytesOf({ json, text, base64 }: RecordedBody): Buffer {
  if (base64 !== undefined) return Buffer.from(base64, 'base64');
  return Buffer.from(json === undefined ? [text ?? []].flat().join('\n') : JSON.stringify(json));
}

/** Nothing for other text, and for JSON with a number that JavaScript would round, such as a long id. */
function parsedWithoutLoss(text: string): unknown {
  if (!/^\s*[{[]/.test(text)) return undefined;
  try {
    const json: unknown = JSON.parse(text);
    for (const [token] of text.matchAll(STRING_OR_NUMBER))
      if (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))) return undefined;
    return json;
  } catch {
    return undefined;
  }
}

/** Changes every string in JSON data, keys included. */
export function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === 'string') return change(data) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => mapStrings(item, change)) as Data;
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, item]) => [change(key), mapStrings(item, change)])) as Data;
}
