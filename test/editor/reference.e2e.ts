import { Editor, showsText, useEditor } from './harness';

describe('the pages that ship in the package', () => {
  let editor: Editor;
  useEditor({}, (opened) => (editor = opened));

  it("a finding's rule opens its page", async () => {
    await editor.openFile('mistakes/integrations/orders.mjs');
    await editor.page.keyboard.press('ControlOrMeta+Shift+m');
    await editor.page.locator('.markers-panel').getByText('tool-not-read-only').click();
    await showsText(editor.page.locator('.editor-instance .view-lines'), /Every tool must say/);
  });

  it('the walkthrough shows its first page', async () => {
    await editor.run('Welcome: Open Walkthrough...');
    await editor.page.locator('.quick-input-widget').getByText('Write a Murph connector').click();
    await showsText(editor.panel.locator('h1'), 'A plugin is a folder');
  });
});
