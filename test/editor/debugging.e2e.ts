import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { murphKit, PROJECT } from '../cli/harness';
import { connectorOf, isAlive, sourceOf, toolOf, withSkill } from '../run/harness';
import { MODULE } from '../support/plugin';
import { type Editor, eventually, showsText, useEditor, writeFiles } from './harness';

const KEY = 'dk_71c09be4f2a8d356';
/** Its brackets mean something in the debugger's patterns. */
const PLUGINS = 'my plugïns (new) [1]';
const ACME = `acme/${MODULE}`;
const SOURCE = 'crm/src/crm.ts';

function pluginFor(url: string) {
  const tool = toolOf(`console.log('With', process.env.ACME_KEY);
      const first = await fetch('${url}/first?pid=' + process.pid);
      const { status } = first;
      await fetch('${url}/second');
      if (input.query === 'close') await fetch('${url}/tickets/7', { method: 'DELETE' });
      return { status };`);
  const source = sourceOf(`const reply = await fetch('${url}/thread', { signal: AbortSignal.timeout(2500) });
      const { items } = await reply.json();
      return items.map((item) => ({ ...item, source: 'acme', type: 'issue' }));`);
  const connector = connectorOf({
    tools: [tool.replace('properties', "required: ['query'], properties")],
    sources: [source],
  });
  return withSkill(connector.slice(connector.indexOf('export default')));
}

