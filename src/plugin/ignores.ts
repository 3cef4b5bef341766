import type { Parsed } from '../evaluate';
import { GeneratedFile, ownCodeOf } from '../files/generated-file';
import { type SourceFile, type Span, textOf } from '../files/source-file';
import type { OriginalSource } from './built-from';
import type { IgnoreComment } from './model';

export const IGNORE_MARK = 'murph-kit-ignore';

const OPERATION = ' *(?:(?:mutation|tool|method) +)?[\\w./-]+ *';
const DIRECTIVE = new RegExp(
  `^(?://|/\\*|<!--|#)\\s*${IGNORE_MARK}(?![\\w-])\\s*([^\\s:(]*)\\s*(?:\\((${OPERATION}(?:,${OPERATION})*)\\)\\s*:|:?)([^]*)$`,
);
const LINE_COMMENT = /(?<=^[ \t]*)(?:(?:#|<!--|\/\/).*|\/\*.*?\*\/)/gm;
const SKIPPED_LINE = /^\s*(?:$|\/\/|\/\*.*\*\/\s*$|<!--.*-->\s*$|#\s)/;

/** In `others` and `originals`, which are not parsed as JavaScript, a comment must start its line. */
export function findIgnores(
  parses: Iterable<Parsed>,
  others: readonly { file: SourceFile; header?: Span }[],
  originals: readonly OriginalSource[],
): IgnoreComment[] {
  const inCode = [...parses].flatMap((parsed) =>
    'comments' in parsed && !isMapped(parsed.file) && hasMark(parsed.file) ? parsed.comments : [],
  );
  const inOthers = others.flatMap(({ file, header }) => lineCommentsIn(file, header?.end));
  const byPath = new Map(originals.map((source) => [source.file.path, source]));
  return [...[...inCode, ...inOthers].flatMap(readDirective), ...[...byPath.values()].flatMap(ignoresInOriginal)];
}

function hasMark(file: SourceFile): boolean {
  return ownCodeOf(file).some((code) => textOf(code).includes(IGNORE_MARK));
}

function isMapped(file: SourceFile): boolean {
  return file instanceof GeneratedFile && file.map !== undefined;
}

function lineCommentsIn(file: SourceFile, end?: number): Span[] {
  const matches = hasMark(file) ? file.text.slice(0, end).matchAll(LINE_COMMENT) : [];
  return Array.from(matches, ({ 0: text, index }) => file.span(index, index + text.length));
}

function ignoresInOriginal({ file, changes }: OriginalSource): IgnoreComment[] {
  return lineCommentsIn(file)
    .flatMap(readDirective)
    .map((comment) => {
      const isSame = (now: number, then: number): boolean => now === comment.line && !changes!.changed.has(then);
      const builtLine = changes ? changes.lines.findIndex(isSame) : comment.line;
      return builtLine < 0 ? comment : { ...comment, builtLine };
    });
}

function readDirective(at: Span): IgnoreComment[] {
  const [, rule, named, reason] = DIRECTIVE.exec(textOf(at).replace(/(?:\*\/|-->)\s*$/, '')) ?? [];
  if (rule === undefined) return [];
  const { file } = at;
  let line = file.positionAt(at.end).line + 1;
  while (line < file.lineStarts.length - 1 && SKIPPED_LINE.test(textOf(file.lineSpan(line)))) line++;
  const operations = named?.split(',').map((each) => each.trim().split(' ').at(-1)!);
  return [{ at, rule, operations, reason: reason!.trim(), line }];
}

const indexes = new WeakMap<readonly IgnoreComment[], Map<number, IgnoreComment[]>>();

/** The comments that silence a rule at a place. One without a reason does not count. */
export function ignoresAt(ignores: readonly IgnoreComment[], rule: string, at: Span): IgnoreComment[] {
  if (ignores.length === 0) return [];
  let byLine = indexes.get(ignores);
  if (!byLine) {
    indexes.set(ignores, (byLine = new Map()));
    for (const each of ignores) byLine.set(each.line, [...(byLine.get(each.line) ?? []), each]);
  }
  const original = at.file instanceof GeneratedFile ? at.file.originalOf(at) : undefined;
  const path = original?.source.path ?? at.file.path;
  const onLine = original
    ? ignores.filter(({ builtLine }) => builtLine === original.line)
    : (byLine.get(at.file.positionAt(at.start).line) ?? []);
  return onLine.filter((each) => each.rule === rule && each.reason !== '' && each.at.file.path === path);
}
