import { ownCodeOf } from '../files/generated-file';
import { type SourceFile, type Span, textOf } from '../files/source-file';
import { oncePer } from '../text/memoized';

/** Keys whose issuers mark them. */
const MARKED =
  /\b(?:gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{15,}|xapp-\d-[\w-]{15,}|[sr]k_(?:live|test)_\w{16,}|sk-[\w-]{24,}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{35}|lin_api_\w{30,}|ntn_\w{30,}|secret_\w{40,}|SG\.[\w-]{16,}\.[\w-]{16,}|npm_\w{36}|shp(?:at|ss)_\w{32}|eyJ[\w-]{10,4000}\.eyJ[\w-]{4,4000}\.[\w-]{10,}|AA(?<=\d{6}:AA)[\w-]{32,})/dg;

/** Text whose place says that it is a credential. The secret is the first group. */
const PLACED = [
  /\b(?:Bearer|Basic|Token|token) ([\w+/=.~-]{16,})/dg,
  /(?:key|token|secret|passw(?:or)?d|pwd|credentials?|auth(?:orization)?|\bpat|_pat)["'`\]]{0,2}\s{0,4}(?:[:=,]|\?\?|\|\|)\s{0,16}["'`]([\w+/=.~!@#$%^&*-]{12,})["'`]/dgi,
  /[?&](?:\w{0,12}[_-]?(?:key|token|secret)|password|sig|code)=([\w+/=.~%-]{16,})/dgi,
  // On a host for hooks, or after Discord's id of one. Elsewhere, what follows `/webhooks/` is as likely an id.
  /(?:\/\/hooks?\.[\w.]{1,40}(?:\/[\w@-]{1,80}){0,4}|\/webhooks\/\d{17,20})\/([\w-]{20,})/dg,
];
const URL_PASSWORD = /:\/\/[^\s/:@'"`]{0,100}:([^\s/@'"`${}]{6,200})@/dg;
const CURL_PASSWORD = /curl [^\n]{0,200}?(?:-u|--user) [\w.@-]{1,100}:([^\s'"`${}]{6,200})/dg;
/** A password of plain letters counts only beside a real user and a real host, since comments are full of made-up ones. */
const REAL_LOGIN =
  /^:\/\/(?!user|name|foo)(\w+):(?!\1@|\w*(?:pass|secret|token|key|pwd))\w+@(?!127\.|host|example)[\w-]+\./i;
const MAX_LOGIN_LENGTH = 400;
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\[rn]){1,4}[\w-]{1,20}: [^\n\\]{1,100}){0,4}((?:[\w+/=\s]|\\n){60,8000})/dg;
const PLACEHOLDER = /example|sample|dummy|placeholder|changeme|your[_-]|redacted|password|xxxx|0000|1234567|abcdef/i;

export const MASK = '••••';

/** Random text keeps switching between letters, capitals and digits. Names and words do not. */
function looksRandom(text: string): boolean {
  const runs = text.match(/[A-Z]?[a-z]{2,}|[a-z]|[A-Z]+|\d+/g) ?? [];
  return (
    /\d/.test(text) && /[a-z]/i.test(text) && runs.length >= Math.max(6, text.length / 4.5) && new Set(text).size >= 8
  );
}

/** The credentials written out in a file, comments included and bundled libraries not. */
export const secretsIn = oncePer((file: SourceFile): Span[] => ownCodeOf(file).flatMap(search));

function search(code: Span): Span[] {
  const whole = textOf(code);
  // `matchAll` copies its pattern, and most find nothing.
  const matches = (pattern: RegExp, accepts: (text: string, index: number) => boolean): Span[] =>
    (whole.search(pattern) < 0 ? [] : [...whole.matchAll(pattern)])
      .filter((match) => accepts(match.at(-1)!, match.index))
      .map((match) => match.indices!.at(-1)!)
      .map(([start, end]) => code.file.span(code.start + start, code.start + end));
  const isReal = (text: string): boolean => !PLACEHOLDER.test(text);
  const isPassword = (text: string, index: number): boolean =>
    isReal(text) &&
    !/^[<%*]/.test(text) &&
    (/[\d\W]/.test(text) || REAL_LOGIN.test(whole.slice(index, index + MAX_LOGIN_LENGTH)));
  const spans = [
    ...matches(MARKED, isRealKey),
    ...PLACED.flatMap((pattern) => matches(pattern, (text) => isReal(text) && looksRandom(text))),
    ...[URL_PASSWORD, CURL_PASSWORD].flatMap((pattern) => matches(pattern, isPassword)),
    ...matches(PRIVATE_KEY, () => true),
  ].sort((a, b) => a.start - b.start || b.end - a.end);
  return spans.filter((span, index) => index === 0 || span.start >= spans[index - 1]!.end);
}

/** The keys in any text that are known by their form alone. */
export function markedSecretsIn(text: string): string[] {
  const keys = Array.from(text.matchAll(MARKED), ([key]) => key).filter(isRealKey);
  return [
    ...keys,
    ...Array.from(text.matchAll(PRIVATE_KEY), ([, body]) =>
      body!
        .replace(/^(?:\s|\\n)+/, '')
        .trimEnd()
        .replace(/\\n$/, ''),
    ),
  ];
}

function isRealKey(text: string): boolean {
  return /\d/.test(text) && !/example|xxxx|your/i.test(text) && new Set(text).size >= 10;
}

/** Gives a function that masks those files' secrets in any text. */
export function redactor(files: Iterable<SourceFile>): (text: string) => string {
  const secrets = [...files]
    .flatMap(secretsIn)
    .flatMap(({ file, start, end }) => file.text.slice(start, end).split(/\s+|\\n/));
  const longestFirst = [...new Set(secrets)].filter((secret) => secret.length >= 6).sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return (text) => text;
  // Any letter case, since a fix may propose a name made from the text.
  const pattern = new RegExp(longestFirst.map((secret) => secret.replace(/\W/g, '\\$&')).join('|'), 'gi');
  return (text) => text.replace(pattern, MASK);
}
