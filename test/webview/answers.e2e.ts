import assert from 'node:assert/strict';
import { type Editor, eventually, HELPER, showsText, useEditor } from '../editor/harness';
import { manyTools } from './many-tools';

describe('the card panel with 40 tools, of which one deletes', () => {
  let editor: Editor;
  useEditor({ files: manyTools('desk', 'DELETE') }, async (opened) => {
    editor = opened;
    await editor.openFile(HELPER);
    await editor.openPanel();
  });

  const answer = (question: string) => editor.panel.getByRole('group', { name: question });
  const rows = () => editor.panel.locator('[aria-label=Tools] .member');
  const selection = () => editor.page.locator('[id="status.editor.selection"]');
  const press = (key: string) => editor.page.keyboard.press(key);

  it('leads with three answers, and the status bar follows the worst', async () => {
    await showsText(answer('Does it load?'), /^Does it load\? Yes/);
    await showsText(answer('Is it safe to host?'), /^Is it safe to host\? No .*"desk\.find_invoices" writes: DELETE/);
    await showsText(answer('Will Murph use it?'), /Partly Murph never calls 8 of its 40 tools\. desk\.search_tickets/);
    await showsText(editor.verdict, 'Murph: unsafe, 1 error');
    await showsText(rows().last(), 'desk.find_invoices Writes');
  });

  it('links each finding, and each tool that is never called, to its code', async () => {
    await answer('Will Murph use it?').getByRole('link', { name: 'desk.search_users' }).click();
    await showsText(selection(), /^Ln 16, .*\(19 selected\)/);
    await answer('Is it safe to host?').getByRole('link').press('Enter');
    await showsText(selection(), /^Ln 518,/);
  });

  it('starts folded, and is searched and unfolded by keyboard', async () => {
    assert.ok((await editor.panel.locator('html').evaluate((html) => html.scrollHeight)) < 4000);
    await editor.panel.getByRole('navigation').getByRole('button', { name: 'Tools' }).press('Enter');
    await press('/');
    await editor.page.keyboard.type('macros');
    await eventually(async () => assert.equal(await rows().count(), 4));
    await rows()
      .first()
      .getByRole('button', { name: /^Details/ })
      .focus();
    await press('ArrowDown');
    await press('Enter');
    await showsText(
      rows().nth(1),
      /^desk\.list_macros Called Looks through the macros\. Reads GET desk\.example\/macros/,
    );
    await editor.panel.getByLabel('Find tools').press('Escape');
    await editor.panel.getByRole('button', { name: 'Never called 8' }).press('Enter');
    await eventually(async () => assert.equal(await rows().count(), 8));
  });

  it('says unverified where it cannot tell, and yes once it can', async () => {
    await editor.replace("'DELETE'", 'process.env.METHOD');
    await showsText(answer('Is it safe to host?'), /^Is it safe to host\? Unverified .*Could not tell/);
    await editor.replace('process.env.METHOD', "'GET'");
    await showsText(answer('Is it safe to host?'), /^Is it safe to host\? Yes/);
    await showsText(editor.verdict, 'Murph: partly used');
  });
});
