import type { Snapshot } from '../../evaluate';
import { hasHole } from '../../text/holes';
import { among, is, singular } from '../lexicon';
import { entriesOf, fieldOf, isAbsent, itemsOf, plainKey, structuresOf, textsOf } from '../values';

/** What the fields of a body, a query string or a call's options say. */
export interface Content {
  readonly keys: readonly string[];
  /** One for each field but those that any request may have, such as a key or a language. */
  readonly roles: readonly Role[];
  /** Some field is a query, a filter or a page. */
  readonly asks: boolean;
  /** It asks for one page of results, beside which a `name` or a `message` is a filter. */
  readonly isPaged: boolean;
  readonly givesName: boolean;
}

/** `option` narrows a question but is none, `pointer` says which thing is meant, and `value` may be something to store. */
type Role = 'question' | 'option' | 'pointer' | 'value';

/** Where a query is to store its result. */
const DESTINATION_KEY = /^(\$out|\$merge|destinationTable)$/;
const SAVING_KEY =
  /^(save|persist|upsert|save_?(search|query|results?)|mark_?(as_?)?(read|seen|viewed)|create_?if_?\w{1,12})$/i;

/** `subject` holds the words of the path's last name. The items of a list count as one object. */
export function contentOf(holder: Snapshot | undefined, subject: readonly string[] = []): Content {
  const [keys, roles]: [string[], Role[]] = [[], []];
  for (const [name, value] of [holder, ...itemsOf(holder)].flatMap(entriesOf)) {
    const key = plainKey(name);
    // A page that is an address is one that was visited.
    const isVisit = key === 'page' && textsOf(value).some((text) => /^(\/|https?:)/.test(text));
    if (isAbsent(value) || hasHole(name)) continue;
    keys.push(isVisit ? 'url' : key);
    if (!is(key, 'accessKey', 'styleKey')) roles.push(roleOf(keys.at(-1)!, subject));
  }
  const isPaged = among(keys, 'pagingKey') !== undefined || keys.includes('limit');
  const givesName = !isPaged && among(keys, 'namingKey') !== undefined;
  return { keys, roles, asks: roles.includes('question'), isPaged, givesName };
}

function roleOf(key: string, subject: readonly string[]): Role {
  // The `term` that goes to `search_terms` is what is kept there.
  if (subject.length > 1 && is(key, 'searchPart') && key === singular(subject.at(-1)!)) return 'value';
  if (is(key, 'pagingKey', 'askingKey', 'reportKey')) return 'question';
  const [, owner] = /^(.*)ids?$/.exec(key) ?? [];
  // An `order_id` is no more than `order_details` needs.
  if (owner !== undefined) return subject.includes(owner) && !is(owner, 'ask') ? 'option' : 'pointer';
  if (/^(query|filter)|(query|filters?|[jc]ql)$/.test(key)) return 'question';
  if (is(key, 'optionKey') || /^(max|min|num|include|exclude|only).|.only$/.test(key)) return 'option';
  return key !== 'name' && is(singular(key), 'locator') ? 'pointer' : 'value';
}

/** It holds a question, and nothing that could be stored beside it. No record has a page number or a cursor. */
export function onlyAsks({ keys, roles, asks }: Content): boolean {
  return asks && (among(keys, 'pagingKey') !== undefined || roles.every((role) => /question|option/.test(role)));
}

/** It holds nothing, or says which thing is meant. Two ids may be a link to store between them. */
export function onlyPoints({ roles }: Content): boolean {
  return !roles.includes('value') && roles.filter((role) => role === 'pointer').length < 2;
}

/** The body is a row, an event or a titled text, whatever the path calls the place that it goes to. */
export function holdsRecord(body: Snapshot | undefined, { keys, givesName }: Content): boolean {
  if (keys.some((key) => key !== 'fields' && is(key, 'pagingKey', 'askingKey'))) return false;
  const records = [fieldOf(body, /^(fields|record|row|doc)$/), ...itemsOf(fieldOf(body, /^(records|rows|events)$/))];
  return (
    records.flatMap(structuresOf).some(({ kind }) => kind === 'fields') ||
    keys.includes('event') ||
    (givesName && among(keys, 'textKey') !== undefined)
  );
}

export function promptsModel({ keys }: Content): boolean {
  return keys.includes('model') && among(keys, 'promptKey') !== undefined;
}

/** The option by which a search is told to leave something behind: `save: true`, `markSeen: true`, `$out`. */
export function savingOption(options: Snapshot | undefined): string | undefined {
  const stages = itemsOf(fieldOf(options, /^pipeline$/) ?? options).flatMap(entriesOf);
  return [...entriesOf(options), ...stages.filter(([key]) => key.startsWith('$'))].find(([key, value]) =>
    DESTINATION_KEY.test(key)
      ? !isAbsent(value)
      : SAVING_KEY.test(key) && textsOf(value).some((text) => /^(true|1)$/.test(text)),
  )?.[0];
}
