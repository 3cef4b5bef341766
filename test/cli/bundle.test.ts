import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFiles } from '../editor/harness/files';
import { readCases } from '../support/cases';
import { bundle, useScratch } from './harness';

// A bundler may pick another build of a library than the tests do, and a disk differs from files in memory.
describe('the built command, on a disk', () => {
  const at = useScratch();

  it("gives Murph's verdict on every loader case, also from its cache of compiled code", () => {
    const cases = readCases('loader').filter(({ loads }) => loads !== undefined);
    for (const { name, files } of cases) writeFiles(at(name, 'acme'), files);
    const check = () =>
      spawnSync(process.execPath, [bundle('cli'), 'check', '--format', 'json'], {
        cwd: at(),
        encoding: 'utf8',
        maxBuffer: Infinity,
      }).stdout;
    const first = check();
    const verdicts = Object.fromEntries(JSON.parse(first).plugins.map(({ root, loads }) => [root, loads]));
    assert.deepEqual(
      verdicts,
      Object.fromEntries(cases.map(({ name, loads }) => [`${name}/acme`, loads ? 'yes' : 'no'])),
    );
    assert.equal(check(), first);
  });
});
