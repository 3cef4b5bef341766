import zlib from 'node:zlib';
import type { HeaderValues } from '../secrets/in-traffic';

/** Past this, a body is not read. */
export const MAX_BODY_BYTES = 8 * 1024 * 1024;

type Decoder = (body: Buffer, options: zlib.ZlibOptions) => Buffer;

const LIMIT = { maxOutputLength: MAX_BODY_BYTES };
/** With these, a body that was cut short gives what it has. */
const ZLIB = { ...LIMIT, finishFlush: zlib.constants.Z_SYNC_FLUSH };
const BROTLI = { ...LIMIT, finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH };

const DECODERS: Readonly<Record<string, (body: Buffer) => Buffer>> = {
  identity: (body) => body,
  gzip: (body) => zlib.gunzipSync(body, ZLIB),
  'x-gzip': (body) => zlib.gunzipSync(body, ZLIB),
  // Servers send this with or without zlib's header, whose first four bits are 8.
  deflate: (body) => ((body[0]! & 0x0f) === 8 ? zlib.inflateSync : zlib.inflateRawSync)(body, ZLIB),
  br: (body) => zlib.brotliDecompressSync(body, BROTLI),
  zstd: (body) => (Reflect.get(zlib, 'zstdDecompressSync') as Decoder)(body, LIMIT),
};

/** A body without its `content-encoding`. Nothing, if that is unknown, damaged or too large. */
export function decompressed(body: Buffer, encoding: unknown): Buffer | undefined {
  const codings =
    String(encoding ?? '')
      .toLowerCase()
      .match(/[\w-]+/g) ?? ([] as string[]);
  try {
    return body.length === 0 ? body : codings.reduceRight((bytes, coding) => DECODERS[coding]!(bytes), body);
  } catch {
    return undefined;
  }
}

/** A client picks a new boundary for each multipart body. This puts one word in its place. */
export function withSteadyBoundary(text: string, headers: HeaderValues): string {
  const boundary = /boundary="?([^";]+)/.exec(String(headers['content-type']))?.[1];
  return boundary ? text.replaceAll(boundary, 'boundary') : text;
}

const ENCODERS: Readonly<Record<string, (body: Buffer) => Buffer>> = {
  gzip: zlib.gzipSync,
  'x-gzip': zlib.gzipSync,
  deflate: zlib.deflateSync,
  br: (body) => zlib.brotliCompressSync(body, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 } }),
  zstd: Reflect.get(zlib, 'zstdCompressSync'),
};

/** Nothing, for an encoding that this Node does not have. */
export function compressed(body: Buffer, encoding: unknown): Buffer | undefined {
  return ENCODERS[String(encoding).toLowerCase()]?.(body);
}
