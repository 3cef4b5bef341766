import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { jsString, scaffold } from '../../../src/templates';
import { CONNECTOR, pluginFiles } from '../harness/files';
import { createPlugin, discardEditors, errorsBecome, open, replace } from './workspace';

describe('snippets and fix all', () => {
  afterEach(discardEditors);

  it("a snippet gives the scaffold's text, with the id typed once", async () => {
    const document = await open(createPlugin('snipped', (files) => (files[CONNECTOR] = ''))(CONNECTOR));
    vscode.window.activeTextEditor!.options = { insertSpaces: true, tabSize: 2 };
    const run = vscode.commands.executeCommand;
    await run('editor.action.insertSnippet', { name: 'Murph connector with an API key' });
    for (const text of ['2nd-crm', "Joe's"]) {
      await run('default:type', { text });
      await run('jumpToNextSnippetPlaceholder');
    }
    const expected = scaffold({ id: '2nd-crm', name: "Joe's", authType: 'api_key' }).get('integrations/2nd-crm.mjs');
    const requoted = document.getText().replace(/`([^`\n]*Joe's[^`\n]*)`/g, (_, text) => jsString(text));
    assert.equal(requoted.replaceAll('\r\n', '\n'), expected);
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
