import { quote } from '../text/words';
import type { Field, Fields, Item, Snapshot } from './snapshot';

export function optionsOf(value: Snapshot): readonly Snapshot[] {
  return value.kind === 'choice' ? value.options : [value];
}

export function knownString(value: Snapshot | undefined): string | undefined {
  return value?.kind === 'known' && typeof value.value === 'string' ? value.value : undefined;
}

export function isNullish(value: Snapshot): boolean {
  return value.kind === 'known' && value.value == null;
}

/** Nothing is known of it, not even that it is not an object. */
export function isOpaque(value: Snapshot): boolean {
  return value.kind === 'unknown' || value.kind === 'reference';
}

export function truthOf(value: Snapshot): boolean | undefined {
  if (value.kind === 'known') return Boolean(value.value);
  if (value.kind === 'text') return value.parts.some((part) => typeof part === 'string') || undefined;
  if (value.kind !== 'choice') return isOpaque(value) ? undefined : true;
  const [first, ...others] = value.options.map(truthOf);
  return others.every((truth) => truth === first) ? first : undefined;
}

/** The value on a host with no variables set. */
export function usualOf(value: Snapshot): Snapshot {
  if (value.kind === 'choice') return usualOf(value.options[0]!);
  if (value.kind !== 'text') return value;
  const parts = value.parts.map((part) => (typeof part === 'string' ? part : usualOf(part)));
  const texts = parts.map((part) =>
    typeof part === 'string' ? part : part.kind === 'known' ? String(part.value) : undefined,
  );
  return texts.includes(undefined) ? value : { kind: 'known', value: texts.join(''), at: value.at };
}

export function isUsuallyThere({ presence }: Field | Item): boolean {
  return presence !== 'rarely';
}

/** A field's usual value, if it usually has one. */
export function valueOf(object: Fields | undefined, key: string): Snapshot | undefined {
  const field = object?.fields.get(key);
  return field && isUsuallyThere(field) ? usualOf(field.value) : undefined;
}

export function fieldsOf(value: Snapshot | undefined): Fields | undefined {
  return value?.kind === 'fields' ? value : undefined;
}

/** The strings in a list, if all of it is known. */
export function knownStrings(value: Snapshot | undefined): string[] | undefined {
  if (value?.kind !== 'list' || value.rest || value.items.some((item) => item.presence !== 'always')) return undefined;
  const strings = value.items.map((item) => knownString(item.value));
  return strings.every((each) => each !== undefined) ? strings : undefined;
}

/** Whether it is unknown only because of something that has been reported. */
export function isExcused(value: Snapshot): boolean {
  if (value.kind === 'unknown') return value.excused === true;
  const parts = value.kind === 'choice' ? value.options : value.kind === 'text' ? value.parts : [];
  return parts.some((part) => typeof part !== 'string' && isExcused(part));
}

/** A string with its holes named: `https://{ACME_HOST}/tickets`. */
export function outlineOf(value: Snapshot): string {
  if (value.kind === 'known') return String(value.value);
  if (value.kind === 'text')
    return value.parts.map((part) => (typeof part === 'string' ? part : outlineOf(usualOrUnknown(part)))).join('');
  const label = optionsOf(value)
    .map((option) => (option.kind === 'unknown' ? option.label : undefined))
    .find(Boolean);
  return `{${label ?? '…'}}`;
}

/** A variable that is usually unset is better shown by its name than as `undefined`. */
function usualOrUnknown(value: Snapshot): Snapshot {
  const usual = usualOf(value);
  return isNullish(usual) ? value : usual;
}

/** Shared parts are written out each time, so a small graph could otherwise become a huge tree. */
const MAX_DATA_NODES = 20_000;

/** The usual value as plain data, as `JSON.stringify` would see it. What is not known becomes `placeholder`'s answer. */
export function toData(root: Snapshot, placeholder: (value: Snapshot) => unknown = outlineOf): unknown {
  let room = MAX_DATA_NODES;
  function convert(uncertain: Snapshot): unknown {
    const value = usualOf(uncertain);
    if (value.kind === 'known') return typeof value.value === 'bigint' ? String(value.value) : value.value;
    if (value.kind === 'function' || room-- <= 0) return undefined;
    if (value.kind === 'list') return value.items.filter(isUsuallyThere).map((item) => convert(item.value));
    if (value.kind !== 'fields') return placeholder(value);
    const own = [...value.fields].filter(([, field]) => isUsuallyThere(field) && !field.inherited);
    return Object.fromEntries(own.map(([key, field]) => [key, convert(field.value)]));
  }
  return convert(root);
}

/** For a message: `"write"`, `5`, `a function`. */
export function describe(value: Snapshot): string {
  switch (value.kind) {
    case 'known':
      return typeof value.value === 'string' ? quote(value.value) : String(value.value);
    case 'text':
      return quote(outlineOf(value));
    case 'function':
      return value.isClass ? 'a class' : 'a function';
    case 'list':
      return value.className ? withArticle(value.className) : 'an array';
    case 'fields':
      return withArticle(value.className === undefined || value.className === 'Module' ? 'object' : value.className);
    case 'reference':
      return `a value from ${quote(value.module)}`;
    case 'json':
      return 'a JSON string';
    case 'choice':
      return value.options.slice(0, 3).map(describe).join(' or ');
    case 'unknown':
      if (value.path?.[0] === 'env') return `the value of ${value.label}`;
      return value.className ? withArticle(value.className) : 'an unknown value';
  }
}

function withArticle(noun: string): string {
  return `${/^[aeio]/i.test(noun) ? 'an' : 'a'} ${noun}`;
}
