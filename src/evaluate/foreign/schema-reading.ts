// Reads a validator's schema from the calls that built it: which values may be missing, and which may be any text.
import { wordSet } from '../../text/words';
import { knownString } from '../inspect';
import type { Pattern } from '../provenance';
import type { Fields, Reference, Snapshot } from '../snapshot';

const MAKES_OPTIONAL =
  /^(?:optional|default|_default|prefault|nullish|catch|fallback|defaulted|partial|Optional|any|unknown)$/;
const MAKES_REQUIRED = /^(?:required|exist|defined)$/;
const MAKES_OBJECT = /^(?:object|looseObject|strictObject|Object|type|keys|shape|extend)$/;

const MAKES_TEXT = /^(?:string|String|any|unknown|mixed)$/;
/** Parts of a schema that leave any character in a text. Any other, such as `uuid`, is taken to make it safe. */
const LEAVES_TEXT =
  wordSet(`z v Type coerce pipe array Array items of min max length size minLength maxLength nonempty nonEmpty
  trim trimmed toLowerCase toUpperCase lowercase uppercase normalize url uri optional Optional nullable nullish required
  notRequired defined exist default _default defaulted fallback catch allow empty describe description label messages meta
  strict strip passthrough loose partial noUnknown options prefs readonly brand`);
const MATCHES_PATTERN = /^(?:regex|matches|pattern)$/;
/** Of TypeBox's options for a string, these narrow it. */
const NARROWING_OPTIONS = ['pattern', 'format'];

export function namesIn({ steps }: Pick<Reference, 'steps'>): string[] {
  return steps.flatMap((step) => (step.kind === 'get' && step.name ? step.name : []));
}

export function argumentsIn({ steps }: Pick<Reference, 'steps'>): Snapshot[] {
  return steps.flatMap((step) => (step.kind === 'call' ? step.args : []));
}

/** Whether a schema, told by the calls that built it, lets its value be missing. */
export function allowsMissing(schema: Snapshot, isLenient: boolean): boolean {
  // As arktype writes them.
  if (schema.kind === 'known') return typeof schema.value !== 'string' || /\?$|=|undefined/.test(schema.value);
  // A `.catch(…)` with a function looks like a promise's.
  if (schema.kind === 'fields')
    return schema.className === 'Promise' || schema.fields.has('default') || schema.fields.has('defaults');
  if (schema.kind !== 'reference') return false;
  const [names, [first]] = [namesIn(schema), argumentsIn(schema)];
  if (isLenient) return names.includes('default') || !names.some((name) => MAKES_REQUIRED.test(name));
  if (names.some((name) => MAKES_OPTIONAL.test(name)) || /\bcoerce,(?:string|boolean)\b/.test(names.join()))
    return true;
  const passesOn = first?.kind === 'fields' || names.includes('pipe');
  return first !== undefined && passesOn && allowsMissing(first, isLenient);
}

/** The keys that the schemas among these values do not let be missing. Nothing, if no schema of an object is found. */
export function requiredKeys(values: readonly Snapshot[], isLenient: boolean): string[] | undefined {
  const found = values.map((value) =>
    value.kind === 'reference'
      ? keysOfBuilt(value, isLenient)
      : value.kind === 'fields'
        ? keysOfShape(value, isLenient)
        : undefined,
  );
  return found.some(Boolean) ? found.flatMap((keys) => keys ?? []) : undefined;
}

/** `z.object({ … }).extend({ … })` */
function keysOfBuilt(schema: Reference, isLenient: boolean): string[] | undefined {
  const names = namesIn(schema);
  if (!names.some((name) => MAKES_OBJECT.test(name))) return undefined;
  if (names.includes('partial')) return [];
  const shapes = argumentsIn(schema).filter((each) => each.kind === 'fields' && !each.fields.has('message'));
  return requiredKeys(shapes, isLenient) ?? [];
}

