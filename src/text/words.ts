import { distance } from 'fastest-levenshtein';

const MAX_QUOTED_LENGTH = 60;

/** The candidate that `word` is most likely a misspelling of. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const folded = fold(word);
  let best: string | undefined;
  let bestDistance = Math.min(3, Math.floor(folded.length / 4)) + 1;
  for (const candidate of candidates) {
    const other = fold(candidate);
    if (candidate === word || Math.abs(other.length - folded.length) >= bestDistance + 1) continue;
    const edits = distance(folded, other);
    // Two swapped letters are one slip of the hand.
    const slips = edits === 2 && sorted(folded) === sorted(other) ? 1 : edits;
    if (slips < bestDistance) [best, bestDistance] = [candidate, slips];
  }
  return best;
}

function fold(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, '');
}

function sorted(word: string): string {
  return [...word].sort().join('');
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : ` Did you mean ${quote(suggestion)}?`;
}

/** The author's text for a message, on one line. It is cut between words, since half a secret would escape masking. */
export function quote(text: string): string {
  const shown = text.length > MAX_QUOTED_LENGTH ? text.slice(0, MAX_QUOTED_LENGTH).replace(/[\w+=-]*$/, '…') : text;
  return JSON.stringify(shown);
}

/** `a, b or c`. */
export function listOf(words: readonly string[], conjunction: 'and' | 'or'): string {
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}` : words.join('');
}

/** As one word of a command that the user is to paste into a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w.+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
