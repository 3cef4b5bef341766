const BOM = '\uFEFF';

/** Zero-based, in UTF-16 code units, as editors count. */
export interface Position {
  line: number;
  character: number;
}

/** A stretch of a file's text. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

export class SourceFile {
  /** The text as an editor shows it, without a byte order mark. All offsets count in this. */
  readonly text: string;
  readonly hasBom: boolean;
  #lineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    readonly raw: string,
  ) {
    this.hasBom = raw.startsWith(BOM);
    this.text = this.hasBom ? raw.slice(1) : raw;
  }

  get lineStarts(): readonly number[] {
    if (this.#lineStarts) return this.#lineStarts;
    const starts = [0];
    for (const ending = /\r\n?|\n/g; ending.test(this.text);) starts.push(ending.lastIndex);
    return (this.#lineStarts = starts);
  }

  get eol(): string {
    return this.text.includes('\r\n') ? '\r\n' : '\n';
  }

  positionAt(offset: number): Position {
    const starts = this.lineStarts;
    let [line, last] = [0, starts.length - 1];
    while (line < last) {
      const middle = (line + last + 1) >> 1;
      if (starts[middle]! <= offset) line = middle;
      else last = middle - 1;
    }
    return { line, character: offset - starts[line]! };
  }

  offsetAt({ line, character }: Position): number {
    const lineSpan = this.lineSpan(line);
    return Math.min(lineSpan.start + character, lineSpan.end);
  }

  /** The line without its line ending. */
  lineSpan(line: number): Span {
    const start = this.lineStarts[line] ?? this.text.length;
    let end = this.lineStarts[line + 1] ?? this.text.length;
    while (end > start && '\r\n'.includes(this.text[end - 1]!)) end--;
    return this.span(start, end);
  }

  span(start: number, end: number): Span {
    return { file: this, start, end };
  }
}

export function textOf({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.file.path === inner.file.path && outer.start <= inner.start && inner.end <= outer.end;
}

export function isSameSpan(first: Span | undefined, second: Span): boolean {
  return first?.file.path === second.file.path && first.start === second.start && first.end === second.end;
}

/** Equal for equal spans, to use in sets and maps. */
export function spanKey({ file, start, end }: Span): string {
  return `${file.path}:${start}-${end}`;
}
