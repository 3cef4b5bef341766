import { collect, findPages } from '../lib/api.mjs';
import { getToken } from '../lib/auth.mjs';
import { clip, plain } from '../lib/text.mjs';

const inputSchema = {
  type: 'object',
  required: ['query'],
  properties: { query: { type: 'string' }, limit: { type: 'number' } },
};

export default {
  id: 'quillmere',
  name: 'Quillmere',
  description: "Pages and glossary terms from the team's wiki.",
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'QUILLMERE_TOKEN',
    credentialLabel: 'Access token',
  },
  tools: [
    {
      name: 'quillmere.search_pages',
      description: 'Search published wiki pages.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      retrieval: { profile: 'title_keywords' },
      knowledgeDomains: ['documentation'],
      requiresWorkspaceEnablement: true,
      inputSchema,
      async execute(input) {
        const pages = await findPages(input.query, input.limit ?? 5);
        return {
          results: pages.map((page) => ({
            title: page.title,
            excerpt: clip(plain(page.body_html), 220),
            url: page.web_url,
          })),
        };
      },
    },
    {
      name: 'quillmere.search_glossary',
      description: 'Look up what a term means in this company.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      knowledgeDomains: ['documentation'],
      requiresWorkspaceEnablement: true,
      inputSchema,
      async execute(input) {
        const terms = await collect('/glossary', { q: input.query }, input.limit ?? 5);
        return { results: terms.map(({ term, definition }) => ({ term, definition: clip(plain(definition), 160) })) };
      },
    },
  ],
  contextSources: [
    {
      name: 'quillmere.related_pages',
      description: 'Wiki pages that match the latest message.',
      knowledgeDomains: ['documentation'],
      async retrieve({ context }) {
        const pages = await findPages(context.thread.latestMessage.slice(0, 300), 3);
        return pages.map((page) => ({
          id: `quillmere:${page.id}`,
          source: 'quillmere',
          type: 'document',
          title: page.title,
          text: clip(plain(page.body_html), 1500),
          url: page.web_url,
          metadata: { space: page.space?.name, editedAt: page.updated_at },
        }));
      },
    },
  ],
  isConfigured: () => Boolean(getToken()),
};
