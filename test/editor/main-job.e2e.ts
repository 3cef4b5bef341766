import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Editor, eventually, showsText, useEditor } from './harness';

const CONNECTOR = 'helpdesk/integrations/helpdesk.mjs';

describe('the packaged extension, on examples/ in Restricted Mode', () => {
  let editor: Editor;
  useEditor({}, (opened) => (editor = opened));

  it('reports the mistakes before any file is opened', async () => {
    await showsText(editor.page.locator('[id="status.problems"]'), /^[1-9]/);
  });

  it('gives the verdict and the card of the open plugin', async () => {
    await editor.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    await editor.openFile(CONNECTOR);
    await showsText(editor.verdict, 'Murph: loads');
    await editor.openPanel();
    await showsText(editor.panel.locator('.card'), 'Helpdesk API key Adds 2 tools Connect');
  });

  it('refuses to run', async () => {
    await editor.panel.getByRole('button', { name: 'Run helpdesk.search_tickets' }).click();
    await editor.page.locator('.notification-list-item-message', { hasText: 'Trust this workspace to' }).waitFor();
    assert.equal(await editor.page.getByRole('tab', { name: 'Murph Run' }).count(), 0);
    await editor.run('Notifications: Clear All Notifications');
  });

  it("shows the error as 'write' is typed, and the card changes with the fix", async () => {
    const onDisk = readFileSync(join(editor.folder, CONNECTOR), 'utf8');
    await editor.replace("sideEffectClass: 'read'", "sideEffectClass: 'write'");
    await editor.errorSquiggles.first().waitFor();
    await showsText(editor.verdict, 'Murph: refused, 1 error');
    await showsText(
      editor.panel.locator('.answers'),
      /^Does it load\? No Murph refuses this plugin.*helpdesk\.search_tickets/,
    );

    await editor.applyFix(/remove.* tool/i);
    await showsText(editor.panel.locator('.card'), 'Helpdesk API key Adds 1 tool Connect');
    await showsText(editor.panel.locator('.answers'), /^Does it load\? Yes/);
    await showsText(editor.verdict, /^Murph: loads/);
    await eventually(async () => assert.equal(await editor.errorSquiggles.count(), 0));
    assert.equal(readFileSync(join(editor.folder, CONNECTOR), 'utf8'), onDisk, 'all of it happened unsaved');
  });

  it('follows the author to the plugin with mistakes', async () => {
    await editor.openFile('mistakes/plugin.json');
    await showsText(editor.verdict, /^Murph: refused/);
    await showsText(editor.panel.locator('.answers'), /^Does it load\? No/);
  });
});
