import type { Chain, Link } from '../chains';
import { type Classification, LIKELY_READ, likelyWrite, unknown } from '../effect';
import { HOLE } from '../../text/holes';
import { contentOf, promptsModel, savingOption } from '../http/content';
import { among, is, isPlural } from '../lexicon';
import { type Sense, senseOf, wordsOf } from '../names';
import type { Row } from '../rows';
import { fieldOf } from '../values';

/** A call into the client of a service that carries no request or statement, so that only its words tell what it does. */
export interface Call extends Link, Pick<Chain, 'earlier' | 'later'> {
  readonly words: readonly string[];
  readonly first: string;
  readonly last: string;
  readonly sense?: Sense;
  readonly previous?: Link;
  /** It is made on a resource of the service, as `users.setCredentials` is, and so is not about the client. */
  readonly isOnResource: boolean;
  /** More calls are chained to it before anything is awaited. */
  readonly continues: boolean;
}

const SETTER = /^(set|add|with)/;

/** `nothing`: the call stays in the process. */
export const CALL_ROWS: readonly Row<Call, Classification | 'nothing'>[] = [
  {
    id: 'plumbing',
    when: ({ name, isNew, args }) => isNew || is(name, 'plumbing') || (name === 'replace' && args[1]?.kind === 'known'),
    verdict: 'nothing',
    example: "sdk().on('error', console.error)",
  },
  {
    id: 'disconnects',
    when: (call) =>
      (is(call.name, 'closer') || (call.name === 'delete' && /app$/i.test(call.previous?.name ?? ''))) &&
      !call.isOnResource &&
      !isOnItem(call) &&
      (call.name === 'release' || call.args.every(({ kind }) => kind === 'function')),
    verdict: 'nothing',
    example: 'sdk().close()',
  },
  {
    id: 'fills-in',
    when: ({ earlier, name }) => {
      const made = earlier.findLast((link) => !SETTER.test(link.name));
      return SETTER.test(name) && (made?.isNew ? is(wordsOf(made.name).at(-1), 'builder') : made?.name === 'newPage');
    },
    verdict: 'nothing',
    example: "new AcmeSdk.Message().setSubject('a')",
  },
  {
    id: 'gives-handle',
    when: ({ name, owners, args, last, words, sense }) =>
      (is(name, 'handle') && owners.length === 0 && args.every(({ kind }) => kind !== 'fields' && kind !== 'list')) ||
      (last === 'path' && words.length > 1 && !sense),
    verdict: 'nothing',
    example: "sdk().index('docs')",
  },
  {
    id: 'converts',
    when: ({ isOnResource, first, name, earlier }) =>
      (!isOnResource && is(first, 'converter')) || (earlier.length === 0 && name === 'like'),
    verdict: 'nothing',
    example: 'sdk().formatAddress(input)',
  },
  { id: 'configures', when: configures, verdict: 'nothing', example: "sdk().setApiKey('a')" },
  { id: 'builds-client', when: buildsClient, verdict: 'nothing', example: 'AcmeSdk.createPool({})' },
  {
    id: 'asks-model',
    when: ({ name, owners, args, last, sense }) =>
      name === 'create'
        ? is(owners.at(-1) ?? 'chat', 'modelEndpoint') && promptsModel(contentOf(args[0]))
        : !sense && is(last, 'computed'),
    verdict: LIKELY_READ,
    example: "sdk().messages.create({ model: 'm', messages: [] })",
  },
  {
    id: 'saves-result',
    when: ({ args }) => args.map(savingOption).find(Boolean),
    verdict: likelyWrite('it sets "%s"'),
    example: 'sdk().tickets.list({ markAsRead: true })',
  },
  {
    id: 'gives-record',
    when: ({ name, args }) => name === 'create' && fieldOf(args[0], /^data$/),
    verdict: likelyWrite('its name says "create"'),
    example: 'sdk().embedding.create({ data: {} })',
  },
  {
    id: 'picks-item',
    when: ({ continues, sense, later }) =>
      continues && (!sense || (!sense.plain && sense.nature === 'write' && later.some(({ name }) => senseOf(name)))),
    verdict: 'nothing',
    example: 'sdk().order(7).fetch()',
  },
  {
    id: 'unknown-name',
    when: ({ name }) => name === HOLE,
    verdict: unknown('the name of its method is not known'),
    example: 'sdk()[input.key]()',
  },
  {
    id: 'named-to-write',
    when: ({ sense }) => sense?.nature === 'write' && sense.word,
    verdict: likelyWrite('its name says "%s"'),
    example: 'sdk().chat.postMessage({})',
  },
  { id: 'named-to-read', when: ({ sense }) => sense, verdict: LIKELY_READ, example: 'sdk().tickets.list()' },
  {
    id: 'no-client',
    when: ({ earlier, owners, name }) =>
      name === '' || earlier.length + owners.length === 0 || /^(auth|credentials?)$/.test(owners.at(-1) ?? ''),
    verdict: 'nothing',
    example: 'AcmeSdk.slug(input.query)',
  },
  {
    id: 'given-message',
    when: ({ args }) => {
      const { keys, isPaged } = contentOf(args[0]);
      return !isPaged && (among(keys, 'sentKey') ?? (keys.includes('to') && among(keys, 'textKey')));
    },
    verdict: likelyWrite('it is given something to send'),
    example: 'sdk().payments({ amount: 5 })',
  },
  {
    id: 'names-thing',
    when: ({ name, words, last, owners, args, later }) =>
      (is(name, 'entity') && !isPlural(owners.at(-1)) && args[0]?.kind !== 'fields') ||
      isPlural(last) ||
      words.includes('by') ||
      later.some((link) => senseOf(link.name)),
    verdict: LIKELY_READ,
    example: 'sdk().issue(7)',
  },
  {
    id: 'no-verb',
    when: () => true,
    verdict: unknown('its name does not say whether it reads or writes'),
    example: 'sdk().cards.issue(7)',
  },
];

