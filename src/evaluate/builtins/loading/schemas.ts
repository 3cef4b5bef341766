// Reads a validator's schema from the calls that built it, as far as which values may be missing.
import type { Fields, Reference, Snapshot } from '../../snapshot';

const MAKES_OPTIONAL =
  /^(?:optional|default|_default|prefault|nullish|catch|fallback|defaulted|partial|Optional|any|unknown)$/;
const MAKES_REQUIRED = /^(?:required|exist|defined)$/;
const MAKES_OBJECT = /^(?:object|looseObject|strictObject|Object|type|keys|shape|extend)$/;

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
