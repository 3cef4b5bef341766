import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export type Files = Record<string, string>;

export function writeFiles(folder: string, files: Files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

export const CONNECTOR = 'integrations/connector.mjs';
export const HELPER = 'integrations/tools.mjs';
export const SKILL = 'skills/skill.md';

/** A small plugin that Murph loads, with its tool in a helper. */
export function pluginFiles(id: string): Files {
  const manifest = {
    id,
    name: `Plugin ${id}`,
    description: 'Notes for Murph.',
    capabilities: { skills: [SKILL], integrations: [CONNECTOR] },
  };
  return {
    'plugin.json': `${JSON.stringify(manifest, null, 2)}\n`,
    [SKILL]: `---\nname: ${id}\ndescription: Use the notes.\ncontextSourceNames: [${id}.recent]\n---\nCite the notes.\n`,
    [HELPER]: `export const search = {
  name: '${id}.search',
  description: 'Search the notes.',
  sideEffectClass: 'read',
  retrievalEligible: true,
  requiresWorkspaceEnablement: true,
  inputSchema: {
    type: 'object',
    properties: { query: { type: 'string', description: 'Words to look for.' }, limit: { type: 'number' } },
    required: ['query'],
  },
  execute: async ({ query, limit }) => ({ results: [query].slice(0, limit) }),
};
`,
    [CONNECTOR]: `import { search } from './tools.mjs';

export default {
  id: '${id}',
  name: 'Notes',
  description: 'Team notes.',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'NOTES_KEY', credentialLabel: 'Notes token' },
  isConfigured: () => Boolean(process.env.NOTES_KEY),
  tools: [search],
  contextSources: [{ name: '${id}.recent', description: 'Recent notes.', retrieve: async () => [] }],
};
`,
  };
}
