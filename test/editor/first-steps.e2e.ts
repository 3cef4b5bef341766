import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { contributes } from '../../package.json';
import { type Editor, eventually, pluginFiles, showsText, useEditor } from './harness';

describe('the walkthrough, in a workspace with no plugin', () => {
  let editor: Editor;
  useEditor({ files: { 'notes.txt': '' }, trusted: true }, async (opened) => {
    editor = opened;
    await editor.run('Murph: Get Started');
  });

  const step = (id: string) => editor.page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
  const ticked = (id: string) => step(id).locator('.codicon.complete');
  const prompt = () => editor.page.locator('.quick-input-widget');

  async function open(id: string) {
    if (!/\bexpanded\b/.test((await step(id).getAttribute('class'))!)) await step(id).locator('.step-title').click();
  }

  async function press(id: string) {
    await open(id);
    await step(id).locator('.monaco-button').click();
  }

  it('shows every page whole', async () => {
    for (const { id, media } of contributes.walkthroughs[0].steps) {
      await open(id);
      const [, title] = /^# (.*)/.exec(readFileSync(join(__dirname, '../..', media.markdown), 'utf8'))!;
      await showsText(editor.panel.locator('h1'), title);
      const cutOff = await editor.panel
        .locator('code')
        .evaluateAll((all) =>
          all
            .filter((code) => code.scrollWidth > code.clientWidth || code.getBoundingClientRect().right > innerWidth)
            .map((code) => code.textContent),
        );
      assert.deepEqual(cutOff, []);
    }
  });

  it('ticks no step that was cancelled or could not be done', async () => {
    await press('create');
    await prompt().getByText('(1/3)').waitFor();
    await editor.page.keyboard.press('Escape');
    await prompt().waitFor({ state: 'hidden' });
    await press('run');
    await editor.page.locator('.notification-toast', { hasText: 'There is no Murph plugin here' }).waitFor();
    assert.deepEqual([await ticked('create').count(), await ticked('run').count()], [0, 0]);
    assert.deepEqual(readdirSync(editor.folder), ['notes.txt']);
  });

  it('keeps the keyboard through the three prompts of New Plugin', async () => {
    const { keyboard } = editor.page;
    await press('create');
    for (const [index, answer] of ['crm', "Joe's CRM", 'Local'].entries()) {
      await prompt()
        .getByText(`(${index + 1}/3)`)
        .waitFor();
      await keyboard.type(answer, { delay: 100 });
      assert.equal(await prompt().locator('input:focus').inputValue(), answer);
      await keyboard.press('Enter');
    }
    await showsText(editor.verdict, 'Murph: loads');
    assert.match(
      readFileSync(join(editor.folder, 'crm/integrations/crm.mjs'), 'utf8'),
      /name: 'Joe\\'s CRM'[^]*'path'/,
    );
  });

  it('ticks the steps that were done', async () => {
    await editor.run('Murph: Get Started');
    await ticked('create').waitFor();
    await press('preview');
    await ticked('preview').waitFor();
  });
});

describe('a workspace whose folder is a plugin, with no file open', () => {
  let editor: Editor;
  useEditor({ files: pluginFiles('notes'), trusted: true }, (opened) => (editor = opened));

  it('previews that plugin', async () => {
    await editor.run('Murph: Preview Integration Card');
    await showsText(editor.panel.locator('.top'), 'Plugin notes Loads');
    await editor.run('View: Close All Editors');
  });

  it('runs that plugin', async () => {
    await editor.run('Murph: Run Tool or Context Source');
    await eventually(async () => assert.match((await editor.panel.locator('main').textContent())!, /notes\.search/));
  });
});
