import { describe, type Fields, fieldsOf, knownString, type Snapshot, valueOf } from '../evaluate';
import type { Span } from '../files/source-file';
import {
  addProperty,
  definitionOf,
  removeCode,
  removeListed,
  renameKey,
  replaceString,
  replaceValue,
} from '../fixes/code';
import { type Fix, insertAfter, insertBefore, suggestion } from '../fixes/fix';
import { headOf } from '../plugin/members';
import type { Member, Plugin } from '../plugin/model';
import { propertiesOf, schemaOf } from '../plugin/usage';
import { jsString } from '../templates';
import { capitalised, closest, didYouMean, listOf, quote } from '../text/words';
import { keyAt, valueAt } from './support/judge';
import type { Problem, Rule } from './rule';
import { closestValue } from './support/shapes/check-shape';
import { validate, type Violation } from './support/shapes/validate';
import { jsonSchema } from './support/shapes/validators';

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
const TYPE_SYNONYMS = new Map(
  Object.entries({
    text: 'string',
    float: 'number',
    double: 'number',
    list: 'array',
    dict: 'object',
    map: 'object',
    date: 'string',
  }),
);
const KEYWORDS =
  'type properties required additionalProperties items enum const default description title examples format pattern minimum maximum minLength maxLength minItems maxItems uniqueItems anyOf oneOf allOf nullable'.split(
    ' ',
  );
const VALIDATION_LIBRARY = /^(?:zod|yup|joi|valibot|superstruct)\b/;
const MAX_DEPTH = 8;

export const inputSchema: Rule = {
  id: 'input-schema',
  bearsOn: 'used',
  summary: "A tool's `inputSchema` must be a valid JSON Schema of an object, whose required properties are declared.",
  *check(plugin) {
    const seen = new Set<Snapshot | undefined>();
    for (const tool of plugin.connectors.flatMap((connector) => connector.tools)) {
      const schema = valueOf(tool.object, 'inputSchema');
      if (!seen.has(schema)) yield* checkSchema(plugin, tool, schema);
      seen.add(schema);
    }
  },
};

/** Whether the schema has a mistake that keeps Murph from seeing its properties, which this rule reports. */
export function hidesProperties(tool: Member): boolean {
  const schema = schemaOf(tool);
  return (
    schema !== undefined &&
    !propertiesOf(tool) &&
    [...schema.fields.keys()].some((key) => !KEYWORDS.includes(key) && !key.startsWith('$'))
  );
}

export function isValidator(schema: Snapshot): boolean {
  return (
    schema.kind === 'reference' &&
    VALIDATION_LIBRARY.test(schema.module) &&
    !/json/i.test(schema.module) &&
    !schema.steps.some((step) => step.kind === 'get' && /json/i.test(step.name ?? ''))
  );
}

function* checkSchema(plugin: Plugin, tool: Member, schema: Snapshot | undefined): Iterable<Problem> {
  const at = keyAt(tool.object, 'inputSchema', tool.nameAt);
  if (schema?.kind === 'reference' && isValidator(schema)) {
    yield {
      severity: 'warning',
      at,
      message: `This is a validator from ${quote(schema.module)}, not a JSON Schema. Murph finds no "query" property in it, and never calls the tool.`,
    };
  }
  if (schema?.kind !== 'fields') return;
  if (hidesProperties(tool) && ![...schema.fields.keys()].some((key) => closest(key, ['properties']))) {
    const canWrap =
      schema.at &&
      !schema.fields.has('type') &&
      [...schema.fields.values()].every(({ value }) => value.kind === 'fields');
    const fixes = (): (Fix | undefined)[] =>
      canWrap
        ? [
            suggestion(
              'Put them under "properties"',
              insertBefore(schema.at!, `{ type: 'object', properties: `),
              insertAfter(schema.at!, ' }'),
            ),
          ]
        : [];
    return yield {
      severity: 'warning',
      at,
      message: 'The inputs must be listed under "properties". As it is, Murph sees none, and never calls the tool.',
      fixes,
    };
  }
  // In draft 4, these two are true or false.
  const isDraft4 = knownString(valueOf(schema, '$schema'))?.includes('draft-04');
  const violations = validate(jsonSchema, schema).filter(
    ({ error }) => !(isDraft4 && /\/exclusiveM\w+$/.test(error.instancePath)),
  );
  const explained = new Set<string>();
  for (const violation of violations) {
    const { instancePath } = violation.error;
    // Where a keyword takes one of several forms, each form complains. The deepest complaint is the telling one.
    if (
      explained.has(instancePath) ||
      violations.some(({ error }) => error.instancePath.startsWith(`${instancePath}/`))
    )
      continue;
    explained.add(instancePath);
    yield explain(plugin, violation, at);
  }
  const type = valueOf(schema, 'type');
  if (TYPES.includes(knownString(type) ?? '') && knownString(type) !== 'object') {
    const fixes = (): (Fix | undefined)[] => [suggestion('Change to "object"', replaceString(type, 'object'))];
    yield {
      severity: 'warning',
      at: type!.at ?? at,
      message: `Murph always passes an object, so the schema's type must be "object".`,
      fixes,
    };
  }
  yield* checkKeywords(plugin, schema, schema, at, 0);
}

