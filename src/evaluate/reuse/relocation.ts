import { SourceFile, type Span } from '../../files/source-file';

export function isSpan(thing: object): thing is Span {
  return (thing as Partial<Span>).file instanceof SourceFile;
}

/** The stretch of a file's earlier text that was replaced. */
interface Edit extends Span {
  readonly growth: number;
}

/** Finds the spans of an earlier load in the files as they are now. */
export class Relocation {
  readonly #edits = new Map<SourceFile, Edit | undefined>();

  constructor(private readonly sources: ReadonlyMap<string, SourceFile>) {}

  /** Nothing, if the span begins or ends in text that was replaced. */
  of(span: Span): Span | undefined {
    const { file, start, end } = span;
    let edit = this.#edits.get(file);
    if (!edit) this.#edits.set(file, (edit = editOf(file, this.sources.get(file.path))));
    if (!edit) return undefined;
    if (edit.file === file) return span;
    if (end <= edit.start) return edit.file.span(start, end);
    if (start >= edit.end) return edit.file.span(start + edit.growth, end + edit.growth);
    return start <= edit.start && end >= edit.end ? edit.file.span(start, end + edit.growth) : undefined;
  }
}

/** Strings compare much faster than their characters one by one. */
const BLOCK = 128;

/** All changes count as one, from the first to the last. */
function editOf({ text: before }: SourceFile, file: SourceFile | undefined): Edit | undefined {
  if (!file) return undefined;
  const after = file.text;
  const shorter = Math.min(before.length, after.length);
  let start = before === after ? shorter : 0;
  while (start + BLOCK <= shorter && before.slice(start, start + BLOCK) === after.slice(start, start + BLOCK))
    start += BLOCK;
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  const growth = after.length - before.length;
  let end = before.length;
  while (
    before.length - end + BLOCK <= shorter - start &&
    before.slice(end - BLOCK, end) === after.slice(end - BLOCK + growth, end + growth)
  )
    end -= BLOCK;
  while (before.length - end < shorter - start && before.charCodeAt(end - 1) === after.charCodeAt(end - 1 + growth))
    end--;
  return { file, start, end, growth };
}
