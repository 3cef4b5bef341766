import { readKey } from '../lib/credential.mjs';
import { Crm, labelOf } from '../lib/crm.mjs';

const crm = new Crm();
const inputSchema = {
  type: 'object',
  required: ['query'],
  properties: { query: { type: 'string', description: 'The words to look for.' }, limit: { type: 'number' } },
};
const EMAIL = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/;

export default {
  id: 'dealgrid',
  name: 'Dealgrid',
  description: 'Context from Dealgrid.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'DEALGRID_API_KEY',
    credentialLabel: 'API key',
  },
  isConfigured: () => Boolean(readKey()),
  contextSources: [
    {
      name: 'dealgrid.thread_search',
      description: 'The customer whose address is in the thread.',
      async retrieve({ context }) {
        const email = context.thread.recentMessages.map(({ text }) => EMAIL.exec(text)?.[0]).find(Boolean);
        if (!email) return [];
        const [contact] = await crm.search('contacts', email, 1);
        if (!contact) return [];
        const owner = await crm.ownerOf(contact);
        return [
          {
            id: `dealgrid:${contact.id}`,
            source: 'dealgrid',
            type: 'other',
            title: labelOf(contact),
            text: `Owner: ${owner ?? 'nobody'}`,
          },
        ];
      },
    },
  ],
  tools: [
    {
      name: 'dealgrid.search',
      description: 'Search contacts, companies and deals.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      inputSchema,
      async execute(input) {
        const limit = Math.min(input.limit ?? 5, 20);
        const settled = await Promise.allSettled(
          Object.keys(Crm.PROPERTIES).map((kind) => crm.search(kind, input.query, limit)),
        );
        const rows = settled.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
        return { results: rows.map((row) => ({ kind: row.kind, label: labelOf(row) })) };
      },
    },
    {
      name: 'dealgrid.pipeline',
      description: 'Matching deals, with their total.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      inputSchema,
      async execute({ query }) {
        const deals = await crm.search('deals', query, 20);
        const total = deals.reduce((sum, deal) => sum + Number(deal.amount ?? 0), 0);
        return { total, deals: deals.slice(0, 5).map(labelOf) };
      },
    },
  ],
};
