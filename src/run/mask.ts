import { INSPECT_MAX_BYTES } from 'node:buffer';
import { MASK } from '../plugin/secrets';

/** Below this, a value is masked only where it stands as a word, and its parts and encodings are not sought. */
const MIN_DISTINCT_LENGTH = 6;
const MIN_PART_LENGTH = 8;
/** A long value is sought piece by piece, which also finds it when it was cut short or wrapped. */
const PIECE_LENGTH = 64;
/** No part of a single token is ordinary text, and services quote the start of one that they refuse. */
const TOKEN_PIECE_LENGTH = 12;

const SECRET_NAME =
  /(?<!(project|space|issue|team)[-_]?)key(?!word)|token|secret|passw|pass$|pwd|credential|auth(?!or(?!iz))|cookie|signature|^sig$|hook|dsn|(^|_)pat$/i;
const SETTING_NAME =
  /(^|_)(url|uri|endpoint|host(name)?|domain|port|region|path|dir|folder|root|file|env|mode|debug|level|version|limit|timeout|ms|locale|tz|proxy|project|repos?|org|owner|team|(work)?space|channel|subdomain|site|schema|table|index|bucket|language|format)$|(project|space|team)_(key|id)$/i;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** A variable is taken for a secret unless its name says that it is an address, a path, a switch or what to search. */
export function isSecretVariable(name: string): boolean {
  return isSecretName(name) || !SETTING_NAME.test(name);
}

/** The secrets in a variable: its value, if it is one, and the parts of it that can turn up by themselves. */
export function secretsOf(value: string, isSecret: boolean): string[] {
  const text = value.trim();
  const inUrl = /^[\w+]+:\/\//.test(text) && URL.canParse(text) ? secretsInUrl(new URL(text)) : undefined;
  if (!isSecret) return inUrl ?? [];
  const parts =
    inUrl ?? (stringsInJson(text) ?? text.split(/[\s:;,]+/)).filter((part) => part.length >= MIN_PART_LENGTH);
  return [text, ...parts];
}

function secretsInUrl({ username, password, searchParams, pathname }: URL): string[] {
  const decoded = (text: string): string =>
    new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('')!;
  return [
    decoded(password || username),
    ...[...searchParams].filter(([name]) => isSecretName(name)).map(([, value]) => value),
    ...pathname.split('/').filter((segment) => segment.length >= 16 && /\d/.test(segment)),
  ];
}

function stringsInJson(text: string): string[] | undefined {
  const strings: string[] = [];
  try {
    JSON.parse(text, (key, value: unknown) => {
      if (typeof value === 'string' && isSecretVariable(key)) strings.push(value, ...value.split('\n'));
      return value;
    });
    return strings;
  } catch {
    return undefined;
  }
}

/** Hides secrets in text: as they are, URL-encoded, escaped as in JSON or HTML, and in base64 or hex. */
export class Masker {
  readonly #secrets = new Set<string>();
  readonly #patterns: RegExp[] = [];
  /** All of them in one, since a result can hold many thousands of strings and few have a secret. */
  #any: RegExp | undefined;

  add(secret: string): void {
    if (secret === '' || this.#secrets.has(secret)) return;
    this.#secrets.add(secret);
    const bytes = Buffer.from(secret);
    const base64 = bytes.toString('base64').replace(/=+$/, '');
    const sources =
      secret.length < MIN_DISTINCT_LENGTH
        ? [secret, base64].map((form) => `(?<![A-Za-z\\d])${spellings(form)}(?![A-Za-z\\d])`)
        : [
            ...[secret, base64, ...hexForms(bytes), ...base64Cores(bytes)].flatMap((form) =>
              piecesOf(form, PIECE_LENGTH),
            ),
            ...(/^[\w+/=.-]+$/.test(secret)
              ? piecesOf(secret, TOKEN_PIECE_LENGTH).filter((piece) => /\d/.test(piece))
              : []),
          ].map(spellings);
    this.#patterns.push(...[...new Set(sources)].map((source) => new RegExp(source, 'g')));
    this.#any = undefined;
  }

  /** All matches are found first, so that masking one secret cannot hide an overlapping one from the search. */
  text(text: string): string {
    this.#any ??= new RegExp(this.#patterns.map(({ source }) => source).join('|'));
    if (!this.#any.test(text)) return text;
    const spans = this.#patterns
      .flatMap((pattern) => [...text.matchAll(pattern)])
      .map(({ 0: match, index }) => [index, index + match.length] as const)
      .sort(([a], [b]) => a - b);
    let masked = '';
    let end = -1;
    for (const [from, to] of spans) {
      if (from > end) masked += text.slice(Math.max(end, 0), from) + MASK;
      end = Math.max(end, to);
    }
    return masked + text.slice(Math.max(end, 0));
  }
}

/** The last is how the console prints a buffer, of which it shows only the start. */
function hexForms(bytes: Buffer): string[] {
  const hex = bytes.toString('hex');
  return [hex, hex.toUpperCase(), hex.slice(0, 2 * INSPECT_MAX_BYTES).replace(/..(?!$)/g, '$& ')];
}

/** Within longer data, the bytes encode in one of three ways. These are the characters that depend on them alone. */
function base64Cores(bytes: Buffer): string[] {
  return [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
}

/** The last piece overlaps the one before it, so that none is short enough to match by chance. */
function piecesOf(text: string, length: number): string[] {
  const characters = [...text];
  return Array.from({ length: Math.ceil(characters.length / length) }, (_, index) => {
    const start = Math.max(0, Math.min(index * length, characters.length - length));
    return characters.slice(start, start + length).join('');
  });
}

const ENTITIES: Readonly<Record<string, string>> = { '&': 'amp|', '<': 'lt|', '>': 'gt|', '"': 'quot|' };
const STAND_INS: Readonly<Record<string, string>> = { ' ': '+', '+': '-', '/': '_' };

/** A pattern for the text, with each character in any form that an encoder may give it. */
function spellings(text: string): string {
  const literal = (form: string): string => form.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const eitherCase = (hex: string): string => hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  return text.replace(/[^A-Za-z\d]/gu, (character) => {
    const percent = eitherCase(Buffer.from(character).toString('hex').replace(/../g, '%(?:25)?$&'));
    const unicode = character.replace(
      /[^]/g,
      (unit) => `\\\\u${eitherCase(unit.charCodeAt(0).toString(16).padStart(4, '0'))}`,
    );
    const entity = `&(?:${ENTITIES[character] ?? ''}#0*${character.codePointAt(0)}|#x0*${eitherCase(character.codePointAt(0)!.toString(16))});`;
    const escaped = JSON.stringify(character).slice(1, -1);
    const forms = new Set([
      JSON.stringify(escaped).slice(1, -1),
      escaped,
      `\\${character}`,
      character,
      STAND_INS[character] ?? character,
    ]);
    return `(?:${[percent, unicode, entity, ...[...forms].map(literal)].join('|')})`;
  });
}
