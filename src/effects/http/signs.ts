// The longer conditions of the rows for requests.
import type { Snapshot } from '../../evaluate';
import type { Operation } from '../effect';
import { among, is, isPlural } from '../lexicon';
import { orderIn, senseOf, wordsOf } from '../names';
import { entriesOf, fieldOf, itemsOf, keysOf, structuresOf, textsOf } from '../values';
import { isPaged } from './body';
import type { Parts } from './parts';

/** The verb of a GET that is an order, and not a name that someone chose: `/mails/send?to=…`, but not `/tags/send`. */
export function orderOf(request: Parts): string | undefined {
  const { names, name, words, parent, sense, followsId, precedesId, query, keys, chosen } = request;
  if (followsId && is(name, 'order', 'itemOrder')) return name;
  const isSplit = !sense && /^(send|delete|remove|create)$/i.test(parent);
  const verb = orderIn(isSplit ? `${parent}_${name}` : name);
  if (!verb) return undefined;
  const before = names.slice(0, isSplit ? -2 : -1).map((each) => each.toLowerCase());
  const objects = [...keysOf(query), ...keys].filter(
    (key) => !is(key, 'pagingKey', 'askingKey', 'styleKey', 'accessKey'),
  );
  const isGivenWord = chosen.includes(name) && !/[a-z][A-Z.]/.test(name);
  if (isGivenWord || among(before, 'library')) return objects.includes('id') ? verb : undefined;
  if (objects.length > 0 || precedesId || words.includes('all')) return verb;
  // With nothing to act on, a member of a collection and a slug are names. Two words after an id are too few for a slug.
  const isSlug =
    name.includes('-') && !before.every((each) => is(each, 'prefix')) && !(followsId && words.length === 2);
  return isSlug || isPlural(before.at(-1)) ? undefined : verb;
}

/** What is posted to a collection is stored there, even if it is the text of a query or the name of an action. */
export function isInstruction(
  { kind, nature }: Operation,
  { isCollection, parent, sense, keys, body }: Parts,
): boolean {
  if (nature === 'unknown' && kind === 'query') return true;
  if (
    kind === 'request' ||
    keys.includes('jsonrpc') ||
    parent === 'graphql' ||
    (kind === 'method' && itemsOf(body).length > 0)
  )
    return true;
  return !isCollection && (kind === 'method' ? sense?.nature !== 'write' : !givesName(keys));
}

export function signsIn({ words, parent, sense, keys }: Parts): boolean {
  const [last = '', isUnderAuth] = [words.at(-1), is(wordsOf(parent).at(-1), 'credential')];
  if (keys.includes('granttype')) return true;
  if (sense?.nature === 'write' && !is(sense.word, 'mint')) return false;
  if (isUnderAuth && is(last, 'grant')) return true;
  if (among(words, 'tokenized') || (keys.includes('name') && !isUnderAuth)) return false;
  if (is(last, 'credential') || /^(auth test|access tokens|token refresh|refresh session)$/.test(words.join(' ')))
    return true;
  return (isUnderAuth || words[1] === 'with' || is(last, 'grant')) && among(keys, 'secretKey') !== undefined;
}

/** The body is a row, an event or a titled text, whatever the path calls the place that it goes to. */
export function givesRecord({ name, body, keys, headers }: Parts): boolean {
  if (textsOf(fieldOf(headers, /^prefer$/i)).some((text) => /\b(return|resolution)=/.test(text))) return true;
  if (keys.some((key) => key !== 'fields' && is(key, 'pagingKey', 'askingKey'))) return false;
  // Things are searched by name and description, though not by their content.
  const texts = /^search|[-_.]search$/.test(name) ? keys.filter((key) => key !== 'description') : keys;
  return (
    [fieldOf(body, /^(fields|record|row|doc)$/), ...itemsOf(fieldOf(body, /^(records|rows|events)$/))].some(isObject) ||
    keys.includes('event') ||
    (givesName(keys) && among(texts, 'textKey') !== undefined)
  );
}

/** A word for something that can be read is set, marked or made by a POST that asks nothing about it. */
export function setsState({ words, sense, keys, followsId, parent }: Parts): boolean {
  const { word = '', plain } = sense ?? {};
  if (is(word, 'product')) return plain || (word === words.at(-1) && !asks(keys));
  if (!is(word, 'state')) return false;
  if (word === 'read' && among(wordsOf(parent), 'inbox')) return (words[1] ?? 'all') === 'all';
  if (plain || word === 'check') return words.length === 1 && followsId && !asks(keys);
  const givesValue = keys.some((key) => !is(key, 'accessKey') && (word === 'report' || !key.endsWith('id')));
  return keys.includes(word) || (words.length === 1 && !asks(keys) && (followsId || givesValue));
}

/** A reading word is part of the name of a collection, as in `block_list_entries`, or is itself given a name. */
export function addsMember({ words, sense, keys, body }: Parts): boolean {
  const word = sense?.word ?? '';
  if (words.length === 1 || !isPlural(words.at(-1))) return is(word, 'nameable', 'product') && givesName(keys);
  if (word === 'list' || word === 'report') return words[0] !== 'list' && !asks(keys);
  if (/^(check|compute|match)$/.test(word))
    return keys.length > 0 && !keys.some(holdsQuestion) && !keys.includes(words.at(-1)!);
  return !sense?.plain && itemsOf(body).some(isObject);
}

