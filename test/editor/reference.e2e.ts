import assert from 'node:assert/strict';
import { contributes, publisher, name } from '../../package.json';
import { Editor, eventually, showsText, useEditor } from './harness';

describe('the pages that ship in the package', () => {
  let editor: Editor;
  useEditor({}, (opened) => (editor = opened));

  it("a finding's rule opens its page", async () => {
    await editor.openFile('mistakes/integrations/orders.mjs');
    await editor.page.keyboard.press('ControlOrMeta+Shift+m');
    await editor.page.locator('.markers-panel').getByText('tool-not-read-only').click();
    await showsText(editor.page.locator('.editor-instance .view-lines'), /Every tool must say/);
    await editor.run('View: Toggle Panel Visibility');
  });

  it("the extension's page has only links that work there, and names only real commands", async () => {
    await editor.run('Extensions: Focus on Extensions View');
    await editor.page.locator('.extensions-viewlet .suggest-input-container').click();
    await editor.page.keyboard.insertText('@installed murph');
    await editor.page.locator(`.monaco-list-row[data-extension-id="${publisher}.${name}"] .name`).first().click();
    await showsText(editor.panel.locator('h1'), 'Murph Connector Kit');
    // VS Code takes the address from every picture and link that is not on the web.
    assert.equal(
      await editor.panel.locator('img:not([src^="https:"]), a:not([href^="http"], #scroll-to-top)').count(),
      0,
    );
    const titles = contributes.commands.map(({ title }) => `Murph: ${title}`);
    const named = await editor.panel.locator('strong').allInnerTexts();
    assert.deepEqual([named.length > 0, named.filter((title) => !titles.includes(title))], [true, []]);
    await editor.run('View: Close All Editors');
  });

  it('the manual opens with its pictures, and its links lead on', async () => {
    await editor.run('Murph: Open Manual');
    await editor.page.getByPlaceholder('A page of the manual').fill('status bar');
    await editor.page.locator('.quick-input-widget .label-name', { hasText: 'The editor' }).click();
    await showsText(editor.panel.locator('h1'), 'The editor');
    await eventually(async () =>
      assert.ok(
        await editor.panel
          .locator('img')
          .first()
          .evaluate((img) => img.naturalWidth),
      ),
    );
    await editor.panel.locator('a[href="touches.md"]').first().click();
    await showsText(editor.panel.locator('h1'), 'What a plugin touches');
  });
});
