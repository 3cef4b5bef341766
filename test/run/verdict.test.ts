import assert from 'node:assert/strict';
import { MODULE } from '../support/plugin';
import { connectorOf, toolOf, useRunner } from './harness';

describe('a run', () => {
  const { runFiles } = useRunner();
  const messagesOf = ({ problems }) => problems.map(({ severity, message }) => `${severity}: ${message}`).join('\n');

  it('does not say that Murph refuses a module that it has just loaded', async () => {
    // The checker does not evaluate packages, so it does not see this global being made.
    const result = await runFiles({
      [MODULE]: connectorOf({
        top: "import { setUp } from 'sdk';\nsetUp();\nacmeClient.start();",
        tools: [toolOf('return {};')],
      }),
      'node_modules/sdk/index.js': 'exports.setUp = () => (globalThis.acmeClient = { start() {} });',
    });
    assert.match(
      messagesOf(result),
      /^warning: The check expects a module to fail to load .*acmeClient is not defined/,
    );
    assert.doesNotMatch(messagesOf(result), /refuse/);
  });

  it('says so when the module does fail to load', async () => {
    const result = await runFiles({ [MODULE]: connectorOf({ top: 'missing();', tools: [toolOf('return {};')] }) });
    assert.match(messagesOf(result), /^error: acme\.mjs failed to load, so Murph would refuse the plugin/m);
  });

  const DRAFTS = [
    ['https://json-schema.org/draft/2020-12/schema', { prefixItems: [{ type: 'number' }], items: false }, [1], ['a']],
    ['https://json-schema.org/draft/2019-09/schema', { dependentRequired: { a: ['b'] } }, { a: 1, b: 1 }, { a: 1 }],
    ['http://json-schema.org/draft-07/schema#', { items: [{ type: 'number' }] }, [1, 'a'], ['a']],
    ['http://json-schema.org/draft-04/schema#', { minimum: 1, exclusiveMinimum: true }, 2, 1],
  ] as const;

  for (const [$schema, value, good, bad] of DRAFTS) {
    it(`validates its input by ${$schema}`, async () => {
      const schema = JSON.stringify({ $schema, type: 'object', properties: { query: {}, value } });
      const files = {
        [MODULE]: connectorOf({ tools: [toolOf('return {};', 'acme.search', `inputSchema: ${schema},`)] }),
      };
      const runWith = async (given: unknown) =>
        messagesOf(
          await runFiles(files, {
            input: { query: 'a', value: given },
          }),
        );
      assert.doesNotMatch(await runWith(good), /input/);
      assert.match(await runWith(bad), /^error: .*input\.value/);
    });
  }
});
