import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import { VIEW, WATCH } from '../../src/protocol/view';
import { bundle, murphKit, useScratch, withWriteTool, writePlugin } from '../cli/harness';
import { eventually } from '../editor/harness/eventually';
import { CONNECTOR, HELPER, pluginFiles, SKILL, writeFiles } from '../editor/harness/files';
import { Client, uriOf, useClients } from './client';

const WRITES = ['tool-not-read-only'];

describe('the language server', () => {
  const start = useClients();
  const at = useScratch();

  it('ends when its editor goes away without a word', async () => {
    const { process: server } = await Client.start([at()]);
    server.stdin.end();
    assert.deepEqual(await once(server, 'exit'), [1, null]);
  });

  describe('on buffers', () => {
    it('marks the text typed, and forgets it when the buffer is discarded', async () => {
      const helper = writePlugin(at('a'))(HELPER);
      const client = await start([at()]);
      await client.open(helper);
      await client.errorsBecome(helper, []);
      await client.replace(helper, "'read'", "/* 🙂 */ 'write'");
      const [error] = await client.errorsBecome(helper, WRITES);
      assert.deepEqual(error.range, client.rangeOf(helper, "'write'"));
      await client.close(helper);
      await client.errorsBecome(helper, []);
    });

    it('updates a closed module when its helper is edited', async () => {
      const file = writePlugin(at('a'));
      const client = await start([at()]);
      await client.open(file(HELPER));
      await client.replace(file(HELPER), 'const search', 'const find');
      await client.errorsBecome(file(CONNECTOR), ['unresolved-import']);
    });

    it('links the other place of a finding', async () => {
      const file = writePlugin(at('a'), (files) => {
        files[HELPER] += 'export function start() { throw new Error("no"); }\n';
        files[CONNECTOR] = `${files[CONNECTOR].replace('{ search }', '{ search, start }')}start();\n`;
      });
      const client = await start([at()]);
      await eventually(() => {
        const places = client.pushes.flatMap(({ uri, diagnostics }) =>
          diagnostics
            .filter(({ code }) => code === 'load-throws')
            .flatMap(({ relatedInformation }) => [uri, ...relatedInformation.map(({ location }) => location.uri)]),
        );
        assert.deepEqual(new Set(places), new Set([uriOf(file(HELPER)), uriOf(file(CONNECTOR))]));
      });
    });

    it('does not count a deleted file that is open when the server starts, until it is saved again', async () => {
      const file = writePlugin(at('a'), (files) => delete files[HELPER]);
      const client = await start([at()]);
      await client.open(file(HELPER), pluginFiles('a')[HELPER]);
      await client.open(file(CONNECTOR));
      await client.errorsBecome(file(CONNECTOR), ['unresolved-import']);
      writePlugin(at('a'));
      await client.saw(file(HELPER));
      await client.errorsBecome(file(CONNECTOR), []);
    });

    it("leaves other products alone, until a manifest is typed into Murph's", async () => {
      writeFiles(at(), { 'panel/plugin.json': '{ "type": "panel" }', 'panel/index.js': 'let let' });
      const [manifest, marker] = [at('panel/plugin.json'), writePlugin(at('z'), withWriteTool)(HELPER)];
      const client = await start([at()]);
      await Promise.all([client.open(manifest), client.open(at('panel/index.js'))]);
      await client.errorsBecome(marker, WRITES);
      assert.deepEqual(
        client.pushes.filter(({ file }) => file.startsWith(at('panel'))),
        [],
      );

      const murphs = '"id": "p", "name": "P", "description": "P.", "capabilities": { "skills": ["p.md"] }';
      await client.replace(manifest, '"type": "panel"', murphs);
      await client.errorsBecome(manifest, ['capability-path']);
      await client.replace(manifest, murphs, '"type": "panel"');
      await client.errorsBecome(manifest, []);
    });

    it('reports the byte order mark that the editor hides, also after an edit', async () => {
      const manifest = writePlugin(
        at('a'),
        (files) => (files['plugin.json'] = `\uFEFF${files['plugin.json']}`),
      )('plugin.json');
      const client = await start([at()]);
      await client.open(manifest);
      await client.replace(manifest, 'Notes', 'Jottings');
      await client.errorsBecome(manifest, ['manifest-syntax']);
    });

    it('judges mixed line endings as they are on disk, until a save would even them out', async () => {
      const skill = writePlugin(
        at('a'),
        (files) => (files[SKILL] = files[SKILL].replace('\n---\n', '\n---\r\n')),
      )(SKILL);
      const client = await start([at()]);
      await client.open(skill, pluginFiles('a')[SKILL]);
      await client.errorsBecome(skill, ['skill-frontmatter']);
      await client.replace(skill, 'Cite', 'Quote');
      await client.errorsBecome(skill, []);
    });

    it('follows a change of line endings that the editor reports only as a save', async () => {
      const skill = writePlugin(at('a'))(SKILL);
      const client = await start([at()]);
      await client.open(skill);
      for (const [eol, errors] of [
        ['\r\n', ['skill-frontmatter']],
        ['\n', []],
      ] as const) {
        fs.writeFileSync(skill, pluginFiles('a')[SKILL].replaceAll('\n', eol));
        await client.notify('textDocument/didSave', { textDocument: { uri: uriOf(skill) } });
        await client.errorsBecome(skill, [...errors]);
      }
    });

    it('finds the same as the command line, when started by it', async () => {
      const helper = writePlugin(
        at('a'),
        (files) => (files[HELPER] = withWriteTool(files).replaceAll('\n', '\r\n')),
      )(HELPER);
      const client = await start([at()], { args: [bundle('cli'), 'lsp', '--stdio'] });
      const [{ range, message }] = await client.errorsBecome(helper, WRITES);
      const { findings } = JSON.parse(murphKit(at(), ['check', '--format', 'json']).stdout).plugins[0];
      const printed = findings.find(({ severity }) => severity === 'error');
      assert.deepEqual(
        [printed.line, printed.column, printed.message],
        [range.start.line + 1, range.start.character + 1, message],
      );
    });
  });

  describe('on the disk', () => {
    it('asks the editor to watch files', async () => {
      const client = await start([at()]);
      await eventually(() =>
        assert.match(JSON.stringify(client.received('client/registerCapability')), /didChangeWatchedFiles/),
      );
    });

    it('follows a plugin that is created, renamed and deleted', async () => {
      const client = await start([at()]);
      await eventually(() => assert.ok(client.messages.length > 0));
      writePlugin(at('new/a'), withWriteTool);
      await client.saw(at('new'));
      await client.errorsBecome(at('new/a', HELPER), WRITES);
      fs.renameSync(at('new'), at('moved'));
      await client.saw(at('new'), at('moved'));
      await client.errorsBecome(at('new/a', HELPER), []);
      await client.errorsBecome(at('moved/a', HELPER), WRITES);
      fs.rmSync(at('moved'), { recursive: true });
      await client.saw(at('moved'));
      await client.errorsBecome(at('moved/a', HELPER), []);
    });

    it('lets no finding outlive a deleted file whose tab stays open', async () => {
      const file = writePlugin(at('a'), withWriteTool);
      const client = await start([at()]);
      await client.open(file(HELPER));
      await client.errorsBecome(file(HELPER), WRITES);
      fs.rmSync(file(HELPER));
      await client.saw(file(HELPER));
      await client.errorsBecome(file(HELPER), []);
      await client.errorsBecome(file(CONNECTOR), ['unresolved-import']);
    });

    it('follows a plugin outside the workspace with no watcher, while it is open', async () => {
      const file = writePlugin(at('a'));
      const client = await start([], { capabilities: {} });
      await client.open(file(CONNECTOR));
      await client.errorsBecome(file(CONNECTOR), []);
      fs.rmSync(file(HELPER));
      await client.errorsBecome(file(CONNECTOR), ['unresolved-import']);
      writePlugin(at('a'), withWriteTool);
      await client.errorsBecome(file(HELPER), WRITES);
      await client.close(file(CONNECTOR));
      await client.errorsBecome(file(HELPER), []);
    });

    it('follows workspace folders and .gitignore', async () => {
      const [one, two] = ['one/a', 'two/b'].map((root) => writePlugin(at(root), withWriteTool)(HELPER));
      const client = await start([at('one')]);
      await client.errorsBecome(one, WRITES);
      const [removed, added] = ['one', 'two'].map((name) => [{ name, uri: uriOf(at(name)) }]);
      await client.notify('workspace/didChangeWorkspaceFolders', { event: { added, removed } });
      await client.errorsBecome(one, []);
      await client.errorsBecome(two, WRITES);
      for (const [ignored, errors] of [
        ['b', []],
        ['c', WRITES],
      ]) {
        writeFiles(at('two'), { '.gitignore': ignored });
        await client.saw(at('two/.gitignore'));
        await client.errorsBecome(two, errors);
      }
    });

    it('speaks of a linked folder by the name that it was opened with', async () => {
      writePlugin(at('real/a'));
      fs.symlinkSync(at('real'), at('link'), 'junction');
      const client = await start([at('link')]);
      await client.open(at('link/a', HELPER));
      await client.replace(at('link/a', HELPER), "'read'", "'write'");
      await client.errorsBecome(at('link/a', HELPER), WRITES);
      assert.deepEqual(
        client.pushes.filter(({ file }) => file.startsWith(at('real'))),
        [],
      );
    });

    it('shows a finding in a shared helper once, until the last plugin lets go of it', async () => {
      const shared = at('common.mjs');
      writeFiles(at(), { 'common.mjs': 'export const =' });
      const [a, b] = ['a', 'b'].map((id) =>
        writePlugin(at(id), (files) => (files[HELPER] += "import '../../common.mjs';\n")),
      );
      const client = await start([at()]);
      for (const file of [a, b]) await client.open(file(HELPER));
      await client.errorsBecome(b(HELPER), []);
      for (const file of [a, b]) {
        await client.errorsBecome(shared, ['module-syntax']);
        await client.replace(file(HELPER), "import '../../common.mjs';", '');
        await client.errorsBecome(file(HELPER), []);
      }
      await client.errorsBecome(shared, []);
    });

    it('settles after a branch switch of 500 files', async () => {
      const ids = Array.from({ length: 125 }, (_, index) => `p${index}`);
      const switchTo = (odd) =>
        ids.flatMap((id, index) =>
          Object.keys(pluginFiles(id)).map(writePlugin(at(id), index % 2 === odd ? withWriteTool : undefined)),
        );
      switchTo(0);
      const client = await start([at()]);
      for (const id of ids.filter((_, index) => index % 2 === 0)) await client.errorsBecome(at(id, HELPER), WRITES);
      await client.saw(...switchTo(1));
      for (const [index, id] of ids.entries()) await client.errorsBecome(at(id, HELPER), index % 2 ? WRITES : []);
    });
  });

  describe('in its economy', () => {
    it('checks the open plugin before the rest', async () => {
      const helpers = Array.from({ length: 200 }, (_, index) => writePlugin(at(`p${index}`), withWriteTool)(HELPER));
      const client = await start([at()]);
      const opened = [helpers[0], helpers[99]];
      await Promise.all(opened.map((helper) => client.open(helper)));
      for (const helper of helpers) await client.errorsBecome(helper, WRITES);
      const order = [...new Set(client.pushes.map(({ file }) => file))].filter((file) => helpers.includes(file));
      for (const helper of opened) assert.ok(order.indexOf(helper) < 100, `${helper} came ${order.indexOf(helper)}th`);
    });

    it('reads nothing on a keystroke, and checks a burst of them together', async () => {
      const [helper, other] = ['a', 'b'].map((id) => writePlugin(at('work', id), withWriteTool)(HELPER));
      const log = at('reads.log');
      const args = ['--require', require.resolve('./log-reads.cjs'), bundle('server'), '--stdio', log];
      const client = await start([at('work')], { args });
      await client.open(helper);
      await client.replace(helper, 'Search', 'Search!');
      for (const file of [other, helper]) await client.errorsBecome(file, WRITES);
      // The folders above are shared with other programs, so they may be listed again at any time.
      const reads = () =>
        fs
          .readFileSync(log, 'utf8')
          .split('\n')
          .filter((path) => path.startsWith(at('work')));
      const [readsBefore, pushesBefore] = [reads(), client.pushes.length];
      assert.ok(readsBefore.includes(other));

      client.typeAtOnce(helper, '!', 'twenty keys in a row');
      await client.errorsBecome(helper, WRITES);
      assert.deepEqual(reads(), readsBefore);
      assert.equal(client.pushes.length - pushesBefore, 1);
    });
  });

  it('keeps the view of the watched file up to date', async () => {
    const file = writePlugin(at('a'));
    const client = await start([]);
    const viewBecomes = (read, expected) =>
      eventually(() => assert.deepEqual(read(client.received(VIEW).at(-1).view), expected));
    await client.notify(WATCH, { uri: uriOf(file(SKILL)), detail: true });
    await viewBecomes((view) => [view.loads, view.detail.cards[0].tools], ['yes', ['a.search']]);
    await client.open(file(HELPER));
    await client.replace(file(HELPER), "'read'", "'write'");
    await viewBecomes((view) => view.loads, 'no');
    fs.rmSync(file('plugin.json'));
    await viewBecomes((view) => view, null);
    writePlugin(at('a'));
    await viewBecomes((view) => view.loads, 'no');
  });
});
