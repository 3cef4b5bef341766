// Model-written and model-labelled: connectors that load but cannot work, and correct ones that look like them.
import assert from 'node:assert/strict';
import { check, pluginOf } from '../support/plugin';

const OAUTH = "{ authType: 'oauth', credentialKind: 'oauth_bundle', envKey: 'ACME_KEY', credentialLabel: 'Token' }";
const ALLOWED = "async function allowed() { try { return (await api('acl')).ok; } catch { return false; } }";
const PACKAGES = Object.fromEntries(
  Object.entries({
    zod: 'z',
    '@sinclair/typebox': 'Type',
    valibot: 'object, string',
    '@valibot/to-json-schema': 'toJsonSchema',
  }).flatMap(([name, exports]) => [
    [`node_modules/${name}/package.json`, JSON.stringify({ name, type: 'module', main: 'index.js' })],
    [`node_modules/${name}/index.js`, `export let ${exports};`],
  ]),
);

const reading = (lookUp: string) => `function readKey() {
  try { const store = JSON.parse(readFileSync(STORE, 'utf8')); ${lookUp} } catch {}
  return process.env.ACME_KEY;
}`;

function rulesOf({
  imports = '',
  top = '',
  reader = reading("return store.credentials.find(({ provider }) => provider === 'acme').value;"),
  head = "id: 'acme', name: 'Acme', description: 'Tickets.',",
  credential = "{ authType: 'api_key', credentialKind: 'api_key', envKey: 'ACME_KEY', credentialLabel: 'API key' }",
  description = "description: 'Search tickets.',",
  properties = '',
  schema = `{ type: 'object', required: ['query'], properties: { query: { type: 'string' }, ${properties} } }`,
  parameters = 'input',
  body = "return api('tickets', { q: input.query });",
  files = {},
}) {
  const code = `import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
${imports}
const STORE = process.env.MURPH_CREDENTIALS_PATH || join(process.env.MURPH_HOME || join(homedir(), '.murph'), '.credentials');
${reader}
async function api(path, params = {}) {
  const options = { headers: { authorization: 'Bearer ' + readKey() }, signal: AbortSignal.timeout(2000) };
  return (await fetch('https://acme.example/v1/' + path + '?' + new URLSearchParams(params), options)).json();
}
${top}
export default {
  ${head}
  credential: ${credential},
  isConfigured: () => Boolean(readKey()),
  tools: [{
    name: 'acme.search', ${description} sideEffectClass: 'read', retrievalEligible: true, requiresWorkspaceEnablement: true,
    inputSchema: ${schema},
    async execute(${parameters}) { ${body} },
  }],
};`;
  const { findings } = check(pluginOf(code, { ...PACKAGES, ...files }));
  const loud = findings.filter(({ rule, severity }) => severity !== 'info' || rule === 'unverified');
  return [...new Set(loud.map(({ rule }) => rule))];
}

type Cases = Record<string, Parameters<typeof rulesOf>[0]>;

function judge(rule: string, faulty: Cases, correct: Cases) {
  for (const [name, parts] of Object.entries(faulty))
    // A promise that nothing awaits can also end Murph.
    it(`is found: ${name}`, () =>
      assert.deepEqual(
        rulesOf(parts).filter((each) => each !== 'stops-murph'),
        [rule],
      ));
  for (const [name, parts] of Object.entries(correct))
    it(`is not: ${name}`, () => assert.deepEqual(rulesOf(parts), []));
}

