import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { murphKit } from '../cli/harness';
import { type Editor, eventually, showsText, useEditor } from '../editor/harness';
import { TestingView } from '../editor/harness/testing-view';
import { assertRecorded, KEY, LEDGER, MISTAKE, MODULE, RECORDING, startLedger, unpackAndLoad } from './ledger';

describe('from a live run to an operator, in the packaged extension', () => {
  let editor: Editor;
  let testing: TestingView;
  let ledger: Awaited<ReturnType<typeof startLedger>>;
  const settings = { 'files.autoSave': 'off', 'testing.saveBeforeTest': false, 'window.dialogStyle': 'custom' };
  before(async () => (ledger = await startLedger()));
  useEditor({ files: LEDGER, trusted: true, settings }, (opened) => (testing = new TestingView((editor = opened))));
  after(() => ledger.stop());
  const at = (path: string) => join(editor.folder, path);

  async function answer(title: RegExp, text: string) {
    const box = editor.page.locator('.quick-input-widget');
    await showsText(box.locator('.quick-input-title'), title);
    await box.locator('input').first().fill(text);
    await box.locator('input').first().press('Enter');
  }

  it('records a run with paging, a date in its query and gzip replies', async () => {
    await editor.openFile(MODULE);
    await editor.page.locator('.codelens-decoration a', { hasText: /^\s*Run$/ }).click();
    await editor.panel.locator('input:focus').fill('overdue');
    await editor.page.keyboard.press('Enter');
    await answer(/^LEDGER_API_KEY/, KEY);
    await answer(/^LEDGER_URL/, ledger.url);
    await editor.panel.getByRole('button', { name: 'Save as Test' }).click();
    await answer(/^Save as Test/, 'overdue');
    await eventually(() => assertRecorded(at(RECORDING)));
  });

  it('replays it with no key and no server', async () => {
    ledger.stop();
    await editor.run('Murph: Forget Credentials');
    await editor.page.getByRole('button', { name: 'Forget', exact: true }).click();
    await editor.page.locator('.notification-list-item-message', { hasText: 'Forgot the credentials' }).waitFor();
    await editor.run('View: Close Editors in Other Groups');
    await editor.run('View: Close All Editors');
    await testing.open();
    await testing.lists({ ledger: 'Not yet run', overdue: 'Not yet run' });
    await editor.run('Test: Run All Tests');
    await testing.lists({ ledger: 'Passed', overdue: 'Passed' });
  });

  it('fails in the Testing view once the connector is broken, with a diff', async () => {
    await editor.openFile(MODULE);
    await editor.replace(...MISTAKE);
    await editor.run('Test: Run All Tests');
    await editor.page.getByRole('button', { name: 'Save and Run' }).click();
    await testing.lists({ ledger: 'Failed', overdue: 'Failed' });
    const diff = await testing.showFailure('The result differs');
    await showsText(diff, /"euros": 12\.5/);
    await showsText(diff, /"euros": 125/);
  });

  it('packs the mended plugin, which loads in a home', async () => {
    fs.writeFileSync(at(MODULE), LEDGER[MODULE]);
    await editor.run('Test: Run All Tests');
    await testing.lists({ ledger: 'Passed', overdue: 'Passed' });
    await editor.run('Murph: Pack for an Operator');
    const name = editor.page.locator('.quick-input-widget input').first();
    await eventually(async () => assert.match(await name.inputValue(), /ledger-1\.0\.0\.tgz$/));
    await editor.page.keyboard.press('Enter');
    await editor.page.locator('.notification-list-item-message', { hasText: 'Packed 2 files' }).waitFor();

    const root = unpackAndLoad(at('ledger-1.0.0.tgz'), at('home'));
    const { stdout } = murphKit(editor.folder, ['check', root, '--format', 'json']);
    assert.equal(JSON.parse(stdout).plugins[0].loads, 'yes');
  });
});
