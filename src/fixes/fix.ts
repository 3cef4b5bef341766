import type { Span } from '../files/source-file';

export interface Fix {
  readonly title: string;
  /** A safe fix needs no judgement, so "fix all" applies it. It never drops code and never hides a write. */
  readonly safe: boolean;
  readonly changes: readonly Change[];
}

/** A text edit, or one of the file operations that a text edit cannot express. */
export type Change =
  | { readonly kind: 'edit'; readonly at: Span; readonly text: string }
  | { readonly kind: 'create'; readonly path: string; readonly text: string }
  | { readonly kind: 'drop-bom' | 'use-lf'; readonly path: string };
