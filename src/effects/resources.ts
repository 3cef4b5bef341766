import type { Snapshot } from '../evaluate';
import { HOLE, HOLES, isHole, startsWithHole } from '../text/holes';
import type { Chain, Link } from './chains';
import { type Effect, gravest, type Nature } from './effect';
import { DESTINATION_SECOND } from './files';
import { parseAddress } from './http/address';
import { requestsOf } from './http/clients';
import { kindOf } from './packages';
import { commandsOf } from './process/calls';
import { classifyCommand, shellScriptOf } from './process/command';
import { isFile } from './process/programs';
import { parseShell } from './process/shell';
import { textsAt, textsOf } from './values';

/** Something outside the process that a call names. */
export interface Resource {
  readonly kind: 'host' | 'file' | 'command';
  /** With holes. A command is its program and subcommand, as its other arguments may hold a secret. */
  readonly name: string;
  /** Missing for the address that a client is only set up with. */
  readonly nature?: Nature;
  /** The values that go to it. */
  readonly given: readonly Snapshot[];
}

const ADDRESS = /^[a-z][\w+.-]*:\/\/[^/]/i;
const HOST_KEY = /^(host|hostname|server)$/i;
const ADDRESS_KEY = /^(base_?ur[il]|api_?ur[il]|prefixUrl|ur[il]|endpoint|node|connectionString|instanceUrl)$/i;
const CONNECTS = /^(globalThis (WebSocket|EventSource)|node:(net|tls|http2) (connect|createConnection))$/;
const PATH = new RegExp(`^(?:~|\\.{1,2}|${HOLES.source})?/(?!dev/)`);
const MOVES = /^(rename|move)/;

type Named = Omit<Resource, 'given'>;

/** The hosts, files and commands of a call that has these effects. */
export function resourcesOf(chain: Chain, effects: readonly Effect[]): Resource[] {
  const given = [...chain.earlier, chain.link, ...chain.later].flatMap(({ args }) => args);
  return namedBy(chain, effects).map((each) => ({
    ...each,
    given: each.kind === 'file' && each.nature === 'read' ? [] : given,
  }));
}

function all(kind: Resource['kind'], names: readonly string[], nature: Nature | undefined): Named[] {
  return names.map((name) => ({ kind, name, nature }));
}

function namedBy(chain: Chain, effects: readonly Effect[]): Named[] {
  const { module, earlier, link } = chain;
  const [kind, nature] = [kindOf(module), gravest(effects)?.nature];
  const named = (what: Resource['kind'], names: readonly string[], how = nature): Named[] => all(what, names, how);
  const requested = requestsOf(chain).map(({ url }) => hostOf(url));
  if (requested.length > 0) return named('host', requested);
  if (kind === 'process')
    return commandsOf(chain).flatMap(({ argv, isLine }) => (isLine ? inLine(argv.join(' ')) : inCommand(argv)));
  const [detail] = effects.map((effect) => effect.detail);
  if (detail?.channel === 'command') return named('command', [detail.command]);
  if (kind === 'file-writer' && nature) return named('file', textsOf(link.args[0]));
  if (detail?.channel === 'file') {
    const [first, second] = (earlier[0] ?? link).args.map(textsOf);
    const isCopy = DESTINATION_SECOND.has(detail.operation);
    return [
      ...named('file', first ?? [HOLE], isCopy ? 'read' : nature),
      ...named('file', isCopy || MOVES.test(detail.operation) ? (second ?? [HOLE]) : []),
    ];
  }
  if (CONNECTS.test(`${module} ${link.name}`)) return named('host', addressesIn(link, 'socket'));
  if (kind !== 'service' && kind !== 'sql') return [];

  // A client is told where to connect when it is made, and every later call goes there.
  const makers = [...earlier, link].filter(({ isNew }, index) => isNew || index === 0);
  if (/sqlite|duckdb/.test(module)) return nature ? named('file', textsOf(makers[0]!.args[0])) : [];
  const hosts = makers.flatMap((each) => addressesIn(each, kind));
  return named('host', hosts.length === 0 && nature ? [HOLE] : hosts);
}

function inLine(line: string): Named[] {
  const { commands, outputs } = parseShell(line);
  return [...commands.flatMap(inCommand), ...all('file', outputs.filter(isFile), 'write')];
}

function inCommand(argv: readonly string[]): Named[] {
  const script = shellScriptOf(argv);
  if (script !== undefined) return inLine(script);
  const { nature, detail } = classifyCommand(argv);
  const command = isHole(argv[0]!) || detail.channel !== 'command' ? argv[0]! : detail.command;
  const operands = argv.slice(1).map((word) => word.replace(/^(--[\w-]+=|@)/, ''));
  const paths = operands.filter((word) => PATH.test(word));
  return [
    { kind: 'command', name: command, nature },
    ...all('host', operands.filter((word) => ADDRESS.test(word)).map(hostOf), nature),
    // Which of its operands a command changes cannot be told.
    ...all('file', paths, nature === 'read' ? nature : 'unknown'),
  ];
}

/** The hosts that a client or a socket is given. What a service's client is given on its own is more often a key. */
function addressesIn({ args }: Link, by: 'socket' | 'sql' | 'service'): string[] {
  const texts = (key: RegExp): string[] => args.flatMap((arg) => textsAt(arg, key));
  const bare = args.flatMap((arg) => (/^(known|text|choice|unknown)$/.test(arg.kind) ? textsOf(arg) : []));
  return [
    ...texts(HOST_KEY).map((host) => hostOf(ADDRESS.test(host) ? host : `//${host}`)),
    ...texts(ADDRESS_KEY)
      .filter((text) => ADDRESS.test(text) || startsWithHole(text))
      .map(hostOf),
    ...bare.filter((text) => ADDRESS.test(text) || (by !== 'service' && startsWithHole(text))).map(hostOf),
    ...bare.filter((text) => by === 'socket' && /^[\w-]+(\.[\w-]+)+$|^localhost$/.test(text)),
  ];
}

/** Where a URL starts with something unknown, that stands for its host. */
function hostOf(url: string): string {
  return parseAddress(url).host ?? (startsWithHole(url) ? url.match(HOLES)![0] : HOLE);
}