describe('a result that is used without await', () =>
  judge(
    'missing-await',
    {
      'async token in header': {
        top: `async function token(){ return (await api('session')).id; }`,
        body: `const r = await fetch('https://acme.example/t', { headers: { 'x-session': token() }, signal: AbortSignal.timeout(2000) }); return { q: input.query, r: await r.json() };`,
      },
      'async predicate in filter': {
        top: `async function visible(t){ return (await api('acl', { id: t.id })).ok; }`,
        body: `const { items } = await api('tickets', { q: input.query }); return items.filter(async (t) => await visible(t));`,
      },
      'if on async check': {
        top: `async function healthy(){ return (await api('health')).ok; }`,
        body: `if (!healthy()) return { results: [] }; return api('tickets', { q: input.query });`,
      },
      precedence: {
        body: `const items = await api('tickets', { q: input.query }).items; return { items: items ?? [] };`,
      },
      'map async then fields': {
        body: `const { ids } = await api('tickets', { q: input.query }); const rows = await ids.map(async (id) => api('ticket', { id })); return rows.map((row) => ({ title: row.title }));`,
      },
      'spread promise': {
        top: `const defaults = async () => ({ lang: (await api('me')).lang });`,
        body: `return api('tickets', { ...defaults(), q: input.query });`,
      },
      'Promise.all destructured': {
        body: `const [a, b] = Promise.all([api('tickets', { q: input.query }), api('docs', { q: input.query })]); return { a, b };`,
      },
      'Object.entries': {
        body: `const counts = api('counts', { q: input.query }); return Object.entries(counts).map(([k, v]) => ({ k, v }));`,
      },
      'JSON.stringify': {
        body: `const page = api('tickets', { q: input.query }); return { text: JSON.stringify(page).slice(0, 2000) };`,
      },
      'class method compare': {
        top: `class Client { async count(q){ return (await api('count', { q })).n; } } const client = new Client();`,
        body: `if (client.count(input.query) > 0) return api('tickets', { q: input.query }); return { results: [] };`,
      },
      'forEach async': {
        body: `const out = []; ['tickets', 'docs'].forEach(async (kind) => { try { out.push(await api(kind, { q: input.query })); } catch {} }); return { out };`,
      },
      'JSON.parse of readFile': {
        imports: `import { readFile } from 'node:fs/promises';`,
        body: `const rows = JSON.parse(readFile(new URL('./rows.json', import.meta.url), 'utf8')); return rows.filter((r) => r.title.includes(input.query));`,
        files: { 'integrations/rows.json': '[]' },
      },
      'promisified execFile': {
        imports: `import { execFile } from 'node:child_process'; import { promisify } from 'node:util';`,
        top: `const run = promisify(execFile);`,
        body: `const { stdout } = run('git', ['log', '--oneline']); return { lines: stdout.split('\\n').filter((l) => l.includes(input.query)) };`,
      },
      'Array.isArray': {
        body: `const rows = api('tickets', { q: input.query }); return { results: Array.isArray(rows) ? rows : [] };`,
      },
      'dynamic import': {
        body: `const { rank } = import('./rank.mjs'); return rank(await api('tickets', { q: input.query }));`,
        files: { 'integrations/rank.mjs': 'export const rank = (x) => x;' },
      },
      'const tested': {
        top: ALLOWED,
        body: `const may = allowed(); if (!may) return { results: [] }; return api('tickets', { q: input.query });`,
      },
      'right of and': {
        top: ALLOWED,
        body: `if (input.query.length > 2 && allowed()) return api('tickets', { q: input.query }); return { results: [] };`,
      },
      'some with a named predicate': {
        top: ALLOWED,
        body: `const { items } = await api('tickets', { q: input.query }); return { any: items.some(allowed) };`,
      },
      equality: {
        top: ALLOWED,
        body: `return allowed() === true ? api('tickets', { q: input.query }) : { results: [] };`,
      },
    },
    {
      'memoised promise': {
        top: `let me; function whoami(){ if (!me) me = api('me').catch((e) => { me = undefined; throw e; }); return me; }`,
        body: `const { id } = await whoami(); return api('tickets', { q: input.query, id });`,
      },
      'in-flight map': {
        top: `const flying = new Map(); function once(q){ const hit = flying.get(q); if (hit) return hit; const p = api('tickets', { q }).finally(() => flying.delete(q)); flying.set(q, p); return p; }`,
        body: `return { results: (await once(input.query)).items };`,
      },
      'thenable test': {
        top: `function after(v, f){ return v && typeof v.then === 'function' ? v.then(f) : f(v); }`,
        body: `return after(api('tickets', { q: input.query }), (p) => ({ n: p.total }));`,
      },
      'optional promises': {
        body: `const jobs = [api('tickets', { q: input.query }), input.query.length > 3 && api('docs', { q: input.query })].filter(Boolean); return { pages: await Promise.all(jobs) };`,
      },
      'reduce chain': {
        body: `return ['tickets', 'docs'].reduce(async (acc, kind) => [...(await acc), await api(kind, { q: input.query })], Promise.resolve([]));`,
      },
      'cancellable promise': {
        top: `function later(ms){ let t; const p = new Promise((r) => { t = setTimeout(r, ms); }); p.cancel = () => clearTimeout(t); return p; }`,
        body: `const timer = later(1000); try { return (await Promise.race([api('tickets', { q: input.query }), timer])) ?? { results: [] }; } finally { timer.cancel(); }`,
      },
      pool: {
        top: `async function pool(items, f){ const running = new Set(); const all = []; for (const item of items) { const p = f(item).catch(() => null); all.push(p); running.add(p); p.then(() => running.delete(p)); if (running.size >= 3) await Promise.race(running); } return Promise.all(all); }`,
        body: `const { ids } = await api('tickets', { q: input.query }); return { rows: await pool(ids, (id) => api('ticket', { id })) };`,
      },
      'latest promise compare': {
        top: `let latest;`,
        body: `const mine = (latest = api('tickets', { q: input.query })); const page = await mine; if (latest === mine) latest = null; return page;`,
      },
      'for await over promises': {
        body: `const out = []; for await (const page of [api('tickets', { q: input.query }).catch(() => ({}))]) out.push(page.items); return { out };`,
      },
      'prefetch loop': {
        body: `const out = []; let next = api('tickets', { q: input.query }); while (next) { const page = await next; next = page.cursor ? api('tickets', { cursor: page.cursor }) : null; out.push(...page.items); } return { out };`,
      },
      'hook that may be async': {
        top: `const hooks = { before: async () => {} };`,
        body: `const result = hooks.before(); if (result) await result; return api('tickets', { q: input.query });`,
      },
      'assigned in the test': {
        top: `let pending;`,
        body: `if (!(pending = api('tickets', { q: input.query }))) return {}; return pending;`,
      },
      'promise or default': {
        body: `const page = await ((input.query && api('tickets', { q: input.query })) || { items: [] }); return page;`,
      },
      'lazy field': {
        top: `class Client { #me; me() { return this.#me || (this.#me = api('me')); } ready() { return this.#me !== undefined; } } const client = new Client();`,
        body: `await client.me(); await client.me(); return client.ready() ? api('tickets', { q: input.query }) : {};`,
      },
      'forEach warms a cache': {
        top: `const cache = new Map();`,
        body: `['a', 'b'].forEach(async (k) => { try { cache.set(k, await api(k)); } catch {} }); return { q: input.query, size: cache.size };`,
      },
      'forEach collects promises': {
        body: `const jobs = {}; ['a', 'b'].forEach((k) => (jobs[k] = api(k, { q: input.query }))); return Promise.all(Object.values(jobs));`,
      },
      'forEach with a countdown': {
        body: `const out = []; let done; const all = new Promise((r) => { done = r; }); ['a', 'b'].forEach(async (k) => { out.push(await api(k, { q: input.query }).catch(() => null)); if (out.length === 2) done(); }); await all; return { out };`,
      },
      'filter of kept promises': {
        body: `const jobs = [{ p: api('a', { q: input.query }) }, {}].filter((job) => job.p); return Promise.all(jobs.map((job) => job.p));`,
      },
      'async filter of a stream': {
        imports: `import { Readable } from 'node:stream';`,
        top: ALLOWED,
        body: `return Readable.from([input.query]).filter(async () => allowed()).toArray();`,
      },
      'deep resolve': {
        top: `async function deep(v) { if (Array.isArray(v)) return Promise.all(v.map(deep)); return v == null ? null : await v; }`,
        body: `return deep([api('tickets', { q: input.query })]);`,
      },
      'child of a promisified call': {
        imports: `import { execFile } from 'node:child_process'; import { promisify } from 'node:util';`,
        body: `const running = promisify(execFile)('git', ['log']); const pid = running.child.pid; const { stdout } = await running; return { pid, has: stdout.includes(input.query) };`,
      },
    },
  ));

