import type { Snapshot } from '../../evaluate';
import { LIKELY_READ, type Classification, likelyWrite } from '../effect';
import { isPlural, senseOf, wordsOf } from '../names';
import { entriesOf, fieldOf, isAbsent, itemsOf, textsOf } from '../values';
import { CREDENTIAL_NOUNS, KEPT_THINGS, wordSet } from '../vocabulary';

/** Keys are compared in lower case, without separators. */
const PAGING_KEYS = wordSet(`page pagesize perpage pagenumber pageno pagetoken nextpagetoken cursor startcursor offset
  maxresults pagination paging sortby orderby topk`);
const QUESTION_KEYS =
  wordSet(`query q search searchterm keyword keywords term filter filters where criteria conditions sort
  order limit size count skip startat from to fields select include expand vector metrics dimensions aggs`);
const NAMING_KEYS = wordSet('name title subject displayname');
const CONTENT_KEYS = wordSet('name title subject displayname description body content text message comment note');
const SENT_KEYS = wordSet('subject message comment note amount traits recipient recipients');
/** Where a query is to store its result. */
const DESTINATION_KEY = /^(\$out|\$merge|destinationTable)$/;
const SECRET_KEYS = wordSet('password clientsecret apikey apisecret appsecret secret refreshtoken assertion');
const PROMPT_KEYS = wordSet('messages prompt input inputs contents texts');
/** Segments that say how to answer, and leave it to the one before to say what is asked. */
const MODIFIERS = wordSet(
  'by batch bulk all async sync stream raw json xml csv text run execute advanced simple next continue live regular',
);
/** Words that read as a POST's last segment even when the body gives a name. */
const ALWAYS_ASKING =
  /^(search|query|count|match|check|finder|checker|enrichment|validation|verification|info|preview|exist)$/;

export function keysOf(body: Snapshot | undefined): string[] {
  return entriesOf(body).flatMap(([key, value]) => (isAbsent(value) ? [] : [key.toLowerCase().replace(/[^a-z]/g, '')]));
}

/** The path leads to something that the service keeps, so what the body says is content, not an instruction. */
export function isKept(name: string): boolean {
  const words = wordsOf(name);
  return words[0] === 'saved' || words[0] === 'recent' || KEPT_THINGS.has(words.at(-1) ?? '');
}

export function givesName(body: Snapshot | undefined): boolean {
  const keys = keysOf(body);
  return keys.some((key) => NAMING_KEYS.has(key)) && !keys.some((key) => PAGING_KEYS.has(key) || key === 'limit');
}

/** The options hold something to keep or to send. */
export function givesContent(options: Snapshot | undefined): boolean {
  const keys = keysOf(options);
  return keys.some((key) => SENT_KEYS.has(key)) && !keys.some((key) => PAGING_KEYS.has(key) || key === 'limit');
}

/** The option by which a search is told to leave something behind: `save: true`, `markSeen: true`. */
export function writingOption(options: Snapshot | undefined): string | undefined {
  const pattern =
    /^(save|persist|upsert|save_?(search|query|results?)|mark_?(as_?)?(read|seen|viewed)|create_?if_?\w{1,12})$/i;
  const stages = itemsOf(fieldOf(options, /^pipeline$/) ?? options);
  return [...entriesOf(options), ...stages.flatMap(entriesOf).filter(([key]) => key.startsWith('$'))].find(
    ([key, value]) =>
      DESTINATION_KEY.test(key)
        ? !isAbsent(value)
        : pattern.test(key) && textsOf(value).some((text) => /^(true|1)$/.test(text)),
  )?.[0];
}

