import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { bundle, PROJECT, useScratch } from './harness';

describe('the npm package', () => {
  const at = useScratch();
  const shell = (command, cwd) => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });

  it('checks its own example when installed outside the checkout', () => {
    bundle('cli');
    const packed = shell(`npm pack --silent --pack-destination "${at()}"`, PROJECT).trim().split('\n').at(-1);
    fs.writeFileSync(at('package.json'), '{}');
    shell(`npm install --offline --no-audit --no-fund ./${packed}`, at());

    const installed = 'node_modules/murph-connector-kit';
    assert.deepEqual(
      fs.readdirSync(at(installed)).filter((name) => /^(src|test|scripts|node_modules)$/.test(name)),
      [],
    );
    assert.ok(fs.existsSync(at(installed, 'dist/server.js')));
    assert.match(shell(`npx --no murph-kit check ${installed}/examples/helpdesk`, at()), /no findings/);
    const sarif = JSON.parse(shell(`npx --no murph-kit check ${installed}/examples/helpdesk --format sarif`, at()));
    assert.match(sarif.runs[0].tool.driver.rules[0].help.markdown, /## Wrong/);
  }).timeout(120_000);
});
