import { call, textOf, titleOf } from '../lib/api.mjs';
import { readKey } from '../lib/credential.mjs';

async function findPages(query, size) {
  const { results = [] } = await call('POST', '/search', { query, page_size: size, filter: { object: 'page' } });
  return results.filter((page) => !page.archived);
}

export default {
  id: 'pagewell',
  name: 'Pagewell',
  description: 'Context from Pagewell.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'PAGEWELL_API_KEY',
    credentialLabel: 'API key',
  },
  isConfigured: () => Boolean(readKey()),
  contextSources: [
    {
      name: 'pagewell.thread_search',
      description: 'Pages about the latest message.',
      async retrieve({ context }) {
        const pages = await findPages(context.thread.latestMessage.slice(0, 100), 3);
        return Promise.all(
          pages.map(async (page) => ({
            id: `pagewell:${page.id}`,
            source: 'pagewell',
            type: 'document',
            title: titleOf(page),
            text: await textOf(page.id),
            url: page.url,
          })),
        );
      },
    },
  ],
  tools: [
    {
      name: 'pagewell.search',
      description: 'Search pages, with the start of each.',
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
        const results = [];
        for (const page of await findPages(input.query, limit)) {
          results.push({ title: titleOf(page), url: page.url, excerpt: (await textOf(page.id)).slice(0, 300) });
        }
        return { results };
      },
    },
  ],
};