/** A schema for each key, options that hold one, or a JSON Schema. */
function keysOfShape({ fields }: Fields, isLenient: boolean): string[] | undefined {
  const inner = fields.get('server') ?? fields.get('schema');
  if (inner) return requiredKeys([inner.value], isLenient) ?? [];
  const listed = fields.get('required')?.value;
  if (listed?.kind === 'list')
    return listed.items.flatMap(({ value }) => (value.kind === 'known' ? String(value.value) : []));
  const schemas = [...fields].filter(
    ([key, { value }]) => value.kind === 'reference' || (/^[A-Z]/.test(key) && value.kind !== 'choice'),
  );
  if (schemas.length === 0) return undefined;
  return schemas
    .filter(([key, { value }]) => !key.endsWith('?') && !allowsMissing(value, isLenient))
    .map(([key]) => key);
}

/** Whether a schema, or that of a list's items, accepts any text. */
export function letsTextThrough(schema: Snapshot): boolean {
  if (schema.kind === 'known') return /^string(?:\[\]|\?| [<>]=? \d+)*$/.test(String(schema.value));
  if (schema.kind !== 'reference' || !isOnlyMadeOf(schema, MAKES_TEXT)) return false;
  const given = argumentsIn(schema);
  if (given.some((each) => each.kind === 'fields' && NARROWING_OPTIONS.some((key) => each.fields.has(key))))
    return false;
  const inner = given.filter((each) => each.kind === 'reference');
  const isText = namesIn(schema).some((name) => MAKES_TEXT.test(name)) || inner.some(letsTextThrough);
  return isText && inner.every((each) => isOnlyMadeOf(each, MAKES_TEXT) && isUnnarrowed(each));
}

/** The pattern of a schema for one text that nothing else narrows, as in `z.string().max(9).regex(/^\w+$/)`. */
export function onlyPatternOf(schema: Snapshot): Pattern | undefined {
  if (schema.kind !== 'reference') return undefined;
  const parts = [schema];
  for (const part of parts) parts.push(...argumentsIn(part).filter((each) => each.kind === 'reference'));
  const isPlain = (part: Reference): boolean =>
    isOnlyMadeOf(part, MAKES_TEXT, MATCHES_PATTERN) && !namesIn(part).some((name) => /^array$/i.test(name));
  const [pattern, other] = parts
    .flatMap(argumentsIn)
    .filter((each): each is Fields => each.kind === 'fields' && each.className === 'RegExp');
  const [source, flags] = ['source', 'flags'].map((key) => knownString(pattern?.fields.get(key)?.value));
  return source !== undefined && !other && parts.every(isPlain) ? { source, flags: flags! } : undefined;
}

/** A step of a pipe, such as `trim()`, or a schema for any text. */
function isUnnarrowed(schema: Reference): boolean {
  return letsTextThrough(schema) || !argumentsIn(schema).some(({ kind }) => kind === 'reference' || kind === 'fields');
}

/** The schema of each field. Nothing, unless it is that of an object, with no check or change of the whole. */
export function fieldSchemasOf(schema: Snapshot): [string, Snapshot][] | undefined {
  if (schema.kind !== 'reference' || !isOnlyMadeOf(schema, MAKES_OBJECT, /^unknown$/)) return undefined;
  const given = argumentsIn(schema);
  if (!namesIn(schema).some((name) => MAKES_OBJECT.test(name)))
    return given.length === 1 ? fieldSchemasOf(given[0]!) : undefined;
  const fields = given.flatMap((shape) => (shape.kind === 'fields' ? [...shape.fields] : []));
  // Of a key that `extend` gives again, the last counts.
  return [...new Map(fields.map(([key, { value }]) => [key.replace(/\?$/, ''), value]))];
}

function isOnlyMadeOf(schema: Reference, ...makers: RegExp[]): boolean {
  return namesIn(schema).every((name) => LEAVES_TEXT.has(name) || makers.some((maker) => maker.test(name)));
}
