import { HOLES } from '../../text/holes';
import { among, is, isPlural, singular } from '../lexicon';
import { type Sense, senseOf, wordsOf } from '../names';
import type { Address } from './address';

/** What the path of a request says. Anything before its last name may have been chosen by a person. */
export interface Endpoint {
  /** The names in the path, up to the last that says what is asked. An id is ''. */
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
  /** Only for a name that has a reading word. */
  readonly wording?: Wording;
}

/**
 * What a reading word is in its path. The less surely it is a verb, the more the body of a POST must show.
 * - `verb`: `/tickets/search`, `/getUser`, `/users.info`
 * - `likely verb`: `/search`, `/list_orders`
 * - `noun`: `/job_search`, `/lookup_table`, `/user_info`
 * - `table`: it stands where a person names a table or a key, as in `/tables/search`
 */
export type Wording = 'verb' | 'likely verb' | 'noun' | 'table';

const MAX_SEGMENT_LENGTH = 500;
const PARAMETER = /\(.*\)|\{[^}]*\}|^:\w+$/g;
const EXTENSION = /\.(json|xml|php|aspx?|ashx|asmx|svc|cgi|jsp|do|html?|csv|js)$/i;
const VERSION = /^((v\d+|\d+\.)[\d._-]*((alpha|beta|preview)\d*)?|latest|beta)$/i;
const ID = /\d{3}|\d[a-z]+\d|-\d+$|[@%]/i;

export function endpointOf(address: Address): Endpoint {
  const all = namesOf(address);
  let end = all.findLastIndex(Boolean);
  while (all[end - 1] && is(all[end]!.toLowerCase().replace(/^by[-_].*/, 'by'), 'modifier')) end--;
  const [parent = '', name = ''] = [all[end - 1], all[end]];
  const [names, words, sense] = [all.slice(0, end + 1), wordsOf(name), senseOf(name)];
  // PostgREST serves each table right below `/rest/v1`.
  const isInPostgrest = address.segments.slice(-3, -1).join('/') === 'rest/v1';
  const isTable = isInPostgrest || is(parent, 'table') || among(all.slice(0, end), 'keyspace');
  return {
    names,
    name,
    words,
    sense,
    parent,
    followsId: parent === '' && end > 1,
    precedesId: all.at(-1) === '',
    isCollection: isKept(words) || (isPlural(words.at(-1)) && !is(name.toLowerCase(), 'gateway')),
    wording: sense?.nature !== 'read' ? undefined : isTable ? 'table' : wordingOf(sense, name, parent),
  };
}

export function isKept(words: readonly string[]): boolean {
  return /^(saved|recent)$/.test(words[0] ?? '') || is(words.at(-1), 'kept');
}

/** The segments that are words, without versions and file extensions. `things/7:archive` names a method after the colon. */
function namesOf({ segments }: Address): string[] {
  return segments
    .map((segment) =>
      segment.slice(-MAX_SEGMENT_LENGTH).replace(PARAMETER, '').replace(HOLES, '').replace(EXTENSION, ''),
    )
    .flatMap((segment) => segment.split(/:|%3A/i))
    .filter((name) => !VERSION.test(name))
    .map((name) => (/[a-z]{2}/i.test(name) && !ID.test(name) ? name : ''));
}

function wordingOf({ word, plain }: Sense, name: string, parent: string): Wording {
  const words = wordsOf(name).filter((each, at) => each.length > 1 && (at > 0 || !is(each, 'carrier', 'manner')));
  const [last, canBeVerb] = [singular(words.at(-1) ?? ''), is(word, 'ask', 'alsoNoun')];
  // At the end, `read` is as often a mark. And a job is stored, even if it only computes.
  const isMark =
    words.join(' ') === 'read all' || (last === 'read' && (words.length > 1 || (name === 'read' && isPlural(parent))));
  if (isMark || (is(word, 'compute') && is(last, 'job'))) return 'noun';
  // No person names a thing `users.info`, `_search` or `runReport`.
  const isServiceMethod = /\.|^_|^(run|execute)[A-Z]/.test(name);
  if (isServiceMethod || (canBeVerb ? words[0] === word && among(words, 'quantifier') : plain)) return 'verb';
  if (words.length === 1) {
    const hasObject = /^\D+$/.test(parent) && !is(wordsOf(parent).at(-1), 'prefix', 'container');
    if (word === 'query' || (canBeVerb && hasObject)) return 'verb';
    return canBeVerb || is(word, 'inquiry') || is(parent, 'reporting') ? 'likely verb' : 'noun';
  }
  if (word !== words[0]) return word === 'lookup' ? 'likely verb' : 'noun';
  const object = singular(words[1]!);
  const listsThings = /^(list|search)/i.test(name) && isPlural(words.at(-1));
  if (!canBeVerb || is(object, 'searchPart') || (is(object, 'part') && !listsThings)) return 'noun';
  return /[-_]/.test(name) ? 'likely verb' : 'verb';
}
