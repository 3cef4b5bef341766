import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { contributes } from '../../package.json';
import { CONNECTOR, type Editor, eventually, pluginFiles, showsText, useEditor } from './harness';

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
    // A step takes the focus once it has slid open, and would take it from a prompt.
    await step(id).evaluate((element) => {
      if (element.classList.contains('expanded')) return;
      element.blur();
      element.click();
      return new Promise((focused) => element.addEventListener('focus', () => focused(true), { once: true }));
    });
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
    await showsText(editor.page.locator('.statusbar-item[id="status.problems"]'), '0 0');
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

  it("renames the new plugin's id everywhere in its connector and skill", async () => {
    await editor.run('View: Close All Editors');
    await editor.openFile('crm/integrations/crm.mjs');
    await editor.select("crm',");
    await editor.page.keyboard.press('ArrowLeft');
    await editor.page.keyboard.press('F2');
    await editor.page.locator('.rename-box input').fill('sales');
    await editor.page.keyboard.press('Enter');
    const read = (path: string) => readFileSync(join(editor.folder, 'crm', path), 'utf8');
    await eventually(() => assert.doesNotMatch(read('integrations/crm.mjs') + read('skills/crm.md'), /crm/));
    assert.match(read('skills/crm.md'), /^name: sales-context$/m);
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

  it('fills a completed list of tools from a snippet', async () => {
    const { keyboard } = editor.page;
    const accept = async (label: string) => {
      await keyboard.press('Control+Space');
      await editor.page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: label }).waitFor();
      await keyboard.press('Enter');
    };
    await editor.run('View: Close All Editors');
    await editor.openFile(CONNECTOR);
    await showsText(editor.verdict, 'Murph: loads');
    await editor.replace('tools: [search],', 'tool');
    await accept('Murph');
    await keyboard.type('murph-search-tool');
    await accept('murph-search-tool');
    for (const text of ['notes', "Joe's"]) {
      await keyboard.type(text);
      await keyboard.press('Tab');
    }
    await keyboard.type('https://notes.example');
    await keyboard.press('Tab');
    await keyboard.type('process.env.NOTES_KEY');
    await keyboard.press('ControlOrMeta+s');
    const expected = /tools: \[\s+\{\s+name: 'notes\.search',\s+description: `Search Joe's by[^]*env\.NOTES_KEY\}/;
    await eventually(() => assert.match(readFileSync(join(editor.folder, CONNECTOR), 'utf8'), expected));
    await showsText(editor.verdict, 'Murph: loads');
  });
});
