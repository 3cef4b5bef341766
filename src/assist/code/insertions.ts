import { knownString, valueOf } from '../../evaluate';
import { AUTH_TYPES, type AuthType, CREDENTIAL_KINDS } from '../../murph/connector';
import {
  ARTIFACT_FIELDS,
  CONNECTOR_FIELDS,
  CREDENTIAL_FIELDS,
  type FieldFact,
  SOURCE_FIELDS,
  TOOL_FIELDS,
} from '../../murph/fields';
import { credentialBlock, envKeyFor } from '../../templates';
import { SEARCH_SCHEMA } from '../../templates/members';
import { blank, factOf, type Insertion, valuesOf, wrapped } from '../help';
import { objectsAt, type Role } from './roles';
import { PASSED_INPUTS } from './schema-keywords';

const SIGNATURES: Readonly<Record<string, string>> = {
  execute: 'async execute(input, context)',
  retrieve: 'async retrieve({ context })',
};
const INPUT_TYPES: Readonly<Record<string, string>> = { query: 'string', limit: 'number' };

export interface Style {
  readonly quote: string;
  readonly isClass: boolean;
}

/** A whole property or class member, without the comma after it. */
export function memberInsertion(role: Role, key: string, fact: FieldFact, { quote, isClass }: Style): Insertion {
  if (fact.type === 'function') return { before: `${factOf(SIGNATURES, key) ?? `${key}()`} {\n\t`, after: '\n}' };
  return wrapped(isClass ? `${key} = ` : `${key}: `, valueInsertion(role, key, fact, quote), isClass ? ';' : '');
}

function valueInsertion(role: Role, key: string, fact: FieldFact, quote: string): Insertion {
  const { facts, connector } = role;
  if (facts === PASSED_INPUTS) return { before: `{ type: ${quote}${INPUT_TYPES[key]}${quote} }` };
  // The snippets for these two bring their key and braces, so the completion leaves nothing for a snippet to fill.
  if (facts === TOOL_FIELDS && key === 'inputSchema') return valueOfProperty(SEARCH_SCHEMA, quote);
  if (facts === CONNECTOR_FIELDS && key === 'credential') {
    const id = isPlain(connector.id) ? connector.id : 'service';
    return valueOfProperty(credentialBlock({ id, authType: 'api_key' }), quote);
  }
  const values = valuesFor(role, key).filter(isPlain);
  // An artifact is filled from what the service replied, not with text of the author's.
  if (facts === ARTIFACT_FIELDS && fact.type === 'string' && values.length === 0) return blank('', [], '');
  const isName = key === 'name' && (facts === TOOL_FIELDS || facts === SOURCE_FIELDS);
  switch (fact.type) {
    case 'string':
      return blank(isName && isPlain(connector.id) ? `${quote}${connector.id}.` : quote, values, quote);
    case 'strings':
      return blank(`[${quote}`, values, `${quote}]`);
    case 'object':
      return { before: '{\n\t', after: '\n}' };
    case 'objects':
      // The snippet for a tool or a source brings its own braces.
      return { before: '[\n\t', after: '\n]' };
    default:
      return blank('', values, '');
  }
}

function valueOfProperty(property: string, quote: string): Insertion {
  return { before: property.slice(property.indexOf('{')).replaceAll("'", quote).replaceAll('  ', '\t') };
}

/** It can stand between any quotes as it is. */
export function isPlain(text: string | undefined): text is string {
  return text !== undefined && /^[^'"`\\$\r\n]+$/.test(text);
}

/** The values that suit a key, given the rest of its object and of the connector. */
export function valuesFor({ object, facts, connector: { id } }: Role, key: string): readonly string[] {
  if (key === 'required' && 'properties' in facts)
    return objectsAt(object, 'properties').flatMap(({ fields }) => [...fields.keys()]);
  if (facts === ARTIFACT_FIELDS && key === 'source') return id ? [id] : [];
  if (facts === CREDENTIAL_FIELDS) {
    const written = knownString(valueOf(object, 'authType'));
    const authType = AUTH_TYPES.find((each: AuthType) => each === written);
    if (key === 'credentialKind' && authType) return [CREDENTIAL_KINDS[authType]];
    if (key === 'envKey' && id) return [envKeyFor(id, authType ?? 'api_key')];
  }
  return valuesOf(factOf(facts, key));
}
