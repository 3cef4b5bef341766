import assert from 'node:assert/strict';
import { type Parts, pluginWith } from '../support/parts';
import { check, findingsOf, marks } from '../support/plugin';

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
