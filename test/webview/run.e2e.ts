import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { CONNECTOR, type Editor, eventually, pluginFiles, showsText, useEditor } from '../editor/harness';
import recorded from '../install/recorded.json';
import { KEY } from '../run/harness';
import { manifest, MODULE } from '../support/plugin';

const connectorFor = (
  url: string,
) => `const tool = { description: 'Finds tickets.', sideEffectClass: 'read', retrievalEligible: true };
const query = { type: 'string', description: 'The words to search for.' };
const search = {
  ...tool,
  name: 'acme.search',
  inputSchema: { type: 'object', required: ['query'], properties: { query, limit: { type: 'integer', maximum: 9 } } },
  async execute({ query, limit = 5 }) {
    console.log('Searching with', process.env.ACME_KEY);
    const response = await fetch('${url}/tickets/search?' + new URLSearchParams({ query, limit, key: process.env.ACME_KEY }));
    return { found: await response.json(), version: 'first' };
  },
};
const close = {
  ...tool,
  name: 'acme.close',
  inputSchema: { type: 'object', properties: {} },
  execute: () => send(),
};
const loop = { ...tool, name: 'acme.loop', inputSchema: { type: 'object', properties: {} }, execute() { while (Date.now()); } };
async function send() {
  return (await fetch('${url}/tickets/7', { method: 'DELETE' })).status;
}
const retrieve = async ({ context }) => [
  { id: '7', source: 'acme', type: 'issue', title: '<b>Export fails</b>', text: context.thread.latestMessage },
];
export default {
  id: 'acme',
  name: 'Acme',
  description: 'Acme tickets.',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'ACME_KEY', credentialLabel: 'API key' },
  tools: [search, close, loop],
  contextSources: [{ name: 'acme.thread', description: 'Related tickets.', retrieve }],
};
`;

