import type { Field, Reference, Snapshot } from '../evaluate';
import { HOLE, labelledHole } from '../text/holes';

/** Alternatives multiply. Past this many, the rest stand as one hole. */
const MAX_ALTERNATIVES = 64;
const MAX_DEPTH = 8;
/** Functions of packages and of Node that give back their first argument in another form. */
const CONVERTERS =
  /^(gql|graphql|graphql-tag|parse|print|dedent|outdent|stripIndents?|oneLine|sql|SQL|raw|format|from|pg-format|sql-template-strings|sql-template-tag|pg-cursor|pg-query-stream)$/;
const METHOD_CONSTANT = /^(HTTP2?_METHOD_)?(GET|HEAD|POST|PUT|PATCH|DELETE|Get|Post|Put|Patch|Delete)$/;
const SERIALISERS = /^(stringify|encode|from)$/;

/** Functions of utility packages that give back the fields of their arguments. */
const COPIERS = /(^|[/.])(merge|deepmerge|assign|defaults(Deep)?|clone(Deep)?|pick[bB]y|omit[bB]y)(\.js)?$/;

export const UNKNOWN: Snapshot = { kind: 'unknown' };

export function optionsOf(value: Snapshot | undefined): readonly Snapshot[] {
  return value === undefined ? [] : value.kind === 'choice' ? value.options.flatMap(optionsOf) : [value];
}

export function isAbsent(value: Snapshot | undefined): boolean {
  return value === undefined || (value.kind === 'known' && value.value == null);
}

/** Every text that the value may be, with holes. A missing value has none. */
export function textsOf(value: Snapshot | undefined): string[] {
  switch (value?.kind) {
    case undefined:
      return [];
    case 'known':
      return value.value == null ? [] : [String(value.value)];
    case 'choice':
      return limited(value.options.flatMap(textsOf));
    case 'text':
      return value.parts.reduce<string[]>(
        (heads, part) => joined(heads, typeof part === 'string' ? [part] : textsOf(part)),
        [''],
      );
    case 'unknown':
      return [labelledHole(value.label)];
    case 'reference':
      return textsOfReference(value);
    default:
      return [HOLE];
  }
}

function textsOfReference(value: Reference): string[] {
  const member = value.steps.at(-1);
  // A package's enumeration of methods: `HttpMethod.POST`.
  if (member?.kind === 'get' && METHOD_CONSTANT.test(member.name ?? '')) return [member.name!.replace(/.*_/, '')];
  const { name = '', args = [] } = madeBy(value) ?? {};
  if (name && value.module === 'node:os') return [labelledHole(name)];
  if (/^url-?join$/i.test(name)) return textsOf({ kind: 'text', parts: args.flatMap((arg) => ['/', arg]).slice(1) });
  return args[0] && CONVERTERS.test(name) ? textsOf(args[0]) : [HOLE];
}

function joined(heads: readonly string[], tails: readonly string[]): string[] {
  if (tails.length === 1) return heads.map((head) => head + tails[0]);
  // Where there is no room for every combination, each alternative still appears in one.
  if (heads.length * tails.length > MAX_ALTERNATIVES) {
    const length = Math.max(heads.length, tails.length);
    return Array.from({ length }, (_, index) => heads[index % heads.length]! + tails[index % tails.length]!);
  }
  return heads.flatMap((head) => (tails.length > 0 ? tails : [HOLE]).map((tail) => head + tail));
}

function limited(texts: readonly string[]): string[] {
  const distinct = [...new Set(texts)];
  return distinct.length > MAX_ALTERNATIVES ? [...distinct.slice(0, MAX_ALTERNATIVES - 1), HOLE] : distinct;
}

/** The function or class whose result this is, with its arguments. */
export function madeBy({ module, steps }: Reference): { name: string; args: readonly Snapshot[] } | undefined {
  const [named, last] = [steps.at(-2), steps.at(-1)];
  if (last?.kind !== 'call' && last?.kind !== 'new') return undefined;
  return { name: named === undefined ? module : named.kind === 'get' ? (named.name ?? '') : '', args: last.args };
}

/** The structures that the value may be, or that it is the serialised form of. */
export function structuresOf(value: Snapshot | undefined): Snapshot[] {
  if (value?.kind === 'choice') return value.options.flatMap(structuresOf);
  if (value?.kind === 'json') return structuresOf(value.value);
  const made = value?.kind === 'reference' ? madeBy(value) : undefined;
  if (!made?.args[0]) return value ? [value] : [];
  if (SERIALISERS.test(made.name)) return structuresOf(made.args[0]);
  // The second argument of `pickBy` and `omitBy` is a test.
  const sources = made.args.slice(0, /by/i.test(made.name) ? 1 : undefined).filter((arg) => !isAbsent(arg));
  if (!COPIERS.test(made.name) || !sources.every((source) => source.kind === 'fields')) return [value!];
  const fields = (made.name.includes('defaults') ? sources.toReversed() : sources).flatMap((each) => [...each.fields]);
  return [{ kind: 'fields', fields: new Map(fields), open: sources.some(({ open }) => open), madeBy: [] }];
}

export function entriesOf(value: Snapshot | undefined): [string, Snapshot][] {
  return structuresOf(value).flatMap((option) =>
    option.kind === 'fields' ? Array.from(option.fields, ([key, field]): [string, Snapshot] => [key, field.value]) : [],
  );
}

/** What is held under the keys that match, as one value. */
export function fieldOf(value: Snapshot | undefined, key: RegExp): Snapshot | undefined {
  const held: Snapshot[] = [];
  for (const option of structuresOf(value)) {
    if (option.kind !== 'fields') continue;
    for (const [name, field] of option.fields) if (key.test(name) && !isAbsent(field.value)) held.push(field.value);
  }
  return oneOf(held);
}

/** Every text that may be held under the keys that match. */
export function textsAt(value: Snapshot | undefined, key: RegExp): string[] {
  return textsOf(fieldOf(value, key));
}

export function oneOf(options: readonly Snapshot[]): Snapshot | undefined {
  return options.length > 1 ? { kind: 'choice', options } : options[0];
}

export function itemsOf(value: Snapshot | undefined): Snapshot[] {
  return structuresOf(value).flatMap((option) =>
    option.kind === 'list' ? [...option.items.map((item) => item.value), ...(option.rest ? [option.rest] : [])] : [],
  );
}

/** Plain data as a snapshot. What lies deeper than any classifier looks is unknown. */
export function snapshotOf(data: unknown, depth = 0): Snapshot {
  if (typeof data === 'function' || typeof data === 'symbol' || depth > MAX_DEPTH) return UNKNOWN;
  if (typeof data !== 'object' || data === null) return { kind: 'known', value: data as string | undefined };
  if (Array.isArray(data))
    return { kind: 'list', items: data.map((item) => ({ value: snapshotOf(item, depth + 1), presence: 'always' })) };
  return fieldsOf(Object.entries(data).map(([key, value]) => [key, snapshotOf(value, depth + 1)]));
}

export function fieldsOf(entries: readonly (readonly [string, Snapshot])[]): Snapshot {
  const fields = new Map<string, Field>(
    entries.map(([key, value]) => [key, { value, presence: 'always', inherited: false }]),
  );
  return { kind: 'fields', fields, open: false, madeBy: [] };
}

/** In lower case and without separators, as the lexicon has it. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[^a-z]/g, '');
}
