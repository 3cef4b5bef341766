import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { writeSettings } from '../../../scripts/editor/profile.mjs';
import { ROOT } from '../../../scripts/editor/programs.mjs';
import { eventually, PATIENCE_MS } from './eventually';
import { type Files, writeFiles } from './files';
import { launch } from './launch';

export interface EditorOptions {
  /** The workspace's files. Without them it is a copy of examples/. */
  files?: Files;
  /** Without it the workspace is in Restricted Mode. */
  trusted?: boolean;
  settings?: Record<string, unknown>;
}

/** Typed text arrives as it is, with no widget in the way. */
const PLAIN_TYPING = {
  'editor.autoClosingBrackets': 'never',
  'editor.autoClosingQuotes': 'never',
  'editor.autoSurround': 'never',
  'editor.minimap.enabled': false,
  'editor.quickSuggestions': { other: 'off', comments: 'off', strings: 'off' },
  'editor.suggestOnTriggerCharacters': false,
};

/** A real VS Code with the packaged extension in it, driven as a person would. */
export class Editor {
  private constructor(
    readonly page: Page,
    /** The workspace, which is thrown away on `close`. */
    readonly folder: string,
    readonly close: () => Promise<void>,
  ) {}

  static async open({ files, trusted = false, settings }: EditorOptions = {}) {
    const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'murph-')));
    const folder = join(scratch, files ? 'workspace' : 'examples');
    mkdirSync(folder);
    if (files) writeFiles(folder, files);
    else cpSync(join(ROOT, 'examples'), folder, { recursive: true });
    writeSettings(scratch, { ...PLAIN_TYPING, ...settings });

    const { page, stop } = await launch(scratch, folder, trusted);
    page.setDefaultTimeout(PATIENCE_MS);
    const close = () => stop().finally(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
    await page
      .locator('.explorer-folders-view .monaco-list-row')
      .first()
      .waitFor()
      .catch((error) => close().then(() => Promise.reject(error)));
    return new Editor(page, folder, close);
  }

  /** The card panel's page, which VS Code nests in two frames. */
  get panel() {
    return this.page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
  }

  /** Our item in the status bar. */
  get verdict() {
    return this.page.locator('.statusbar-item[id$="murph-connector-kit.verdict"]');
  }

  get errorSquiggles() {
    return this.page.locator('.editor-instance .squiggly-error');
  }

  /** Runs a command by its title in the palette. */
  async run(title: string) {
    await this.pick(`>${title}`, title);
  }

  /** Opens a file of the workspace in the first editor group. */
  async openFile(path: string) {
    await this.run('View: Focus First Editor Group');
    await this.pick(path, basename(path));
    await this.page
      .locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="${encodeURI(path)}"]`)
      .waitFor();
  }

  async openPanel() {
    await this.page.locator('.editor-actions [aria-label*="Preview Integration Card"]').first().click();
    await this.panel.locator('main').waitFor();
  }

  /** Selects the first match of `text` in the file of the first editor group. */
  async select(text: string) {
    await this.run('View: Focus First Editor Group');
    await this.page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowUp' : 'Control+Home');
    await this.page.keyboard.press('ControlOrMeta+f');
    const find = this.page.locator('.editor-group-container.active .find-widget');
    await find.getByRole('textbox', { name: 'Find' }).fill('');
    await find.getByRole('textbox', { name: 'Find' }).fill(text);
    await showsText(find.locator('.matchesCount'), /^1 of/);
    // Escape goes to a notification first, if one is showing.
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      assert.equal(await find.locator(':focus').count(), 0);
    });
  }

  /** Types over the first match of `text`, key by key. */
  async replace(text: string, typed: string) {
    await this.select(text);
    await (typed ? this.page.keyboard.type(typed) : this.page.keyboard.press('Delete'));
  }

  /** Opens the quick fixes at the cursor, once one of them has this title. */
  async showFix(title: RegExp) {
    const fix = this.page.locator('.action-widget .monaco-list-row.action', { hasText: title }).first();
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('ControlOrMeta+.');
      await fix.waitFor({ timeout: 5000 });
    });
    return fix;
  }

  async applyFix(title: RegExp) {
    const fix = await this.showFix(title);
    // The menu ignores the mouse until it has moved, so the keyboard is surer.
    await eventually(async () => {
      if (/\bfocused\b/.test((await fix.getAttribute('class'))!)) return;
      await this.page.keyboard.press('ArrowDown');
      assert.fail(`${title} never had the focus`);
    });
    await this.page.keyboard.press('Enter');
  }

  async reloadWindow() {
    await Promise.all([this.page.waitForEvent('load'), this.run('Developer: Reload Window')]);
  }

  /** A list that was opened too early stays as it is, so each try opens it afresh. */
  private async pick(typed: string, label: string) {
    const widget = this.page.locator('.quick-input-widget');
    const soon = { timeout: 5000 };
    await eventually(async () => {
      if (await widget.isVisible()) await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await widget.locator('input').first().fill(typed, soon);
      await widget.locator('.monaco-list-row .label-name').getByText(label, { exact: true }).first().click(soon);
    });
  }
}

/** Waits until the element's text matches, or equals a string once white space is folded. */
export async function showsText(element: Locator, expected: RegExp | string) {
  await eventually(async () => {
    const text = (await element.innerText()).replace(/\s+/g, ' ').trim();
    if (typeof expected === 'string') assert.equal(text, expected);
    else assert.match(text, expected);
  });
}
