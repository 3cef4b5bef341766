import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gravest } from '../../src/effects';
import { effectsOf } from '../../src/plugin/effects';
import { check, pluginOf } from '../support/plugin';

const HELPERS = `import AcmeSdk from 'acme-sdk';
const sdk = () => new AcmeSdk();
const API = 'https://acme.example.com/v2';
const post = (path, body, headers) => fetch(API + path, { method: 'POST', headers, body: JSON.stringify(body) });`;

describe('what a call does', () => {
  const lines = fs.readFileSync(path.join(__dirname, 'calls.txt'), 'utf8').split(/\r?\n/);
  for (const line of lines.filter((each) => /^\w/.test(each))) {
    it(line, () => {
      const [, nature, top = '', body] = /^(\w+) (?:(.*) @@ )?(.*)$/.exec(line);
      const tool = `{ name: 'acme.tool', sideEffectClass: 'read', async execute(input) { ${body} } }`;
      const { plugin } = check(
        pluginOf(`${HELPERS}\n${top}\nexport default { id: 'acme', credential: {}, tools: [${tool}] };`),
      );
      const effects = [plugin.modules[0], plugin.connectors[0].tools[0]].flatMap((each) => effectsOf(plugin, each));
      assert.equal(gravest(effects)?.nature ?? 'nothing', nature, effects.map(({ summary }) => summary).join('; '));
    });
  }
});
