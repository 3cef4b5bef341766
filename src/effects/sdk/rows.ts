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
    when: ({ name, isNew, args }) =>
      isNew || is(name.replace(/^\$/, ''), 'plumbing') || (name === 'replace' && args[1]?.kind === 'known'),
    verdict: 'nothing',
    example: "sdk().on('error', console.error)",
  },
  {
    id: 'disconnects',
    when: (call) =>
      (is(call.name.replace(/^\$/, ''), 'closer') ||
        (call.name === 'delete' && /app$/i.test(call.previous?.name ?? ''))) &&
      call.args.every(({ kind }) => kind === 'function' || (kind === 'known' && call.name === 'release')) &&
      !call.isOnResource &&
      !isOnItem(call),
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
  {
    id: 'configures',
    when: (call) => !call.isOnResource && configures(call),
    verdict: 'nothing',
    example: "sdk().setApiKey('a')",
  },
  {
    id: 'builds-client',
    when: (call) => !call.isOnResource && buildsClient(call),
    verdict: 'nothing',
    example: 'AcmeSdk.createPool({})',
  },
  {
    id: 'asks-model',
    when: ({ name, owners, args }) =>
      name === 'create' && is(owners.at(-1) ?? 'chat', 'modelEndpoint') && promptsModel(contentOf(args[0])),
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
  {
    id: 'named-to-read',
    when: ({ sense }) => sense && sense.word !== 'identify',
    verdict: LIKELY_READ,
    example: 'sdk().tickets.list()',
  },
  {
    id: 'runs-job',
    when: ({ name, previous }) => /^(run|call|execute)$/.test(name) && is(previous?.name, 'job') && previous!.name,
    verdict: likelyWrite('it runs the %s'),
    example: 'sdk().actor(7).call({})',
  },
  {
    id: 'no-client',
    when: ({ earlier, owners, name }) =>
      name === '' || earlier.length + owners.length === 0 || /^(auth|credentials?)$/.test(owners.at(-1) ?? ''),
    verdict: 'nothing',
    example: 'AcmeSdk.slug(input.query)',
  },
  {
    id: 'given-message',
    when: ({ args, last }) =>
      (among(contentOf(args[0]).keys, 'sentKey') && !contentOf(args[0]).isPaged) ||
      (/^(message|email)$/.test(last) && fieldOf(args[0], /^(to|text)$/)),
    verdict: likelyWrite('it is given something to send'),
    example: 'sdk().payments({ amount: 5 })',
  },
  {
    id: 'names-thing',
    when: ({ name, words, last, owners, args, later, previous, sense }) =>
      sense ||
      (is(name, 'entity') && !isPlural(owners.at(-1)) && args[0]?.kind !== 'fields') ||
      isPlural(last) ||
      words.includes('by') ||
      later.some((link) => senseOf(link.name) || isPlural(link.name)) ||
      args.length + owners.length + (previous?.args.length ?? 0) === 0,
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
  const previous = earlier.at(-1);
  // `new Upload(…).done()` does what its class says.
  const isNamedByClass =
    previous?.isNew && link.name !== '' && words.every((word) => is(word, 'carrier') || word === 'done');
  return {
    name: link.name,
    owners: link.owners,
    args: link.args,
    isNew: link.isNew,
    onResult: link.onResult,
    earlier,
    later,
    words,
    first: words[0] ?? '',
    last: words.at(-1) ?? '',
    previous,
    sense:
      senseOf([...link.owners.slice(-1), link.name].join('.')) ?? (isNamedByClass ? senseOf(previous.name) : undefined),
    isOnResource: link.owners.some(
      (owner, index) =>
        /^[a-z].*[^s]s$/.test(owner) &&
        !is(owner, 'settings') &&
        (earlier.length + index > 0 || !/^(credentials|providers)$/.test(owner)),
    ),
    continues: later.some(({ onResult, name }) => !onResult && !/^(then|catch|finally|promise)$/.test(name)),
  };
}

/** `tickets(7).close()` closes a ticket, where `connect(url).close()` closes a connection. */
function isOnItem({ earlier, previous, onResult }: Call): boolean {
  return (
    earlier.length > 1 &&
    !onResult &&
    !previous!.isNew &&
    previous!.args.length > 0 &&
    /^(?!(stream|watch|cursor|subscribe)$)[a-z]+$/.test(previous!.name) &&
    !is(previous!.name, 'opener', 'handle')
  );
}

function configures({ name, words, first, last, owners, args }: Call): boolean {
  if (among(owners, 'settings') || is(first === 'launch' ? name : first, 'opener')) return true;
  if (/^(request|exchange|acquire) (\w+ )*token$|(credentials|code|password|token) grant$/.test(words.join(' ')))
    return true;
  // Services keep these too, and are then told which.
  if (
    words.length < 2 ||
    (/^set(Agent|Secret|Environment|Version)$/.test(name) && (args.length > 1 || args[0]?.kind === 'fields'))
  )
    return false;
  if (first === 'get') return /^(client|connection|instance|pool|token|api)$/.test(last);
  return first === 'add'
    ? is(last, 'extension')
    : /^(set|use|register|refresh)$/.test(first) && is(last, 'setup', 'extension');
}

/** A function of the package builds a client. The same name on a client makes something in the service. */
function buildsClient({ name, words, first, last, earlier, owners, args }: Call): boolean {
  const isSession = words.length === 2 && is(last, 'session');
  if ((isSession && /^(start|begin|end|new)$/.test(first)) || /^create(QueryBuilder|ReadStream)$/.test(name))
    return true;
  if (name === 'create' || name === 'extend')
    return earlier.length === 0 && owners.every((owner) => is(wordsOf(owner).at(-1), 'setup'));
  if (!/^(create|make|new)$/.test(first) || words.length < 2) return false;
  if (earlier.length === 0) return isSession || words[1] === 'from' || is(last, 'setup', 'extension');
  return args.length === 0 && (isSession || /^(instance|pool|transport)$/.test(last));
}
