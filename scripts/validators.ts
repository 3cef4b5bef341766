// Compiles the schemas ahead of time: doing it at start-up would cost more than a whole check.
import Ajv, { _ } from 'ajv';
import standalone from 'ajv/dist/standalone';
import fs from 'node:fs';
import path from 'node:path';
import {
  ARTIFACT_FIELDS,
  CONNECTOR_FIELDS,
  CREDENTIAL_FIELDS,
  type FieldFact,
  type FieldFacts,
  SOURCE_FIELDS,
  TOOL_FIELDS,
} from '../src/murph/fields';

const NESTED_ELSEWHERE = new Set([CREDENTIAL_FIELDS, SOURCE_FIELDS, TOOL_FIELDS]);

function objectSchema(facts: FieldFacts): object {
  const entries = Object.entries(facts);
  return {
    type: 'object',
    additionalProperties: false,
    required: entries.filter(([, fact]) => fact.whenMissing).map(([key]) => key),
    properties: Object.fromEntries(entries.map(([key, fact]) => [key, fieldSchema(fact)])),
  };
}

function fieldSchema({ type, values, fields }: FieldFact): object {
  const text = values ? { enum: values } : { type: 'string' };
  if (type === 'string') return text;
  if (type === 'strings') return { type: 'array', items: text };
  if (type === 'objects') return { type: 'array' };
  if (type === 'function') return { isFunction: true };
  return fields && !NESTED_ELSEWHERE.has(fields) ? objectSchema(fields) : { type };
}

const SHAPES = {
  connector: CONNECTOR_FIELDS,
  credential: CREDENTIAL_FIELDS,
  tool: TOOL_FIELDS,
  source: SOURCE_FIELDS,
  artifact: ARTIFACT_FIELDS,
};

const ajv = new Ajv({ allErrors: true, messages: false, validateFormats: false, code: { source: true, esm: true } });
ajv.addKeyword({ keyword: 'isFunction', code: (context) => context.fail(_`typeof ${context.data} != "function"`) });
// Ajv's own compares every pair, which takes minutes on a long `enum`.
ajv.removeKeyword('uniqueItems').addKeyword({
  keyword: 'uniqueItems',
  type: 'array',
  code: (context) =>
    context.fail(_`new Set(${context.data}.map((item) => JSON.stringify(item))).size < ${context.data}.length`),
});
for (const [name, facts] of Object.entries(SHAPES)) ajv.addSchema(objectSchema(facts), name);

const names = Object.fromEntries(Object.keys(SHAPES).map((name) => [name, name]));
const code = standalone(ajv, { ...names, jsonSchema: 'http://json-schema.org/draft-07/schema' });
fs.writeFileSync(path.join(__dirname, '../src/rules/support/shapes/validators.js'), code);