describe('debugging from the editor', () => {
  let editor: Editor;
  let url: string;
  const arrivals: string[] = [];
  const server = http.createServer(({ method, url }, response) => {
    arrivals.push(`${method} ${url}`);
    response.end(JSON.stringify({ items: [{ id: '7', title: 'Export fails', text: 'Since Monday.' }] }));
  });
  const settings = {
    'murph.runTimeout': 4000,
    'typescript.validate.enable': false,
    'javascript.validate.enable': false,
  };
  useEditor({ files: { 'notes.txt': 'Mine.' }, trusted: true, settings }, async (opened) => {
    editor = opened;
    await once(server.listen(0, '127.0.0.1'), 'listening');
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    writeFiles(join(editor.folder, PLUGINS, 'acme'), pluginFor(url));
  });
  after(() => server.close().closeAllConnections());
  beforeEach(() => (arrivals.length = 0));
  afterEach(async () => {
    if (await toolbar().isVisible()) await editor.page.keyboard.press('Shift+F5');
  });

  const outcomeIs = (text: RegExp) => showsText(editor.panel.locator('.outcome .banner'), text);
  const toolbar = () => editor.page.locator('.debug-toolbar');
  const topFrame = () => editor.page.locator('.debug-call-stack .stack-frame').first();
  const press = (action: string) => toolbar().getByRole('button', { name: action }).last().click();
  const pressDebug = (index: number) =>
    editor.page
      .locator('.codelens-decoration a', { hasText: /^Debug$/ })
      .nth(index)
      .click();
  const pidOf = (arrival: string) => Number(arrival.split('=')[1]);

  async function breakAt(text: string) {
    await editor.select(text);
    await editor.page.keyboard.press('F9');
    await editor.page.locator('.codicon-debug-breakpoint').first().waitFor();
  }
  async function isPausedAt(file: string, text: string) {
    const line = fs
      .readFileSync(join(editor.folder, PLUGINS, file), 'utf8')
      .split(text)[0]
      .split('\n').length;
    await showsText(topFrame(), new RegExp(`${file.split('/').at(-1)}\\S* ${line}:\\d+`));
  }
  async function answer(name: string, value: string) {
    const box = editor.page.locator('.quick-input-widget');
    await showsText(box.locator('.quick-input-title'), new RegExp(`^${name}`));
    await box.locator('input').first().fill(value);
    await box.locator('input').first().press('Enter');
  }
  async function enter(text: string) {
    await editor.panel.locator('.entry :is(input, textarea)').first().fill(text);
    await editor.page.keyboard.press('ControlOrMeta+Enter');
  }

  it("stops at a breakpoint, steps over the kit's code, and shows the result in the panel", async () => {
    await editor.openFile(ACME);
    await breakAt('const first');
    await pressDebug(0);
    await enter('export');
    await answer('ACME_KEY', KEY);
    await isPausedAt(ACME, 'const first');
    assert.deepEqual(arrivals, []);
    // This is the guard's fetch.
    for (let step = 0; step < 2; step++) {
      const from = await topFrame().innerText();
      await press('Step Into');
      await eventually(async () => {
        const frame = await topFrame().innerText();
        assert.match(frame, /execute.*acme\.mjs/s);
        assert.notEqual(frame, from);
      });
    }
    await press('Continue');
    await outcomeIs(/^Finished/);
    await showsText(editor.panel.locator('.result'), '{ "status": 200 }');
    await showsText(editor.panel.locator('pre.console'), 'With ••••');
    await toolbar().waitFor({ state: 'hidden' });
  });

  it('leaves the key out of the debug console and the logs', async () => {
    await editor.run('View: Toggle Debug Console');
    await editor.page.locator('.repl').waitFor();
    assert.doesNotMatch(await editor.page.locator('.repl').innerText(), /With/);
    await editor.run('View: Toggle Debug Console');
    const profile = dirname(editor.folder);
    const logs = fs.readdirSync(profile, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.log'));
    assert.ok(logs.length > 0);
    assert.deepEqual(
      logs.filter((name) => fs.readFileSync(join(profile, name), 'utf8').includes(KEY)),
      [],
    );
  });

  it('starts afresh on Restart, and ends the run where it stands when the session is stopped', async () => {
    await editor.run('Remove All Breakpoints');
    await editor.openFile(ACME);
    await breakAt('const { status }');
    await pressDebug(0);
    await isPausedAt(ACME, 'const { status }');
    await press('Restart');
    await eventually(() => assert.equal(arrivals.length, 2));
    await isPausedAt(ACME, 'const { status }');
    await press('Disconnect');
    await outcomeIs(/^Cancelled/);
    await toolbar().waitFor({ state: 'hidden' });
    assert.deepEqual(
      arrivals.map((line) => line.split('?')[0]),
      ['GET /first', 'GET /first'],
    );
    assert.deepEqual(arrivals.map(pidOf).filter(isAlive), []);
  });

  it('stops a write', async () => {
    await editor.run('Remove All Breakpoints');
    await editor.panel.locator('.entry input').first().fill('close');
    await editor.panel.getByRole('button', { name: 'Debug', exact: true }).click();
    await showsText(editor.panel.getByRole('region', { name: 'Stopped', exact: true }), /DELETE \S+\/tickets\/7/);
    assert.equal(arrivals.at(-1), 'GET /second');
  });

  it("lets a source stay paused past its 3 s, its own timeout and the run's", async () => {
    await breakAt('const { items }');
    await pressDebug(1);
    await editor.panel.locator('.entry textarea').first().waitFor();
    await enter('Why?');
    await isPausedAt(ACME, 'const { items }');
    await setTimeout(4200);
    await press('Continue');
    await outcomeIs(/^Finished/);
    await showsText(editor.panel.locator('.outcome'), /Export fails/);
  });

  it('stops in a TypeScript source, through the map of its bundle', async () => {
    assert.equal(murphKit(join(editor.folder, PLUGINS), ['new', 'crm', '--typescript']).status, 0);
    fs.symlinkSync(join(PROJECT, 'node_modules'), join(editor.folder, 'node_modules'), 'junction');
    execFileSync(process.execPath, ['build.mjs'], { cwd: join(editor.folder, PLUGINS, 'crm'), stdio: 'ignore' });
    await editor.openFile(SOURCE);
    await breakAt('return items;');
    await editor.select('export default');
    await pressDebug(0);
    await showsText(editor.panel.locator('h1'), /Crm/i);
    await enter('export');
    await answer('CRM_API_KEY', KEY);
    await answer('CRM_BASE_URL', url);
    await isPausedAt(SOURCE, 'return items;');
    await showsText(editor.page.locator('.debug-variables'), /query = 'export'/);
    await press('Continue');
    await outcomeIs(/^Finished/);
    await showsText(editor.panel.locator('.result'), /Export fails/);
  });
});
