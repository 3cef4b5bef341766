import { Client, summarize } from '../lib/client.mjs';
import { readKey } from '../lib/credential.mjs';

const client = new Client();
const ISSUE_KEY = /\b[A-Z][A-Z0-9]+-\d+\b/g;

export default {
  id: 'tracknest',
  name: 'Tracknest',
  description: 'Context from Tracknest.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'TRACKNEST_API_KEY',
    credentialLabel: 'API key',
  },
  isConfigured: () => Boolean(readKey()),
  contextSources: [
    {
      name: 'tracknest.thread_search',
      description: 'The issues that the thread names.',
      async retrieve({ context }) {
        const keys = [...new Set(context.thread.latestMessage.match(ISSUE_KEY) ?? [])].slice(0, 3);
        const issues = await Promise.all(keys.map((key) => client.get(`/issue/${encodeURIComponent(key)}`)));
        return issues
          .map(summarize)
          .map(({ key, title, text }) => ({ id: `tracknest:${key}`, source: 'tracknest', type: 'issue', title, text }));
      },
    },
  ],
  tools: [
    {
      name: 'tracknest.search_issues',
      description: 'Search issues.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      retrieval: { profile: 'work_item' },
      inputSchema: {
        type: 'object',
        required: ['query'],
        properties: { query: { type: 'string', description: 'The words to look for.' }, limit: { type: 'number' } },
      },
      async execute(input) {
        const limit = Math.min(input.limit ?? 5, 20);
        const issues = await client.collect(
          '/search',
          { text: input.query, fields: 'summary,status,description' },
          limit,
        );
        return { results: issues.map(summarize) };
      },
    },
    {
      name: 'tracknest.search_comments',
      description: 'Find the latest comments on matching issues.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      inputSchema: {
        type: 'object',
        required: ['query'],
        properties: { query: { type: 'string', description: 'The words to look for.' }, limit: { type: 'number' } },
      },
      async execute({ query, limit = 5 }) {
        const results = [];
        for (const issue of await client.collect('/search', { text: query }, limit)) {
          const comments = await client.collect(`/issue/${issue.key}/comment`, { orderBy: '-created' }, 2);
          results.push({
            key: issue.key,
            comments: comments.map(({ author, body }) => `${author.displayName}: ${body}`),
          });
        }
        return { results };
      },
    },
  ],
};