export function callOf({ earlier, link, later }: Chain): Call {
  const words = wordsOf(link.name);
  const [first = '', last = '', previous] = [words[0], words.at(-1), earlier.at(-1)];
  // `actor(7).call()` and `new Upload(…).done()` are named by what comes before them.
  const isBare = is(link.name, 'starter') || link.name === 'done';
  const owner = link.owners.at(-1) ?? (isBare ? previous?.name : undefined) ?? '';
  const sense = senseOf(`${owner}.${link.name}`) ?? (isBare && previous?.isNew ? senseOf(previous.name) : undefined);
  // A package's own `credentials` are a namespace, and a client's may be kept by the service.
  const isOnResource = link.owners.some(
    (each) =>
      /^[a-z].*[^s]s$/.test(each) && !is(each, 'settings') && (previous || !/^(credentials|providers)$/.test(each)),
  );
  const continues = later.some(({ onResult, name }) => !onResult && !/^(then|catch|finally|promise)$/.test(name));
  // Prisma marks its own methods with a `$`.
  const name = link.name.replace(/^\$(?=\w)/, '');
  const { owners, args, isNew, onResult } = link;
  return {
    name,
    owners,
    args,
    isNew,
    onResult,
    earlier,
    later,
    words,
    first,
    last,
    previous,
    sense,
    isOnResource,
    continues,
  };
}

/** `tickets(7).close()` closes a ticket, where `connect(url).close()` closes a connection. */
function isOnItem({ earlier, previous, onResult }: Call): boolean {
  const picks = earlier.length > 1 && !onResult && !previous!.isNew && previous!.args.length > 0;
  return picks && /^[a-z]+$/.test(previous!.name) && !is(previous!.name, 'opener', 'handle', 'stream');
}

function configures({ name, words, first, last, owners, args, isOnResource }: Call): unknown {
  if (isOnResource) return false;
  if (among(owners, 'settings') || is(first === 'launch' ? name : first, 'opener')) return true;
  if (words.length < 2) return false;
  if (first === 'get') return is(last, 'connection');
  if (/^(request|exchange) .*token$|(credentials|code|password|token) grant$/.test(words.join(' '))) return true;
  if (is(last, 'keptSetting') && words.length === 2 && (args.length > 1 || args[0]?.kind === 'fields')) return false;
  return is(last, 'extension')
    ? /^(add|set|use|register)$/.test(first)
    : is(last, 'setup') && /^(set|use|register|refresh)$/.test(first);
}

/** A function of the package builds a client. The same name on a client makes something in the service. */
function buildsClient({ name, words, first, last, earlier, owners, args, isOnResource }: Call): boolean {
  const isSession = words.length === 2 && is(last, 'session');
  if (isOnResource) return false;
  if ((isSession && /^(start|begin|end|new)$/.test(first)) || /^create(QueryBuilder|ReadStream)$/.test(name))
    return true;
  if (!/^(create|make|new|extend)$/.test(first)) return false;
  if (earlier.length > 0) return args.length === 0 && (isSession || /^(instance|pool|transport)$/.test(last));
  if (words.length === 1) return owners.every((owner) => is(wordsOf(owner).at(-1), 'setup'));
  return isSession || words[1] === 'from' || is(last, 'setup', 'extension');
}
