import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from '../cli/harness';
import { type Editor, eventually, showsText, useEditor } from './harness';

const SOURCE = 'crm/src/crm.ts';

describe('writing a plugin in TypeScript', () => {
  let editor: Editor;
  const settings = { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 50, 'typescript.validate.enable': false };
  useEditor({ files: { 'notes.txt': 'Mine.' }, trusted: true, settings }, (opened) => (editor = opened));
  const saved = (expected: RegExp) =>
    eventually(() => assert.match(readFileSync(join(editor.folder, SOURCE), 'utf8'), expected));

  it('opens the source, with its verdict and lenses, before anything is built', async () => {
    const { page } = editor;
    const widget = page.locator('.quick-input-widget');
    const input = widget.locator('input').first();
    await editor.run('Murph: New Plugin');
    await widget.getByText('(1/3)').waitFor();
    await input.fill('crm');
    await showsText(widget.locator('.quick-input-message'), /^Its id/);
    await input.press('Enter');
    await widget.getByText('(2/3)').waitFor();
    await input.press('Enter');
    await widget.getByText('(3/3)').waitFor();
    await widget.getByText('TypeScript, with a key').click();

    await page.locator(`.monaco-editor[data-uri$="${SOURCE}"]`).waitFor();
    await showsText(editor.verdict, 'Murph: loads');
    await showsText(page.locator('.codelens-decoration').first(), /Run.*Reads:.*GET/s);
  });

  it('shows what a build brings in the source, and fixes it there', async () => {
    symlinkSync(join(PROJECT, 'node_modules'), join(editor.folder, 'node_modules'), 'junction');
    const build = () =>
      execFileSync(process.execPath, ['build.mjs'], { cwd: join(editor.folder, 'crm'), stdio: 'ignore' });
    await editor.replace("'read'", "'Read'");
    await saved(/'Read'/);
    await editor.page.locator('.squiggly-warning').first().waitFor();
    build();
    await showsText(editor.verdict, /refused/);
    await editor.select("'Read'");
    await editor.applyFix(/Set the class/);
    await saved(/sideEffectClass: 'read'/);
    build();
    await showsText(editor.verdict, 'Murph: loads');
  });
});
