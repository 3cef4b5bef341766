// Which places the arguments of an outside call reach.
import {
  type CalledRequest,
  type Chain,
  fieldOf,
  itemsOf,
  kindOf,
  type Link,
  linksOf,
  packageName,
  requestsOf,
} from '../effects';
import type { Reference, Snapshot, Use } from '../evaluate';
import { addressSinks, hostSinks } from './addresses';
import { argumentSinks, commandSinks } from './commands';
import { holesIn, sketchOf } from './holes';
import { languageOf } from './languages';
import { CODE, FILE, OTHER_SQL, PATTERN, type Place, STANDARD_SQL } from './places';
import { type Reach, reaching } from './reach';

const MAX_DEPTH = 6;
/** These only tell whether a file is there, and mostly come before the call that opens it. */
const ONLY_LOOKS = /^(exists|pathExists|access|l?stat|realpath)(Sync)?$/;
const TAKES_TWO_PATHS = /^(copyFile|cp|copy|rename|move|link|symlink)(Sync)?$/;
const RUNS_SQL =
  /^(|query\w*|exec\w*|prepare|run|all|get|each|any|one(OrNone)?|many(OrNone)?|none|result|unsafe|batch|stream|raw|simple)$/;
/** Of query builders and mappers, which take anything else as data. */
const TAKES_RAW_SQL = /^(raw|literal|unsafe|\w+Raw|\$\w+RawUnsafe)$/;
const SQL_BUILDER = /knex|sequelize|prisma|drizzle|kysely|typeorm|objection|mikro-orm|slonik/;
const STANDARD_DIALECT =
  /^(pg|pg-promise|postgres|slonik|mssql|tedious|oracledb|duckdb|@duckdb.*|@neondatabase.*|@vercel.*)$|sqlite|libsql/;
/** Tags that only tidy or parse their text. Any other takes what is inserted as a parameter. */
const PLAIN_TAG = /(gql|graphql(-tag)?|dedent|outdent|stripIndents?|oneLine)$/;
const RUNS_CODE = /^(runIn\w*Context|Script|compileFunction)$/;

const PLACE_OF_USE: Partial<Record<Use['kind'], Place>> = { code: CODE, import: FILE, pattern: PATTERN };

export function placeOfUse({ kind }: Use): Place | undefined {
  return PLACE_OF_USE[kind];
}

/** `isTagged`: the call is a tagged template. */
export function sinksOf(target: Reference, isTagged: boolean): Reach[] {
  const links = linksOf(target);
  const link = links.at(-1)!;
  const { module } = target;
  const chain: Chain = { module, earlier: links.slice(0, -1), link, later: [] };
  if (PLAIN_TAG.test(link.name || module) && link.args.length === 1) return querySinks(link.args[0]!, '', module, 0);
  if (isTagged) return [];
  if (module === 'globalThis' && link.name === 'fetch' && link.args[0]?.kind === 'text') return fetchSinks(link);
  const requests = requestsOf(chain);
  if (requests.length > 0) return requestSinks(chain, requests);
  switch (kindOf(module)) {
    case 'process':
      return commandSinks(chain);
    case 'git':
      return link.args[0]?.kind === 'list' ? argumentSinks('git', link.args[0], 0) : [];
    case 'files':
    case 'file-writer':
      return chain.earlier.length === 0 ? fileSinks(link) : [];
    case 'sql':
      return RUNS_SQL.test(link.name) && !link.isNew ? sqlSinks(chain) : [];
    case 'utility':
      if (module === 'node:vm' && RUNS_CODE.test(link.name)) return reaching(CODE, link.args[0], 0);
      return link.name === 'stringify' ? fieldSinks(link, module) : [];
    default:
      if (SQL_BUILDER.test(module) && TAKES_RAW_SQL.test(link.name)) return reaching(OTHER_SQL, link.args[0], 0);
      return packageSinks(chain);
  }
}

