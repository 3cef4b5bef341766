import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CONNECTOR, type Files, HELPER, SKILL } from '../editor/harness/files';
import { murphKit, PROJECT, useScratch, withWriteTool, writePlugin } from './harness';

describe('murph-kit pack', () => {
  const at = useScratch();
  const pack = (...args: string[]) => murphKit(at(), ['pack', ...args]);
  const entriesOf = (file: string) =>
    execFileSync('tar', ['-tzf', at(file), '--quoting-style=literal'], { encoding: 'utf8' })
      .trim()
      .split('\n');
  const LONG = `lib/${'é'.repeat(80)}.txt`;
  const withExtras = (files: Files) =>
    Object.assign(files, {
      [CONNECTOR]: `import words from 'words';\nexport { words };\n${files[CONNECTOR]}`,
      'node_modules/words/package.json': '{}',
      'node_modules/words/index.js': "module.exports = 'from a package';",
      'node_modules/lint/index.js': '',
      'tests/search.murph.json': '{}',
      '.env': 'NOTES_KEY=1',
      '@notes.txt': '',
      [LONG]: '',
    });

  it('holds what install would copy, without the tests', () => {
    writePlugin(at('acme'), withExtras);
    const { ok, archive, leftOut } = JSON.parse(pack('acme', '--format', 'json').stdout);
    const sha256 = createHash('sha256')
      .update(fs.readFileSync(at('acme.tgz')))
      .digest('hex');
    assert.deepEqual(
      [ok, archive, leftOut],
      [true, { file: at('acme.tgz'), sha256, unpackIn: 'plugins/context', variables: ['NOTES_KEY'] }, ['.env']],
    );
    const packages = ['node_modules/words/index.js', 'node_modules/words/package.json'];
    assert.deepEqual(
      entriesOf('acme.tgz'),
      ['@notes.txt', CONNECTOR, HELPER, LONG, ...packages, 'plugin.json', SKILL].map((name) => `acme/${name}`),
    );
  });

  it('prints a command that unpacks it into a home, where it loads without the checkout', async () => {
    writePlugin(at('acme'), withExtras);
    const { status, stdout } = pack('acme', '--out', "Joe's pack.tgz");
    assert.equal(status, 0);
    assert.match(stdout, /Left out as tests or archives: tests\/search\.murph\.json/);
    fs.rmSync(at('acme'), { recursive: true });
    const env = { ...process.env, MURPH_HOME: at('home') };
    execFileSync('sh', ['-c', /^ {2}mkdir .*/m.exec(stdout)![0]], { cwd: at(), env });
    const root = at('home', 'plugins', 'context', 'acme');
    assert.equal(JSON.parse(murphKit(at(), ['check', root, '--format', 'json']).stdout).plugins[0].loads, 'yes');
    const script = `import(${JSON.stringify(pathToFileURL(path.join(root, CONNECTOR)))}).then((m) => console.log(m.default.id, m.words))`;
    assert.equal(execFileSync(process.execPath, ['-e', script], { encoding: 'utf8' }), 'acme from a package\n');
  });

  it('tells the operator the variables, the route into the container and how to reload', () => {
    const { stdout } = pack(path.join(PROJECT, 'examples', 'helpdesk'));
    assert.match(stdout, /^ {2}HELPDESK_API_KEY: the key of helpdesk, unless it is typed into Connect$/m);
    assert.match(
      stdout,
      /docker exec -i murph sh -c '.*tar -xzf - -C \/data\/plugins\/context' < helpdesk-[\d.]+\.tgz/,
    );
    assert.match(stdout, /curl -X POST http:\/\/localhost:5173\/api\/plugins\/reload/);
  });

  it("gives the same bytes whatever the files' times, modes and place, and beside an earlier archive", () => {
    writePlugin(at('one', 'acme'), withExtras);
    const other = writePlugin(at('two', 'acme'), withExtras);
    fs.utimesSync(other(HELPER), 5, 5);
    fs.chmodSync(other(HELPER), 0o600);
    pack('one/acme', '--out', 'first.tgz');
    pack('two/acme', '--out', other('earlier.tgz'));
    pack('two/acme', '--out', 'second.tgz');
    assert.deepEqual(fs.readFileSync(at('second.tgz')), fs.readFileSync(at('first.tgz')));
  });

  it('keeps a file in tests/ that the plugin imports', () => {
    writePlugin(at('acme'), (files) =>
      Object.assign(files, { [HELPER]: `import '../tests/data.mjs';\n${files[HELPER]}`, 'tests/data.mjs': '' }),
    );
    pack('acme');
    assert.ok(entriesOf('acme.tgz').includes('acme/tests/data.mjs'));
  });

  for (const [name, [alter, message]] of Object.entries({
    'an error': [withWriteTool, /has errors[^]*must all be 'read'/],
    'an import from outside': [
      (files: Files) => Object.assign(files, { [HELPER]: `import '../../up.mjs';\n${files[HELPER]}`, '../up.mjs': '' }),
      /would refuse the copy[^]*outside the plugin's folder/,
    ],
  } as const)) {
    it(`refuses ${name}, and leaves the earlier archive`, () => {
      writePlugin(at('acme'), alter);
      fs.writeFileSync(at('acme.tgz'), 'earlier');
      const { status, stdout } = pack('acme');
      assert.deepEqual([status, fs.readFileSync(at('acme.tgz'), 'utf8')], [1, 'earlier']);
      assert.match(stdout, message);
    });
  }

  it('overwrites nothing but an archive', () => {
    const file = writePlugin(at('acme'));
    const { status, stderr } = pack('acme', '--out', file('plugin.json'));
    assert.deepEqual([status, /must end in \.tgz/.test(stderr)], [2, true]);
  });
});
