import { type ArgumentFact, type ArgumentFacts, EXECUTE_CONTEXT, RETRIEVE_ARGUMENT } from '../murph/arguments';
import { AUTH_TYPES, CREDENTIAL_KINDS } from '../murph/connector';
import {
  ARTIFACT_FIELDS,
  CONNECTOR_FIELDS,
  CREDENTIAL_FIELDS,
  type FieldFact,
  type FieldFacts,
  SOURCE_FIELDS,
  TOOL_FIELDS,
} from '../murph/fields';
import { SEARCH_LIMIT } from '../murph/running';
import { jsString, nested } from './literals';

/** The types of the fields that hold another declared shape or a function. */
const FIELD_TYPES: Readonly<Record<string, string>> = {
  credential: 'Credential',
  tools: 'readonly (Tool | OtherTool)[]',
  contextSources: 'readonly ContextSource[]',
  execute: '(input: Input, context: ToolContext) => ToolResult | Promise<ToolResult>',
  retrieve: '(request: SourceRequest) => readonly Artifact[] | Promise<readonly Artifact[]>',
  isConfigured: '(workspaceId?: string) => boolean',
  inputSchema: 'object',
};

/** The arguments' parts that are worth a name, since handlers pass them on. */
const NAMED_ARGUMENTS = new Map<ArgumentFacts | undefined, string>([
  [EXECUTE_CONTEXT, 'ToolContext'],
  [RETRIEVE_ARGUMENT, 'SourceRequest'],
  [EXECUTE_CONTEXT.workspace!.fields, 'Workspace'],
  [EXECUTE_CONTEXT.workspaceMemory!.fields, 'WorkspaceMemory'],
  [EXECUTE_CONTEXT.task!.fields, 'Task'],
  [EXECUTE_CONTEXT.task!.fields!.thread!.fields, 'ThreadRef'],
  [EXECUTE_CONTEXT.task!.fields!.triggerMessage!.fields, 'Message'],
]);

/** A TypeScript declaration file for everything that a connector declares or is given, made from the facts about Murph. */
export function declarationFile(): string {
  const kinds = AUTH_TYPES.map((type) => `| { authType: '${type}'; credentialKind: '${CREDENTIAL_KINDS[type]}' }`);
  const argumentTypes = Array.from(
    NAMED_ARGUMENTS,
    ([facts, name]) => `export interface ${name} ${argumentsType(facts!)}`,
  );
  return `// The types of a connector for Murph 0.4.0, from the Murph Connector Kit.

/** What a connector module exports as \`default\` or \`integration\`. */
export interface Connector ${fieldsType(CONNECTOR_FIELDS)}

export type Credential = ${fieldsType(CREDENTIAL_FIELDS)} & (
  ${kinds.join('\n  ')}
);

export interface Tool<Input = SearchInput> ${fieldsType(TOOL_FIELDS)}

/** A tool that declares an input of its own. Murph's search never calls it. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type
type OtherTool = Omit<Tool, 'execute'> & { execute: Function };

/** The only input that Murph ever passes. */
export interface SearchInput {
  /** Made from the message, or the title of an artifact. Treat it as text from a stranger. */
  query: string;
  /** Murph always passes ${SEARCH_LIMIT}. */
  limit?: number;
}

/** Anything that JSON can hold. Returning \`undefined\` fails the call. */
export type ToolResult = object | string | number | boolean | null;

export interface ContextSource ${fieldsType(SOURCE_FIELDS)}

export interface Artifact ${fieldsType(ARTIFACT_FIELDS)}

/** The file in which Connect stores keys. */
export interface StoredCredentials {
  credentials: { provider: string; key: Credential['credentialKind']; value: string }[];
}

${argumentTypes.join('\n\n')}
`;
}

function objectType(members: readonly { key: string; doc: string; isOptional: boolean; type: string }[]): string {
  const lines = members.map(
    ({ key, doc, isOptional, type }) => `/** ${doc} */\n${key}${isOptional ? '?' : ''}: ${type};`,
  );
  return `{\n  ${nested(lines.join('\n'), 1)}\n}`;
}

function fieldsType(facts: FieldFacts): string {
  return objectType(
    Object.entries(facts).map(([key, fact]) => ({
      key,
      doc: fact.doc,
      isOptional: fact.whenMissing === undefined,
      type: FIELD_TYPES[key] ?? fieldType(fact),
    })),
  );
}

function fieldType({ type, values, suggestions, fields }: FieldFact): string {
  // `string & {}` takes any text, and still lets an editor offer the usual ones.
  const texts = values?.map(jsString) ?? (suggestions ? [...suggestions.map(jsString), '(string & {})'] : ['string']);
  if (type === 'string') return texts.join(' | ');
  if (type === 'strings') return texts.length > 1 ? `readonly (${texts.join(' | ')})[]` : `readonly ${texts[0]}[]`;
  if (type === 'object') return fields ? fieldsType(fields) : 'Record<string, unknown>';
  return type;
}

function argumentsType(facts: ArgumentFacts): string {
  return objectType(
    Object.entries(facts).map(([key, fact]) => ({
      key,
      doc: fact.doc,
      isOptional: fact.optional === true,
      type: fact.neverPassed ? 'undefined' : argumentType(fact),
    })),
  );
}

function argumentType({ type, fields, holdsText }: ArgumentFact): string {
  const shape = fields && (NAMED_ARGUMENTS.get(fields) ?? argumentsType(fields));
  if (type === 'list') return `${shape ?? (holdsText ? 'string' : 'unknown')}[]`;
  return type === 'object' ? (shape ?? 'Record<string, unknown>') : type;
}
