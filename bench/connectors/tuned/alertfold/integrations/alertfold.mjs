import { readKey } from '../lib/credential.mjs';
import { ago, createClient } from '../lib/http.mjs';

const api = createClient();

const RESOURCES = [
  {
    resource: 'incidents',
    params: { statuses: ['triggered', 'acknowledged'] },
    brief: (row) => `${row.title} (${row.urgency}, ${ago(row.created_at)})`,
  },
  { resource: 'services', params: { include: ['teams'] }, brief: (row) => `${row.name}: ${row.status}` },
  {
    resource: 'oncalls',
    params: { earliest: true },
    brief: (row) => `${row.user.summary} until ${row.end ?? 'further notice'}`,
  },
];

function searchTool({ resource, params, brief }) {
  return {
    name: `alertfold.search_${resource}`,
    description: `Search ${resource}.`,
    sideEffectClass: 'read',
    retrievalEligible: true,
    requiresWorkspaceEnablement: true,
    inputSchema: {
      type: 'object',
      required: ['query'],
      properties: { query: { type: 'string', description: 'The words to look for.' }, limit: { type: 'number' } },
    },
    async execute(input) {
      const limit = Math.min(input.limit ?? 5, 20);
      const rows = await api.list(resource, { ...params, query: input.query }, limit);
      return { count: rows.length, results: rows.map(brief) };
    },
  };
}

export default {
  id: 'alertfold',
  name: 'Alertfold',
  description: 'Context from Alertfold.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'ALERTFOLD_API_KEY',
    credentialLabel: 'API key',
  },
  isConfigured: () => Boolean(readKey()),
  tools: RESOURCES.map(searchTool),
  contextSources: [
    {
      name: 'alertfold.thread_search',
      description: 'Open incidents that the thread may be about.',
      async retrieve({ context }) {
        const words = context.thread.latestMessage
          .toLowerCase()
          .split(/\W+/)
          .filter((word) => word.length > 3);
        const incidents = await api.list('incidents', { statuses: ['triggered'] }, 25);
        return incidents
          .map((incident) => ({
            incident,
            score: words.filter((word) => incident.title.toLowerCase().includes(word)).length,
          }))
          .filter(({ score }) => score > 0)
          .sort((a, b) => b.score - a.score)
          .slice(0, 3)
          .map(({ incident }) => ({
            id: `alertfold:${incident.id}`,
            source: 'alertfold',
            type: 'event',
            title: incident.title,
            text: `Open since ${ago(incident.created_at)}.`,
          }));
      },
    },
  ],
};