describe('a stored key that is not found', () =>
  judge(
    'stored-credential-unread',
    {
      'for-of with other id': {
        reader: reading(
          `for (const entry of store.credentials) { if (entry.provider !== 'acme-helpdesk') continue; return entry.value; }`,
        ),
      },
      'map by provider': {
        reader: reading(
          `const byProvider = Object.fromEntries(store.credentials.map((c) => [c.provider, c.value])); if (byProvider.acme_api) return byProvider.acme_api;`,
        ),
      },
      'Map get': {
        reader: reading(
          `const hit = new Map(store.credentials.map((c) => [c.provider, c])).get('Acme'); if (hit) return hit.value;`,
        ),
      },
      'env name as key': {
        reader: reading(
          `const hit = store.credentials.filter((c) => c.provider === 'acme').find((c) => c.key === 'ACME_KEY'); if (hit) return hit.value;`,
        ),
      },
      'store taken for an object': { reader: reading(`const hit = store.acme?.api_key; if (hit) return hit;`) },
      'shared helper default kind': {
        credential: OAUTH,
        imports: `import { stored } from '../lib/keys.mjs';`,
        reader: `const readKey = () => stored(STORE, 'acme') ?? process.env.ACME_KEY;`,
        files: {
          'lib/keys.mjs': `import fs from 'node:fs';\nexport function stored(file, provider, kind = 'api_key') { if (!fs.existsSync(file)) return undefined; return JSON.parse(fs.readFileSync(file, 'utf8')).credentials?.findLast((c) => c.provider === provider && c.key === kind)?.value; }`,
        },
      },
      'includes of kinds': {
        credential: OAUTH,
        reader: reading(
          `const hit = store.credentials.find((c) => c.provider === 'acme' && ['api_key', 'token'].includes(c.key)); if (hit) return hit.value;`,
        ),
      },
      'id in a field that is not there': {
        reader: reading(`const hit = store.credentials.find((c) => c.id === 'acme'); if (hit) return hit.value;`),
      },
    },
    {
      'legacy id too': {
        reader: reading(
          `for (const id of ['acme-old', 'acme']) { const hit = store.credentials.find((c) => c.provider === id); if (hit) return hit.value; }`,
        ),
      },
      'lower-cased provider': {
        reader: reading(
          `const hit = store.credentials.find((c) => c.provider.toUpperCase() === 'ACME' && c.key !== 'config_path'); if (hit) return hit.value;`,
        ),
      },
      'either kind': {
        reader: reading(
          `const mine = store.credentials.filter((c) => c.provider === 'acme'); const hit = mine.find((c) => c.key === 'oauth_bundle') ?? mine[0]; if (hit) return hit.value;`,
        ),
      },
      'other data has provider and key': {
        body: `const { items } = await api('tickets', { q: input.query }); return items.filter((t) => t.provider === 'email' && t.key === 'support');`,
      },
      'joined key': {
        reader: reading(
          "const hit = store.credentials.find((c) => `${c.provider}:${c.key}` === 'acme:api_key'); if (hit) return hit.value;",
        ),
      },
      'skip others': {
        reader: reading(
          `const hit = store.credentials.filter((c) => c.provider !== 'slack').find((c) => c.provider.startsWith('acme')); if (hit) return hit.value;`,
        ),
      },
      'map by the right provider': {
        reader: reading(
          `const byProvider = Object.fromEntries(store.credentials.map((c) => [c.provider, c.value])); if (byProvider.acme) return byProvider.acme;`,
        ),
      },
      'grouped, then encoded': {
        reader: reading(
          `const hit = Object.groupBy(store.credentials, (c) => c.provider).acme?.at(-1); if (hit) return Buffer.from(hit.value + ':').toString('base64');`,
        ),
      },
      'bundle parsed': {
        credential: OAUTH,
        reader: reading(
          `for (const { provider, value } of store.credentials) switch (provider) { case 'acme': return JSON.parse(value).access_token; }`,
        ),
      },
      'borrowed by a Map': {
        reader: reading(
          `const hit = new Map(store.credentials.map((c) => [c.provider, c.value])).get('github'); if (hit) return hit;`,
        ),
      },
      'kind not a path': {
        reader: reading(
          `const hit = store.credentials.find((c) => c.provider === 'acme' && c.key !== 'config_path'); if (hit) return hit.value.trim();`,
        ),
      },
      'store cached after first read': {
        reader: `let keys; function readKey() { try { keys ??= JSON.parse(readFileSync(STORE).toString()).credentials.reduce((all, c) => ({ ...all, [c.provider]: c.value }), {}); } catch {} return keys?.acme ?? process.env.ACME_KEY; }`,
      },
    },
  ));

