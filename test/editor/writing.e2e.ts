import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Editor, eventually, showsText, useEditor } from './harness';

const CONNECTOR = 'crm/integrations/crm.mjs';
const SKILL = 'crm/skills/crm.md';

describe('writing a new plugin, in a workspace that has none', () => {
  let editor: Editor;
  const settings = {
    'files.autoSave': 'afterDelay',
    'files.autoSaveDelay': 50,
    'editor.suggestOnTriggerCharacters': true,
  };
  useEditor({ files: { 'taken/notes.txt': 'Mine.' }, trusted: true, settings }, (opened) => (editor = opened));

  const holds = (path: string, expected: RegExp) =>
    eventually(() => assert.match(readFileSync(join(editor.folder, path), 'utf8'), expected));
  const suggestion = (label: string) =>
    editor.page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: new RegExp(`^${label}`) });

  async function renameTo(current: string, name: string) {
    const input = editor.page.locator('.rename-box input');
    await eventually(async () => {
      await editor.page.keyboard.press('F2');
      assert.equal(await input.inputValue({ timeout: 5000 }), current);
      assert.ok(await input.isVisible());
    });
    await input.fill(name);
    await input.press('Enter');
  }

  it('refuses a taken id and an occupied folder, then creates and opens the plugin', async () => {
    const { page } = editor;
    const widget = page.locator('.quick-input-widget');
    const input = widget.locator('input').first();
    await editor.run('Murph: New Plugin');
    await widget.getByText('(1/3)').waitFor();
    for (const [id, reason] of [
      ['github', /built-in connector/],
      ['taken', /exists here already/],
    ] as const) {
      await input.fill(id);
      await input.press('Enter');
      await showsText(widget.locator('.quick-input-message'), reason);
    }
    await input.fill('crm');
    await showsText(widget.locator('.quick-input-message'), /^Its id/);
    await input.press('Enter');
    await widget.getByText('(2/3)').waitFor();
    await input.fill(`Bob's "CRM"`);
    await input.press('Enter');
    await widget.getByText('OAuth token').click();

    await page.locator(`.monaco-editor[data-uri$="${CONNECTOR}"]`).waitFor();
    await showsText(editor.verdict, 'Murph: loads');
    await holds(CONNECTOR, /name: 'Bob\\'s "CRM"'[^]*authType: 'oauth'/);
    assert.deepEqual(readdirSync(join(editor.folder, 'taken')), ['notes.txt']);
  });

  it('completes a key with its values, and an input after a dangling dot', async () => {
    const { keyboard } = editor.page;
    await editor.replace("retrieval: { profile: 'work_item' },", 'sessionM');
    await keyboard.press('Control+Space');
    await suggestion('sessionModes').waitFor();
    await keyboard.press('Enter');
    await suggestion('dry_run').waitFor();
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    await holds(CONNECTOR, /sessionModes: \['manual_review'\],/);

    await editor.replace('input.limit ?? 5', 'input.');
    // Ours come before the words that JavaScript's own suggestions guess at.
    await suggestion('query').waitFor();
    await keyboard.type('li');
    await suggestion('limit.*(Murph|number)').waitFor();
    await keyboard.press('Enter');
    await holds(CONNECTOR, /search\(input\.query, input\.limit\)/);
  });

  it('renames a source in its skill too, and says what Murph keys by it', async () => {
    await editor.select('thread_search');
    await renameTo('crm.thread_search', 'crm.deals');
    await holds(SKILL, /contextSourceNames: \[crm\.deals\]/);
    await editor.page.locator('.notification-toast', { hasText: 'Murph keys enablement' }).waitFor();
  });

  it("leaves a function to JavaScript's own rename", async () => {
    await editor.select('readCredential');
    await renameTo('readCredential', 'readToken');
    await holds(CONNECTOR, /function readToken\(/);
  });

  it('keeps the manifest right when the connector is renamed in the explorer', async () => {
    const { page } = editor;
    await page.locator('.explorer-folders-view .monaco-list-row', { hasText: 'crm.mjs' }).getByText('crm.mjs').click();
    await page.keyboard.press(process.platform === 'darwin' ? 'Enter' : 'F2');
    await page.locator('.explorer-folders-view input').fill('main.mjs');
    await page.keyboard.press('Enter');
    await page.locator('.monaco-dialog-box').getByRole('button', { name: 'OK' }).click();
    await holds('crm/plugin.json', /"integrations\/main\.mjs"/);
    await showsText(editor.verdict, /^Murph: loads/);
  });
});
