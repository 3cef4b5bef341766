import { join } from './choice';
import { concatenate } from './text';
import { primitive, type Text, type Value } from './value';

/**
 * One of two values. Where both go on from a text that already has several forms, that start is kept once, with a choice of
 * endings. Otherwise each `if (…) text += …` would double the forms.
 */
export function joinAppended(first: Value, second: Value): Value {
  if (first.kind !== 'text' && second.kind !== 'text') return join([first, second]);
  const [left, right] = [asText(first), asText(second)];
  let shared = 0;
  while (shared < left.parts.length && left.parts[shared] === right.parts[shared]) shared++;
  const start = slice(left, 0, shared);
  if (!start.parts.some(hasSeveralForms)) return join([first, second]);

  // Known text that was appended has merged with the known text before it.
  const [a, b] = [left.parts[shared], right.parts[shared]];
  const overlap = typeof a !== 'string' || typeof b !== 'string' ? '' : b.startsWith(a) ? a : a.startsWith(b) ? b : '';
  const endingOf = (text: Text, next: typeof a): Value =>
    overlap
      ? concatenate([primitive((next as string).slice(overlap.length)), slice(text, shared + 1)])
      : concatenate([slice(text, shared)]);
  const joined = concatenate([start, primitive(overlap), join([endingOf(left, a), endingOf(right, b)])]);
  return joined.kind === 'text' ? { ...joined, at: first.at ?? second.at } : joined;
}

function asText(value: Value): Text {
  return value.kind === 'text' ? value : { kind: 'text', parts: [value] };
}

function slice({ parts, insertions }: Text, start: number, end?: number): Text {
  return { kind: 'text', parts: parts.slice(start, end), insertions: insertions?.slice(start, end) };
}

function hasSeveralForms(part: string | Value): boolean {
  return typeof part !== 'string' && part.kind === 'choice' && part.options.some(({ kind }) => kind === 'text');
}
