// An awkward message must first get past the author's patterns and tests, so it is also tried in the shapes that they ask for.
import type { Operation, Pattern } from '../evaluate';
import { isPattern } from './replay';

const MAX_SHAPES = 12;
const MAX_REPEATS = 40;
const PLAIN_CHARACTERS = [...'aA1 -_./:#@'];
/** One piece of a pattern: a group's start, a class, an escape or a character, and then any quantifier. */
const PIECE =
  /(\((?:\?(?:<?[=!]|<\w+>|:))?|\[(?:\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\u\w{4}|\\x\w\w|\\.|[^])(?:([*+?]|\{\d+,?\d*\})\??)?/g;

/** A text that the pattern matches, with the payload in each of its repeated parts that would take it. */
export function matchingText({ source, flags }: Pattern, payload: string): string {
  const groups = [{ isLookaround: false, options: [''] }];
  const add = (text: string): void => {
    const { options } = groups.at(-1)!;
    options.push(options.pop()! + text);
  };
  const best = (options: string[]): string => options.find((option) => option.includes(payload)) ?? options[0]!;
  for (const [, piece = '', quantifier = ''] of source.matchAll(PIECE)) {
    const least = /^[*?]/.test(quantifier) ? 0 : Math.min(MAX_REPEATS, Number(/\d+/.exec(quantifier)?.[0] ?? 1));
    if (piece.startsWith('(')) groups.push({ isLookaround: /[=!]$/.test(piece), options: [''] });
    else if (piece === '|') groups.at(-1)!.options.push('');
    else if (piece === ')') {
      const { isLookaround, options } = groups.pop()!;
      const text = isLookaround ? '' : best(options);
      add(text.includes(payload) ? text : text.repeat(least));
    } else if (!/^(\^|\$|\\[bB1-9])$/.test(piece)) {
      const one = new RegExp(`^${piece}$`, flags.replace(/[gym]/g, ''));
      const takesPayload = /^[*+]|,/.test(quantifier) && [...payload].every((character) => one.test(character));
      const plain = [...PLAIN_CHARACTERS, ...piece].find((character) => one.test(character)) ?? '';
      add(takesPayload ? payload : plain.repeat(least));
    }
  }
  return best(groups[0]!.options);
}

function shapesOf({ name, args: [first] }: Operation, payload: string): string[] {
  if (isPattern(first) && /^(test|exec|match|matchAll|search)$/.test(name)) {
    const text = matchingText(first, payload);
    return text.includes(payload) ? [text] : [text + payload, `${text} ${payload}`, payload + text];
  }
  if (name === 'partOfUrl') return [`https://elsewhere.example/${payload}`];
  if (typeof first === 'number')
    return /^(slice|substr)/.test(name) ? ['x'.repeat(Math.max(0, Math.min(MAX_REPEATS, first))) + payload] : [];
  const mark = isPattern(first) && name === 'split' ? matchingText(first, '\0') : first;
  if (typeof mark !== 'string') return [];
  if (name === 'startsWith') return [mark + payload];
  if (name === 'split') return [`a${mark}${payload}`, `${payload}${mark}a`];
  return /^(endsWith|includes|indexOf)$/.test(name) ? [payload + mark, mark + payload] : [];
}

/** The messages as they are, and then in each shape that one of the operations looks for. */
export function* samplesFor(messages: readonly string[], operations: readonly Operation[]): Generator<string> {
  yield* messages;
  for (const operation of operations.slice(0, MAX_SHAPES))
    for (const message of messages) yield* shapesOf(operation, message);
}
