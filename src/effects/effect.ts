import { HOLES, withLabels } from '../text/holes';

export type Nature = 'read' | 'write' | 'unknown';

export interface Classification {
  readonly nature: Nature;
  /** A protocol or a grammar says so. If not, it is inferred from words. */
  readonly certain: boolean;
  /** Why it is taken for a write, or cannot be told, as a clause: "its method is not known". */
  readonly reason?: string;
  /** It is taken for a write only because it is a POST: its path names no action, collection or single thing. */
  readonly presumed?: boolean;
}

/** Something that a call does outside the process. It never holds a secret. */
export interface Effect extends Classification {
  /** `DELETE /tickets/{id}`, `git push`, `UPDATE tickets`. */
  readonly summary: string;
  readonly detail: Detail;
  /** For a request, the row that decided. */
  readonly row?: string;
  /** It only prepares for other work, as `BEGIN` does. */
  readonly incidental?: boolean;
}

export type Detail =
  | RequestDetail
  | { readonly channel: 'sql' | 'socket' | 'code' }
  | { readonly channel: 'graphql'; readonly operations: readonly Operation[] }
  | { readonly channel: 'file'; readonly operation: string }
  /** The program with its subcommand: `git push`. */
  | { readonly channel: 'command'; readonly command: string }
  /** `name` is that of the function called. */
  | { readonly channel: 'package'; readonly module: string; readonly name?: string };

export interface RequestDetail {
  readonly channel: 'http';
  readonly method?: string;
  readonly host?: string;
  /** `{name}` stands for any text within a segment, and `…` for any text at all. */
  readonly path: string;
  readonly operations?: readonly Operation[];
}

/** One of the things that a request asks for, where its method and path do not say. */
export interface Operation extends Classification {
  readonly kind: 'query' | 'mutation' | 'subscription' | 'method' | 'tool' | 'request' | 'statement';
  /** A root field of GraphQL, a remote method, an MCP tool, or the summary of a request or a statement. */
  readonly name: string;
  /** The label that the author gave a GraphQL operation. The server does not act on it. */
  readonly operationName?: string;
}

export function labelOfOperation({ kind, name }: Operation): string {
  return kind === 'request' || kind === 'statement' ? name : `${kind} ${name}`;
}

/** Names those that do not just read, or else the first. */
export function summaryOf(operations: readonly Operation[]): string {
  const held = operations.filter(({ nature }) => nature !== 'read');
  const labels = (held.length > 0 ? held : operations.slice(0, 1))
    .filter(({ nature, name }) => nature !== 'unknown' || name !== '{…}')
    .map(({ kind, name }) =>
      /^(request|statement)$/.test(kind) ? name : `${kind === 'method' ? '' : `${kind} `}${shown(name)}`,
    );
  return [...new Set(labels)].join(', ');
}

const MAX_NAME_LENGTH = 60;

export const READ: Classification = { nature: 'read', certain: true };
export const LIKELY_READ: Classification = { nature: 'read', certain: false };
export const WRITE: Classification = { nature: 'write', certain: true };

export function likelyWrite(reason: string): Classification {
  return { nature: 'write', certain: false, reason };
}

export function unknown(reason: string): Classification {
  return { nature: 'unknown', certain: false, reason };
}

/** The verdict of a row, with the word that decided in place of the `%s` in its reason. */
export function explained({ verdict, word }: { verdict: Classification; word: string }): Classification {
  return verdict.reason ? { ...verdict, reason: verdict.reason.replace('%s', () => word) } : verdict;
}

function gravity({ nature, certain }: Classification): number {
  return nature === 'write' ? 2 + Number(certain) : Number(nature === 'unknown');
}

/** The first of the gravest: a certain write, an inferred one, an unknown, a read. */
export function gravest<T extends Classification>(verdicts: readonly (T | undefined)[]): T | undefined {
  let found: T | undefined;
  for (const each of verdicts) if (each && (!found || gravity(each) > gravity(found))) found = each;
  return found;
}

/** The words that make a call what it is: a request's method, the end of its path and its operation; a command's name. */
export function tellingWords({ summary, detail }: Effect): string[] {
  const wordsOf = (text: string): string[] => text.replace(/\{[^}]*\}/g, ' ').match(/[\p{L}\p{N}_]+/gu) ?? [];
  if (detail.channel === 'package') return wordsOf(summary.split(' ')[1] ?? '').slice(-1);
  if (detail.channel === 'file') return wordsOf(summary).slice(1);
  if (detail.channel !== 'http') return wordsOf(summary);
  const [end] = wordsOf(detail.path === '/' ? (detail.host ?? '') : detail.path).slice(-1);
  if (detail.method === undefined || end === undefined) return [];
  return [...(detail.method === 'GET' ? [] : [detail.method]), end, ...wordsOf(/ \((.*)\)$/.exec(summary)?.[1] ?? '')];
}

/** A name or a path segment for a summary, with holes as `{id}`, and `{…}` for anything that could be a secret. */
export function shown(text: string): string {
  return couldBeSecret(text.replace(HOLES, '')) ? '{…}' : withLabels(text);
}

function couldBeSecret(text: string): boolean {
  if (text.length > MAX_NAME_LENGTH || /[^\w\u00C0-\uD7FF.:$@(){}~,+*/-]|@.*\./u.test(text)) return true;
  if (text.length >= 12 && text.replace(/\D/g, '').length >= 3) return true;
  return (text.match(/[A-Za-z\d]{8,}/g) ?? []).some((run) => {
    // Names are made of a few words that can be spoken. Random text falls apart into short or unspeakable ones.
    const words = run.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
    const isOdd = (word: string): boolean => word.length > 17 || /^\d{5}|[^aeiouy\d]{6}/i.test(word);
    return run.length / words.length < 3.2 || words.some(isOdd) || /\d\D+\d/.test(run);
  });
}