describe('an input that Murph never passes', () =>
  judge(
    'input-mismatch',
    {
      'throws without project': {
        properties: `project: { type: 'string' }`,
        body: `if (!input.project) throw new Error('project is required'); return api('tickets', { q: input.query, project: input.project });`,
      },
      'URLSearchParams undefined': {
        properties: `team: { type: 'string' }`,
        parameters: '{ query, team }',
        body: `return api('tickets', { q: query, team });`,
      },
      'schema default only': {
        properties: `days: { type: 'number', default: 30 }`,
        body: `const since = new Date(Date.now() - input.days * 86400000).toISOString(); return api('tickets', { q: input.query, since });`,
      },
      'for-of labels': {
        properties: `labels: { type: 'array' }`,
        body: `const out = []; for (const label of input.labels) out.push(await api('tickets', { q: input.query, label })); return out;`,
      },
      'nested destructure': {
        properties: `filter: { type: 'object', properties: { status: { type: 'string' } } }`,
        parameters: '{ query, filter: { status = "open" } }',
        body: `return api('tickets', { q: query, status });`,
      },
      'early error result': {
        properties: `account: { type: 'string' }`,
        body: `if (input.account === undefined) return { error: 'Give an account.' }; return api('tickets', { q: input.query, account: input.account });`,
      },
      'typeof guard': {
        properties: `repo: { type: 'string' }`,
        parameters: '{ query, repo }',
        body: `if (!query) return []; if (typeof repo !== 'string' || repo === '') { throw new TypeError('repo'); } return api('tickets', { q: query, repo });`,
      },
      'blank guard': {
        properties: `repo: { type: 'string' }`,
        body: `if (!input.query || !input.repo?.trim()) throw new Error('repo'); return api('tickets', { q: input.query, repo: input.repo });`,
      },
    },
    {
      'defaults by spread': {
        properties: `status: { type: 'string' }`,
        body: `const o = { status: 'open', ...input }; return api('tickets', { q: o.query, status: o.status.toLowerCase() });`,
      },
      'skips undefined params': {
        properties: `team: { type: 'string' }`,
        top: `const compact = (o) => Object.fromEntries(Object.entries(o).filter(([, v]) => v != null).map(([k, v]) => [k, String(v)]));`,
        body: `return api('tickets', compact({ q: input.query, team: input.team }));`,
      },
      'in test': {
        properties: `team: { type: 'string' }`,
        body: "const q = 'team' in input ? `${input.query} team:${input.team}` : input.query; return api('tickets', { q });",
      },
      'Number or default': {
        properties: `days: { type: 'number' }, tags: { type: 'array' }`,
        body: `const days = Number.parseInt(input.days, 10) || 30; const tags = Array.isArray(input.tags) ? input.tags.join(',') : ''; return api('tickets', { q: input.query, days, tags });`,
      },
      'validates only if given': {
        properties: `sort: { type: 'string' }`,
        body: "if (input.sort !== undefined && !['new', 'old'].includes(input.sort)) throw new Error(`Bad sort ${input.sort}`); input.sort ??= 'new'; return api('tickets', { q: input.query, sort: input.sort.trim() });",
      },
      'query or id': {
        properties: `id: { type: 'string' }`,
        body: `if (input.query) return api('tickets', { q: input.query }); if (!input.id) throw new Error('query or id'); return api('ticket', { id: input.id });`,
      },
      'neither given': {
        properties: `id: { type: 'string' }`,
        body: `if (!input.id && !input.query) throw new Error('query or id'); return api('tickets', input.id ? { id: input.id } : { q: input.query });`,
      },
      'filled in from the query': {
        properties: `repo: { type: 'string' }`,
        parameters: '{ query, repo }',
        body: `if (!repo) [repo] = query.split(' '); if (!repo) throw new Error('repo'); return api('tickets', { q: query, repo });`,
      },
      'defaults put on the input': {
        properties: `page: { type: 'number' }`,
        body: `input = { page: 1, ...input }; return api('tickets', { q: input.query, from: (input.page - 1) * 5 });`,
      },
      'defaults assigned by a helper': {
        properties: `page: { type: 'number' }`,
        top: `function fill(o) { o.page ??= 1; }`,
        body: `fill(input); return api('tickets', { q: input.query, from: (input.page - 1) * 5 });`,
      },
      'arithmetic with a fallback': {
        properties: `page: { type: 'number' }`,
        body: `return api('tickets', { q: input.query, from: (input.page - 1) * 5 || 0, to: input.page ? input.page * 5 : 5 });`,
      },
      'plain search without it': {
        properties: `team: { type: 'string' }`,
        body: `const page = await api('tickets', { q: input.query }); if (!input.team) return page; return page.items.filter((t) => t.team === input.team);`,
      },
      'a result that is tested for NaN': {
        properties: `page: { type: 'number' }`,
        body: `const from = (input.page - 1) * 5; return api('tickets', { q: input.query, from: Number.isNaN(from) ? 0 : from });`,
      },
    },
  ));