function fileSinks({ name, args }: Link): Reach[] {
  if (ONLY_LOOKS.test(name)) return [];
  return args.slice(0, TAKES_TWO_PATHS.test(name) ? 2 : 1).flatMap((path, index) => reaching(FILE, path, index));
}

function sqlSinks({ module, earlier, link }: Chain): Reach[] {
  const [first] = link.args;
  // A prepared statement is given its parameters, and what a call of the package itself is given is an address or a name.
  if (earlier.some(({ name }) => /^(prepare|query|run|execute)$/.test(name))) return [];
  const place = STANDARD_DIALECT.test(packageName(module)) ? STANDARD_SQL : OTHER_SQL;
  const texts = [first, fieldOf(first, /^(text|sql|sqlText|query)$/), ...(link.name === 'batch' ? itemsOf(first) : [])];
  const reaches = texts.flatMap((text) => reaching(place, text, 0)).map((reach) => ({ ...reach, module }));
  return link.name === '' ? reaches.filter(({ hole }) => /^\s*\w+\s/.test(hole.before)) : reaches;
}

/** The commonest call by far, whose parts need no search. */
function fetchSinks({ args: [address, options] }: Link): Reach[] {
  const body = fieldOf(options, /^body$/);
  return [...addressSinks(address, false, 0), ...(body ? querySinks(body, '', sketchOf(address!)) : [])];
}

function requestSinks({ module, link }: Chain, requests: readonly CalledRequest[]): Reach[] {
  // Requests that differ only in their method or in a known part of their address reach the same places.
  const distinct = requests.filter(
    ({ target, body }, index) =>
      index === 0 || target !== requests[index - 1]!.target || body !== requests[index - 1]!.body,
  );
  return distinct.flatMap(({ url, target, base, query, body }) => {
    const service = `${module} ${url}`;
    const argument = target && link.args.includes(target) ? link.args.indexOf(target) : undefined;
    const isHostName = module.startsWith('node:') && link.args.some((arg) => fieldOf(arg, /^host(name)?$/));
    return [
      ...addressSinks(target, base !== undefined, argument),
      ...(isHostName ? hostSinks(base) : addressSinks(base, false)),
      ...[query, body].flatMap((part) => (part ? querySinks(part, '', service) : [])),
    ];
  });
}

function packageSinks({ module, link }: Chain): Reach[] {
  const [first] = link.args;
  if (/^(log|info|warn|error|debug|trace)$/.test(link.name)) return [];
  const name = /^(query|search\w*|filter|where|\w*[jcs]o?ql\w*)$/i.test(link.name) ? link.name : '';
  const positional = first && first.kind !== 'fields' ? querySinks(first, name, module, 0) : [];
  return [...positional, ...fieldSinks(link, module)];
}

function fieldSinks({ args }: Link, service: string): Reach[] {
  return args.flatMap((arg, index) => (arg.kind === 'fields' ? querySinks(arg, '', service, index) : []));
}

/** The queries in a value, which is sent under a name. */
function querySinks(value: Snapshot, name: string, service: string, argument?: number, depth = 0): Reach[] {
  if (depth > MAX_DEPTH || /^(headers|variables|params?Values|bindings)$/.test(name)) return [];
  const within = (inner: Snapshot, key = name): Reach[] => querySinks(inner, key, service, argument, depth + 1);
  if (value.kind === 'fields') return [...value.fields].flatMap(([key, field]) => within(field.value, key));
  if (value.kind === 'list') return itemsOf(value).flatMap((item) => within(item));
  if (value.kind === 'choice') return value.options.flatMap((option) => within(option));
  if (value.kind === 'json') return within(value.value, '');
  if (name === '$regex') return reaching(PATTERN, value, argument);
  return holesIn(value).flatMap((hole) => {
    const place = languageOf(hole, name, service);
    return place ? [{ place, hole, argument }] : [];
  });
}