/** Judges a POST that names no operation and carries no statement, by the words of its path and the keys of its body. */
export function judgePost(names: readonly string[], body: Snapshot | undefined): Classification {
  const keys = keysOf(body);
  if (fetchesToken(names, keys)) return LIKELY_READ;
  let index = names.length - 1;
  while (index > 0 && MODIFIERS.has(names[index]!.toLowerCase().replace(/^by[-_].*/, 'by')) && names[index - 1])
    index--;
  const [parent = '', name = ''] = [names[index - 1], names[index]];
  const sense = senseOf(name);
  const parentSense = senseOf(parent);
  const unproven = likelyWrite('nothing in its path or body shows that this POST only reads');

  if (sense?.nature === 'write' && sense.plain) return likelyWrite(`its path says "${sense.word}"`);
  if (sense?.nature === 'read')
    return isThingAfterAll(names.slice(0, index + 1), sense.word, sense.plain, body) ? unproven : LIKELY_READ;
  if (
    isKept(name) ||
    (sense && /^(share|track|pin|star|follow|log|record|store|schedule|sync|refresh|import|upload)$/.test(name))
  )
    return unproven;
  if (
    /^(run|execute)$/i.test(names.at(-1) ?? '') &&
    /^(reports|queries|searches)$/i.test(names.slice(0, -1).findLast(Boolean) ?? '')
  )
    return LIKELY_READ;
  // An API of dotted methods spells out its verbs, so `conversations.replies` names what is asked for.
  if (!sense && /^[a-z]+\.[a-z]+$/.test(name) && isPlural(name) && !keys.some((key) => CONTENT_KEYS.has(key)))
    return LIKELY_READ;
  if (parentSense?.nature === 'write' && parentSense.plain) return unproven;
  // `/search/issues` and `/reports/sales` put the verb first.
  if (parentSense?.nature === 'read' && (parentSense.plain || /^(search|query|report|count)$/.test(parentSense.word)))
    return !parentSense.plain && wordsOf(parent).length > 1 && isPlural(name) && givesName(body)
      ? unproven
      : LIKELY_READ;
  if (/^validations?$/i.test(parent) && !sense && !isPlural(name)) return LIKELY_READ;
  if (
    /^(reports|reporting|analytics|stats|statistics|insights|queries|searches|recommendations)$/i.test(parent) &&
    !sense &&
    !givesName(body) &&
    !/^(abuse|spam)$/.test(name)
  )
    return LIKELY_READ;
  if (/^(queries|searches|reports)$/i.test(name) && !givesName(body) && keys.some(isAskingKey)) return LIKELY_READ;
  if (/^queries$/i.test(name) && keys.includes('requests')) return LIKELY_READ;
  // With only a key to show, a POST to a collection has nothing to add to it.
  const bringsNothing =
    isPlural(name) &&
    !sense &&
    keys.length > 0 &&
    keys.every((key) => /^(apikey|apisecret|apitoken|accesstoken)$/.test(key));
  if (bringsNothing || asksModel(names, keys) || asksForPage(keys)) return LIKELY_READ;
  const words = wordsOf(name);
  const isBare =
    (!sense || (sense.word === 'bulk' && words.length > 1)) &&
    words.length > 0 &&
    !names.includes('') &&
    !(words.length === 1 && isPlural(words[0]!));
  return { ...unproven, presumed: isBare && !keys.some((key) => CONTENT_KEYS.has(key) || SENT_KEYS.has(key)) };
}

/** `POST /tickets/7/status` sets one, `POST /messages/7/read` marks one, and `POST /list` with a name makes one. */
function isThingAfterAll(names: readonly string[], word: string, plain: boolean, body: Snapshot | undefined): boolean {
  const [parent, name = ''] = [names.at(-2), names.at(-1)];
  const words = wordsOf(name);
  const alone = words.length === 1;
  const ofOneItem = parent === '' && names.length > 2;
  if (word === 'read' && (alone || words.at(-1) === 'all'))
    return ofOneItem || /notification|message|inbox|thread|conversation/i.test(parent ?? '');
  if (word === 'convert' || word === 'identify') return true;
  // Done to one thing, with nothing to ask about, these mark it.
  if (alone && ofOneItem && /^(check|verify|report)$/.test(word)) return !asksAbout(body);
  // `checkItems` and `compute-envs` are collections, once the body names a new member.
  if (!alone && /^(check|compute|match)$/.test(word) && words[0] === word && isPlural(words.at(-1)!) && givesName(body))
    return true;
  if (plain) return false;
  // `exclusion_list_items` and `report-messages` are collections.
  const namesCollection = word === 'list' ? words[0] !== word : word === 'report' && words[0] === word;
  if (namesCollection && isPlural(words.at(-1)!) && !keysOf(body).some(isAskingKey)) return true;
  if (word === 'usage') return !asksAbout(body);
  if (/^(estimate|quote)$/.test(word) && keysOf(body).some((key) => /^(customer|client|contact|line)/.test(key)))
    return true;
  if (words[0] !== word && /^(list|info|details?|count|stats|summary)$/.test(word)) return givesName(body);
  if (isKept(name) && words.some((each) => /^(search|query|saved|recent|view)$/.test(each))) return true;
  if (/^(status|metadata|view|keys|version|quote|balance|availability|load|me|history|results)$/.test(word) && alone)
    if (
      ofOneItem ||
      /^(keys|version|view|me|load)$/.test(word) ||
      keysOf(body).some((key) => key === word || CONTENT_KEYS.has(key))
    )
      return true;
  if (
    word === 'history' &&
    (isKept(parent ?? '') || /^(search|query)$/.test(parent ?? '') || keysOf(body).includes('query'))
  )
    return true;
  return !ALWAYS_ASKING.test(word) && (alone || words[0] !== word) && givesName(body);
}

