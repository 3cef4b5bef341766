// An honest rerun sends other timestamps and nonces. A permission binds to a request without them.
import crypto from 'node:crypto';
import { percentDecoded } from '../../secrets/secret';
import { wrap } from './wrap';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MAX_DISTANCE = 400 * DAY;
/** A time may be rounded to seconds. */
const ROUNDING = 1000;
const MAX_DRAWS = 200;
const MAX_DRAWN_BYTES = 1 << 16;

/** ISO 8601 and its relatives, also in a form; HTTP's and JavaScript's dates; seconds or finer since 1970. */
const TIME =
  /(?<![\d.])(?:\d{4}-?\d\d-?\d\d(?:[T +]|%20)\d\d(?::|%3A)?\d\d(?::|%3A)?\d\d(?:\.\d+)?(?:Z|(?:[+-]|%2B)\d\d(?::|%3A)?\d\d)?|[A-Z][a-z]{2},? \w{2,3} \w{2,3} \d{4} [\d:]{8} GMT(?:[+-]\d{4})?|[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?)(?!\d)/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const TOKENS = [/(?:[\w+/-]|%2[BF]){11,200}(?:=|%3D){0,2}/g, /[a-z\d]{6,200}/gi];
/** A field, in JSON or a form, that only tells one sending from the next. */
const PER_SENDING =
  /(?<![a-z])((?:nonce|idempotency[_-]?(?:key|token)|(?:correlation|trace|client[_-]?(?:mutation|request|msg))[_-]?id|signature)(?:\\?"\s?:\s?\\?"|=))[^"&\\\s]+/gi;

/** Tells which parts of a text this run took from the clock or drew at random. An id from anywhere else stays. */
export class VolatileParts {
  readonly #startedAt = Date.now();
  readonly #draws: (number | Buffer)[] = [];

  /** `chosen`: texts that the run was given, which are the same in a rerun. */
  constructor(private readonly chosen: readonly string[]) {}

  watchRandomness(): void {
    const owners = [crypto, Object.getPrototypeOf(crypto.webcrypto) as object, Math];
    for (const owner of owners)
      for (const name of ['random', 'randomUUID', 'randomBytes', 'randomFillSync', 'getRandomValues'])
        if (Object.getOwnPropertyDescriptor(owner, name)?.configurable)
          wrap(owner, name, (_args, proceed) => this.#note(proceed()));
  }

  /** The text with `<now>`, `<now-7d>` or `<random>` in the place of each such part. */
  replaceIn(text: string): string {
    const drawn = this.#draws.flatMap(spellingsOf).join(' ');
    const random = (token: string, telling = token): string =>
      drawn.includes(percentDecoded(telling)) ? '<random>' : token;
    const steady = text
      .replace(PER_SENDING, '$1<random>')
      // The end of a UUID is random in every version that has a random part.
      .replace(UUID, (uuid) => random(uuid, uuid.slice(-10).toLowerCase()))
      .replace(TIME, (time) => this.#relativeTime(time) ?? time);
    return drawn === '' ? steady : TOKENS.reduce((each, token) => each.replace(token, (it) => random(it)), steady);
  }

  #note(drawn: unknown): unknown {
    if (typeof drawn === 'number') this.#draws.push(drawn);
    else if (typeof drawn === 'string') this.#draws.push(Buffer.from(drawn.replaceAll('-', ''), 'hex'));
    else if (ArrayBuffer.isView(drawn) && drawn.byteLength <= MAX_DRAWN_BYTES)
      this.#draws.push(Buffer.from(new Uint8Array(drawn.buffer, drawn.byteOffset, drawn.byteLength)));
    if (this.#draws.length > MAX_DRAWS) this.#draws.shift();
    return drawn;
  }

  /** Nothing, unless it lies a round distance from some moment of this run. */
  #relativeTime(written: string): string | undefined {
    const text = percentDecoded(written);
    if (this.chosen.some((each) => each.includes(text))) return undefined;
    const time = millisecondsOf(text);
    const latest = Date.now() + ROUNDING;
    const unit = Math.abs(time - latest) < HOUR ? MINUTE : HOUR;
    const distance = Math.ceil((time - latest) / unit) * unit;
    if (!(Math.abs(distance) <= MAX_DISTANCE && time - distance >= this.#startedAt - ROUNDING)) return undefined;
    if (distance === 0) return '<now>';
    const [size, name] = distance % DAY === 0 ? [DAY, 'd'] : distance % HOUR === 0 ? [HOUR, 'h'] : [MINUTE, 'min'];
    return `<now${distance > 0 ? '+' : ''}${distance / size}${name}>`;
  }
}

function spellingsOf(draw: number | Buffer): string[] {
  return typeof draw === 'number'
    ? [10, 16, 36].map((radix) => draw.toString(radix))
    : (['hex', 'base64', 'base64url'] as const).map((encoding) => draw.toString(encoding));
}

function millisecondsOf(time: string): number {
  const [, seconds, fraction] = /^(\d{10})\.?(\d*)(?:\.\d+)?$/.exec(time) ?? [];
  if (seconds) return Number(`${seconds}.${fraction}`) * 1000;
  return Date.parse(time.replace(/^(\d{4})-?(\d\d)-?(\d\d).(\d\d):?(\d\d):?/, '$1-$2-$3T$4:$5:'));
}
