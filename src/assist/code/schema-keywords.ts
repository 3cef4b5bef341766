import type { FieldFact, FieldFacts } from '../../murph/fields';
import { SEARCH_LIMIT } from '../../murph/running';

const UNCHECKED = 'Murph does not check the input against it.';
const unchecked = (type: FieldFact['type'], meaning: string): FieldFact => ({ type, doc: `${meaning} ${UNCHECKED}` });

const type: FieldFact = {
  ...unchecked('string', 'The type of the value.'),
  values: ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'],
};
const description: FieldFact = { type: 'string', doc: 'What the value is for. The model never sees it.' };
const additionalProperties = unchecked('boolean', 'Whether keys beyond `properties` are allowed.');

/** The JSON Schema keywords of an `inputSchema` itself. */
export const INPUT_KEYWORDS: FieldFacts = {
  type: { ...unchecked('string', 'The input is always an object.'), values: ['object'] },
  properties: { type: 'object', doc: 'The schema of each input. Murph calls the tool only if `query` is one of them.' },
  required: {
    type: 'strings',
    doc: 'The inputs that must be given. With any but `query`, Murph never calls the tool.',
  },
  additionalProperties,
  description,
};

/** The keywords of a schema inside it. */
export const NESTED_KEYWORDS: FieldFacts = {
  type,
  description,
  enum: unchecked('strings', 'The only values allowed.'),
  default: { type: 'string', doc: 'Only a note: Murph does not fill it in, so the handler must.' },
  minimum: unchecked('number', 'The lowest number allowed.'),
  maximum: unchecked('number', 'The highest number allowed.'),
  minLength: unchecked('number', 'The fewest characters allowed.'),
  maxLength: unchecked('number', 'The most characters allowed.'),
  pattern: unchecked('string', 'A regular expression that the string must match.'),
  format: { ...unchecked('string', 'The kind of string.'), suggestions: ['date', 'date-time', 'email', 'uri', 'uuid'] },
  items: unchecked('object', 'The schema of each item of an array.'),
  minItems: unchecked('number', 'The fewest items allowed.'),
  maxItems: unchecked('number', 'The most items allowed.'),
  properties: unchecked('object', 'The schema of each key of an object.'),
  required: unchecked('strings', 'The keys that must be given.'),
  additionalProperties,
  anyOf: unchecked('objects', 'Schemas of which the value must match at least one.'),
  oneOf: unchecked('objects', 'Schemas of which the value must match exactly one.'),
  allOf: unchecked('objects', 'Schemas that the value must all match.'),
};

/** The only properties of an `inputSchema` that ever get a value. */
export const PASSED_INPUTS: FieldFacts = {
  query: { type: 'object', whenMissing: 'Murph never calls the tool', doc: 'Murph passes the text to search for.' },
  limit: { type: 'object', doc: `Murph always passes ${SEARCH_LIMIT}, whatever the schema says.` },
};

export const NEVER_PASSED = 'Murph never passes it: the input is always `{ query, limit }`.';
