import { type Files, MODULE } from './plugin';

/** Text to set into a clean plugin. A property replaces the one of the same name. */
export interface Parts {
  module?: string;
  connector?: string;
  credential?: string;
  tool?: string;
  source?: string;
  /** The skill's header. */
  skill?: string;
  /** Properties of the manifest, as JSON. */
  manifest?: string;
  files?: Files;
}

/** A plugin with no findings at all, except for what the parts bring. It has `search(query)` and `readKey()`. */
export function pluginWith({
  module = '',
  connector = '',
  credential = '',
  tool = '',
  source = '',
  skill = 'contextSourceNames: [acme.thread_search]',
  manifest = '',
  files,
}: Parts): Files {
  const capabilities = { integrations: [MODULE], skills: ['skills/acme.md'] };
  const fields = { id: 'acme', name: 'Acme', description: 'Tickets.', capabilities, ...JSON.parse(`{${manifest}}`) };
  const code = `import { readFileSync } from 'node:fs';
${module}

function readKey() {
  try {
    return JSON.parse(readFileSync(process.env.MURPH_CREDENTIALS_PATH, 'utf8')).credentials[0].value;
  } catch {
    return process.env[connector.credential.envKey];
  }
}

async function search(query, key = readKey()) {
  return (await fetch(\`https://acme.example/tickets?q=\${encodeURIComponent(query)}\`, { headers: { key }, signal: AbortSignal.timeout(2000) })).json();
}

const connector = {
${properties(connector, { id: "id: 'acme',", name: "name: 'Acme',", description: "description: 'Tickets.'," }, '  ')}
  credential: {
${properties(credential, { authType: "authType: 'api_key',", credentialKind: "credentialKind: 'api_key',", envKey: "envKey: 'ACME_KEY',", credentialLabel: "credentialLabel: 'API key'," }, '    ')}
  },
  tools: [
    {
${properties(tool, TOOL, '      ')}
    },
  ],
  contextSources: [
    {
${properties(source, SOURCE, '      ')}
    },
  ],
};

export default connector;
`;
  const all = { [MODULE]: code, 'skills/acme.md': `---\n${skill}\n---\nPrefer Acme tickets.\n` };
  const isBare = files?.[MODULE] !== undefined || fields.capabilities.channels;
  return { 'plugin.json': `${JSON.stringify(fields, null, 2)}\n`, ...(isBare ? {} : all), ...files };
}

const TOOL = {
  name: "name: 'acme.search',",
  description: "description: 'Search tickets.',",
  sideEffectClass: "sideEffectClass: 'read',",
  retrievalEligible: 'retrievalEligible: true,',
  requiresWorkspaceEnablement: 'requiresWorkspaceEnablement: true,',
  inputSchema: "inputSchema: { type: 'object', properties: { query: { type: 'string' } } },",
  execute: 'execute: (input) => search(input.query),',
};

const SOURCE = {
  name: "name: 'acme.thread_search',",
  description: "description: 'Search from the thread.',",
  retrieve: 'retrieve: ({ context }) => search(context.thread.latestMessage),',
};

/** The given properties, after those defaults that they do not set. A line `-key` just drops a default. */
function properties(given: string, defaults: Record<string, string>, indent: string) {
  const kept = Object.entries(defaults).filter(([key]) => !new RegExp(`^(?:async |-)?${key}\\b`, 'm').test(given));
  const lines = [...kept.map(([, line]) => line), ...given.split('\n').filter((line) => line && !line.startsWith('-'))];
  return lines.map((line) => indent + line).join('\n');
}