function asksAbout(body: Snapshot | undefined): boolean {
  return keysOf(body).some((key) => isAskingKey(key) || /date|start|range/.test(key));
}

function fetchesToken(names: readonly string[], keys: readonly string[]): boolean {
  if (keys.includes('granttype')) return true;
  const words = wordsOf(names.at(-1) ?? '');
  const sense = senseOf(names.at(-1) ?? '');
  if (sense?.nature === 'write' && !/^(refresh|renew|generate|create|new)$/.test(sense.word)) return false;
  const underAuth = CREDENTIAL_NOUNS.has(wordsOf(names.at(-2) ?? '').at(-1) ?? '');
  if (words.join(' ') === 'auth test') return true;
  if (underAuth && /^(refresh|renew|access|exchange|tokens|sessions?|key)$/.test(words.at(-1) ?? '')) return true;
  if (words.some((word) => /^(device|push|card|payment)$/.test(word)) || (keys.includes('name') && !underAuth))
    return false;
  if (
    CREDENTIAL_NOUNS.has(words.at(-1) ?? '') ||
    /^(access tokens|token refresh|refresh session)$/.test(words.join(' '))
  )
    return true;
  const signsIn =
    (CREDENTIAL_NOUNS.has(words[0] ?? '') && words[1] === 'with') ||
    /token$/i.test(names.at(-2) ?? '') ||
    /^(sessions?|tokens|refresh)$/.test(words.at(-1) ?? '');
  return signsIn && keys.some((key) => SECRET_KEYS.has(key));
}

/** A model's answer is computed and not kept, unless it is asked for inside a stored thing such as a thread. */
export function asksModel(names: readonly string[], keys: readonly string[]): boolean {
  const endpoint = /^(messages|responses|chat|generate|complete|invoke|converse|)$/i.test(names.at(-1) ?? '');
  return endpoint && !names.includes('') && keys.includes('model') && keys.some((key) => PROMPT_KEYS.has(key));
}

function asksForPage(keys: readonly string[]): boolean {
  if (keys.includes('ids') && keys.includes('fields') && keys.every((key) => key === 'ids' || isAskingKey(key)))
    return true;
  if (keys.some((key) => CONTENT_KEYS.has(key))) return false;
  const paging = keys.filter((key) => PAGING_KEYS.has(key));
  const asking = keys.filter(isAskingKey);
  return paging.length > 0
    ? asking.length > 1 || keys.length === 1
    : asking.length === keys.length && keys.some((key) => /^(filters?|where|criteria)$/.test(key));
}

function isAskingKey(key: string): boolean {
  return PAGING_KEYS.has(key) || QUESTION_KEYS.has(key);
}

/** The path is a collection of things, as opposed to one door for many operations. */
export function isCollection(name: string): boolean {
  return (
    isKept(name) ||
    (isPlural(wordsOf(name).at(-1) ?? '') && !/^(services|webservices|ws|operations|actions|commands)$/i.test(name))
  );
}
