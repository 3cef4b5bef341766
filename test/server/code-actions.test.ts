import assert from 'node:assert/strict';
import fs from 'node:fs';
import { CONVERT } from '../../src/protocol/view';
import { useScratch, writePlugin } from '../cli/harness';
import { CONNECTOR, HELPER, pluginFiles, SKILL } from '../editor/harness/files';
import { uriOf, useClients } from './client';

const CLEAN = pluginFiles('a');
const MANIFEST = 'plugin.json';
const TOP = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
const [INVOKED, AUTOMATIC] = [1, 2];

describe('code actions', () => {
  const start = useClients();
  const at = useScratch();

  async function applyFix(client, file, rule, title) {
    const [error] = await client.errorsBecome(file, [rule]);
    const actions = await client.codeActions(file, error.range);
    const action = actions.find((each) => title.test(each.title));
    assert.deepEqual([action?.kind, action?.diagnostics], ['quickfix', [error]], JSON.stringify(actions));
    await client.apply(action);
  }

  it('are for the text as just typed, and only where a finding is', async () => {
    const helper = writePlugin(at('a'))(HELPER);
    const client = await start([at()]);
    await client.open(helper);
    await client.replace(helper, "'read'", "'write'");
    const actions = await client.codeActions(helper, client.rangeOf(helper, "'write'"));
    assert.deepEqual(await client.codeActions(helper, client.rangeOf(helper, 'Search the')), []);
    await client.apply(actions.find(({ title }) => /["']read["']/.test(title)));
    assert.equal(client.document(helper).getText(), CLEAN[HELPER]);
  });

  it('offer once what would mend two findings', async () => {
    const file = writePlugin(at('a'))(CONNECTOR);
    const client = await start([at()]);
    await client.open(file);
    await client.replace(file, '=> []', "=> [{ id: 'x', source: 'a', type: 'link' }]");
    const actions = await client.codeActions(file, client.rangeOf(file, "[{ id: 'x'"));
    assert.equal(actions.filter(({ title }) => title.startsWith('Ignore')).length, 1);
  });

  for (const [name, options] of Object.entries({ 'a full client': {}, 'a plain client': { capabilities: {} } })) {
    it(`create a file for ${name}`, async () => {
      const file = writePlugin(
        at('a'),
        (files) => (files[MANIFEST] = files[MANIFEST].replace(SKILL, 'skills/guide.md')),
      );
      fs.rmSync(file(SKILL));
      const client = await start([at()], options);
      await client.open(file(MANIFEST));
      await applyFix(client, file(MANIFEST), 'capability-path', /create/i);
      await client.errorsBecome(file(MANIFEST), []);
      assert.ok(fs.existsSync(file('skills/guide.md')));
    });
  }

  it('ask an editor that can convert files to do so', async () => {
    const skill = writePlugin(at('a'), (files) => (files[SKILL] = files[SKILL].replaceAll('\n', '\r\n')))(SKILL);
    const client = await start([at()], { initializationOptions: { convertsFiles: true } });
    await client.open(skill);
    await applyFix(client, skill, 'skill-frontmatter', /LF/);
    assert.deepEqual(client.received(CONVERT), [{ uri: uriOf(skill), kind: 'use-lf' }]);
    assert.match(fs.readFileSync(skill, 'utf8'), /\r\n/);
  });

  it('convert the saved file for any other editor', async () => {
    const manifest = writePlugin(at('a'), (files) => (files[MANIFEST] = `\uFEFF${files[MANIFEST]}`))(MANIFEST);
    const client = await start([at()]);
    await client.open(manifest);
    await client.replace(manifest, 'Notes', 'Unsaved');
    await applyFix(client, manifest, 'manifest-syntax', /byte order mark/);
    await client.errorsBecome(manifest, []);
    assert.equal(fs.readFileSync(manifest, 'utf8'), CLEAN[MANIFEST]);
  });

  describe('fix all', () => {
    async function spoilt() {
      const file = writePlugin(at('a'), (files) => {
        files[MANIFEST] = `\uFEFF${files[MANIFEST].replace(`${CONNECTOR}"`, '$&,')}`.replaceAll('\n', '\r\n');
        files[SKILL] = files[SKILL].replaceAll('\n', '\r\n');
      });
      const client = await start([at()]);
      await client.open(file(MANIFEST));
      const ask = (triggerKind) => client.codeActions(file(MANIFEST), TOP, { only: ['source.fixAll'], triggerKind });
      return { file, client, ask };
    }

    it('mends the whole plugin when asked, and then has nothing to offer', async () => {
      const { file, client, ask } = await spoilt();
      const [action] = await ask(INVOKED);
      assert.equal(action.kind, 'source.fixAll.murph');
      await client.apply(action);
      assert.equal(client.document(file(MANIFEST)).getText(), CLEAN[MANIFEST].replaceAll('\n', '\r\n'));
      assert.equal(fs.readFileSync(file(SKILL), 'utf8'), CLEAN[SKILL]);
      await client.errorsBecome(file(MANIFEST), []);
      assert.deepEqual(await ask(INVOKED), []);
    });

    it('only edits the saved file on a save', async () => {
      const { file, client, ask } = await spoilt();
      const [action] = await ask(AUTOMATIC);
      assert.deepEqual([action.command, action.edit.documentChanges.length], [undefined, 1]);
      await client.apply(action);
      assert.equal(client.document(file(MANIFEST)).getText(), CLEAN[MANIFEST].replaceAll('\n', '\r\n'));
    });
  });
});