/** The reading word may be a noun, as in `user_info`, `check_run` or a table called `search`, and nothing else asks. */
export function mayBeNoun(request: Parts): string | undefined {
  const { name, words, sense, parent, body, keys, query } = request;
  if (sense?.nature !== 'read' || sense.plain || name.includes('.')) return undefined;
  const rows = itemsOf(body).filter(isObject);
  const given = [...keys, ...rows.flatMap(keysOf)].filter((key) => !is(key, 'accessKey', 'styleKey'));
  // The `term` that goes to `search_terms` is what is kept there.
  const isKeptThere = (key: string): boolean => words.length > 1 && singular(words.at(-1)!) === key;
  if ([...given, ...keysOf(query)].some((key) => holdsQuestion(key) && !isKeptThere(key))) return undefined;
  // PostgREST serves each table right below `/rest/v1`.
  const isTable = rows.length > 0 || parent === 'rest' || (is(parent, 'container') && !isPlural(parent));
  return isTable || !readsAsVerb(request, given) ? sense.word : undefined;
}

function readsAsVerb({ name, words: all, sense, body }: Parts, given: readonly string[]): boolean {
  const words = all.filter((word, at) => word.length > 1 && (at > 0 || !is(word, 'carrier')));
  const [word, last = ''] = [sense!.word, words.at(-1)];
  if (!is(word, 'ask', 'nameable', 'state') || among(words, 'quantifier')) return true;
  const isSwitch = (key: string): boolean =>
    entriesOf(body).some(
      ([name, value]) => wordsOf(name).join('') === key && /^(true|false)$/.test(textsOf(value).join()),
    );
  const onlyPoints = given.every((key) => /(ids?|path)$/.test(key) || words.includes(key) || isSwitch(key));
  if (words.length === 1) return is(word, 'ask') || onlyPoints;
  if (word !== words[0]) return /^(search|query)$/.test(word);
  if (word !== 'list' && is(singular(last), 'searchPart')) return false;
  return isPlural(last) || onlyPoints || (word === 'search' && (/^search[A-Z]/.test(name) || given.includes('text')));
}

/** `/search/issues`. Further into a path, or before a `_name` of the service's own, that word may be a repository or an index. */
export function asksFirst({ names, name, parent, sense, keys }: Parts): boolean {
  if (sense || name.startsWith('_')) return false;
  if (is(parent.toLowerCase(), 'reporting')) return isPaged(keys) || among(keys, 'reportKey') !== undefined;
  // `/contacts/search/emails` names the field to search by.
  if (
    parent === 'search' &&
    is(singular(name), 'locator') &&
    keys.every((key) => is(singular(key), 'locator') || key.endsWith('id'))
  )
    return true;
  const verb = senseOf(parent);
  const isVerb = (verb?.nature === 'read' && verb.plain) || /^validations?$/i.test(parent);
  if (!isVerb && !(/^(search|query|count)$/i.test(parent) && (keys.length === 0 || asks(keys)))) return false;
  return names.slice(0, -2).every((each) => is(each, 'prefix')) || (keys.length > 0 && keys.every(isAskingKey));
}

/** With little help from the path, it takes a page or a filter, or brings nothing but its key. */
export function bodyAsks({ name, keys, sense }: Parts): boolean {
  const others = keys.filter((key) => !isAskingKey(key) && !is(key, 'accessKey', 'styleKey') && key !== 'ids');
  const asking = keys.filter(isAskingKey).length;
  const mostlyAsks = asking > Math.min(1, others.length) && asking * 2 >= others.length;
  if (is(name.toLowerCase(), 'question')) return mostlyAsks || keys.includes('requests');
  if (among(keys, 'pagingKey')) return mostlyAsks;
  if (others.length > 0 || keys.length === 0) return false;
  const filters = among(keys, 'filterKey') !== undefined || (keys.includes('ids') && keys.includes('fields'));
  return filters || (!sense && isPlural(name) && keys.every((key) => /^(api|access)/.test(key)));
}

function isObject(value?: Snapshot): boolean {
  return structuresOf(value).some(({ kind }) => kind === 'fields');
}

function givesName(keys: readonly string[]): boolean {
  return among(keys, 'namingKey') !== undefined && !isPaged(keys);
}

function isAskingKey(key: string): boolean {
  return is(key, 'pagingKey', 'askingKey', 'reportKey');
}

/** Also `textQuery` and `filterGroups`, but no word that is as often a column. */
function holdsQuestion(key: string): boolean {
  return isAskingKey(key)
    ? !/^(size|count|order)$/.test(key)
    : /^(query|question|filter)|(query|[jc]ql)$/.test(key) && !key.endsWith('id');
}

function singular(word: string): string {
  return isPlural(word) ? word.replace(/ies$/, 'y').replace(/s$/, '') : word;
}

export function asks(keys: readonly string[]): boolean {
  return keys.some(isAskingKey);
}
