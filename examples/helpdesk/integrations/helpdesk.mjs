// Try it: change a 'read' below to 'write', or run "Murph: Preview Integration Card".
import { search } from '../lib/client.mjs';
import { readCredential } from '../lib/credential.mjs';
import { articleArtifact, brief, ticketArtifact } from '../lib/format.mjs';

// Murph calls only tools that ask for nothing but a query, and always passes { query, limit: 5 }.
const inputSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['query'],
  properties: {
    query: { type: 'string', description: 'The words to search for.' },
    limit: { type: 'number', description: 'The most results to return.' },
  },
};

export default {
  id: 'helpdesk',
  name: 'Helpdesk',
  description: 'Support tickets and help articles.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'HELPDESK_API_KEY',
    credentialLabel: 'API key',
  },
  tools: [
    {
      name: 'helpdesk.search_tickets',
      description: 'Search support tickets by text.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      retrieval: { profile: 'work_item' },
      knowledgeDomains: ['customer'],
      requiresWorkspaceEnablement: true,
      inputSchema,
      async execute({ query, limit = 5 }) {
        const tickets = await search('tickets', query, limit);
        return { results: tickets.map(ticketArtifact).map(brief) };
      },
    },
    {
      name: 'helpdesk.search_articles',
      description: 'Search help articles by text.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      retrieval: { profile: 'work_item' },
      knowledgeDomains: ['documentation'],
      requiresWorkspaceEnablement: true,
      inputSchema,
      async execute({ query, limit = 5 }) {
        const articles = await search('articles', query, limit);
        return { results: articles.map(articleArtifact).map(brief) };
      },
    },
  ],
  contextSources: [
    {
      // This runs because skills/helpdesk.md lists its name.
      name: 'helpdesk.thread_search',
      description: 'Find tickets and articles that match the latest message of the thread.',
      optional: true,
      knowledgeDomains: ['customer', 'documentation'],
      async retrieve({ context }) {
        const question = context.thread.latestMessage;
        const [tickets, articles] = await Promise.all([
          search('tickets', question, 3),
          search('articles', question, 2),
        ]);
        return [...tickets.map(ticketArtifact), ...articles.map(articleArtifact)];
      },
    },
  ],
  isConfigured() {
    return Boolean(readCredential());
  },
};
