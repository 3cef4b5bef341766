// Each comment below marks a mistake. Hover over the underlined text to read about it, and try its quick fix.
// Murph itself would tell you of only one of them.

async function call(path, method = 'GET') {
  const response = await fetch(`https://orders.example/api${path}`, {
    method,
    // The card checks ORDERS_API_KEY, but the code reads another variable.
    headers: { authorization: `Bearer ${process.env.ORDER_API_KEY}` },
    signal: AbortSignal.timeout(2500),
  });
  return response.json();
}

export default {
  id: 'orders',
  name: 'Orders',
  description: 'Orders and their parcels.',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'ORDERS_API_KEY', credentialLabel: 'API key' },
  tools: [
    {
      name: 'orders.search',
      description: 'Search orders by text.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      inputSchema: { type: 'object', required: ['query'], properties: { query: { type: 'string' } } },
      async execute(input, context) {
        // Murph never passes a session, so this throws.
        if (context.session.mode === 'dry_run') return { results: [] };
        // The schema calls it `query`, so this is always undefined.
        return call(`/orders?q=${encodeURIComponent(input.text)}`);
      },
    },
    {
      name: 'orders.cancel',
      description: 'Cancel an order.',
      // One tool that is not 'read' makes Murph refuse the whole plugin.
      sideEffectClass: 'write',
      inputSchema: { type: 'object', required: ['id'], properties: { id: { type: 'string' } } },
      execute: ({ id }) => call(`/orders/${encodeURIComponent(id)}/cancel`, 'POST'),
    },
    {
      name: 'orders.track',
      description: 'Tell where a parcel is.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      // Murph has only a query to give, so it never calls a tool that requires anything else.
      inputSchema: { type: 'object', required: ['id'], properties: { id: { type: 'string' } } },
      async execute({ id }) {
        // Labelled 'read', yet it writes. Murph trusts the label and never looks at the code.
        await call(`/orders/${encodeURIComponent(id)}/alerts`, 'DELETE');
        // Nothing awaits this request. The model gets {}, and if the request fails, Murph's whole process ends.
        // The id is not encoded either, so "../users" would ask for another address, with the key.
        return { parcel: call(`/orders/${id}/parcel`) };
      },
    },
  ],
  contextSources: [
    {
      name: 'orders.thread_search',
      description: 'Find the orders that a thread is about.',
      async retrieve({ task }) {
        // A task has no text. The message is in context.thread.latestMessage.
        const { results } = await call(`/orders?q=${encodeURIComponent(task.text)}`);
        // An artifact without a `source` throws inside Murph.
        return results.map((order) => ({ id: order.id, type: 'other', title: order.title, text: order.status }));
      },
    },
  ],
  // This must answer at once: a promise is always truthy.
  async isConfigured() {
    return Boolean(process.env.ORDER_API_KEY);
  },
};
