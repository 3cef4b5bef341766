import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { eventually } from '../harness/eventually';
import { CONNECTOR, type Files, pluginFiles, SKILL } from '../harness/files';
import { applyFix, createPlugin, discardEditors, errorsBecome, open, replace } from './workspace';

const FORMS = [
  {
    name: 'bom',
    path: 'plugin.json',
    rule: 'manifest-syntax',
    title: /byte order mark|BOM/i,
    spoil: (text: string) => `\uFEFF${text}`,
  },
  {
    name: 'crlf',
    path: SKILL,
    rule: 'skill-frontmatter',
    title: /\bLF\b/,
    spoil: (text: string) => text.replaceAll('\n', '\r\n'),
  },
];

describe('fixes', () => {
  afterEach(discardEditors);

  it('edit the buffer', async () => {
    const file = createPlugin('adapter');
    await replace(file(CONNECTOR), '  tools:', '  channelAdapter: {},\n  tools:');
    const [error] = await errorsBecome(file(CONNECTOR), ['channel-contribution']);
    await applyFix(file(CONNECTOR), error, /remove/i);
    await errorsBecome(file(CONNECTOR), []);
    assert.equal((await open(file(CONNECTOR))).getText(), pluginFiles('adapter')[CONNECTOR]);
  });

  it('create a missing file', async () => {
    const file = createPlugin('missing', (files) => delete files[SKILL]);
    await open(file('plugin.json'));
    const [error] = await errorsBecome(file('plugin.json'), ['capability-path']);
    await applyFix(file('plugin.json'), error, /create/i);
    await errorsBecome(file('plugin.json'), []);
    assert.ok(existsSync(file(SKILL).fsPath));
  });

  for (const { name, path, rule, title, spoil } of FORMS) {
    for (const unsaved of [false, true]) {
      it(`mend a file saved with ${name}${unsaved ? ', keeping its unsaved edits' : ''}, for good`, async () => {
        const id = `${name}-${unsaved}`;
        const uri = createPlugin(id, (files: Files) => (files[path] = spoil(files[path])))(path);
        const document = await open(uri);
        if (unsaved) await replace(uri, 'otes', 'otés');
        const [error] = await errorsBecome(uri, [rule]);

        await applyFix(uri, error, title);
        await errorsBecome(uri, []);
        // A later save must not bring the old form back.
        await replace(uri, 'description', 'description ');
        await replace(uri, 'description ', 'description');
        assert.ok(await document.save());
        const expected = pluginFiles(id)[path].replace('otes', unsaved ? 'otés' : 'otes');
        await eventually(() => assert.equal(readFileSync(uri.fsPath, 'utf8'), expected));
      });
    }
  }
});
