import { BillingClient } from '../lib/client.mjs';
import { clientSecret } from '../lib/secret.mjs';

const client = new BillingClient();

const money = (cents, currency) => new Intl.NumberFormat('en', { style: 'currency', currency }).format(cents / 100);

const searchDefaults = {
  sideEffectClass: 'read',
  retrievalEligible: true,
  requiresWorkspaceEnablement: true,
  knowledgeDomains: ['customer'],
  inputSchema: {
    type: 'object',
    properties: { query: { type: 'string', description: 'A name or a number.' }, limit: { type: 'integer' } },
    required: ['query'],
  },
};

const invoices = {
  ...searchDefaults,
  name: 'tallyfern.find_invoices',
  description: 'Find invoices by number or customer.',
  async execute(input) {
    const found = await client.list('invoices', input.query, input.limit);
    return found.map((it) => ({
      number: it.number,
      state: it.state,
      total: money(it.total, it.currency),
      due: it.due_on,
    }));
  },
};

const customers = {
  ...searchDefaults,
  name: 'tallyfern.find_customers',
  description: 'Find customers, with their plan and balance.',
  async execute(input) {
    const found = await client.list('customers', input.query, input.limit);
    return found.map((it) => ({ name: it.name, plan: it.plan?.label ?? 'none', owes: money(it.balance, it.currency) }));
  },
};

const creditNotes = {
  ...searchDefaults,
  name: 'tallyfern.find_credit_notes',
  description: 'Find credit notes and why they were given.',
  async execute(input) {
    const found = await client.list('credit-notes', input.query, input.limit);
    return found.map((it) => ({ number: it.number, reason: it.reason, total: money(it.total, it.currency) }));
  },
};

const mentionedInvoices = {
  name: 'tallyfern.mentioned_invoices',
  description: 'The invoices whose numbers appear in the thread.',
  optional: true,
  async retrieve({ context }) {
    const said = [context.thread.latestMessage, ...context.thread.recentMessages.map((message) => message.text)];
    const numbers = [...new Set(said.join('\n').match(/\bINV-\d{4,8}\b/g) ?? [])].slice(0, 4);
    const found = await Promise.all(numbers.map((number) => client.invoice(number)));
    return found.filter(Boolean).map((it) => ({
      id: `tallyfern:invoice:${it.number}`,
      source: 'tallyfern',
      type: 'document',
      title: `Invoice ${it.number}`,
      text: `${it.customer.name}: ${money(it.total, it.currency)}, ${it.state}, due ${it.due_on}.`,
      url: it.dashboard_url,
    }));
  },
};

export const integration = {
  id: 'tallyfern',
  name: 'Tallyfern',
  description: 'Invoices, customers and credit notes.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'TALLYFERN_CLIENT_SECRET',
    credentialLabel: 'Client secret',
  },
  tools: [invoices, customers, creditNotes],
  contextSources: [mentionedInvoices],
  isConfigured() {
    return clientSecret() !== '';
  },
};
