import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { scaffold } from '../../../src/templates';
import { CONNECTOR, pluginFiles } from '../harness/files';
import { createPlugin, discardEditors, errorsBecome, open, replace } from './workspace';

describe('snippets and fix all', () => {
  afterEach(discardEditors);

  it("a snippet gives the scaffold's text, with the id typed once", async () => {
    const document = await open(createPlugin('snipped', (files) => (files[CONNECTOR] = ''))(CONNECTOR));
    vscode.window.activeTextEditor!.options = { insertSpaces: true, tabSize: 2 };
    const run = vscode.commands.executeCommand;
    await run('editor.action.insertSnippet', { name: 'Murph connector with an API key' });
    for (const text of ['crm', 'Sales', 'CRM']) {
      await run('default:type', { text });
      await run('jumpToNextSnippetPlaceholder');
    }
    const expected = scaffold({ id: 'crm', name: 'Sales', authType: 'api_key' }).get('integrations/crm.mjs');
    assert.equal(document.getText().replaceAll('\r\n', '\n'), expected);
  });

  it('a save applies the safe fixes of its file', async () => {
    const settings = vscode.workspace.getConfiguration('editor');
    await settings.update('codeActionsOnSave', { 'source.fixAll.murph': 'explicit' });
    try {
      const manifest = createPlugin('saved')('plugin.json');
      await replace(manifest, `${CONNECTOR}"`, `${CONNECTOR}",`);
      await errorsBecome(manifest, ['manifest-syntax']);
      await vscode.commands.executeCommand('workbench.action.files.save');
      assert.equal(readFileSync(manifest.fsPath, 'utf8'), pluginFiles('saved')['plugin.json']);
    } finally {
      await settings.update('codeActionsOnSave', undefined);
    }
  });
});