describe('running and installing from the editor', () => {
  let editor: Editor;
  const arrivals: string[] = [];
  const server = http.createServer(({ method, url }, response) => {
    arrivals.push(`${method} ${url}`);
    response.end(JSON.stringify(recorded[`${method} ${url}`]?.body ?? ['ticket 7']));
  });
  const options = { trusted: true, files: {}, settings: {} };
  let home: string;
  before(async () => {
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'murph-home-')));
    options.settings = {
      'murph.home': home,
      'murph.url': url,
      'murph.reloadOnSave': true,
      'window.dialogStyle': 'custom',
      'files.autoSave': 'off',
    };
    options.files = {
      '.vscode/settings.json': JSON.stringify({ 'murph.home': path.join(home, 'other'), 'murph.nodePath': 'none' }),
      'plugin.json': manifest({ integrations: [MODULE], skills: ['skills/acme.md'] }),
      'skills/acme.md':
        '---\nname: acme\ndescription: Use Acme.\ncontextSourceNames: [acme.thread]\n---\nCite tickets.\n',
      [MODULE]: connectorFor(url),
    };
  });
  useEditor(options, (opened) => (editor = opened));
  after(() => {
    server.close().closeAllConnections();
    fs.rmSync(home, { recursive: true });
  });
  beforeEach(() => (arrivals.length = 0));

  const part = (name: string) => editor.panel.getByRole('region', { name, exact: true });
  const button = (name: string) => editor.panel.getByRole('button', { name, exact: true });
  const outcomeIs = (text: RegExp) => showsText(editor.panel.locator('.outcome .banner'), text);
  const pressLens = (index: number) =>
    editor.page
      .locator('.codelens-decoration a', { hasText: /^\s*Run$/ })
      .nth(index)
      .click();
  const choose = (label: string) => editor.panel.getByLabel('What to run').selectOption({ label });
  const keyBox = () => editor.page.locator('.quick-input-widget input[type=password]:visible');
  const notification = (text: RegExp) =>
    editor.page.locator('.notification-list-item-message', { hasText: text }).first().waitFor();

  it('runs a tool from its lens, asks once for the key, and never shows it', async () => {
    await editor.openFile(MODULE);
    await pressLens(0);
    await editor.panel.locator('input:focus').fill('export');
    await editor.page.keyboard.press('Enter');
    await keyBox().fill(KEY);
    await editor.page.keyboard.press('Enter');
    await outcomeIs(/^Finished .* on Node \d+/);
    assert.deepEqual(arrivals, [
      `GET /tickets/search?${new URLSearchParams({ query: 'export', limit: '5', key: KEY })}`,
    ]);
    await showsText(editor.panel.locator('.result'), '{ "found": [ "ticket 7" ], "version": "first" }');
    await showsText(part('Requests'), /GET http:\S+\/tickets\/search\?query=export&limit=5&key=•••• 200 \d+ ms/);
    await showsText(part('Console').locator('pre'), 'Searching with ••••');
    assert.ok(!(await editor.panel.locator('html').innerHTML()).includes('9f27c1'));
  });

  it('remembers the input, so that the lens is one click, and offers to save first', async () => {
    await editor.run('View: Close Editor');
    await editor.replace("'first'", "'second'");
    await pressLens(0);
    await editor.page.getByRole('button', { name: 'Save and Run' }).click();
    await showsText(editor.panel.locator('.result'), /"second"/);
  });

  it('checks raw JSON against the schema', async () => {
    await editor.panel.getByRole('tab', { name: 'JSON' }).click();
    await editor.panel.getByLabel('Input as JSON').fill('{ "query": "a", "limit": 10 }');
    await editor.page.keyboard.press('ControlOrMeta+Enter');
    await showsText(part('Outcome'), /^Not run .*input\.limit must be <= 9/);
    assert.deepEqual(arrivals, []);
  });

  it('stops a write, leads to its line, and lets it through only when allowed', async () => {
    await choose('acme.close');
    await part('Outcome').waitFor({ state: 'detached' });
    await button('Run').click();
    await outcomeIs(/^Stopped by the write guard/);
    await showsText(part('Stopped'), /DELETE http:\S+\/tickets\/7 It writes/);
    assert.doesNotMatch(await part('Outcome').innerText(), /StoppedByMurphKit|RESULT/);
    assert.deepEqual(arrivals, []);
    await part('Stopped').getByRole('link').first().click();
    await showsText(editor.page.locator('.statusbar-item[id="status.editor.selection"]'), /^Ln 21,/);

    await button('Allow this request once').click();
    await outcomeIs(/^Finished/);
    await button('Run').click();
    await outcomeIs(/^Stopped by the write guard/);
    assert.deepEqual(arrivals, ['DELETE /tickets/7']);
  });

  it('fits a column of 226 pixels', async () => {
    await editor.page.setViewportSize({ width: 700, height: 900 });
    const html = editor.panel.locator('html');
    await eventually(async () => {
      const [room, needed] = await html.evaluate(({ clientWidth, scrollWidth }) => [clientWidth, scrollWidth]);
      assert.ok(room <= 226, `${room} pixels is not narrow`);
      assert.equal(needed, room);
    });
    await editor.page.setViewportSize({ width: 1400, height: 900 });
  });

  it('runs on after a double click, and cancels an endless loop', async () => {
    await choose('acme.loop');
    await button('Run').dblclick();
    await outcomeIs(/^Running/);
    await button('Cancel').click();
    await outcomeIs(/^Cancelled/);
  });

  it('asks as Murph, with artifacts as text on cards', async () => {
    await choose('Ask as Murph');
    await editor.panel.getByLabel('Thread message').fill('Why does export fail?');
    await button('Run').click();
    await outcomeIs(/^Finished/);
    await part('Sources asked').locator('summary').click();
    await showsText(editor.panel.locator('.artifact'), /^<b>Export fails<\/b> issue Why does export fail\?/);
    await showsText(part('Tools searched'), /acme\.close was skipped, because its inputSchema has no "query"/);
    await editor.panel.getByLabel('Enabled in the workspace').uncheck();
    await button('Run').click();
    await showsText(part('Skills chosen'), /acme was skipped, because it lists "acme\.thread", which is not enabled/);
    await editor.panel.getByLabel('Enabled in the workspace').check();
  });

  it('comes back after a window reload, with what was entered', async () => {
    await editor.reloadWindow();
    await showsText(editor.panel.locator('h1'), /^Run Acme/);
    assert.equal(await editor.panel.getByLabel('Thread message').inputValue(), 'Why does export fail?');
    assert.deepEqual(arrivals, []);
  });

  it('asks before it forgets the credentials, and names the plugin', async () => {
    await button('ACME_KEY set').waitFor();
    const dialog = editor.page.locator('.monaco-dialog-box');
    await editor.run('Murph: Forget Credentials');
    await showsText(dialog, /Forget the credentials of Acme \(folder workspace\)\? .*ACME_KEY/);
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    await button('Forget all').click();
    await dialog.getByRole('button', { name: 'Forget' }).click();
    await button('ACME_KEY not set').waitFor();
  });

  it('cancels while it asks for a key', async () => {
    await editor.run('Notifications: Clear All Notifications');
    await button('Run').click();
    await keyBox().waitFor();
    await button('Cancel').click();
    await keyBox().waitFor({ state: 'hidden' });
    await button('Run').waitFor();
    assert.deepEqual(arrivals, []);
  });

  it('runs from the card panel', async () => {
    await editor.run('View: Close All Editors');
    await editor.openFile(MODULE);
    await editor.openPanel();
    await button('Run acme.thread').click();
    await keyBox().press('Enter');
    await eventually(async () => {
      const texts = await Promise.all(editor.page.frames().map((frame) => frame.locator('.artifact').allInnerTexts()));
      assert.match(texts.join(), /Why does export fail/);
    });
  });

  it("installs into the user's home, not the workspace's, and reloads on save from then on", async () => {
    const copy = path.join(home, 'plugins', 'context', 'acme', MODULE);
    await editor.run('View: Close All Editors');
    await editor.openFile(MODULE);
    await editor.run('Murph: Run Tool or Context Source');
    await button('Install').click();
    await notification(/^Mend the plugin, .*Nothing was installed, because the plugin has errors/);
    assert.deepEqual(fs.readdirSync(home), []);

    await editor.replace("'DELETE'", "'GET'");
    await editor.run('Murph: Install and Reload');
    await editor.page.getByRole('button', { name: 'Save and Install' }).click();
    await notification(/^Try workspace in chat\. Murph loaded it\./);
    await editor.replace("'second'", "'third'");
    await editor.run('File: Save');
    await eventually(() => assert.match(fs.readFileSync(copy, 'utf8'), /third/));
    await eventually(() => assert.equal(arrivals.filter((line) => line === 'POST /api/plugins/reload').length, 2));
  });
});

describe('running and installing in Restricted Mode', () => {
  let editor: Editor;
  useEditor({ files: pluginFiles('notes') }, (opened) => (editor = opened));

  it('asks for trust, and opens no panel', async () => {
    await editor.openFile(CONNECTOR);
    for (const [title, verb] of [
      ['Run Tool or Context Source', 'run'],
      ['Install and Reload', 'install'],
    ]) {
      await editor.run(`Murph: ${title}`);
      await editor.page
        .locator('.notification-list-item-message', { hasText: `Trust this workspace to ${verb}` })
        .waitFor();
    }
    assert.equal(await editor.page.locator('iframe.webview').count(), 0);
  });
});
