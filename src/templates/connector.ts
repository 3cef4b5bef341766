import type { AuthType } from '../murph/connector';
import { credentialReader, envKeyFor, newCredentialBlock, variableFor } from './credential';
import { envRead, jsString, nested, type Typed, UNTYPED } from './literals';
import { contextSource, type Identity, type Search, searchTool } from './members';

/** A reserved name that leads nowhere, so that a key is sent to no one before the author changes it. */
export const PLACEHOLDER_URL = 'https://api.service.example';

export interface ConnectorOptions extends Identity {
  readonly authType: AuthType;
}

export function describeConnector(name: string): string {
  return `Search and context from ${name}.`;
}

/** A whole connector module: a search tool, a context source and working credential access. */
export function connectorModule(options: ConnectorOptions, typed = UNTYPED): string {
  const { id, name, authType } = options;
  const reader = credentialReader({ ...options, typed });
  const backend = (authType === 'path' ? folderBackend : serviceBackend)(options, reader.name, typed);
  const types = authType === 'path' ? 'Connector' : 'Connector, StoredCredentials';
  const search: Search = (query, limit) => `const items = await search(${query}, ${limit});`;
  return `${typed(`import type { ${types} } from './murph.js';\n`)}${[...reader.imports, backend.preamble].join('\n')}

export default {
  id: ${jsString(id)},
  name: ${jsString(name)},
  description: ${jsString(describeConnector(name))},
  ${nested(newCredentialBlock(options), 1)},
  tools: [
    ${nested(searchTool(options, search), 2)},
  ],
  contextSources: [
    ${nested(contextSource(options, search), 2)},
  ],
  isConfigured() {
    return Boolean(${reader.name}());
  },
}${typed(' satisfies Connector')};

${typed(ITEM_TYPE)}${backend.search}

${reader.code}
`;
}

const ITEM_TYPE = `interface Item {
  id: string;
  title: string;
  text: string;
  url?: string;
}

`;

function searchHead(typed: Typed): string {
  return `async function search(query${typed(': string')}, limit${typed(': number')})${typed(': Promise<Item[]>')}`;
}

interface Backend {
  readonly preamble: string;
  /** Declares `search(query, limit)`. */
  readonly search: string;
}

function serviceBackend({ id, name, authType }: ConnectorOptions, reader: string, typed: Typed): Backend {
  return {
    preamble: `\nconst BASE_URL = ${envRead(variableFor(id, 'BASE_URL'))} || '${PLACEHOLDER_URL}';`,
    search: `/** Gives [{ id, title, text, url }]. Adapt the request and the reply to your service. */
${searchHead(typed)} {
  const credential = ${reader}();
  if (!credential) throw new Error(${jsString(`Connect ${name} in Murph, or set ${envKeyFor(id, authType)}.`)});
  ${nested(getJson('`${BASE_URL}/search?${new URLSearchParams({ query, limit: String(limit) })}`', 'credential', name), 1)}
  const { items } = ${typed('(')}await response.json()${typed(') as { items: Item[] }')};
  return items;
}`,
  };
}

/** Statements that leave a good reply in `response`. `url` and `credential` are expressions. */
export function getJson(url: string, credential: string, name: string): string {
  return `const response = await fetch(${url}, {
  headers: { accept: 'application/json', authorization: \`Bearer \${${credential}}\` },
  // Murph waits for ever for a tool, and three seconds for a context source.
  signal: AbortSignal.timeout(2500),
});
if (!response.ok) throw new Error(${jsString(`${name} answered `)} + response.status);`;
}

function folderBackend({ id, authType }: ConnectorOptions, reader: string, typed: Typed): Backend {
  return {
    preamble: `import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';`,
    search: `/** The Markdown files that share most words with the query, as [{ id, title, text, url }]. */
${searchHead(typed)} {
  const folder = ${reader}();
  if (!folder) throw new Error(${jsString(`Set ${envKeyFor(id, authType)} to the folder to search.`)});
  const words = query.toLowerCase().match(/[\\p{L}\\p{N}]{3,}/gu) ?? [];
  const matches = [];
  for (const name of await readdir(folder, { recursive: true })) {
    if (!name.endsWith('.md')) continue;
    const file = join(folder, name);
    const text = await readFile(file, 'utf8');
    const lowerCase = text.toLowerCase();
    const score = words.filter((word) => lowerCase.includes(word)).length;
    if (score > 0) matches.push({ id: name, title: name, text: text.slice(0, 1000), url: pathToFileURL(file).href, score });
  }
  return matches.sort((a, b) => b.score - a.score).slice(0, limit);
}`,
  };
}
