import crypto from 'node:crypto';
import { wrap } from '../guard/wrap';

const BLOCK_BYTES = 4096;

/** Random bytes that follow from a seed. */
class Stream {
  readonly #cipher: crypto.Cipher;
  #spare = Buffer.alloc(0);

  constructor(key: string) {
    this.#cipher = crypto.createCipheriv(
      'aes-256-ctr',
      crypto.createHash('sha256').update(key).digest(),
      Buffer.alloc(16),
    );
  }

  take(length: number): Buffer {
    if (this.#spare.length < length) this.#spare = this.#cipher.update(Buffer.alloc(Math.max(length, BLOCK_BYTES)));
    const taken = this.#spare.subarray(0, length);
    this.#spare = this.#spare.subarray(length);
    return taken;
  }
}

let seed = '';
/** Each function has its own, so that a library's jitter does not change the author's ids. */
const streams = new Map<string, Stream>();

export function seedRandomness(next: string): void {
  seed = next;
  streams.clear();
}

function bytes(name: string, length: number): Buffer {
  if (!streams.has(name)) streams.set(name, new Stream(`${seed} ${name}`));
  return streams.get(name)!.take(length);
}

function fraction(name: string): number {
  return bytes(name, 6).readUIntBE(0, 6) / 2 ** 48;
}

function uuid(): string {
  const hex = bytes('uuid', 16).toString('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3})(.)(.{3})/, (_all, a, b, c, variant: string, d) =>
    [a, b, `4${c}`, '89ab'[Number.parseInt(variant, 16) % 4] + d, ''].join('-'),
  );
}

function fill<Target>(target: Target, offset = 0, size?: number): Target {
  const view = ArrayBuffer.isView(target) ? target : new Uint8Array(target as ArrayBuffer);
  const unit = (view as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  const length = size === undefined ? view.byteLength - offset * unit : size * unit;
  new Uint8Array(view.buffer, view.byteOffset + offset * unit, length).set(bytes('bytes', length));
  return target;
}

export function installRandomness(): void {
  Math.random = () => fraction('Math.random');
  const seeded: Record<string, (...args: never[]) => unknown> = {
    randomUUID: uuid,
    randomBytes: (size: number) => fill(Buffer.alloc(size)),
    randomFill: fill,
    randomFillSync: fill,
    getRandomValues: fill,
    randomInt(first: number, second?: number) {
      const [min, max] = second === undefined ? [0, first] : [first, second];
      return min + Math.floor(fraction('randomInt') * (max - min));
    },
  };
  for (const [name, make] of Object.entries(seeded)) {
    // The module's own `getRandomValues` cannot be replaced, and calls that of Web Crypto.
    const owners = [Object.getPrototypeOf(crypto.webcrypto) as object, ...(name === 'getRandomValues' ? [] : [crypto])];
    for (const owner of owners)
      wrap(owner, name, (args) => {
        const callback = args.find((arg) => typeof arg === 'function');
        const made: unknown = Reflect.apply(
          make,
          undefined,
          args.filter((arg) => arg !== callback),
        );
        return callback ? process.nextTick(callback, null, made) : made;
      });
  }
}
