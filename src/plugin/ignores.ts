import type { Parsed } from '../evaluate';
import { type SourceFile, type Span, textOf } from '../files/source-file';
import type { IgnoreComment } from './model';

export const IGNORE_MARK = 'murph-kit-ignore';

const OPERATION = ' *(?:(?:mutation|tool|method) +)?[\\w./-]+ *';
const DIRECTIVE = new RegExp(
  `^(?://|/\\*|<!--|#)\\s*${IGNORE_MARK}(?![\\w-])\\s*([^\\s:(]*)\\s*(?:\\((${OPERATION}(?:,${OPERATION})*)\\)\\s*:|:?)([^]*)$`,
);
const SKIPPED_LINE = /^\s*(?:$|\/\/|\/\*.*\*\/\s*$|<!--.*-->\s*$|#\s)/;

/** In `others`, which are not parsed as JavaScript, a comment must start its line. */
export function findIgnores(
  parses: Iterable<Parsed>,
  others: readonly { file: SourceFile; header?: Span }[],
): IgnoreComment[] {
  const inCode = [...parses].flatMap((parsed) =>
    'comments' in parsed && parsed.file.text.includes(IGNORE_MARK) ? parsed.comments : [],
  );
  const inOthers = others
    .filter(({ file }) => file.text.includes(IGNORE_MARK))
    .flatMap(({ file, header }) =>
      [...file.text.slice(0, header?.end).matchAll(/(?<=^[ \t]*)(?:#|<!--|\/\/).*/gm)].map(({ 0: text, index }) =>
        file.span(index, index + text.length),
      ),
    );
  return [...inCode, ...inOthers].flatMap(readDirective);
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
export function ignoresAt(ignores: readonly IgnoreComment[], rule: string, { file, start }: Span): IgnoreComment[] {
  if (ignores.length === 0) return [];
  let byLine = indexes.get(ignores);
  if (!byLine) {
    indexes.set(ignores, (byLine = new Map()));
    for (const each of ignores) byLine.set(each.line, [...(byLine.get(each.line) ?? []), each]);
  }
  const onLine = byLine.get(file.positionAt(start).line) ?? [];
  // An operation that is chosen at run time is `unverified` here, and the run holds it to the names in the comment.
  const isFor = (each: IgnoreComment): boolean => each.rule === rule || (rule === 'unverified' && !!each.operations);
  return onLine.filter((each) => isFor(each) && each.reason !== '' && each.at.file.path === file.path);
}
