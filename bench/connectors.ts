// Generates varied, correct connectors of about 140 lines in three modules.
const NOUNS = ['tickets', 'orders', 'pages', 'contacts', 'alerts', 'invoices', 'builds', 'notes', 'deals'];

const CLIENTS = [
  (host: string) => `const BASE = process.env.SERVICE_URL ?? 'https://${host}/v2';

async function request(path, { method = 'GET', query = {}, body = undefined } = {}) {
  const url = new URL(BASE + path);
  for (const [key, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(key, String(value));
  }
  const response = await fetch(url, {
    method,
    headers: { authorization: \`Bearer \${readKey()}\`, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(\`The service answered \${response.status}\`);
  return response.json();
}

export const search = async (noun, text, limit) => (await request(\`/\${noun}\`, { query: { q: text, limit } })).items;
export const remove = (noun, id) => request(\`/\${noun}/\${id}\`, { method: 'DELETE' });`,
  (host: string) => `class Client {
  #base = 'https://${host}/api';

  async #send(method, path, body) {
    for (let attempt = 0; ; attempt++) {
      const response = await fetch(this.#base + path, { method, headers: { 'x-key': readKey() }, body: JSON.stringify(body) });
      if (response.ok) return response.json();
      if (response.status !== 429 || attempt === 2) throw new Error(await response.text());
      await new Promise((resolve) => setTimeout(resolve, 200 * 2 ** attempt));
    }
  }

  async search(noun, text, limit) {
    const { results = [] } = await this.#send('POST', \`/\${noun}/search\`, { text, limit });
    return results;
  }

  close(noun, id) {
    return this.#send('PATCH', \`/\${noun}/\${id}\`, { open: false });
  }
}

const client = new Client();
export const search = (noun, text, limit) => client.search(noun, text, limit);`,
  (host: string) => `const FIELDS = 'id title body url updatedAt';

async function graphql(query, variables) {
  const response = await fetch('https://${host}/graphql', {
    method: 'POST',
    headers: { authorization: readKey(), 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  if (errors?.length) throw new Error(errors.map((error) => error.message).join('; '));
  return data;
}

export async function search(noun, text, first) {
  const data = await graphql(\`query Find($text: String!, $first: Int) { \${noun}(text: $text, first: $first) { nodes { \${FIELDS} } } }\`, { text, first });
  return data[noun].nodes;
}`,
];

const toolBody = (name: string, noun: string, description: string) => `{
  name: ${name},
  description: ${description},
  sideEffectClass: 'read',
  retrievalEligible: true,
  requiresWorkspaceEnablement: true,
  retrieval: { profile: 'work_item' },
  knowledgeDomains: ['customer'],
  inputSchema: {
    type: 'object',
    additionalProperties: false,
    required: ['query'],
    properties: {
      query: { type: 'string', description: 'The words to look for.' },
      limit: { type: 'number' },
    },
  },
  async execute(input, context) {
    const limit = Math.min(input.limit ?? 5, 20);
    const items = await search(${noun}, input.query, limit);
    return {
      workspace: context.workspace.id,
      results: items.map((item) => brief(item)),
    };
  },
}`;

const literalTool = (id: string, noun: string) => toolBody(`'${id}.search_${noun}'`, `'${noun}'`, `'Search ${noun}.'`);

const TOOL_STYLES = [
  (id: string, nouns: string[]) => `const tools = [${nouns.map((noun) => literalTool(id, noun)).join(', ')}];`,
  (
    id: string,
    nouns: string[],
  ) => `const searchTool = (noun) => (${toolBody(`\`${id}.search_\${noun}\``, 'noun', '`Search ${noun}.`')});

const tools = [
${nouns
  .slice(1)
  .map((noun) => `  searchTool('${noun}'),`)
  .join('\n')}
  ${literalTool(id, nouns[0])},
];`,
  (id: string, nouns: string[]) => `const tools = [];
${nouns.map((noun) => `tools.push(${literalTool(id, noun)});`).join('\n')}`,
];

export function connectorPath(id: string) {
  return `integrations/${id}.mjs`;
}

/** The files of the plugin with this number. With `toolCount`, every tool is written out. */
export function pluginFiles(number: number, toolCount?: number): Record<string, string> {
  const id = `service${number}`;
  const envKey = `${id.toUpperCase()}_KEY`;
  const style = toolCount ? 0 : Math.floor(number / CLIENTS.length) % TOOL_STYLES.length;
  const nouns = Array.from(
    { length: toolCount ?? (style === 1 ? 5 : 2 + (number % 2)) },
    (_, index) => NOUNS[(number + index) % NOUNS.length] + (toolCount ? index : ''),
  );
  const capabilities = { integrations: [connectorPath(id)], skills: [`skills/${id}.md`] };
  return {
    'plugin.json': JSON.stringify({ id, name: `Service ${number}`, description: 'A service.', capabilities }, null, 2),
    [`skills/${id}.md`]: `---\nname: ${id}\ndescription: Use the service.\ncontextSourceNames: [${id}.thread_search]\n---\nCite what you use.\n`,
    'lib/client.mjs': `import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';

export function readKey() {
  const home = process.env.MURPH_HOME || \`\${homedir()}/.murph\`;
  try {
    const { credentials } = JSON.parse(readFileSync(\`\${home}/.credentials\`, 'utf8'));
    return credentials.find(({ provider }) => provider === '${id}').value;
  } catch {
    return process.env.${envKey};
  }
}

${CLIENTS[number % CLIENTS.length](`${id}.example.com`)}
`,
    'lib/format.mjs': `const MAX_TEXT = ${200 + (number % 7) * 50};

function shorten(text = '') {
  const plain = text.replace(/<[^>]+>/g, '').replace(/\\s+/g, ' ').trim();
  return plain.length > MAX_TEXT ? \`\${plain.slice(0, MAX_TEXT)}…\` : plain;
}

export function brief({ id, title, body, url }) {
  return { id, title, text: shorten(body), url };
}

export function artifact(item) {
  return { ...brief(item), source: '${id}', type: 'issue' };
}
`,
    [connectorPath(id)]: `import { readKey, search } from '../lib/client.mjs';
import { artifact, brief } from '../lib/format.mjs';

${TOOL_STYLES[style](id, nouns)}

export default {
  id: '${id}',
  name: 'Service ${number}',
  description: 'Context from a service.',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: '${envKey}', credentialLabel: 'API key' },
  tools,
  contextSources: [
    {
      name: '${id}.thread_search',
      description: 'Search from the thread.',
      async retrieve({ context }) {
        const items = await search('${nouns[0]}', context.thread.latestMessage, 3);
        return items.map(artifact);
      },
    },
  ],
  isConfigured: () => Boolean(readKey()),
};
`,
  };
}
