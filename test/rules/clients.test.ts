import assert from 'node:assert/strict';
import { packageNameOf } from '../../src/evaluate';
import { CLIENT_ROWS } from '../../src/evaluate/builtins/loading/rows/clients';
import { check } from '../support/plugin';
import { pluginStartingWith } from '../support/top-levels';

function reasonsOf(module: string, code: string, version = '99.0.0') {
  const folder = `node_modules/${packageNameOf(module)}`;
  const files = {
    [`${folder}/package.json`]: JSON.stringify({ version, exports: { '.': './index.js', './*': './index.js' } }),
    [`${folder}/index.js`]: '',
  };
  const { reasons } = check(pluginStartingWith(`import x from '${module}';\n${code};`, files));
  return reasons.map(({ severity, message }) => `${severity}: ${message.replace(/\. If that.*/, '')}`);
}

describe('a client that needs a key', () => {
  for (const { modules, example, takesEmpty, since } of CLIENT_ROWS) {
    const [module] = modules.split(' ');
    it(`of ${module} gets a warning just when its key is missing`, () => {
      const given = (key: string, version?: string) => reasonsOf(module, `const key = ${key}; ${example}`, version);
      const warning = [`warning: The client of "${module}" throws when ACME_KEY is not set`];
      assert.deepEqual(given('process.env.ACME_KEY'), warning);
      assert.deepEqual(given("process.env.ACME_KEY ?? ''"), takesEmpty ? [] : warning);
      assert.deepEqual(given("process.env.ACME_KEY ?? 'unset'"), []);
      if (since) assert.deepEqual(given('process.env.ACME_KEY', `${since - 1}.0.0`), []);
    });
  }

  for (const code of [
    'const client = process.env.ACME_KEY && new x.LinearClient({ apiKey: process.env.ACME_KEY })',
    "new x.LinearClient({ apiKey: process.env.ACME_KEY, accessToken: 'unset' })",
    'const client = () => new x.LinearClient({ apiKey: process.env.ACME_KEY })',
    'try { new x.LinearClient({ apiKey: process.env.ACME_KEY }); } catch {}',
  ])
    it(`is quiet in ${code}`, () => assert.deepEqual(reasonsOf('@linear/sdk', code), []));

  it('is quiet where an unfamiliar package is given none', () =>
    assert.deepEqual(reasonsOf('acme-sdk', 'new x.Client({ apiKey: process.env.ACME_KEY })'), []));
});
