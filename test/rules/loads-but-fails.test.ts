import assert from 'node:assert/strict';
import { snippetsByLanguage } from '../../src/templates/snippets';
import { type Parts, pluginWith } from '../support/parts';
import { check, findingsOf, fixed, marks } from '../support/plugin';

const ZOD = {
  'node_modules/zod/package.json': '{ "name": "zod", "type": "module", "main": "index.js" }',
  'node_modules/zod/index.js': 'export const z = {};',
};

const verdictOf = (parts: Parts) => check(pluginWith(parts)).loads;

describe('an inputSchema that a package builds', () => {
  const withSchema = (schema: string) =>
    pluginWith({ module: "import { z } from 'zod';", tool: `inputSchema: ${schema},`, files: ZOD });

  it('leaves open whether Murph calls the tool, but not whether it loads', () => {
    const files = withSchema('z.toJSONSchema(z.object({ query: z.string() }))');
    assert.match(
      findingsOf(files, 'unverified')[0].message,
      /whether Murph calls .*"zod".*A run of the tool settles it/,
    );
    assert.equal(check(files).loads, 'yes');
  });

  it('does so when it is spread too', () =>
    assert.deepEqual(marks(withSchema('{ ...z.toJSONSchema(z.object({})) }'), 'unverified'), ['info: inputSchema']));

  it('gives one finding for a validator in its place', () => {
    const files = withSchema('z.object({ query: z.string() })');
    assert.deepEqual([marks(files, 'unverified'), marks(files, 'input-schema')], [[], ['warning: inputSchema']]);
  });
});

describe('what Murph takes as it is', () => {
  it('loads an id in an array, which it then never finds', () => {
    const files = pluginWith({ connector: "id: ['acme']," });
    assert.equal(check(files).loads, 'yes');
    assert.match(findingsOf(files, 'connector-id')[0].message, /an array, not a string/);
    assert.equal(verdictOf({ connector: "id: ['ac', 'me']," }), 'no');
  });

  it("tells the name 1 from the name '1'", () => {
    const module =
      "const named = (name) => ({ name, description: 'd', sideEffectClass: 'read', execute: () => ({}) });";
    const withNames = (names: string) => {
      const files = pluginWith({ module });
      files['integrations/acme.mjs'] += `connector.tools.push(...${names}.map(named));`;
      return check(files).loads;
    };
    assert.deepEqual([withNames("[1, '1']"), withNames('[1, 1]')], ['yes', 'no']);
  });

  it('waits for an exported then', () => {
    assert.equal(verdictOf({ module: 'export function then() {}' }), 'no');
    assert.equal(verdictOf({ module: 'export const then = (resolve) => resolve({ default: connector });' }), 'unknown');
    assert.equal(verdictOf({ module: "export const then = 'later';" }), 'yes');
  });

  it('cannot put a BigInt into JSON', () => {
    const returning = (result: string) => marks(pluginWith({ tool: `execute: () => (${result}),` }), 'handler-result');
    assert.deepEqual(returning('{ rows: [{ total: 10n }] }'), ['warning: 10n']);
    assert.deepEqual(returning('{ total: String(10n) }'), []);
  });

  it('has true or false for an exclusive bound in draft 4', () => {
    const schemaIn = (draft: string) =>
      `inputSchema: { $schema: 'http://json-schema.org/${draft}/schema#', type: 'object', properties: { query: { type: 'string' }, limit: { type: 'number', minimum: 0, exclusiveMinimum: true } } },`;
    assert.deepEqual(marks(pluginWith({ tool: schemaIn('draft-04') }), 'input-schema'), []);
    assert.equal(marks(pluginWith({ tool: schemaIn('draft-07') }), 'input-schema').length, 1);
  });
});

describe('a stored key', () => {
  const reading = (test: string, credential = '') =>
    pluginWith({
      module: `import { homedir } from 'node:os';
function storedKey(id) {
  const file = process.env.MURPH_CREDENTIALS_PATH || \`\${homedir()}/.murph/.credentials\`;
  for (const entry of JSON.parse(readFileSync(file, 'utf8')).credentials) if (${test}) return entry.value;
}`,
      tool: "execute: (input) => search(input.query, storedKey('wiki')),",
      credential,
    });
  const RULE = 'stored-credential-unread';
  const OAUTH = "authType: 'oauth',\ncredentialKind: 'oauth_bundle',";

  it('is not found under another id', () => {
    const files = reading('entry.provider === id');
    assert.deepEqual(marks(files, RULE), ["warning: 'wiki'"]);
    assert.deepEqual(marks(fixed(files, RULE), RULE), []);
  });

  it('is not found under another kind', () =>
    assert.deepEqual(marks(reading("entry.provider === 'acme' && entry.key === 'api_key'", OAUTH), RULE), [
      "warning: 'api_key'",
    ]));

  for (const test of [
    "entry.provider === 'acme'",
    "entry.provider === 'github'",
    "entry.provider === 'acme' || entry.provider === id",
  ])
    it(`is found by ${test}`, () => assert.deepEqual(marks(reading(test), RULE), []));
});

