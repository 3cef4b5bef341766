import type { Snapshot } from '../evaluate/snapshot';

export type Nature = 'read' | 'write' | 'unknown';

export interface Verdict {
  readonly nature: Nature;
  /** A protocol or a grammar says so. If not, it is inferred from words. */
  readonly certain: boolean;
  /** Why it is taken for a write, or cannot be told, as a clause: "its method is not known". */
  readonly reason?: string;
}

/** Something that a call does outside the process. Nothing in it but `basis` can hold a secret. */
export interface Effect extends Verdict {
  /** `DELETE /tickets/{id}`, `git push`, `UPDATE tickets`. */
  readonly summary: string;
  readonly detail: Detail;
  /** The values that say what the call does, such as its method and its URL. */
  readonly basis?: readonly Snapshot[];
}

export type Detail =
  | RequestDetail
  | { readonly channel: 'sql' | 'graphql' | 'socket' | 'code' }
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
}

export const READ: Verdict = { nature: 'read', certain: true };
export const LIKELY_READ: Verdict = { nature: 'read', certain: false };
export const WRITE: Verdict = { nature: 'write', certain: true };

export function likelyWrite(reason: string): Verdict {
  return { nature: 'write', certain: false, reason };
}

export function unknown(reason: string): Verdict {
  return { nature: 'unknown', certain: false, reason };
}

export function gravity({ nature, certain }: Verdict): number {
  return nature === 'write' ? 2 + Number(certain) : Number(nature === 'unknown');
}

/** The first of the gravest: a certain write, an inferred one, an unknown, a read. */
export function gravest<T extends Verdict>(verdicts: readonly (T | undefined)[]): T | undefined {
  let found: T | undefined;
  for (const each of verdicts) if (each && (!found || gravity(each) > gravity(found))) found = each;
  return found;
}

export function basedOn(effects: readonly Effect[], ...values: readonly (Snapshot | undefined)[]): Effect[] {
  const basis = values.filter((value) => value !== undefined);
  return effects.map((effect) => ({ ...effect, basis: [...basis, ...(effect.basis ?? [])] }));
}
