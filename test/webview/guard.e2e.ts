import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { murphKit } from '../cli/harness';
import { type Editor, eventually, showsText, useEditor } from '../editor/harness';
import { connectorOf, KEY, toolOf } from '../run/harness';
import { MODULE, pluginOf } from '../support/plugin';

const SEARCH = `const query = new URLSearchParams({ q: input.query, size: process.env.PAGE_SIZE, key: process.env.ACME_KEY });
  return { realm: process.env.ACME_REALM, ...(await (await fetch(base + '/tickets?' + query)).json()) };`;
const CLEAN_UP = `const gql = (field) => fetch(base + '/graphql', { method: 'POST', body: JSON.stringify({ query: 'mutation { ' + field + ' }', variables: { ids: [1, 2], note: 'a,b:"{' } }) });
  await gql('markRead');
  await Promise.all([1, 2, 3].map(() => gql('deleteProject')));
  return 1;`;

/** Stands in for version 0.1.0, and stores what that stored, under its keys. */
const firstRelease = (variables: object, draft: object) => `const vscode = require('vscode');
exports.activate = async (context) => {
  const root = vscode.workspace.workspaceFolders[0].uri.path;
  await context.secrets.store('variables:' + root, ${JSON.stringify(JSON.stringify(variables))});
  await context.workspaceState.update('run:' + root, ${JSON.stringify(draft)});
  vscode.window.showInformationMessage('Stored by the first release');
};`;

describe('variables, permissions and tests in the run panel', () => {
  let editor: Editor;
  let url: string;
  const arrivals: string[] = [];
  const server = http.createServer(async (request, response) => {
    arrivals.push(/mutation \{ (\w+)/.exec((await request.toArray()).join(''))?.[1] ?? request.url!);
    response.end('{"id":5}');
  });
  before(async () => {
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  });
  const files = pluginOf(connectorOf({ tools: [toolOf(SEARCH), toolOf(CLEAN_UP, 'acme.clean_up')] }));
  useEditor({ trusted: true, files }, (opened) => (editor = opened));
  after(() => void server.close().closeAllConnections());
  beforeEach(() => (arrivals.length = 0));

  const button = (name: string) => editor.panel.getByRole('button', { name, exact: true });
  const box = () => editor.page.locator('.quick-input-widget:visible');
  const outcomeIs = (text: RegExp) => showsText(editor.panel.locator('.outcome .banner'), text);
  const notification = (text: RegExp) =>
    editor.page.locator('.notification-list-item-message', { hasText: text }).first().waitFor();

  it('opens the values and the input that the first release stored', async () => {
    const extensions = path.join(editor.folder, '..', 'extensions');
    const installed = fs.readdirSync(extensions).find((name) => name.includes('murph'))!;
    const main = path.join(extensions, installed, 'dist', 'extension.js');
    const current = fs.readFileSync(main);
    const variables = { ACME_KEY: KEY, ACME_URL: url, ACME_DIR: '', PAGE_SIZE: '5', ACME_REALM: 'northwind' };
    const draft = { target: 'tool:acme.search', inputs: { 'tool:acme.search': { fields: { query: 'export' } } } };
    await editor.openFile(MODULE);
    fs.writeFileSync(main, firstRelease(variables, draft));
    await editor.reloadWindow();
    await notification(/Stored by the first release/);
    fs.writeFileSync(main, current);
    await editor.reloadWindow();

    await editor.openFile(MODULE);
    await editor.page
      .locator('.codelens-decoration a', { hasText: /^\s*Run$/ })
      .first()
      .click();
    await outcomeIs(/^Finished/);
    assert.deepEqual(arrivals, [`/tickets?${new URLSearchParams({ q: 'export', size: '5', key: KEY })}`]);
    await showsText(editor.panel.locator('.result'), '{ "realm": "••••", "id": 5 }');
    assert.doesNotMatch(await editor.panel.locator('html').innerHTML(), /9f27c1|northwind/);
  });

  it("shows and edits a setting's value, and keeps a secret on Enter", async () => {
    await button('PAGE_SIZE = 5').click();
    await eventually(async () => assert.equal(await box().locator('input[type=text]').inputValue(), '5'));
    await box().locator('input[type=text]').fill('7');
    await editor.page.keyboard.press('Enter');
    await button('PAGE_SIZE = 7').waitFor();
    await button('ACME_KEY set').click();
    await box().locator('input[type=password]').press('Enter');
    await box().waitFor({ state: 'hidden' });
    await button('Run').click();
    await eventually(() =>
      assert.deepEqual(arrivals, [`/tickets?${new URLSearchParams({ q: 'export', size: '7', key: KEY })}`]),
    );
  });

  it('lets the author say that a variable is a plain setting', async () => {
    await button('ACME_REALM set').click();
    await box().getByLabel('Treat as a plain setting').click();
    await box().getByLabel('Treat as a secret').waitFor();
    await box().locator('input[type=text]').press('Enter');
    await button('ACME_REALM = northwind').waitFor();
    const settings = fs.readFileSync(path.join(editor.folder, '.murph-kit.json'), 'utf8');
    assert.deepEqual(JSON.parse(settings), { variables: { ACME_REALM: 'setting' } });
    await button('Run').click();
    await showsText(editor.panel.locator('.result'), /northwind/);
  });

  it('saves the run on show as a test, without calling the service again', async () => {
    await button('Save as Test').click();
    await box().locator('input[type=text]').press('Enter');
    await notification(/^Read the new test .* real data.* Saved tests\/search\.murph\.json\./);
    assert.doesNotMatch(fs.readFileSync(path.join(editor.folder, 'tests', 'search.murph.json'), 'utf8'), /9f27c1/);
    assert.match(murphKit(editor.folder, ['test']).stdout, /✓ 1 passed/);
    assert.deepEqual(arrivals, []);
  });

  it('permits the operation on the card once, and says what a rerun will repeat', async () => {
    const stopped = editor.panel.getByRole('region', { name: 'Stopped', exact: true });
    await editor.panel.getByLabel('What to run').selectOption({ label: 'acme.clean_up' });
    await button('Run').click();
    await showsText(stopped, /POST \S+\/graphql \(mutation markRead\) \{"query": .* It writes/);
    assert.equal(
      await stopped.getByLabel('Body').innerText(),
      '{"query": "mutation { markRead }",\n"variables": {"ids": [1, 2], "note": "a,b:\\"{"}}',
    );
    await button('Allow this request once').click();
    await showsText(
      stopped,
      /\(mutation deleteProject\) tried 3 times .* Running again will repeat .* \(mutation markRead\)/,
    );
    assert.deepEqual(arrivals.splice(0), ['markRead']);
    await button('Allow this request once').click();
    await showsText(stopped, /tried 2 times/);
    assert.deepEqual(arrivals, ['markRead', 'deleteProject']);
  });
});
