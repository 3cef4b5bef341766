import { MASK } from '../../plugin/secrets';
import { readingsOf } from './escapes';
import type { Secret } from './secret';

/** Texts are looked up by runs of this many characters, so no shorter piece of a secret is found. */
const GRAM = 5;
/** A shorter secret is hidden only where it stands as a word. */
const MIN_DISTINCT_LENGTH = 6;
/** A piece of this many characters is hidden wherever it stands. */
const MIN_PIECE_LENGTH = 8;
/** Bounds the work on a secret that repeats itself. */
const MAX_PLACES_PER_GRAM = 8;
/** The issuer's label before the random part of a key, as in `acme_service_account_7f3K…`. */
export const LABEL = /^(?:[a-z]+[_-])+(?=[A-Za-z\d]{12})/;
const PLAIN_WORD = /^(?:[A-Za-z][a-z]{0,9}|\d{1,3})$/;
const QUOTED = /"(?:\\.|[^"\\])*"?|:[^]*/g;
const ALPHANUMERIC = /[\p{L}\p{N}]/u;

export interface Occurrence {
  readonly secret: Secret;
  readonly start: number;
  readonly end: number;
  /** All of the secret is there, in some encoding. */
  readonly isWhole: boolean;
}

/** One way to write a secret. */
interface Form {
  readonly secret: Secret;
  readonly text: string;
  /** For base64 and hex, how many characters stand for one of the secret's. */
  readonly expansion?: number;
}

/** Finds secrets in text: whole or in pieces, under any layers of escapes, and in base64 or hex. */
export class Masker {
  readonly #secrets = new Map<string, Secret>();
  readonly #short: Secret[] = [];
  readonly #places = new Map<string, { form: Form; offset: number }[]>();

  constructor(secrets: Iterable<Secret> = []) {
    for (const secret of secrets) this.add(secret);
  }

  get secrets(): Secret[] {
    return [...this.#secrets.values()];
  }

  /** Says whether that was news. */
  add(secret: Secret): boolean {
    const known = this.#secrets.get(secret.text);
    if (secret.text === '' || (known && (known.isCredential || !secret.isCredential))) return false;
    this.#secrets.set(secret.text, known ? { ...known, isCredential: true } : secret);
    if (known) return true;
    if (secret.text.length < MIN_DISTINCT_LENGTH) this.#short.push(secret);
    else for (const form of formsOf(secret)) this.#index(form);
    return true;
  }

  mask(text: string): string {
    return this.replace(text, () => MASK);
  }

  /** For names and paths, which share words with a weak secret but are not made from it. */
  maskWhole(text: string): string {
    const found = this.find(text).filter(({ isWhole, secret }) => isWhole && secret.text.length >= MIN_PIECE_LENGTH);
    return replaced(text, found, () => MASK);
  }

  /**
   * For the kit's own sentences. A secret that is a plain word is there by chance, and to hide it would give it away.
   * What they take from the connector stands in quotes or after a colon, and is masked as any text is.
   */
  maskMessage(text: string): string {
    const quoted = Array.from(text.matchAll(QUOTED), ({ 0: part, index }) => ({
      from: index,
      to: index + part.length,
    }));
    const found = this.find(text).filter(
      ({ secret, start, end }) =>
        !PLAIN_WORD.test(secret.text) || quoted.some(({ from, to }) => start < to && from < end),
    );
    return replaced(text, found, () => MASK);
  }

  replace(text: string, standInFor: (occurrence: Occurrence) => string): string {
    return replaced(text, this.find(text), standInFor);
  }

  /** In order of their starts, the longest first. They may overlap. */
  find(text: string): Occurrence[] {
    if (this.#secrets.size === 0) return [];
    return readingsOf(text)
      .flatMap(({ text: reading, originalOffset }) =>
        [...this.#findLong(withPluses(reading), reading), ...this.#findShort(reading)].map((found) => ({
          secret: this.#secrets.get(found.secret.text)!,
          start: originalOffset(found.start),
          end: originalOffset(found.end),
          isWhole: found.isWhole,
        })),
      )
      .sort((a, b) => a.start - b.start || b.end - a.end || Number(b.isWhole) - Number(a.isWhole));
  }

  #index(form: Form): void {
    // What must be there whole can be found by its start alone.
    const last = form.secret.isCompound ? 0 : form.text.length - GRAM;
    for (let offset = 0; offset <= last; offset++) {
      const gram = form.text.slice(offset, offset + GRAM);
      if (!this.#places.has(gram)) this.#places.set(gram, []);
      const places = this.#places.get(gram)!;
      if (places.length < MAX_PLACES_PER_GRAM || offset === 0) places.push({ form, offset });
    }
  }

  *#findLong(text: string, original: string): Generator<Occurrence> {
    /** For each form, where its last occurrence ended. */
    const ends = new Map<Form, number>();
    for (let at = 0; at + GRAM <= text.length; at++) {
      for (const { form, offset } of this.#places.get(text.slice(at, at + GRAM)) ?? []) {
        if (at + GRAM <= (ends.get(form) ?? 0)) continue;
        const shift = at - offset;
        let [from, to] = [offset, offset + GRAM];
        while (from > 0 && text[shift + from - 1] === form.text[from - 1]) from--;
        while (to < form.text.length && text[shift + to] === form.text[to]) to++;
        const [start, end, isWhole] = [shift + from, shift + to, to - from === form.text.length];
        if (!isWhole && !isTellingPiece(form, from, to, standsAlone(original, start, end))) continue;
        ends.set(form, end);
        yield {
          secret: form.secret,
          isWhole,
          ...(form.expansion ? withEdges(text, start, end, form) : { start, end }),
        };
      }
    }
  }

  /** A short secret has too few characters of its own in base64, so base64 is decoded to look for it. */
  *#findShort(text: string): Generator<Occurrence> {
    if (this.#short.length === 0) return;
    const encoded = Array.from(text.matchAll(/[\w+/-]{4,}={0,2}|[\w+/-]{2,3}={1,2}/g), ({ 0: run, index }) => ({
      start: index,
      end: index + run.length,
      decoded: Buffer.from(run, 'base64').toString(),
    })).filter(({ decoded }) => !/[\p{Cc}\uFFFD]/u.test(decoded));
    for (const secret of this.#short) {
      for (const start of wordOffsets(text, secret.text))
        yield { secret, start, end: start + secret.text.length, isWhole: true };
      for (const { start, end, decoded } of encoded)
        if (decoded === secret.text || (decoded.includes(':') && wordOffsets(decoded, secret.text).length > 0))
          yield { secret, start, end, isWhole: true };
    }
  }
}