function explain(plugin: Plugin, { error, path, value, field }: Violation, fallback: Span): Problem {
  const at = headOf((value.kind === 'known' ? value.at : undefined) ?? field?.at ?? fallback);
  const keyword = path.findLast((key) => !/^\d+$/.test(key))!;
  const text = knownString(value);
  const problem = (message: string, fix?: () => Fix | undefined): Problem => ({
    severity: 'warning',
    at,
    message,
    fixes: () => [fix?.()],
  });
  const isPropertyName = path.at(-2) === 'properties' && error.keyword === 'type';
  if (isPropertyName) {
    if (keyword === 'required' && value.kind === 'list')
      return problem('"required" belongs beside "properties". Inside it, Murph takes it for an input.');
    const wrap = (): Fix | undefined =>
      TYPES.includes(text ?? '')
        ? suggestion(`Change to { type: "${text}" }`, replaceValue(plugin, field!, `{ type: ${jsString(text!)} }`))
        : undefined;
    return problem(
      `The property ${quote(keyword)} needs a schema, such as { type: 'string' }, but is ${describe(value)}.`,
      wrap,
    );
  }
  if (keyword === 'type') {
    const meant = text === undefined ? undefined : (TYPE_SYNONYMS.get(text.toLowerCase()) ?? closestValue(text, TYPES));
    const advice = didYouMean(meant) || ` Use ${listOf(TYPES.map(quote), 'or')}.`;
    return problem(`${capitalised(describe(value))} is not a type of JSON Schema.${advice}`, () =>
      meant ? suggestion(`Change to "${meant}"`, replaceString(value, meant)) : undefined,
    );
  }
  if (keyword === 'required' && error.keyword === 'type' && value.kind !== 'list' && path.at(-1) === keyword) {
    const wrap = (): Fix | undefined =>
      text === undefined
        ? suggestion('Remove "required"', field && removeCode(plugin, definitionOf(plugin, field)))
        : suggestion('Put it in an array', replaceValue(plugin, field!, `[${jsString(text)}]`));
    return problem(
      `"required" must be an array of property names, beside "properties", but is ${describe(value)}. Murph ignores it.`,
      wrap,
    );
  }
  const wanted: Record<string, string> = {
    type: `must be of type ${[error.params.type].flat().join(' or ')}`,
    uniqueItems: 'must not list an item twice',
    minItems: 'must not be empty',
    minimum: 'must not be negative',
  };
  return problem(
    `In a JSON Schema, ${quote(keyword)} ${wanted[error.keyword] ?? 'cannot have this value'}. It is ${describe(value)}.`,
  );
}

/** Keywords whose text has a syntax of its own. */
function* checkTexts(root: Fields, schema: Fields, fallback: Span): Iterable<Problem> {
  const [pattern, reference] = ['pattern', '$ref'].map((key) => knownString(valueOf(schema, key)));
  if (pattern !== undefined && !isRegExp(pattern)) {
    const message = `The pattern ${quote(pattern)} is not a valid regular expression.`;
    yield { severity: 'warning', at: valueAt(schema, 'pattern', fallback), message };
  }
  if (reference && /^#(?:\/[\w$-]+)+$/.test(reference) && !mayHave(root, reference.split('/').slice(1))) {
    const message = `The schema has nothing at ${quote(reference)}. Define it, or write it in place.`;
    yield { severity: 'warning', at: valueAt(schema, '$ref', fallback), message };
  }
}

function isRegExp(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}

function mayHave(value: Snapshot | undefined, [key, ...keys]: readonly string[]): boolean {
  if (key === undefined || value?.kind !== 'fields' || value.open) return value !== undefined;
  return mayHave(valueOf(value, key), keys);
}

/** What the meta-schema allows, but an author never means. */
function* checkKeywords(
  plugin: Plugin,
  root: Fields,
  schema: Fields,
  fallback: Span,
  depth: number,
): Iterable<Problem> {
  yield* checkTexts(root, schema, fallback);
  for (const [key, field] of schema.fields) {
    const meant = KEYWORDS.includes(key) ? undefined : closest(key, KEYWORDS);
    if (
      !meant ||
      schema.fields.has(meant) ||
      key.length < 4 ||
      (/^(?:m(?:in|ax)[A-Z]|\$|x-|example$)/.test(key) && meant.toLowerCase() !== key.toLowerCase())
    )
      continue;
    const fixes = (): (Fix | undefined)[] => [suggestion(`Change to "${meant}"`, renameKey(plugin, field, meant))];
    yield {
      severity: 'warning',
      at: field.keyAt ?? fallback,
      message: `${quote(key)} is not a keyword of JSON Schema.${didYouMean(meant)}`,
      fixes,
    };
  }
  const properties = fieldsOf(valueOf(schema, 'properties'));
  const required = valueOf(schema, 'required');
  for (const { value } of required?.kind === 'list' && properties && !properties.open ? required.items : []) {
    const name = knownString(value);
    if (name === undefined || properties!.fields.has(name)) continue;
    const meant = closest(name, properties!.fields.keys());
    yield {
      severity: 'warning',
      at: value.at ?? fallback,
      message: `${quote(name)} is required, but is not among the properties.${didYouMean(meant)}`,
      fixes: () => [
        meant ? suggestion(`Change to ${quote(meant)}`, replaceString(value, meant)) : undefined,
        suggestion(`Declare ${quote(name)}`, addProperty(plugin, properties!, name, "{ type: 'string' }")),
        suggestion(`Do not require ${quote(name)}`, removeListed(plugin, value)),
      ],
    };
  }
  const nested = [
    ...[...(properties?.fields.keys() ?? [])].map((key) => valueOf(properties, key)),
    valueOf(schema, 'items'),
  ];
  for (const inner of depth < MAX_DEPTH ? new Set(nested) : [])
    if (inner?.kind === 'fields') yield* checkKeywords(plugin, root, inner, fallback, depth + 1);
}
