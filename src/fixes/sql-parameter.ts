import { type Node, spanOf } from '../evaluate';
import { isSameSpan, type SourceFile, type Span } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { openQuote, type Reach } from '../taint';
import { type Change, type Fix, insertAfter, insertBefore, replace, suggestion } from './fix';
import { codeOf, type Piece, textGivenTo, type WrittenText } from './pieces';

const NUMBERED = /^(pg|pg-promise|postgres|@neondatabase\/serverless|@vercel\/postgres)$/;
const QUESTION_MARKS = /mysql|mariadb|sqlite|planetscale/;
/** Outside quotes, only a value can be a parameter. A table's or a column's name cannot. */
const BEFORE_VALUE = /([=<>]|\b(i?like|limit|offset|match))\s*$/i;
/** A typed literal, such as `interval '1 day'`, takes no parameter. */
const BEFORE_TYPED_LITERAL = /\b(interval|date|timestamp(tz)?|time|[enx])\s*$/i;

const outline = (pieces: readonly Piece[]): string =>
  pieces.map((piece) => (typeof piece === 'string' && piece.length === 1 ? piece : '_')).join('');

export function useParameter(
  plugin: Plugin,
  inserted: Span,
  callAt: Span,
  { module = '', hole }: Reach,
): Fix | undefined {
  const text = textGivenTo(plugin, callAt, inserted);
  const isQuotedInPart = hole.provenance.treatments.some(
    (each) => 'name' in each && /^(replace|join|JSON)/.test(each.name),
  );
  if (!text || isQuotedInPart || !(NUMBERED.test(module) || QUESTION_MARKS.test(module))) return undefined;
  const { pieces, at } = text;
  const index = pieces.findIndex((piece) => typeof piece === 'object' && isSameSpan(piece, inserted));
  const [before, after] = [outline(pieces.slice(0, index)), outline(pieces.slice(index + 1))];
  const quote = openQuote(before, `'"`, '');
  // The quotes may have been put on the value before it got here.
  if (quote !== openQuote(hole.before, `'"`, '') || quote === '"' || (!quote && !BEFORE_VALUE.test(before)))
    return undefined;
  const [start, end] = quote ? [before.lastIndexOf(quote), index + 1 + after.indexOf(quote)] : [index, index];
  const hasInnerQuote = quote && (pieces[start - 1] === quote || pieces[end + 1] === quote);
  if (quote && (end === index || hasInnerQuote || BEFORE_TYPED_LITERAL.test(before.slice(0, start)))) return undefined;

  const value = codeOf(at.file, quote ? pieces.slice(start + 1, end) : [inserted]);
  const earlierMarks =
    before
      .slice(0, start)
      .replace(/'[^']*'/g, '')
      .split('?').length - 1;
  const added = addValue(at.file, text, value, NUMBERED.test(module) ? undefined : earlierMarks);
  if (!added) return undefined;
  const mark = NUMBERED.test(module) ? `$${added.position + 1}` : '?';
  const sql = codeOf(at.file, pieces.toSpliced(start, end - start + 1, ...mark));
  return suggestion('Make it a SQL parameter', replace(at, sql), added.change);
}

/** Adds a value to a query's parameters, at `position` or else last. */
function addValue(
  file: SourceFile,
  { call, around }: WrittenText,
  value: string,
  position: number | undefined,
): { change: Change; position: number } | undefined {
  const into = (values: readonly (Node | null)[], whole: Node): ReturnType<typeof addValue> => {
    const index = position ?? values.length;
    if (index > values.length || values.some((each) => !each || /^(Spread|Object|Array)/.test(each.type)))
      return undefined;
    const [next, last] = [values[index], values.at(-1)];
    const change = next
      ? insertBefore(spanOf(file, next), `${value}, `)
      : last
        ? insertAfter(spanOf(file, last), `, ${value}`)
        : insertBefore(file.span(whole.end! - 1, whole.end!), value);
    return { change, position: index };
  };
  const { callee, arguments: args } = call;
  if (
    callee.type === 'MemberExpression' &&
    callee.property.type === 'Identifier' &&
    callee.property.name === 'prepare'
  ) {
    const [member, run] = around;
    const method =
      member?.type === 'MemberExpression' && member.property.type === 'Identifier' ? member.property.name : '';
    return run?.type === 'CallExpression' && /^(all|get|iterate)$/.test(method) ? into(run.arguments, run) : undefined;
  }
  const [sql, values] = args;
  if (values?.type === 'ArrayExpression') return into(values.elements, values);
  const takesValues =
    !/\.exec$/.test(file.text.slice(callee.start, callee.end)) && (!values || /Function/.test(values.type));
  return takesValues && !position
    ? { change: insertAfter(spanOf(file, sql!), `, [${value}]`), position: 0 }
    : undefined;
}
