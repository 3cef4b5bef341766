import { type Span, spanKey } from '../files/source-file';

export interface Fix {
  readonly title: string;
  /** A safe fix needs no judgement, so "fix all" applies it. It never drops code and never hides a write. */
  readonly safe: boolean;
  readonly changes: readonly Change[];
}

/** A text edit, or one of the file operations that a text edit cannot express. */
export type Change =
  | Edit
  | { readonly kind: 'create'; readonly path: string; readonly text: string }
  | { readonly kind: 'drop-bom' | 'use-lf'; readonly path: string };

export interface Edit {
  readonly kind: 'edit';
  readonly at: Span;
  readonly text: string;
  /** Where, in the first line of `text`, the author has to go on typing. Only for a fix's one edit to a file. */
  readonly cursor?: number;
}

/** Equal for equal changes. */
export function identityOf(change: Change): string {
  return change.kind === 'edit' ? `${spanKey(change.at)}:${change.text}` : `${change.kind}:${change.path}`;
}

/**
 * The edits to make in each file, in order, for the editor and the command line alike. Text that several handlers
 * reach is asked to change once for each of them, and changes once.
 */
export function editsByFile(changes: readonly Change[]): Map<string, Edit[]> {
  const distinct = new Map(changes.flatMap((change) => (change.kind === 'edit' ? [[identityOf(change), change]] : [])));
  const byFile = new Map<string, Edit[]>();
  for (const edit of distinct.values()) {
    const { path } = edit.at.file;
    if (!byFile.get(path)?.push(edit)) byFile.set(path, [edit]);
  }
  for (const edits of byFile.values()) edits.sort((a, b) => a.at.start - b.at.start || a.at.end - b.at.end);
  return byFile;
}

/** Whether two of the edits want different things of the same text. */
function contradict(changes: readonly Change[]): boolean {
  return [...editsByFile(changes).values()].some((edits) =>
    edits.some(({ at }, index) => index > 0 && at.start < edits[index - 1]!.at.end),
  );
}

/** A part is missing when that edit cannot be made in the way the code is written. Then there is no fix. */
type Part = Change | readonly Change[] | undefined;

export function suggestion(title: string, ...parts: readonly Part[]): Fix | undefined {
  if (parts.includes(undefined)) return undefined;
  const changes = parts.flat() as Change[];
  return changes.length === 0 || contradict(changes) ? undefined : { title, safe: false, changes };
}

export function safeFix(title: string, ...parts: readonly Part[]): Fix | undefined {
  const fix = suggestion(title, ...parts);
  return fix && { ...fix, safe: true };
}

/** Line breaks in `text` become the file's own. */
export function replace(at: Span, text: string): Edit {
  return { kind: 'edit', at, text: text.replace(/\r?\n/g, at.file.eol) };
}

export function insertBefore({ file, start }: Span, text: string): Edit {
  return replace(file.span(start, start), text);
}

export function insertAfter({ file, end }: Span, text: string): Edit {
  return replace(file.span(end, end), text);
}
