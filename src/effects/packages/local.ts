import type { Link } from '../links';
import { senseOf, wordsOf } from '../names';
import { SETUP_NOUNS, wordSet } from '../vocabulary';

/** Methods of arrays, strings, dates, promises, iterators and streams, which any returned data may have. */
const DATA_METHODS =
  wordSet(`push pop shift unshift splice sort reverse fill replace replaceAll join concat slice map filter find
  findIndex findLast reduce forEach some every flat flatMap includes indexOf at keys values entries match matchAll search split
  trim startsWith endsWith substring padStart padEnd has get json text blob arrayBuffer read cancel clone link`);
/** These never reach a service, whatever they are called on. */
const PLUMBING = wordSet(`then catch finally on once off addListener removeListener removeAllListeners addEventListener
  removeEventListener pipe unpipe use toString toJSON valueOf promise next return map forEach reduce includes slice trim
  setEncoding setMaxListeners unref ref`);
/** Without an argument, these end a connection or a stream. */
const CLOSERS = wordSet(
  'close end destroy release quit disconnect dispose stop start abort finalize shutdown terminate commit rollback pause resume flush logout unbind',
);
const OPENERS = wordSet(
  'connect open init initialize configure config setup launch build acquire authorize authenticate login auth',
);
/** Given only a name, these give a handle on the thing: `client.index('docs')`. */
const HANDLES = /^(index|store|schedule|record|alias|db|database|collection|table|from|bucket|model|base|doc|api)$/;
const LOCAL_VERBS =
  wordSet(`to from parse format stringify encode decode encrypt decrypt hash serialize deserialize escape
  normalize render compile define with is as wrap marshall unmarshall build construct`);

const MODEL_NAME = /(Request|Query|Criteria|Filter|Params|Options|Builder|Message|^newPage)$/;
const CREDENTIAL_GRANT = /^(request|exchange|acquire) (\w+ )*token$|(credentials|code|password|token) grant$/;

/** It makes, sets up or ends a client, or works on a value in memory. */
export function isLocal(link: Link, earlier: readonly Link[]): boolean {
  const { name, owners, args } = link;
  const words = wordsOf(name);
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const previous = earlier.at(-1);
  // A resource leads to the service: `users.setCredentials` and `tickets(7).close()` are not about the client.
  const onResource = owners.some(
    (owner, index) =>
      /^[a-z].*[^s]s$/.test(owner) &&
      !/^(defaults|options|headers|interceptors|utils|helpers|plugins)$/.test(owner) &&
      (earlier.length > 0 || index > 0 || !/^(credentials|providers)$/.test(owner)),
  );
  const onItem =
    previous !== undefined &&
    !previous.isNew &&
    !link.onResult &&
    previous.args.length > 0 &&
    earlier.length > 1 &&
    /^[a-z]+$/.test(previous.name) &&
    !OPENERS.has(previous.name) &&
    !HANDLES.test(previous.name) &&
    !/^(stream|watch|cursor|subscribe)$/.test(previous.name);
  if (link.isNew || PLUMBING.has(name)) return true;
  if (CLOSERS.has(name.replace(/^\$/, '')))
    return (
      args.every(({ kind }) => kind === 'function' || (kind === 'known' && name === 'release')) &&
      !onResource &&
      !onItem
    );
  if (name === 'replace' && args.length === 2 && args[1]!.kind === 'known') return true;
  if (onResource) return false;
  if (isOnModel(earlier) && /^(set|add|with)$/.test(first)) return true;
  if (earlier.length > 0 && CREDENTIAL_GRANT.test(words.join(' '))) return true;
  if (earlier.length === 0 && name.startsWith('createFrom')) return true;
  if (name === 'delete' && args.length === 0 && wordsOf(previous?.name ?? '').at(-1) === 'app' && owners.length === 0)
    return previous!.args.length === 0 || previous!.name.startsWith('init');
  if (HANDLES.test(name) && owners.length === 0 && args.every(({ kind }) => kind !== 'fields' && kind !== 'list'))
    return true;
  if (
    owners.some((owner) =>
      /^(config|defaults|options|headers|interceptors|utils?|helpers|logger|searchParams|hook)$/.test(owner),
    )
  )
    return true;
  if (OPENERS.has(first) && (words.length === 1 || first !== 'launch')) return true;
  if (LOCAL_VERBS.has(first) && (words.length > 1 || first !== 'from')) return true;
  if (/^(start|begin|end|create|new)(Session|Transaction|Page|Context|Channel|QueryBuilder|ReadStream)$/.test(name))
    return !(
      name.startsWith('create') &&
      /Page|Transaction|Channel|Context|Session/.test(name) &&
      args.length > 0 &&
      earlier.length > 0
    );
  // Generated clients put the names of resources together: `projectAgentPath(id)`.
  if (last === 'path' && words.length > 1 && senseOf(name) === undefined) return true;
  if (/^set(Agent|Secret|Environment|Version)$/.test(name) && (args.length > 1 || args[0]?.kind === 'fields'))
    return false;
  if (name === 'create' || name === 'extend')
    return earlier.length === 0 && owners.every((owner) => SETUP_NOUNS.has(wordsOf(owner).at(-1) ?? ''));
  if (/^(add|sub)(Seconds|Minutes|Hours|Days|Weeks|Months|Years)$|^like$/.test(name) && earlier.length === 0)
    return true;
  if (!SETUP_NOUNS.has(last) || words.length < 2) return false;
  if (/^(set|use|register|get|refresh)$/.test(first))
    return first !== 'get' || /^(client|connection|instance|pool|token|api)$/.test(last);
  if (first === 'add')
    return /^(header|headers|plugin|middleware|interceptor|listener|handler|option|filter|sort|param|parameter|scope)$/.test(
      last,
    );
  // A function of the package builds a client. The same name on a client makes something in the service.
  return (
    /^(create|make|new)$/.test(first) &&
    (earlier.length === 0 || (/^(instance|pool|transport)$/.test(last) && args.length === 0))
  );
}

/** A request, a message or a page that was just made is filled in here, and sent by some other call. */
function isOnModel(earlier: readonly Link[]): boolean {
  const made = earlier.findLast(({ isNew, name }) => isNew || name === 'newPage');
  const since = made ? earlier.slice(earlier.indexOf(made) + 1) : [];
  return made !== undefined && MODEL_NAME.test(made.name) && since.every(({ name }) => /^(set|add|with)/.test(name));
}

/** A function that a package exports, named for making one value from another. */
export function convertsData({ name, owners }: Link, position: number): boolean {
  const [first = ''] = wordsOf(name);
  return (
    position === 0 &&
    owners.length === 0 &&
    (/^(split|chunk)$/.test(first) || (LOCAL_VERBS.has(first) && first !== 'build'))
  );
}

export function isDataMethod(name: string): boolean {
  return DATA_METHODS.has(name) || /^(get|set)(UTC)?(Time|Date|Day|Month|FullYear|Hours|Minutes|Seconds)$/.test(name);
}
