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

/** A part is missing when that edit cannot be made in the way the code is written. Then there is no fix. */
type Part = Change | readonly Change[] | undefined;

export function suggestion(title: string, ...parts: readonly Part[]): Fix | undefined {
  return parts.includes(undefined) || parts.flat().length === 0
    ? undefined
    : { title, safe: false, changes: parts.flat() as Change[] };
}

export function safeFix(title: string, ...parts: readonly Part[]): Fix | undefined {
  const fix = suggestion(title, ...parts);
  return fix && { ...fix, safe: true };
}

/** Line breaks in `text` become the file's own. */
export function replace(at: Span, text: string): Change {
  return { kind: 'edit', at, text: text.replace(/\r?\n/g, at.file.eol) };
}

export function insertBefore({ file, start }: Span, text: string): Change {
  return replace(file.span(start, start), text);
}

export function insertAfter({ file, end }: Span, text: string): Change {
  return replace(file.span(end, end), text);
}
