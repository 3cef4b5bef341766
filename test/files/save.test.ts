import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { bundle, murphKit, useScratch, writePlugin } from '../cli/harness';
import { pluginFiles, SKILL } from '../editor/harness/files';

const MANIFEST = 'plugin.json';

describe('saving fixes', () => {
  const at = useScratch();
  const read = (file: string) => fs.readFileSync(file, 'utf8');
  const listing = () => fs.readdirSync(at(), { recursive: true }).sort();
  /** A plugin with two files to fix, of which the skill is long. */
  const spoilt = (id = 'a') =>
    writePlugin(at(id), (files) => {
      files[MANIFEST] = `\uFEFF${files[MANIFEST]}`;
      files[SKILL] = (files[SKILL] + 'More.\n'.repeat(2000)).replaceAll('\n', '\r\n');
    });
  const mended = (id = 'a') => pluginFiles(id)[SKILL] + 'More.\n'.repeat(2000);

  for (const isLinked of [false, true]) {
    it(`changes no file when one does not fit${isLinked ? ', though it has a hard link' : ''}`, () => {
      const file = spoilt();
      if (isLinked) fs.linkSync(file(SKILL), at('twin.md'));
      const state = () => [listing(), read(file(MANIFEST)), read(file(SKILL))];
      const before = state();
      const command = [process.execPath, bundle('cli'), 'check', '--fix', at('a')];
      const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...command]);
      assert.match(String(stderr), /could not fix .*EFBIG/);
      assert.deepEqual([status, state()], [2, before]);
    });
  }

  it('keeps the mode, a symbolic link and a hard link', () => {
    const file = spoilt();
    fs.renameSync(file(SKILL), file('real.txt'));
    fs.symlinkSync(file('real.txt'), file(SKILL));
    fs.chmodSync(file('real.txt'), 0o660);
    fs.linkSync(file(MANIFEST), at('twin.json'));
    const before = listing();
    assert.equal(murphKit(at(), ['check', '--fix', 'a']).status, 0);
    assert.deepEqual(
      [read(file('real.txt')), fs.statSync(file('real.txt')).mode & 0o777, fs.lstatSync(file(SKILL)).isSymbolicLink()],
      [mended(), 0o660, true],
    );
    assert.deepEqual([read(at('twin.json')), listing()], [pluginFiles('a')[MANIFEST], before]);
  });

  it('leaves a plugin alone if one of its files is saved while the fixes are worked out', () => {
    const file = spoilt();
    const before = [read(file(MANIFEST)), `${read(file(SKILL))}Typed.`];
    const editor = `const fs = require('fs'), read = fs.readFileSync, skill = ${JSON.stringify(file(SKILL))};
      fs.readFileSync = (name, ...rest) => {
        const text = read(name, ...rest);
        if (name === skill) (fs.readFileSync = read), fs.appendFileSync(skill, 'Typed.');
        return text;
      };`;
    fs.writeFileSync(at('editor.cjs'), editor);
    const { status, stderr } = murphKit(at(), ['check', '--fix', 'a'], { NODE_OPTIONS: '--require ./editor.cjs' });
    assert.match(stderr, /could not fix a: .*\.md was changed meanwhile/);
    assert.deepEqual([status, read(file(MANIFEST)), read(file(SKILL))], [2, ...before]);
  });

  it('stops between plugins on Ctrl+C, each fixed whole or not at all', async () => {
    const ids = Array.from({ length: 100 }, (_, index) => `p${index}`);
    const files = ids.map(spoilt);
    const before = listing();
    const child = spawn(process.execPath, [bundle('cli'), 'check', '--fix', at()]);
    child.stderr.once('data', () => child.kill('SIGINT'));
    assert.deepEqual(await once(child, 'exit'), [2, null]);
    const states = files.map((file, index) => {
      const isFixed = !read(file(MANIFEST)).startsWith('\uFEFF');
      assert.equal(read(file(SKILL)), mended(ids[index]).replaceAll('\n', isFixed ? '\n' : '\r\n'));
      return isFixed;
    });
    assert.deepEqual([new Set(states).size, listing()], [2, before]);
  });
});
