import type { Snapshot } from '../../evaluate';
import { is, isPlural } from '../lexicon';
import { type Sense, senseOf, wordsOf } from '../names';

/** A request, taken apart. */
export interface Parts {
  /** After any override. It is missing if it is not known. */
  readonly method?: string;
  /** The words of the path, up to the last that says what is asked. An id is ''. */
  readonly names: readonly string[];
  /** The last of `names`, with its words and what they say, and the one before it. */
  readonly name: string;
  readonly words: readonly string[];
  readonly sense?: Sense;
  readonly parent: string;
  /** The name follows the id of one thing, as in `/tickets/7/status`. */
  readonly followsId: boolean;
  readonly precedesId: boolean;
  /** The path leads to things that the service keeps, so that the body is content and no instruction. */
  readonly isCollection: boolean;
  readonly chosen: readonly string[];
  readonly body?: Snapshot;
  readonly keys: readonly string[];
  readonly query?: Snapshot;
  readonly headers?: Snapshot;
}

/** From the names of a path's segments. */
export function pathParts(all: readonly string[]): Omit<Parts, 'keys' | 'chosen'> {
  let end = all.findLastIndex(Boolean);
  while (all[end - 1] && is(all[end]!.toLowerCase().replace(/^by[-_].*/, 'by'), 'modifier')) end--;
  const [parent = '', name = ''] = [all[end - 1], all[end]];
  const words = wordsOf(name);
  return {
    names: all.slice(0, end + 1),
    name,
    words,
    sense: senseOf(name),
    parent,
    followsId: parent === '' && end > 1,
    precedesId: all.at(-1) === '',
    isCollection: isKept(name) || (isPlural(words.at(-1)) && !is(name.toLowerCase(), 'gateway')),
  };
}

export function isKept(name: string): boolean {
  const words = wordsOf(name);
  return /^(saved|recent)$/.test(words[0] ?? '') || is(words.at(-1), 'kept');
}
