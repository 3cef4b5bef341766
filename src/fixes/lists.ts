import { type Span, textOf } from '../files/source-file';
import { type Change, insertAfter, replace } from './fix';
import { indentAt, indentUnit, restyle, startsLine } from './style';

/** An object, an array or a list of arguments, in JavaScript or JSON. `whole` ends with the closing bracket. */
export interface CommaList {
  readonly whole: Span;
  readonly elements: readonly Span[];
}

const REST_OF_LINE = /[ \t]*(?:\/\/.*|\/\*.*?\*\/[ \t]*)?(?=\r?\n|$)/y;

function matchEnd(pattern: RegExp, { file, end }: Span): number | undefined {
  pattern.lastIndex = end;
  return pattern.test(file.text) ? pattern.lastIndex : undefined;
}

function commaAfter(element: Span): Span | undefined {
  const { text } = element.file;
  let end = element.end;
  for (const trivia = /\s+|\/\/.*|\/\*[^]*?\*\//y; (trivia.lastIndex = end), trivia.test(text);) end = trivia.lastIndex;
  return text[end] === ',' ? element.file.span(end, end + 1) : undefined;
}

/** Deletes text, along with its line if nothing else is on it. */
export function erase(span: Span): Change {
  const { file, start, end } = span;
  const after = /^[ \t]*(\r?\n)?/.exec(file.text.slice(end, end + 200))!;
  if (startsLine(span))
    return replace(file.span(after[1] ? start - indentAt(span).length : start, end + after[0].length), '');
  const spaceBefore = /[ \t]*$/.exec(file.text.slice(Math.max(0, start - 200), start))![0];
  return replace(
    spaceBefore ? file.span(start - spaceBefore.length, end) : file.span(start, end + (after[1] ? 0 : after[0].length)),
    '',
  );
}

export function removeElement({ elements }: CommaList, index: number): Change[] {
  const element = elements[index]!;
  const comma = commaAfter(element);
  if (comma) return [erase(element.file.span(element.start, comma.end))];
  const commaBefore = index > 0 ? commaAfter(elements[index - 1]!) : undefined;
  return commaBefore ? [replace(commaBefore, ''), erase(element)] : [erase(element)];
}

/** Adds an element after the one at `index`, laid out like the others. `code` is in the style that `restyle` takes. */
export function insertElement(list: CommaList, code: string, index = list.elements.length - 1): Change[] {
  const { whole, elements } = list;
  const { file } = whole;
  const isMultiline =
    elements.length > 0 ? elements.some(startsLine) : code.includes('\n') || textOf(whole).includes('\n');
  const previous = elements[index];
  const indent = elements[0] ? indentAt(elements.find(startsLine) ?? elements[0]) : indentAt(whole) + indentUnit(file);
  const text = isMultiline ? restyle(code, file, indent) : restyle(code.replace(/,?\n\s*(?=[\]}])|\n\s*/g, ' '), file);
  if (!previous) return [insertFirst(list, text, isMultiline ? indent : undefined)];

  const comma = commaAfter(previous);
  if (!isMultiline) return [insertAfter(previous, `, ${text}`)];
  const anchor = comma ?? previous;
  const lineEnd = matchEnd(REST_OF_LINE, anchor) ?? anchor.end;
  const line = `\n${indent}${text}${comma ? ',' : ''}`;
  if (comma) return [replace(file.span(lineEnd, lineEnd), line)];
  return lineEnd === previous.end
    ? [insertAfter(previous, `,${line}`)]
    : [insertAfter(previous, ','), replace(file.span(lineEnd, lineEnd), line)];
}

function insertFirst({ whole, elements }: CommaList, text: string, indent: string | undefined): Change {
  const { file, start } = whole;
  const opening = file.span(start, start + 1);
  const inside = textOf(whole).slice(1, -1);
  const pad = textOf(opening) === '{' ? ' ' : '';
  if (elements.length > 0)
    return insertAfter(opening, indent === undefined ? `${pad}${text},${pad ? '' : ' '}` : `\n${indent}${text},`);
  if (indent === undefined) return insertAfter(opening, `${pad}${text}${inside ? '' : pad}`);
  return insertAfter(opening, `\n${indent}${text}${inside.includes('\n') ? '' : `\n${indentAt(whole)}`}`);
}
