import { createHash, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { markedSecretsIn } from '../../plugin/secrets';
import { memoized } from '../../text/memoized';
import { LABEL, Masker } from '../secrets/masker';
import { type Secret, unwrappedKeyFile } from '../secrets/secret';

const PREFIX = 'redacted-';
const HOST = 'redacted.invalid';
const WEB_HOST = /^https?:\/\/(?:.*@)?([^/?#:@]+)/;
const KEY_FILE = /(-----BEGIN (RSA |EC )?PRIVATE KEY-----(?:\s|\\n)*)redacted-(rsa|ec|ed25519)-key/g;

/**
 * Puts harmless text in the place of secrets, so that a connector can use it as it used them. A stand-in is made from
 * where its secret came from, and never from the secret, which could otherwise be guessed against it.
 */
export class StandIns {
  readonly #masker: Masker;
  /** Of the addresses that are secrets as a whole. */
  readonly #hosts: readonly string[];
  readonly #bySecret = new Map<string, string>();

  /** `keepsShape`: for code that checks or takes apart its key, a stand-in has the key's label, length and dividers. */
  constructor(
    secrets: readonly Secret[],
    private readonly keepsShape: boolean,
  ) {
    // The frame of an address or a key file stays, since the connector parses it.
    this.#masker = new Masker(secrets.filter(({ isCompound }) => !isCompound));
    this.#hosts = secrets.flatMap(({ text, isCompound }) => (isCompound && WEB_HOST.exec(text)?.[1]) || []);
  }

  get used(): string[] {
    return [...this.#bySecret.values()];
  }

  readonly replace = (text: string): string =>
    this.#hosts.reduce(
      (rest, host) => rest.replaceAll(`//${host}`, `//${HOST}`).replaceAll(`@${host}`, `@${HOST}`),
      this.#masker.replace(text, ({ secret, isWhole }) => (isWhole ? this.for(secret) : 'redacted')),
    );

  for({ text, origin }: Pick<Secret, 'text' | 'origin'>): string {
    if (!this.#bySecret.has(text)) this.#bySecret.set(text, this.#make(text, `${origin} ${this.#bySecret.size}`));
    return this.#bySecret.get(text)!;
  }

  #make(secret: string, seed: string): string {
    const inner = unwrappedKeyFile(secret);
    // All keys of one type start alike, so to know a piece of one is not enough to keep the file around it.
    const isKnown = (text: string): boolean => this.#masker.find(text).some(({ isWhole }) => isWhole);
    if (inner && [inner, ...markedSecretsIn(inner)].every(isKnown))
      return Buffer.from(this.replace(inner)).toString('base64');
    const keyType = privateKeyType(secret);
    if (keyType) return `${PREFIX}${keyType}-key`;
    if (!this.keepsShape) return PREFIX + filler(seed, 12);
    const [label = ''] = LABEL.exec(secret) ?? [];
    return (
      jwtLike(secret, seed) ??
      label + secret.slice(label.length).replace(/[^:_.|-]+/g, (run, at: number) => filler(`${seed} ${at}`, run.length))
    );
  }
}

/** Hex with letters and digits by turns, which nothing takes for a word or a number. */
function filler(seed: string, length: number): string {
  const bytes = createHash('shake256', { outputLength: length }).update(seed).digest();
  return Array.from(bytes, (byte, index) => (index % 2 ? String(byte % 10) : 'abcdef'[byte % 6])).join('');
}

/** A token that still says when it expires, and nothing else. */
function jwtLike(secret: string, seed: string): string | undefined {
  const [, claims] = /^eyJ[\w-]+\.(eyJ[\w-]+)\.[\w-]*$/.exec(secret) ?? [];
  if (!claims) return undefined;
  const times =
    Buffer.from(claims, 'base64url')
      .toString()
      .match(/"(?:exp|iat|nbf)": ?\d+/g) ?? [];
  const parts = ['{"alg":"none","typ":"redacted"}', `{${['"sub":"redacted"', ...times].join()}}`];
  return [...parts.map((part) => Buffer.from(part).toString('base64url')), filler(seed, 12)].join('.');
}

/** By how the base64 of each type's DER begins. */
function privateKeyType(body: string): 'rsa' | 'ec' | 'ed25519' | undefined {
  if (body.length < 60 || !/^M(?:[\w+/=\s]|\\n)+$/.test(body)) return undefined;
  if (body.startsWith('MC4CAQAwBQYDK2Vw')) return 'ed25519';
  return /^(MIG|MHcCAQEE)/.test(body) ? 'ec' : body.startsWith('MII') ? 'rsa' : undefined;
}

const throwawayKey = memoized((type): KeyObject => {
  if (type === 'ec') return generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
  return (type === 'rsa' ? generateKeyPairSync('rsa', { modulusLength: 2048 }) : generateKeyPairSync('ed25519'))
    .privateKey;
});

/** A connector signs with its private key, so a replay needs a real one. It is made anew and never stored. */
export function withThrowawayKeys(value: string): string {
  const inner = unwrappedKeyFile(value);
  if (inner) return Buffer.from(withThrowawayKeys(inner)).toString('base64');
  return value.replace(KEY_FILE, (_whole, head: string, kind: string | undefined, type: string) => {
    const encoding = kind === undefined ? 'pkcs8' : kind === 'RSA ' ? 'pkcs1' : 'sec1';
    return head + throwawayKey(type).export({ format: 'der', type: encoding }).toString('base64');
  });
}
