// The connector and the service with which the whole way from a live run to an operator's home is tested.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

export const KEY = 'lk_4f9b27c1d8e6a035';
export const MODULE = 'ledger/integrations/ledger.mjs';
export const RECORDING = 'ledger/tests/overdue.murph.json';
export const TOOL = 'ledger.search_invoices';
export const RESULT = { results: ['INV-1', 'INV-2', 'INV-3'].map((id, index) => ({ id, euros: 12.5 * (index + 1) })) };
/** An edit that changes the result and no request. */
export const MISTAKE = ['cents / 100', 'cents / 10'] as const;

export const LEDGER = {
  'ledger/plugin.json': JSON.stringify({
    id: 'ledger',
    name: 'Ledger',
    version: '1.0.0',
    description: 'Invoices for Murph.',
    capabilities: { integrations: ['integrations/ledger.mjs'] },
  }),
  [MODULE]: `const MONTH_MS = 30 * 24 * 3600 * 1000;

async function pageOf(query, since, page) {
  const response = await fetch(\`\${process.env.LEDGER_URL}/invoices?\${new URLSearchParams({ query, since, page })}\`, {
    headers: { authorization: \`Bearer \${process.env.LEDGER_API_KEY}\` },
    signal: AbortSignal.timeout(20_000),
  });
  if (!response.ok) throw new Error(\`Ledger answered \${response.status}\`);
  return response.json();
}

const search = {
  name: '${TOOL}',
  description: "Search the last month's invoices.",
  sideEffectClass: 'read',
  retrievalEligible: true,
  requiresWorkspaceEnablement: true,
  inputSchema: { type: 'object', required: ['query'], properties: { query: { type: 'string' }, limit: { type: 'number' } } },
  async execute({ query, limit = 5 }) {
    const since = new Date(Date.now() - MONTH_MS).toISOString();
    const results = [];
    for (let page = 1; page && results.length < limit; ) {
      const { invoices, next } = await pageOf(query, since, page);
      results.push(...invoices.map(({ id, cents }) => ({ id, euros: cents / 100 })));
      page = next;
    }
    return { results };
  },
};

export default {
  id: 'ledger',
  name: 'Ledger',
  description: 'Invoices.',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'LEDGER_API_KEY', credentialLabel: 'API key' },
  isConfigured: () => Boolean(process.env.LEDGER_API_KEY),
  tools: [search],
};
`,
};

/** Gives three pages of one invoice each, in gzip, to a request with the key and a date. */
export async function startLedger() {
  const server = http.createServer(({ url, headers }, response) => {
    const query = new URL(url!, 'http://ledger').searchParams;
    if (headers.authorization !== `Bearer ${KEY}` || !Date.parse(query.get('since')!))
      return response.writeHead(401).end();
    const page = Number(query.get('page'));
    const body = { invoices: [{ id: `INV-${page}`, cents: 1250 * page }], next: page < 3 ? page + 1 : null };
    response.writeHead(200, { 'content-type': 'application/json', 'content-encoding': 'gzip' });
    response.end(gzipSync(JSON.stringify(body)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, stop: () => server.close().closeAllConnections() };
}

export function assertRecorded(file: string) {
  const text = fs.readFileSync(file, 'utf8');
  const { exchanges, expected } = JSON.parse(text);
  assert.deepEqual(expected, { result: RESULT });
  assert.deepEqual(
    exchanges.map(({ response }) => response.json.next),
    [2, 3, null],
  );
  assert.match(exchanges[2].request.url, /\?query=overdue&since=\d{4}-.+&page=3$/);
  assert.ok(!text.includes(KEY.slice(3, 11)));
}

/** Does what `pack` tells the operator to, and has Node import the connector as Murph does. Gives the plugin's folder. */
export function unpackAndLoad(archive: string, home: string) {
  const category = path.join(home, 'plugins', 'tools');
  fs.mkdirSync(category, { recursive: true });
  execFileSync('tar', ['-xzf', archive, '-C', category]);
  assert.deepEqual(fs.readdirSync(path.join(category, 'ledger')).sort(), ['integrations', 'plugin.json']);
  const load = `import('./${MODULE}?v=1').then((module) => console.log(module.default.tools[0].name))`;
  assert.equal(execFileSync(process.execPath, ['-e', load], { cwd: category, encoding: 'utf8' }), `${TOOL}\n`);
  return path.join(category, 'ledger');
}
