import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { bundle } from '../cli/harness';
import { useServer } from '../run/harness';
import { CONNECTOR, type Editor, eventually, pluginFiles, showsText, SKILL, useEditor } from './harness';

const MODULE = 'mistakes/integrations/orders.mjs';
/** As on Windows. */
const settings = { 'files.eol': '\r\n', 'files.autoSave': 'off', 'editor.autoIndent': 'none' };

describe('mending the mistakes example', () => {
  let editor: Editor;
  const server = useServer();
  useEditor({ settings }, (opened) => (editor = opened));
  const at = (...names: string[]) => path.join(editor.folder, ...names);
  const murphKit = async (...args: string[]) => {
    const env = { ...process.env, ORDERS_API_KEY: 'a-key-for-the-test' };
    const { stdout } = await promisify(execFile)(process.execPath, [bundle('cli'), ...args, '--format', 'json'], {
      env,
    });
    return JSON.parse(stdout);
  };

  async function fix(text: string, title: RegExp) {
    await editor.select(text);
    await editor.applyFix(title);
  }

  it('takes quick fixes, and what their messages say, to a quiet editor', async () => {
    await editor.openFile(MODULE);
    await showsText(editor.verdict, /^Murph: refused/);
    await fix("'ORDERS_API_KEY'", /Read "ORDERS_API_KEY" instead/);
    await fix('session.mode', /Read it with "\?\."/);
    await fix('input.text', /Read "query"/);
    await fix("'write',", /Remove the tool "orders.cancel"/);
    await fix('task.text', /latest message/);
    await fix('{ id: order.id', /Add "source"/);
    await fix('async isConfigured', /Make it synchronous/);
    await fix('${id', /Encode it/);
    await fix('call(`/orders/${encodeURIComponent(id)}/parcel', /Await it/);

    // "Remove the write." No fix offers to call it a read.
    await editor.select('await call(`/orders/${encodeURIComponent(id)}/alerts');
    await editor.showFix(/Remove the tool "orders.track"/);
    assert.equal(await editor.page.locator('.action-widget .action', { hasText: 'as a read' }).count(), 0);
    await editor.page.keyboard.press('Escape');
    await editor.run('Delete Line');

    // 'Take the words to search for as "query".' The fix alone leaves a finding, since the code needs its id.
    await fix("inputSchema: { type: 'object', required: ['id']", /Add a "query" property/);
    await editor.replace("required: ['id']", "required: ['query']");
    await editor.select('id }) {');
    await editor.showFix(/Ignore input-mismatch/);
    await editor.page.keyboard.press('Escape');
    await editor.replace('execute({ id })', 'execute({ query: id })');
    await fix("'ORDERS_API_KEY', credentialLabel", /Also read the key stored by Connect/);

    await editor.openFile('mistakes/skills/orders.md');
    await fix('thread_serach', /Change to "orders.thread_search"/);
    await fix('"prefer_search"', /quotes/);
    await showsText(editor.verdict, 'Murph: loads');
  });

  it('leaves a plugin that works, also once it is packed and unpacked into a home', async () => {
    server.answer = (_request, response) => response.end('{"results":[{"id":"7","title":"Order 7","status":"sent"}]}');
    await editor.openFile(MODULE);
    await editor.replace('https://orders.example', server.url);
    await editor.run('File: Save All Files');
    await eventually(() => assert.ok(fs.readFileSync(at(MODULE), 'utf8').includes(server.url)));

    await editor.run('Murph: Pack for an Operator');
    const dialog = editor.page.locator('.quick-input-widget');
    await eventually(async () =>
      assert.match(await dialog.locator('input').first().inputValue(), /orders-0\.1\.0\.tgz$/),
    );
    await editor.page.keyboard.press('Enter');
    await showsText(
      editor.page.locator('.editor-group-container.active .view-lines'),
      /Packed 3 files.*ORDERS_API_KEY/,
    );
    fs.mkdirSync(at('home/plugins/context'), { recursive: true });
    execFileSync('tar', ['-xzf', at('orders-0.1.0.tgz'), '-C', at('home/plugins/context')]);

    const root = at('home/plugins/context/orders');
    const [{ loads, findings }] = (await murphKit('check', root)).plugins;
    assert.deepEqual([loads, findings], ['yes', []]);
    assert.equal((await murphKit('run', root, 'orders.search', '--input', '{"query":"late"}')).ok, true);
    assert.equal((await murphKit('run', root, 'orders.track', '--input', '{"query":"A-7"}')).ok, true);
    const { calls } = await murphKit('run', root, 'orders.thread_search', '--thread', 'where');
    assert.match(JSON.stringify(calls), /source\\?": ?\\?"orders/);
    assert.deepEqual(server.lines(), [
      'GET /api/orders?q=late',
      'GET /api/orders/A-7/parcel',
      'GET /api/orders?q=where',
    ]);
  });
});

describe('fixes that need more than an edit, where new files get CRLF', () => {
  let editor: Editor;
  const files = pluginFiles('notes');
  delete files[SKILL];
  files['plugin.json'] = files['plugin.json'].replace(/"skills": \[[^\]]*\],\s*/, '');
  files[CONNECTOR] = files[CONNECTOR].replace("  name: 'Notes',", "  name: 'Notes',\n  distributions: ['personal'],");
  useEditor({ files, settings }, (opened) => (editor = opened));

  it('creates a skill that Murph loads', async () => {
    await editor.openFile(CONNECTOR);
    await editor.select('notes.recent');
    await editor.applyFix(/Create the skill/);
    await showsText(editor.verdict, 'Murph: loads, 1 warning');
    await editor.run('File: Save All Files');
    assert.match(fs.readFileSync(path.join(editor.folder, 'skills/notes.md'), 'utf8'), /^---\n[^\r]+$/);
  });

  it("puts the cursor where an ignore comment's reason goes", async () => {
    await editor.select("['personal']");
    await editor.applyFix(/Ignore card-hidden/);
    await showsText(editor.verdict, 'Murph: loads, 2 warnings');
    await showsText(editor.page.locator('[id="status.editor.selection"]'), 'Ln 6, Col 36');
    await editor.page.keyboard.type('it is for one person');
    await showsText(editor.verdict, 'Murph: loads');
  });
});
