import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { SourceFile, Span } from './source-file';

export interface JsonSyntaxError {
  readonly at: Span;
  readonly kind: 'comment' | 'trailing-comma' | 'other';
  readonly message: string;
}

const MAX_DEPTH = 500;
export const TOO_DEEP = `It passes the limit of ${MAX_DEPTH} levels of nesting`;

/** The parser that gives us positions is recursive, unlike `JSON.parse`. */
export function isTooDeep({ text }: SourceFile): boolean {
  let depth = 0;
  for (const [token] of text.length > MAX_DEPTH ? text.matchAll(/"(?:\\.|[^"\\\n]+)*"?|[[\]{}]/g) : []) {
    if (token === '[' || token === '{') depth++;
    else if (token[0] !== '"') depth--;
    if (depth > MAX_DEPTH) return true;
  }
  return false;
}

/** Why `JSON.parse` refuses the text: every comment and trailing comma, or else the first real mistake. */
export function jsonErrors(file: SourceFile): JsonSyntaxError[] {
  try {
    JSON.parse(file.text);
    return [];
  } catch {
    const mistake = firstMistake(file);
    const extras = mistake ? [] : commentsAndCommas(file);
    return extras.length > 0
      ? extras
      : [mistake ?? { at: file.lineSpan(0), kind: 'other', message: 'This is not valid JSON' }];
  }
}

function firstMistake(file: SourceFile): JsonSyntaxError | undefined {
  if (file.text.slice(0, 200).includes('\0'))
    return { at: file.span(0, 1), kind: 'other', message: 'The file is not UTF-8 text, and may be UTF-16' };
  const errors: ParseError[] = [];
  parseTree(file.text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return undefined;
  const last = file.text.trimEnd().length;
  const start = Math.max(0, Math.min(first.offset, last - 1));
  const words = printParseErrorCode(first.error).replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return {
    at: file.span(start, Math.min(last, start + Math.max(1, first.length))),
    kind: 'other',
    message: last === 0 ? 'The file is empty' : words,
  };
}

function commentsAndCommas(file: SourceFile): JsonSyntaxError[] {
  const found: JsonSyntaxError[] = [];
  const scanner = createScanner(file.text);
  let comma: Span | undefined;
  while (scanner.getPosition() < file.text.length) {
    scanner.scan();
    const at = file.span(scanner.getTokenOffset(), scanner.getPosition());
    const first = file.text[at.start]!;
    if (first === '/') found.push({ at, kind: 'comment', message: 'JSON has no comments' });
    else if (first.trim()) {
      if (comma && '}]'.includes(first))
        found.push({ at: comma, kind: 'trailing-comma', message: 'JSON allows no comma after the last entry' });
      comma = first === ',' ? at : undefined;
    }
  }
  return found;
}

export function jsonSpan(file: SourceFile, { offset, length }: Node): Span {
  return file.span(offset, offset + length);
}

/** The `"key": value` node. Of two equal keys the last wins, as in `JSON.parse`. */
export function jsonProperty(object: Node | undefined, key: string): Node | undefined {
  return object?.type === 'object'
    ? object.children?.findLast((property) => property.children?.[0]?.value === key)
    : undefined;
}

export function jsonMember(object: Node | undefined, key: string): Node | undefined {
  return jsonProperty(object, key)?.children?.[1];
}
