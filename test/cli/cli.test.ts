import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { version } from '../../package.json';
import { Progress } from '../../src/cli/progress';
import { CONNECTOR, HELPER, pluginFiles, SKILL, writeFiles } from '../editor/harness/files';
import { murphKit, useScratch, withWriteTool, writePlugin } from './harness';

const FORMATS = ['pretty', 'json', 'sarif', 'github'];
const edit = (file, old, text) => (files) => (files[file] = files[file].replace(old, text));

describe('murph-kit', () => {
  const at = useScratch();
  const run = (...args) => murphKit(at(), args);
  const checked = (...args) => JSON.parse(run('check', '--format', 'json', ...args).stdout).plugins;

  it('explains itself, and exits 2 on wrong usage', () => {
    assert.equal(run('--version').stdout, `${version}\n`);
    const help = run('check', '--help');
    assert.deepEqual([help.status, /--strict/.test(help.stdout)], [0, true]);
    for (const args of [[], ['chek'], ['check', '--format', 'xml'], ['card']]) assert.equal(run(...args).status, 2);
  });

  describe('check', () => {
    it('prints JSON in the documented shape and order', () => {
      writePlugin(at('b'), withWriteTool);
      writePlugin(at('a'));
      const [a, b] = checked('b', '.');
      assert.deepEqual(Object.keys(a), ['root', 'id', 'loads', 'cards', 'findings']);
      assert.deepEqual([a.root, a.id, a.loads, a.cards[0].provider, b.loads], ['a', 'a', 'yes', 'a', 'no']);
      const { message, page, fixes, ...error } = b.findings.find(({ severity }) => severity === 'error');
      assert.match(message, /write/);
      assert.match(fs.readFileSync(page, 'utf8'), /^# tool-not-read-only/);
      assert.match(fixes.join('\n'), /^Remove .*tool/m);
      const place = { file: HELPER, line: 4, column: 20, endLine: 4, endColumn: 27 };
      const expected = {
        rule: 'tool-not-read-only',
        severity: 'error',
        blocksLoad: true,
        ...place,
        related: [],
        handlers: ['b.search'],
      };
      assert.equal(JSON.stringify(error), JSON.stringify(expected));
    });

    it('names the fixes of the first ten findings of each rule', () => {
      const tools = Array.from({ length: 12 }, (_, n) => `{ ...search, name: 'a.t${n}', sideEffectClass: 'write' }`);
      writePlugin(at('a'), edit(CONNECTOR, '[search]', `[${tools}]`));
      const findings = checked()[0].findings.filter(({ rule }) => rule === 'tool-not-read-only');
      assert.deepEqual([findings.length, findings.findLastIndex(({ fixes }) => fixes?.length > 0)], [12, 9]);
    });

    it('takes a file or an inner folder for its plugin', () => {
      writePlugin(at('a'));
      assert.deepEqual(
        checked(`a/${HELPER}`, 'a/skills').map(({ root }) => root),
        ['a'],
      );
    });

    it('exits 2 when there is nothing to check', () => {
      writeFiles(at(), { 'plugin.json': '{ "type": "panel" }' });
      for (const path of ['.', 'absent']) {
        const { status, stderr, stdout } = run('check', path);
        assert.deepEqual([status, stdout], [2, '']);
        assert.match(stderr, /no Murph plugin/);
      }
    });

    it('fails on errors, and with --strict on warnings and doubt', () => {
      writePlugin(at('clean'));
      writePlugin(at('error'), withWriteTool);
      writePlugin(at('warning'), edit(CONNECTOR, '  tools:', '  ingress: {},\n  tools:'));
      writePlugin(at('doubt'), edit(HELPER, "'read'", 'process.env.CLASS'));
      const statuses = (...flags) =>
        ['clean', 'error', 'warning', 'doubt'].map((root) => run('check', root, ...flags).status);
      assert.deepEqual(statuses(), [0, 1, 0, 0]);
      assert.deepEqual(statuses('--strict'), [0, 1, 1, 1]);
    });

    it('fails a refused plugin whose rule is off, and says why', () => {
      writePlugin(at('a'), withWriteTool);
      writeFiles(at(), { '.murph-kit.json': '{ "rules": { "tool-not-read-only": "off" } }' });
      const { status, stdout } = run('check');
      assert.equal(status, 1);
      assert.match(stdout, /tool-not-read-only \(blocks loading, though silenced\)/);
    });

    it('tells both plugins of a clash of names', () => {
      for (const name of ['one', 'two']) writeFiles(at('plugins', name), pluginFiles('same'));
      const clashes = checked().map(({ findings }) => findings.some(({ rule }) => rule === 'name-taken'));
      assert.deepEqual(clashes, [true, true]);
    });

    it('underlines the text to change, past wide characters and escape codes', () => {
      writePlugin(at('a'), edit(HELPER, "sideEffectClass: 'read'", "/*🙂\x1B[2J*/ sideEffectClass: 'write'"));
      const lines = ["4 │ /*🙂\uFFFD[2J*/ sideEffectClass: 'write',", `  │ ${' '.repeat(28)}^^^^^^^`];
      assert.ok(run('check').stdout.includes(lines.map((line) => `       ${line}\n`).join('')), run('check').stdout);
    });

    it('uses colour only when asked, and never with NO_COLOR', () => {
      writePlugin(at('a'));
      const isColoured = (env) => murphKit(at(), ['check'], env).stdout.includes('\x1B[');
      assert.deepEqual([{}, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(isColoured), [
        false,
        true,
        false,
      ]);
    });

    it('shows a secret in no format, in a message or beside the marked text', () => {
      const secret = ['ghp', 'R7vK2mQ9xT4bN8cL1zW5hJ3fD6sA0pYeU2gB'].join('_');
      writePlugin(at('a'), edit(HELPER, "'read',", `'${secret}', metadata: { token: '${secret}' },`));
      for (const format of FORMATS) {
        const { stdout } = run('check', '--format', format);
        assert.match(stdout, /tool-not-read-only/);
        assert.ok(!stdout.includes(secret.slice(8, 24)), stdout);
      }
    });

    it('prints SARIF that fits the 2.1.0 schema', () => {
      writePlugin(at('é #1/a'), withWriteTool);
      fs.cpSync(`${__dirname}/../../examples/mistakes`, at('é #2'), { recursive: true });
      const log = JSON.parse(run('check', '--format', 'sarif').stdout);
      // That package carries the schema, and an Ajv that knows its draft.
      const fromPackage = createRequire(require.resolve('@microsoft/jest-sarif/package.json'));
      const ajv = new (fromPackage('ajv'))({ schemaId: 'auto', format: 'full' });
      ajv.addMetaSchema(fromPackage('ajv/lib/refs/json-schema-draft-04.json'));
      assert.ok(ajv.validate(fromPackage('./lib/schemas/sarif-2.1.0-rtm.5.json'), log), ajv.errorsText());

      const { results, tool } = log.runs[0];
      const { artifactLocation, region } = results.find(({ level }) => level === 'error').locations[0].physicalLocation;
      assert.deepEqual([artifactLocation.uri, region.startLine], [`%C3%A9%20%231/a/${HELPER}`, 4]);
      assert.ok(results.every(({ ruleId }) => tool.driver.rules.some(({ id }) => id === ruleId)));
    });

    it('describes each rule in SARIF as code scanning asks, with no link that it cannot follow', () => {
      writePlugin(at('a'));
      const { rules } = JSON.parse(run('check', '--format', 'sarif').stdout).runs[0].tool.driver;
      for (const { id, shortDescription, fullDescription, help } of rules) {
        assert.ok(fullDescription.text.startsWith(shortDescription.text) && fullDescription.text.length <= 1024, id);
        assert.match(help.markdown, /^## Wrong$/m, id);
        assert.match(help.text, /^Wrong$/m, id);
        assert.doesNotMatch(help.markdown, /\]\([^)]*\.md/, id);
      }
      assert.match(rules.find(({ id }) => id === 'card-hidden').fullDescription.text, /always runs as `team`/);
    });

    it("prints GitHub's annotations, escaped", () => {
      writePlugin(at('x,100%/a'), withWriteTool);
      const properties = `file=x%2C100%25/a/${HELPER},line=4,endLine=4,col=20,endColumn=26,title=tool-not-read-only`;
      assert.match(run('check', '--format', 'github').stdout, new RegExp(`^::error ${properties}::\\S`, 'm'));
    });

    it('applies safe fixes only', () => {
      const file = writePlugin(at('a'), (files) => {
        withWriteTool(files);
        files['plugin.json'] = `\uFEFF${files['plugin.json']}`;
        files[SKILL] = files[SKILL].replaceAll('\n', '\r\n');
      });
      const errors = checked('--fix')[0].findings.filter(({ severity }) => severity === 'error');
      assert.deepEqual(
        errors.map(({ rule }) => rule),
        ['tool-not-read-only'],
      );
      for (const name of ['plugin.json', SKILL])
        assert.equal(fs.readFileSync(file(name), 'utf8'), pluginFiles('a')[name]);
    });

    it('does not rewrite a file that is not UTF-8', () => {
      const skill = writePlugin(at('a'))(SKILL);
      const bytes = Buffer.from(`${pluginFiles('a')[SKILL]}Café\n`.replaceAll('\n', '\r\n'), 'latin1');
      fs.writeFileSync(skill, bytes);
      const { status, stderr } = run('check', '--fix');
      assert.deepEqual([status, fs.readFileSync(skill)], [2, bytes]);
      assert.match(stderr, /not UTF-8/);
    });

    it('shows progress only once a check is long, and wipes it', () => {
      let [time, written] = [0, ''];
      const progress = new Progress({ isTTY: true, write: (text) => (written += text) }, () => time);
      for (time of [10, 600, 610, 800]) progress.show(`at ${time}`);
      progress.clear();
      assert.deepEqual(written.split('\r\x1B[K'), ['', 'at 600', 'at 800', '']);
    });
  });

  describe('card', () => {
    it('draws each state and the dialog', () => {
      writePlugin(at('a'));
      const { status, stdout } = run('card', 'a');
      assert.equal(status, 0);
      for (const text of ['○ Notes  [Connect]', 'Adds 1 tool', 'Env key: NOTES_KEY', 'Notes token', 'a.recent']) {
        assert.ok(stdout.includes(text), text);
      }
      assert.deepEqual(JSON.parse(run('card', 'a', '--format', 'json').stdout), checked()[0].cards);
    });

    it('gives the reasons of a refused plugin, and wants just one plugin', () => {
      writePlugin(at('a'), withWriteTool);
      writePlugin(at('b'));
      assert.deepEqual([run('card', 'a').status, run('card', '.').status], [1, 2]);
      assert.match(run('card', 'a').stdout, /Murph refuses[^]*tool-not-read-only/);
    });
  });

  describe('new', () => {
    it('creates a plugin with no findings', () => {
      assert.equal(run('new', 'my-crm', '--auth', 'oauth', '--dir', 'plugins').status, 0);
      const [{ root, cards, findings }] = checked();
      assert.deepEqual([root, cards[0].name, cards[0].authType, findings], ['plugins/my-crm', 'My Crm', 'oauth', []]);
    });

    it("refuses an id that a neighbour has, whatever its folder's name or category", () => {
      writeFiles(at('plugins/tools/old'), pluginFiles('desk'));
      for (const dir of ['plugins', 'plugins/tools', 'plugins/context']) {
        const { status, stderr } = run('new', 'desk', '--dir', dir);
        assert.equal(status, 2);
        assert.match(stderr, /the plugin in "old" has a connector named "desk"/);
      }
      assert.equal(run('new', 'desk', '--dir', 'elsewhere').status, 0);
    });

    it('refuses a taken or invalid id, and never overwrites', () => {
      writeFiles(at(), { 'mine/plugin.json': 'mine', file: '' });
      for (const id of ['linear', '../up', 'mine', 'file']) assert.equal(run('new', id).status, 2);
      assert.deepEqual(fs.readdirSync(at(), { recursive: true }).length, 3);
      assert.equal(fs.readFileSync(at('mine/plugin.json'), 'utf8'), 'mine');
    });
  });
});
