import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { fromNative } from '../../src/files/native-path';
import { install, type InstallOptions } from '../../src/install/install';
import { useScratch, withWriteTool, writePlugin } from '../cli/harness';
import { CONNECTOR, type Files, HELPER, SKILL, writeFiles } from '../editor/harness/files';
import { manifest, marks, pluginOf } from '../support/plugin';
import { useMurph } from './murph';

const OWN = ['.murph-kit-installed.json', CONNECTOR, HELPER, 'plugin.json', SKILL];

function packageOf(folder: string, code: string, dependencies = {}): Files {
  return {
    [`${folder}/package.json`]: JSON.stringify({ dependencies }),
    [`${folder}/index.js`]: `module.exports = ${code};`,
  };
}

describe('installing', () => {
  const [murph, scratch] = [useMurph(), useScratch()];
  const installed = (...names: string[]) => scratch('home', 'plugins', 'context', 'acme', ...names);
  const write = (alter?: (files: Files) => unknown) => writePlugin(scratch('repo', 'acme'), alter);
  const importing = (line: string) => (files: Files) => (files[CONNECTOR] = `${line}\n${files[CONNECTOR]}`);
  const filesIn = (folder: string) =>
    (fs.readdirSync(folder, { recursive: true }) as string[])
      .filter((name) => !fs.lstatSync(path.join(folder, name)).isDirectory())
      .map((name) => name.replaceAll('\\', '/'))
      .sort();
  const textOf = (record) => record.remarks.map(({ message }) => message).join('\n');
  const installIt = (options: Partial<InstallOptions> = {}, root = scratch('repo', 'acme')) =>
    install(fromNative(root), {
      home: fromNative(scratch('home')),
      url: murph.server.url,
      mayReplace: (why) => assert.fail(why),
      ...options,
    });

  it('copies the plugin without its secrets, and reloads', async () => {
    const secrets = {
      '.env': 'A=1',
      '.git/config': '',
      '.npmrc': '',
      'lib/prod.env': '',
      'lib/tls.key': '',
      id_rsa: '',
      'lib/account.json': '{"private_key":"-----BEGIN PRIVATE KEY-----"}',
    };
    const at = write((files) => Object.assign(files, secrets, { 'lib/ca.pem': '-----BEGIN CERTIFICATE-----' }));
    writeFiles(scratch(), { 'elsewhere.txt': 'private' });
    fs.symlinkSync(scratch('elsewhere.txt'), at('notes.txt'));
    fs.symlinkSync(at('.env'), at('settings.txt'));
    fs.symlinkSync(at('.'), at('lib/loop'));
    const record = await installIt();
    assert.deepEqual([record.ok, record.files, record.folder], [true, 'installed', installed()]);
    assert.deepEqual(filesIn(installed()), [...OWN, 'lib/ca.pem'].sort());
    assert.equal(record.leftOut.length, 9);
    assert.deepEqual(fs.readdirSync(scratch('home')), ['plugins']);
  });

  it('takes the packages that it needs, each with the version that it had', async () => {
    const at = write((files) => {
      importing(`import a from 'a';\nimport b from 'b';\nexport const found = [a, b];`)(files);
      Object.assign(files, {
        'package.json': JSON.stringify({ dependencies: { a: '1', b: '1' }, devDependencies: { lint: '1' } }),
        ...packageOf('node_modules/a', `'a' + require('c') + require('up')`, { c: '1', up: '1' }),
        ...packageOf('node_modules/c', '1'),
        ...packageOf('node_modules/lint', '0'),
        ...packageOf('node_modules/.pnpm/b/node_modules/b', `'b' + require('c')`, { c: '2' }),
        ...packageOf('node_modules/.pnpm/b/node_modules/c', '2'),
        ...packageOf('../node_modules/up', `'!'`),
      });
    });
    fs.symlinkSync(at('node_modules/.pnpm/b/node_modules/b'), at('node_modules/b'), 'junction');
    assert.equal((await installIt()).files, 'installed');
    fs.rmSync(scratch('repo'), { recursive: true });
    const script = `import(${JSON.stringify(pathToFileURL(installed(CONNECTOR)))}).then(({ found }) => console.log(found.join()))`;
    assert.equal(execFileSync(process.execPath, ['-e', script], { encoding: 'utf8' }).trim(), 'a1!,b2');
    assert.deepEqual(fs.readdirSync(installed('node_modules')), ['a', 'b', 'c', 'up']);
  });

  const REFUSED: Record<string, [(files: Files) => unknown, RegExp]> = {
    'an error': [withWriteTool, /has errors/],
    'an import from outside': [
      (files) => (importing(`import '../../common.mjs';`)(files), (files['../common.mjs'] = '')),
      /outside the plugin's folder/,
    ],
    'a hoisted package': [
      (files) => (importing(`import 'up';`)(files), Object.assign(files, packageOf('../node_modules/up', '1'))),
      /installed above/,
    ],
    'a hoisted package that a handler imports': [
      (files) =>
        Object.assign(files, packageOf('../node_modules/up', '1'), {
          [HELPER]: files[HELPER].replace('[query]', `[query, await import('up')]`),
        }),
      /installed above/,
    ],
  };
  for (const [name, [alter, message]] of Object.entries(REFUSED)) {
    it(`refuses ${name}, and keeps the earlier copy`, async () => {
      write();
      await installIt();
      const before = OWN.map((file) => fs.readFileSync(installed(file), 'utf8'));
      murph.server.arrivals.length = 0;
      write(alter);
      const record = await installIt();
      assert.deepEqual([record.ok, record.files, murph.server.lines()], [false, 'refused', []]);
      assert.match(textOf(record), message);
      assert.deepEqual(
        OWN.map((file) => fs.readFileSync(installed(file), 'utf8')),
        before,
      );
      assert.deepEqual(fs.readdirSync(scratch('home')), ['plugins']);
    });
  }

  it('refuses a name that another plugin in the home has, whichever loads first', async () => {
    writePlugin(
      scratch('home', 'plugins', 'tools', 'zeta'),
      (files) => (files[HELPER] = files[HELPER].replace('zeta.search', 'acme.search')),
    );
    write();
    assert.match(textOf(await installIt()), /"acme\.search" is also used by the plugin in "zeta"/);
    assert.equal(fs.existsSync(installed()), false);
  });

  it('replaces its own copy whole, in whichever category, and says when a restart is needed', async () => {
    const at = write((files) => (files['old.txt'] = ''));
    await installIt();
    const moved = scratch('home', 'plugins', 'renamed');
    fs.renameSync(installed(), moved);
    fs.rmSync(at('old.txt'));
    fs.appendFileSync(at(CONNECTOR), '// more\n');
    const second = await installIt();
    assert.deepEqual([second.files, second.folder, second.needsRestart, filesIn(moved)], ['replaced', moved, [], OWN]);
    fs.appendFileSync(at(HELPER), '// more\n');
    assert.deepEqual((await installIt()).needsRestart, [HELPER]);
  });

  it('brings a changed package up to date, beside one that is the same', async () => {
    const packages = { ...packageOf('node_modules/same', '1'), ...packageOf('node_modules/newer', '1') };
    const at = write((files) => (importing(`import 'same'; import 'newer';`)(files), Object.assign(files, packages)));
    await installIt();
    fs.writeFileSync(at('node_modules/newer/index.js'), 'module.exports = 2;');
    assert.deepEqual((await installIt()).needsRestart, ['node_modules/newer']);
    fs.writeFileSync(at('node_modules/same/index.js'), 'module.exports = 3;');
    const texts = ['same', 'newer'].map((name) => fs.readFileSync(installed('node_modules', name, 'index.js'), 'utf8'));
    assert.deepEqual(texts, ['module.exports = 1;', 'module.exports = 2;']);
    assert.equal((await installIt()).files, 'replaced');
  });

  it('asks for a restart until Murph has had one', async () => {
    const at = write();
    await installIt();
    fs.appendFileSync(at(HELPER), '// more\n');
    await installIt();
    const unsure = await installIt();
    assert.deepEqual(unsure.needsRestart, []);
    assert.match(
      textOf(unsure),
      /Unless you have restarted Murph since, it still runs the earlier integrations\/tools/,
    );

    const startAt = (ms: number) => {
      writeFiles(scratch('home'), { 'murph.pid': '1\n' });
      fs.utimesSync(scratch('home', 'murph.pid'), new Date(ms), new Date(ms));
    };
    startAt(0);
    assert.deepEqual((await installIt()).needsRestart, [HELPER]);
    startAt(Date.now() + 2000);
    assert.doesNotMatch(textOf(await installIt()), /restart/);
  });

  it('picks the category from the capabilities', async () => {
    write((files) => (files[CONNECTOR] = files[CONNECTOR].replace(/ {2}contextSources.*\n/, '')));
    assert.equal((await installIt()).folder, scratch('home', 'plugins', 'tools', 'acme'));
    writeFiles(scratch('tips'), {
      'plugin.json': manifest({ skills: [SKILL] }, { id: 'tips' }),
      [SKILL]: '---\nname: tips\n---\nBe brief.\n',
    });
    assert.equal((await installIt({}, scratch('tips'))).folder, scratch('home', 'plugins', 'skills', 'tips'));
  });

  for (const [name, prepare, why] of [
    [
      'that it did not install',
      async () => writePlugin(installed(), (files) => (files['mine.txt'] = 'mine')),
      /was not installed by/,
    ],
    [
      'that was edited there',
      async () => (await installIt(), fs.writeFileSync(installed('mine.txt'), 'mine')),
      /was edited .*mine\.txt/,
    ],
  ] as const) {
    it(`asks before it replaces a folder ${name}, and then keeps it`, async () => {
      write();
      await prepare();
      const declined = await installIt({ mayReplace: async () => false });
      assert.deepEqual([declined.files, fs.existsSync(installed('mine.txt'))], ['declined', true]);
      assert.match(textOf(declined), why);
      assert.equal((await installIt({ mayReplace: async () => true })).files, 'replaced');
      assert.deepEqual(filesIn(installed()), OWN);
      assert.ok(filesIn(scratch('home', '.murph-kit', 'replaced')).some((file) => file.endsWith('/mine.txt')));
    });
  }

  it('replaces a link to the checkout, which Murph skips, without touching the checkout', async () => {
    const at = write();
    fs.mkdirSync(path.dirname(installed()), { recursive: true });
    fs.symlinkSync(at('.'), installed(), 'junction');
    await installIt({ mayReplace: async () => true });
    assert.deepEqual([fs.lstatSync(installed()).isDirectory(), filesIn(at('.'))], [true, OWN.slice(1)]);
  });

  it('leaves the old copy when it is interrupted, and puts it back after a kill between the renames', async () => {
    write();
    await installIt();
    await assert.rejects(installIt({ signal: AbortSignal.abort() }));
    assert.deepEqual([filesIn(installed()), fs.readdirSync(scratch('home'))], [OWN, ['plugins']]);

    const stage = scratch('home', '.murph-kit', `stage-${spawnSync(process.execPath, ['-v']).pid}-x`);
    writeFiles(stage, { target: installed() });
    fs.renameSync(installed(), path.join(stage, 'old'));
    write(withWriteTool);
    assert.equal((await installIt()).files, 'refused');
    assert.deepEqual([filesIn(installed()), fs.readdirSync(scratch('home'))], [OWN, ['plugins']]);
  });

  it('only reloads a plugin that lives in the home', async () => {
    const at = writePlugin(installed(), (files) => (files['.env'] = ''));
    const first = await installIt({}, installed());
    assert.deepEqual([first.ok, first.files, filesIn(installed())], [true, 'in-place', ['.env', ...OWN.slice(1)]]);
    fs.appendFileSync(at(HELPER), '// more\n');
    assert.deepEqual((await installIt({}, installed())).needsRestart, [HELPER]);
  });

  it('installs the files though the server is not Murph', async () => {
    write();
    murph.answers = {};
    const record = await installIt();
    assert.deepEqual(
      [record.ok, record.files, record.murph, filesIn(installed())],
      [false, 'installed', 'not-murph', OWN],
    );
  });
});

describe('outside-plugin', () => {
  it('warns of what an installed copy would not find, and of nothing inside', () => {
    const files = pluginOf(`import '../../common.mjs';\nimport 'up';\nimport 'own';\nimport '../lib.mjs';`, {
      '../common.mjs': `import './more.mjs';`,
      '../more.mjs': '',
      'lib.mjs': '',
      ...packageOf('../node_modules/up', '1'),
      ...packageOf('node_modules/own', '1'),
    });
    assert.deepEqual(marks(files, 'outside-plugin'), [`warning: '../../common.mjs'`, `warning: 'up'`]);
  });
});
