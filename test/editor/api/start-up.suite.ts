import assert from 'node:assert/strict';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../harness/eventually';
import { HELPER, writeFiles } from '../harness/files';
import {
  createPlugin,
  discardEditors,
  errorsBecome,
  extension,
  findingsIn,
  FIRST_ROOT,
  open,
  OUTSIDE,
  replace,
  serverProcesses,
} from './workspace';

const FOREIGN = {
  'grafana/plugin.json': JSON.stringify({ id: 'acme-panel', type: 'panel', name: 'Acme', info: { version: '1.0.0' } }),
  'grafana/module.js': "export default { id: 'acme', tools: [{ name: 'send' }] };\n",
  'agent/plugin.json': JSON.stringify({ name: 'reviewer', description: 'Reviews.', commands: ['./review.md'] }),
};

describe('start-up', () => {
  const foreign = Object.keys(FOREIGN).map((path) => vscode.Uri.file(join(FIRST_ROOT, path)));
  after(discardEditors);

  it("starts no server for other products' files", async () => {
    writeFiles(FIRST_ROOT, FOREIGN);
    for (const uri of foreign) await open(uri);
    await eventually(() => assert.ok(extension.isActive));
    await replace(foreign[0], 'Acme', 'Acme panel');
    // The extension's own search began before this one, and a start that it caused would be under way by its end.
    assert.equal((await vscode.workspace.findFiles('**/plugin.json')).length, 2);
    await vscode.workspace.saveAll();
    assert.deepEqual(serverProcesses(), []);
  });

  it('starts one for a single file from outside the workspace', async () => {
    const file = createPlugin('lone', (files) => (files[HELPER] = files[HELPER].replace("'read'", "'write'")), OUTSIDE);
    await open(file(HELPER));
    await errorsBecome(file(HELPER), ['tool-not-read-only']);
    assert.equal(serverProcesses().length, 1);
    assert.deepEqual(foreign.flatMap(findingsIn), []);
  });
});
