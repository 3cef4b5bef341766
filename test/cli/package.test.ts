import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { writeFiles } from '../editor/harness/files';
import * as ledger from '../shipping/ledger';
import { bundle, PROJECT } from './harness';

describe('the npm package, installed outside the checkout', () => {
  let folder: string;
  const at = (...names: string[]) => path.join(folder, ...names);
  const shell = async (command: string, cwd = folder, variables = {}) =>
    (await promisify(exec)(command, { cwd, env: { ...process.env, MURPH_HOME: at('home'), ...variables } })).stdout;
  const murphKit = (words: string, variables = {}) => shell(`npx --no murph-kit ${words}`, folder, variables);

  before(async function () {
    this.timeout(120_000);
    folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'murph kït-')));
    bundle('cli');
    const packed = (await shell(`npm pack --silent --pack-destination "${folder}"`, PROJECT)).trim().split('\n').at(-1);
    fs.writeFileSync(at('package.json'), '{}');
    await shell(`npm install --offline --no-audit --no-fund ./${packed}`);
  });
  after(() => fs.rmSync(folder, { recursive: true, maxRetries: 5 }));

  it('checks its own example', async () => {
    const installed = 'node_modules/murph-connector-kit';
    assert.deepEqual(
      fs.readdirSync(at(installed)).filter((name) => /^(src|test|scripts|node_modules)$/.test(name)),
      [],
    );
    assert.ok(fs.existsSync(at(installed, 'dist/server.js')));
    assert.match(await murphKit(`check ${installed}/examples/helpdesk`), /no findings/);
    const sarif = JSON.parse(await murphKit(`check ${installed}/examples/helpdesk --format sarif`));
    assert.match(sarif.runs[0].tool.driver.rules[0].help.markdown, /## Wrong/);
  });

  it('takes a connector from a live run, through a test that can fail, to a home', async () => {
    writeFiles(folder, ledger.LEDGER);
    const service = await ledger.startLedger();
    const variables = { LEDGER_API_KEY: ledger.KEY, LEDGER_URL: service.url };
    await murphKit(`run ledger ${ledger.TOOL} --thread overdue --record overdue`, variables).finally(service.stop);
    ledger.assertRecorded(at(ledger.RECORDING));
    assert.match(await murphKit('test ledger'), /1 passed/);

    const [right, wrong] = ledger.MISTAKE;
    fs.writeFileSync(at(ledger.MODULE), ledger.LEDGER[ledger.MODULE].replace(right, wrong));
    await assert.rejects(murphKit('test ledger'), { code: 1, stdout: /- +"euros": 12\.5\s+\+ +"euros": 125\s/ });

    writeFiles(folder, ledger.LEDGER);
    assert.match(await murphKit('pack ledger'), /plugins\/tools.*LEDGER_API_KEY/s);
    ledger.unpackAndLoad(at('ledger-1.0.0.tgz'), at('home'));
    const { plugins } = JSON.parse(await murphKit('check home --strict --format json'));
    assert.deepEqual(
      plugins.map(({ loads }) => loads),
      ['yes'],
    );
  }).timeout(120_000);
});
