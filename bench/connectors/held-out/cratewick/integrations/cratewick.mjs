import { loadKey } from '../lib/key.mjs';
import warehouse from '../lib/warehouse.mjs';

const ID = 'cratewick';
const TRACKING_CODE = /\b[A-Z]{2}\d{9}[A-Z]{2}\b/g;

const COLUMNS = {
  shipments: ['tracking_code', 'carrier', 'status', 'eta'],
  orders: ['reference', 'status', 'placed_at'],
  returns: ['reference', 'reason', 'status'],
  stock: ['sku', 'name', 'available', 'site'],
};

const pick = (record, columns) => Object.fromEntries(columns.map((column) => [column, record[column] ?? null]));

const tools = Object.entries(COLUMNS).map(([kind, columns]) => ({
  name: `${ID}.search_${kind}`,
  description: `Search ${kind} by reference, product or recipient.`,
  sideEffectClass: 'read',
  retrievalEligible: true,
  requiresWorkspaceEnablement: true,
  knowledgeDomains: ['customer'],
  inputSchema: {
    type: 'object',
    required: ['query'],
    properties: { query: { type: 'string' }, limit: { type: 'number' } },
  },
  async execute(input) {
    const records = await warehouse.search(kind, input.query, input.limit ?? 5);
    return { count: records.length, [kind]: records.map((record) => pick(record, columns)) };
  },
}));

function parcelArtifact(parcel) {
  const scan = parcel.scans.at(-1);
  const lines = [scan ? `Last seen in ${scan.place} at ${scan.time}.` : 'Not scanned yet.'];
  switch (parcel.status) {
    case 'delivered':
      lines.push('Delivered.');
      break;
    case 'held':
      lines.push(`Held: ${parcel.hold_reason}.`);
      break;
    default:
      lines.push(`Expected on ${parcel.eta}.`);
  }
  return {
    id: `${ID}:${parcel.code}`,
    source: ID,
    type: 'other',
    title: `Parcel ${parcel.code}`,
    text: lines.join(' '),
  };
}

export default {
  id: ID,
  name: 'Cratewick',
  description: 'Shipments, orders, returns and stock.',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'CRATEWICK_KEY', credentialLabel: 'API key' },
  tools,
  contextSources: [
    {
      name: `${ID}.tracked_parcels`,
      description: 'The parcels whose tracking codes are in the latest message.',
      async retrieve({ context }) {
        const codes = context.thread.latestMessage.match(TRACKING_CODE) || [];
        const outcomes = await Promise.allSettled(codes.slice(0, 3).map((code) => warehouse.tracking(code)));
        return outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [parcelArtifact(outcome.value)] : []));
      },
    },
  ],
  isConfigured: () => loadKey().length > 0,
};