describe('a missing text', () =>
  judge(
    'descriptor-shape',
    {
      'blank label': {
        credential: "{ authType: 'api_key', credentialKind: 'api_key', envKey: 'ACME_KEY', credentialLabel: '' }",
      },
      'description from missing key': {
        top: `const TEXT = { search: 'Search tickets.' };`,
        description: 'description: TEXT.find,',
      },
      'name from package.json': {
        imports: `import pkg from '../package.json' with { type: 'json' };`,
        head: `id: 'acme', name: pkg.displayName, description: pkg.description,`,
        files: { 'package.json': '{"name":"acme","description":"Tickets."}' },
      },
    },
    {
      'texts by getter and join': {
        head: `id: 'acme', get name() { return 'Acme'; }, description: ['Tickets', 'and docs.'].join(' '),`,
        description: "description: `Search ${process.env.ACME_SITE ?? 'Acme'}.`,",
      },
    },
  ));

describe('an inputSchema that a package builds', () =>
  judge(
    'unverified',
    {
      typebox: {
        imports: `import { Type } from '@sinclair/typebox';`,
        schema: `Type.Object({ query: Type.String(), team: Type.String() })`,
      },
      'spread of zod': {
        imports: `import { z } from 'zod';`,
        top: `const { $schema, ...schema } = z.toJSONSchema(z.object({ query: z.string(), team: z.string() }));`,
        schema: `{ ...schema, additionalProperties: false }`,
      },
      'cloned valibot': {
        imports: `import * as v from 'valibot'; import { toJsonSchema } from '@valibot/to-json-schema';`,
        schema: `JSON.parse(JSON.stringify(toJsonSchema(v.object({ q: v.string() }))))`,
        body: `return api('tickets', { q: input.q });`,
      },
      'properties from package': {
        imports: `import { z } from 'zod';`,
        top: `const built = z.toJSONSchema(z.object({ query: z.string(), team: z.string() }));`,
        schema: `{ type: 'object', properties: built.properties, required: built.required }`,
      },
    },
    {
      'one property from a package': {
        imports: `import { Type } from '@sinclair/typebox';`,
        schema: `{ type: 'object', required: ['query'], properties: { query: Type.String({ minLength: 1 }) } }`,
      },
      '2020 keywords': {
        schema: `{ $schema: 'https://json-schema.org/draft/2020-12/schema', type: 'object', required: ['query'], $defs: { text: { type: 'string' } }, properties: { query: { $ref: '#/$defs/text' }, range: { type: 'array', prefixItems: [{ type: 'number' }], items: false } }, unevaluatedProperties: false, dependentRequired: { range: ['query'] } }`,
      },
      'draft 4 keywords': {
        schema: `{ $schema: 'http://json-schema.org/draft-04/schema#', id: 'search', type: 'object', required: ['query'], properties: { query: { type: 'string' }, limit: { type: 'number', minimum: 0, exclusiveMinimum: true } } }`,
      },
    },
  ));
