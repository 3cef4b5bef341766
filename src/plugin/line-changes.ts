import { diffArrays } from 'diff';
import type { SourceFile, Span } from '../files/source-file';

/** How a source has changed since it was built, line by line. */
export interface LineChanges {
  /** For each line that was built, the line where it is now, or where the text that replaced it starts. */
  readonly lines: readonly number[];
  /** The built lines that are no longer there as they were. */
  readonly changed: ReadonlySet<number>;
  /** The first change to anything but comments and blank lines. */
  readonly firstInCode?: Span;
}

const NO_CODE = /^\s*(?:$|\/\/|\/\*(?!.*\*\/\s*\S)|\*(?:\s|\/\s*$|$))/;
/** Past this many changed lines the file counts as rewritten, which keeps a keystroke quick. */
const MAX_CHANGED_LINES = 400;

export function changesBetween(built: SourceFile, current: SourceFile): LineChanges {
  const [before, after] = [built, current].map(({ text }) => text.split(/\r\n?|\n/)) as [string[], string[]];
  const parts = diffArrays(before, after, { maxEditLength: MAX_CHANGED_LINES }) ?? [
    { removed: true, added: false, value: before },
    { removed: false, added: true, value: after },
  ];
  const lines: number[] = [];
  const changed = new Set<number>();
  let first: number | undefined;
  let now = 0;
  for (const { added, removed, value } of parts) {
    for (const text of value) {
      if ((added || removed) && !NO_CODE.test(text)) first ??= now;
      if (removed) changed.add(lines.length);
      if (!added) lines.push(Math.min(now, after.length - 1));
      if (!removed) now++;
    }
  }
  return { lines, changed, firstInCode: first === undefined ? undefined : codeFrom(current, after, first) };
}

/** The code on a line, or on the nearest that has some. */
function codeFrom(file: SourceFile, texts: readonly string[], from: number): Span {
  const next = texts.findIndex((text, line) => line >= from && !NO_CODE.test(text));
  const line =
    next < 0
      ? Math.max(
          0,
          texts.findLastIndex((text) => text.trim()),
        )
      : next;
  const { start, end } = file.lineSpan(line);
  return file.span(start + Math.max(0, texts[line]!.search(/\S/)), end);
}