describe('a promise that is used as its result', () => {
  const executing = (body: string) =>
    pluginWith({ module: 'const token = async () => readKey();', tool: `async execute(input) { ${body} },` });

  const MISTAKES = {
    'const items = search(input.query); return items.map((item) => item.title);': 'error: search(input.query)',
    'const { items } = search(input.query); return { items };': 'warning: search(input.query)',
    'return { count: search(input.query).length };': 'warning: search(input.query)',
    'for (const item of search(input.query)) return item; return {};': 'error: search(input.query)',
    'if (!token()) return {}; return search(input.query);': 'warning: token()',
    'const rows = search(input.query); return Array.isArray(rows) ? rows : [];': 'warning: search(input.query)',
    'return { any: search(input.query) > 0 };': 'warning: search(input.query)',
    'return JSON.parse(search(input.query));': 'error: search(input.query)',
    'return { ...search(input.query) };': 'warning: search(input.query)',
    'return search(input.query, `Bearer ${token()}`);': 'warning: token()',
    "const reply = fetch('https://acme.example'); return reply.json();": "error: fetch('https://acme.example')",
    "const reply = await fetch('https://acme.example'); return reply.json().items.length;": 'error: reply.json()',
  };
  for (const [body, mark] of Object.entries(MISTAKES)) {
    it(body, () => {
      assert.deepEqual(marks(executing(body), 'missing-await'), [mark]);
      assert.deepEqual(marks(fixed(executing(body), 'missing-await'), 'missing-await'), []);
    });
  }

  it('is no header', () =>
    assert.match(
      findingsOf(executing('return search(input.query, token());'), 'missing-await')[0].message,
      /headers\.key/,
    ));

  for (const body of [
    'return search(input.query).then((items) => items).catch(() => []).finally(() => {});',
    'const pending = search(input.query); pending.cancel = () => {}; pending.cancel(); return pending;',
    "const unwrap = (value) => (typeof value.then === 'function' ? value : value.data); return unwrap(search(input.query));",
    'const [a, b] = await Promise.all([search(input.query), token()]); return [a.items, b.length];',
  ])
    it(`is not ${body}`, () => assert.deepEqual(marks(executing(body), 'missing-await'), []));
});

describe('a copy of the environment', () => {
  const reading = (name: string) => ({
    ...pluginWith({}),
    'integrations/acme.mjs': pluginWith({ module: 'const env = { ...process.env };' })['integrations/acme.mjs'].replace(
      'process.env[connector.credential.envKey]',
      `env.${name}`,
    ),
  });

  it('shows which variable is read', () => {
    assert.equal(marks(reading('ACME_TOKEN'), 'env-key-mismatch').length, 1);
    assert.deepEqual(marks(reading('ACME_KEY'), 'env-key-mismatch'), []);
  });
});

describe('a method that a built-in does not have', () => {
  it('is an error in a handler', () => {
    const [finding] = findingsOf(
      pluginWith({ tool: "execute: () => ({ day: new Date().format('D') })," }),
      'undefined-name',
    );
    assert.match(finding.message, /^Date has no "format"\. The plugin loads, but this throws/);
  });

  it('is none behind a test that cannot be followed', () => {
    const module = 'const show = (value) => (Array.isArray(value) ? value.join() : value.toISOString());';
    assert.deepEqual(
      marks(pluginWith({ module, tool: 'execute: () => ({ day: show(new Date()) }),' }), 'undefined-name'),
      [],
    );
  });

  it('turns a BigInt that is not known into a finding too', () =>
    assert.equal(
      marks(pluginWith({ tool: 'execute: (input) => ({ id: BigInt(input.query) }),' }), 'handler-result').length,
      1,
    ));
});

describe('the reader snippet', () => {
  it("finds an OAuth connector's key", () => {
    const { body } = snippetsByLanguage().javascript.find(({ prefix }) => prefix === 'murph-credential-reader');
    const reader = body
      .join('\n')
      .replace(/\$\{\d+:(\w+)\}/g, '$1')
      .replace(/\$\{1\/.*?\/g\}/, 'ACME')
      .replace(/^import \{ readFileSync.*/m, '');
    const files = pluginWith({
      module: reader,
      credential: "authType: 'oauth',\ncredentialKind: 'oauth_bundle',\nenvKey: 'ACME_API_KEY',",
      tool: 'execute: (input) => search(input.query, readCredential()),',
    });
    const [{ handler }] = check(files).plugin.connectors[0].tools;
    assert.deepEqual([...new Set(handler.trace.fileLookUps.map(({ key }) => key))], ['provider']);
    assert.deepEqual(marks(files, 'stored-credential-unread'), []);
  });
});
