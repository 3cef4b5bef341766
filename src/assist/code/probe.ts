import type { Syntax } from '../../evaluate';
import type { FileSystem } from '../../files/file-system';
import { overlay } from '../../files/memory';
import { SourceFile, type Span } from '../../files/source-file';
import type { Subject } from '../subject';
import { scriptFormat } from './tolerant-parses';

/** It is valid as a key, a shorthand property, a binding, a member and a value, and evaluating it cannot fail. */
export const MARKER = 'undefined';

/** A copy of a module with a marker at the cursor. Wherever the evaluator carries the marker, the author's text will go. */
export interface Probe {
  readonly files: FileSystem;
  readonly syntax: Syntax;
  readonly marker: Span;
}

/** The start of a property or an item, on a later line. */
const NEXT_ELEMENT = /^[ \t]*\r?\n\s*(?:\/\/.*\r?\n\s*|\/\*(?:[^*]|\*(?!\/))*\*\/\s*)*(?:[\w$'"[{]|\.\.\.)/;

/** Puts the marker in place of a word, with the commas that a new line in an object or array still lacks. */
export function probeAt({ files, file, parses }: Subject, word: Span): Probe {
  const format = scriptFormat(files, file.path);
  const [head, tail] = [file.text.slice(0, word.start), file.text.slice(word.end)];
  function marked(before: string, after: string): Span {
    const start = head.length + before.length;
    return new SourceFile(file.path, head + before + MARKER + after + tail).span(start, start + MARKER.length);
  }
  function errorIn(marker: Span): number | undefined {
    const parsed = parses.parseStrictly(marker.file, format);
    return 'error' in parsed ? parsed.at.start : undefined;
  }

  const comma = NEXT_ELEMENT.test(tail) ? ',' : '';
  // Parses are the main cost, so the likeliest text comes first, and another is tried only for an error at the marker.
  let marker = marked('', head.trimEnd().endsWith(',') ? comma : '');
  const error = errorIn(marker);
  if (
    error !== undefined &&
    error >= marker.start &&
    error <= marker.end + (NEXT_ELEMENT.exec(tail)?.[0].length ?? 0)
  ) {
    const repaired = marked(error === marker.start ? ',' : '', comma);
    if (errorIn(repaired) === undefined) marker = repaired;
  }
  const texts = new Map([[file.path, marker.file.text]]);
  return { files: overlay(files, texts), syntax: parses.parse(marker.file, format), marker };
}