function replaced(text: string, found: readonly Occurrence[], standInFor: (found: Occurrence) => string): string {
  let [result, end] = ['', 0];
  for (const [index, occurrence] of found.entries()) {
    if (index === 0 || occurrence.start >= end) result += text.slice(end, occurrence.start) + standInFor(occurrence);
    end = Math.max(end, occurrence.end);
  }
  return result + text.slice(end);
}

/** A form encodes a space as a plus, and decoding an unencoded plus gives a space. */
function withPluses(text: string): string {
  return text.replaceAll(' ', '+');
}

function formsOf(secret: Secret): Form[] {
  const { text } = secret;
  const bytes = Buffer.from(text);
  const hex = bytes.toString('hex');
  const key = keyBytesOf(text);
  const group = (texts: readonly string[], expansion?: number): Form[] =>
    Array.from(new Set(texts), (each) => ({ secret, text: withPluses(each), expansion }));
  return [
    ...group([...readingsOf(text).map((reading) => reading.text), text.toLowerCase(), text.toUpperCase()]),
    ...group(
      [bytes, Buffer.from(encodeURIComponent(bytes.toString()))].flatMap((each) => base64Cores(each)),
      4 / 3,
    ),
    ...group([hex, hex.toUpperCase()], 2),
    // As the console prints a buffer.
    ...group([hex.replace(/..(?!$)/g, '$& ')], 3),
    ...(key
      ? [
          ...group([key.toString('base64'), key.toString('base64url')]),
          ...group(base64Cores(key, [1, 2]), 4 / 3),
          ...group([key.toString('hex')], 2),
        ]
      : []),
  ].filter((form) => form.text.length >= GRAM);
}

/** The bytes of a key that is kept in base64. Code may write any part of them anew, as a JWK does. */
function keyBytesOf(text: string): Buffer | undefined {
  const joined = text.replace(/[\r\n]|\\[rn]/g, '');
  return /^[A-Za-z\d+/]{43,}={0,2}$/.test(joined) ? Buffer.from(joined, 'base64') : undefined;
}

/** Within longer data, the bytes encode in one of three ways. These are the characters that depend on them alone. */
function base64Cores(bytes: Buffer, offsets = [0, 1, 2]): string[] {
  return offsets.flatMap((offset) =>
    (['base64', 'base64url'] as const).map((encoding) =>
      Buffer.concat([Buffer.alloc(offset), bytes])
        .toString(encoding)
        .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
    ),
  );
}

/** In base64, the character at each side of a core holds a few bits of the secret too, unless it is the `n` of `\n`. */
function withEdges(text: string, start: number, end: number, { expansion }: Form): { start: number; end: number } {
  if (Number.isInteger(expansion)) return { start, end };
  const [after] = /^(?:[A-Za-z\d]={0,2}|={0,2})/.exec(text.slice(end, end + 3))!;
  const hasEdge = /[A-Za-z\d]/.test(text[start - 1] ?? '') && text[start - 2] !== '\\';
  return { start: hasEdge ? start - 1 : start, end: end + after.length };
}

/** Whether a part of a form gives something away, as opposed to being a word or a label that the secret has too. */
function isTellingPiece({ secret, text, expansion }: Form, from: number, to: number, isAlone: boolean): boolean {
  if (secret.isCompound || (to - from < MIN_PIECE_LENGTH && !isAlone)) return false;
  if (expansion) return to - from >= MIN_PIECE_LENGTH * expansion;
  const piece = text.slice(from, to);
  const [, before = '', word = ''] = /^(\P{L}?)(\p{L}+)\P{L}?$/u.exec(piece) ?? [];
  const isOneWord =
    /^(\p{Lu}?\p{Ll}{1,11}|\p{Lu}{1,12})$/u.test(word) && isWordIn(text, from + before.length, word.length);
  if ((isOneWord && piece.length < text.length - 1) || to <= (LABEL.exec(secret.text)?.[0].length ?? 0) + 1)
    return false;
  const isMixed = /[a-z][A-Z]|\d[a-zA-Z]|[a-zA-Z]\d/.test(piece);
  return piece.length >= MIN_PIECE_LENGTH || from === 0 || to === text.length || isMixed;
}

/** In `password123` a digit ends a word. In a random key it does not. */
function isWordIn(text: string, start: number, length: number): boolean {
  const isBeforeNumber = /^\p{L}+\d+[^\p{L}]*$/u.test(text.slice(start)) && !ALPHANUMERIC.test(text[start - 1] ?? '');
  return isBeforeNumber || standsAlone(text, start, start + length);
}

function standsAlone(text: string, start: number, end: number): boolean {
  return !ALPHANUMERIC.test((text[start - 1] ?? '') + (text[end] ?? ''));
}

function wordOffsets(text: string, word: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
    if (standsAlone(text, at, at + word.length)) offsets.push(at);
  return offsets;
}
