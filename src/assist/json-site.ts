import { createScanner } from 'jsonc-parser';
import type { SourceFile, Span } from '../files/source-file';

/** Where a cursor is in JSON that may be half typed. */
export interface JsonSite {
  readonly kind: 'key' | 'value' | 'item';
  /** The keys that lead to it. For a value or an item, the last is its own. */
  readonly path: readonly string[];
  /** The string with its quotes, or the bare word. It is empty between tokens. */
  readonly at: Span;
  readonly text: string;
  /** The other keys of its object, or the other strings of its array. */
  readonly siblings: readonly string[];
  readonly commaAt?: Span;
  /** The first character of the token that follows. */
  readonly next: string;
}

interface Container {
  readonly isArray: boolean;
  readonly path: readonly string[];
  readonly names: string[];
}

interface Token {
  readonly at: Span;
  readonly mark: string;
  readonly text: string;
}

/** Goes by tokens and not by a tree, since a parser that recovers from a missing colon or comma drops what follows. */
export function jsonSiteAt(file: SourceFile, offset: number): JsonSite | undefined {
  const tokens = tokensWithCursor(file, offset);
  const open: Container[] = [];
  let site: JsonSite | undefined;
  for (const [index, token] of tokens.entries()) {
    const [container, previous] = [open.at(-1), tokens[index - 1]];
    const isValue = previous?.mark === ':';
    const path = isValue && container ? [...container.path, tokens[index - 2]!.text] : (container?.path ?? []);
    if (token.mark === '{' || token.mark === '[') {
      if (open.push({ isArray: token.mark === '[', path, names: [] }) > MAX_DEPTH) break;
    } else if (token.mark === '}' || token.mark === ']') open.pop();
    else if (token.mark === CURSOR && container) {
      const { end } = previous!.at;
      site = {
        kind: container.isArray ? 'item' : isValue ? 'value' : 'key',
        path,
        at: token.at,
        text: token.text,
        siblings: container.names,
        commaAt: '{[,:'.includes(previous!.mark) ? undefined : file.span(end, end),
        next: tokens[index + 1]?.mark ?? '',
      };
    } else if (token.mark === '"' && !isValue) container?.names.push(token.text);
  }
  return site;
}

const CURSOR = 'cursor';
const MAX_DEPTH = 20;

/** The token at the cursor, or an empty one there, has the mark `CURSOR`. A cursor in a comment or after a string has none. */
function tokensWithCursor(file: SourceFile, offset: number): Token[] {
  const scanner = createScanner(file.text);
  const tokens: Token[] = [];
  let isPlaced = false;
  function place(at: Span, text: string): void {
    tokens.push({ at, mark: CURSOR, text });
    isPlaced = true;
  }
  while (scanner.getPosition() < file.text.length) {
    scanner.scan();
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const mark = file.text[start]!;
    if (mark.trim() === '') continue;
    const isWord = !'{}[],:/'.includes(mark);
    if (!isPlaced && (offset < start || (offset === start && !isWord))) place(file.span(offset, offset), '');
    const isOpen = mark === '"' && (end - start === 1 || file.text[end - 1] !== '"');
    const holdsCursor: boolean = !isPlaced && offset <= end && (isWord || mark === '/');
    if (holdsCursor && isWord && (mark !== '"' || isOpen || offset < end)) {
      // A string that is not closed has swallowed the rest of its line.
      place(file.span(start, isOpen ? Math.max(offset, start + 1) : end), scanner.getTokenValue());
      if (isOpen) scanner.setPosition(Math.max(offset, start + 1));
      continue;
    }
    isPlaced ||= holdsCursor;
    if (mark !== '/') tokens.push({ at: file.span(start, end), mark, text: scanner.getTokenValue() });
  }
  if (!isPlaced) place(file.span(offset, offset), '');
  return tokens;
}
