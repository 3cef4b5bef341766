import { SEARCH_LIMIT } from '../murph/running';
import { jsString, nested } from './literals';

/** The connector that a piece of text is for. */
export interface Identity {
  readonly id: string;
  readonly name: string;
}

export function searchToolName(id: string): string {
  return `${id}.search`;
}

export function sourceName(id: string): string {
  return `${id}.thread_search`;
}

/** The `inputSchema` of a tool that Murph's search calls. */
export const SEARCH_SCHEMA = `inputSchema: {
  type: 'object',
  additionalProperties: false,
  required: ['query'],
  properties: {
    query: { type: 'string', description: 'The words to search for.' },
    limit: { type: 'number', description: 'The most results to return.' },
  },
}`;

/** Gives the statements that leave the matches for a query in `items`. Both arguments are expressions. */
export type Search = (query: string, limit: string) => string;

export function searchTool({ id, name }: Identity, search: Search): string {
  return `{
  name: ${jsString(searchToolName(id))},
  description: ${jsString(`Search ${name} by text.`)},
  sideEffectClass: 'read',
  retrievalEligible: true,
  // This profile is asked the question's words. The others mostly get the title of an artifact.
  retrieval: { profile: 'work_item' },
  knowledgeDomains: ['documentation'],
  requiresWorkspaceEnablement: true,
  ${nested(SEARCH_SCHEMA, 1)},
  async execute(input) {
    ${nested(search('input.query', `input.limit ?? ${SEARCH_LIMIT}`), 2)}
    // Murph keeps 4,000 characters of all tools' results together, so keep them short.
    const results = items.map(({ title, text, url }) => ({ title, text: text?.slice(0, 300), url }));
    return { results };
  },
}`;
}

/** `body` reads `input.id` and returns the item. */
export function readTool({ id, name }: Identity, body: string): string {
  return `{
  name: ${jsString(`${id}.read_item`)},
  description: ${jsString(`Read one item of ${name} by its id.`)},
  sideEffectClass: 'read',
  requiresWorkspaceEnablement: true,
  inputSchema: {
    type: 'object',
    additionalProperties: false,
    required: ['id'],
    properties: {
      id: { type: 'string', description: 'The id of the item.' },
    },
  },
  async execute(input) {
    ${nested(body, 2)}
  },
}`;
}

/** An artifact made from a variable named `item`. */
export function artifact(id: string): string {
  return `{
  id: ${jsString(`${id}:`)} + item.id,
  source: ${jsString(id)},
  type: 'document',
  title: item.title,
  text: item.text,
  url: item.url,
}`;
}

export function contextSource({ id, name }: Identity, search: Search): string {
  return `{
  // Murph runs a source only if a skill lists its name in contextSourceNames.
  name: ${jsString(sourceName(id))},
  description: ${jsString(`Search ${name} for the latest message of the thread.`)},
  optional: true,
  knowledgeDomains: ['documentation'],
  async retrieve({ context }) {
    ${nested(search('context.thread.latestMessage', '3'), 2)}
    return items.map((item) => (${nested(artifact(id), 2)}));
  },
}`;
}
