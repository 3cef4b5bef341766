import assert from 'node:assert/strict';
import type { Editor } from './editor';
import { eventually } from './eventually';

/** VS Code's Testing view, and its panel of results. */
export class TestingView {
  constructor(private readonly editor: Editor) {}

  private get rows() {
    return this.editor.page.locator('.test-explorer .monaco-list-row');
  }

  /** The text of the last run's output. */
  get output() {
    return this.editor.page.locator('.part.panel .xterm-rows');
  }

  async open() {
    await this.editor.run('Testing: Focus on Test Explorer View');
    await this.rows.first().waitFor();
  }

  /** Waits until the tree, unfolded, has just these rows with these states. A row goes by its description, if it has one. */
  async lists(expected: Record<string, string>) {
    await eventually(async () => {
      const folded = this.rows.locator('.monaco-tl-twistie.collapsible.collapsed');
      if (await folded.count()) await folded.first().click({ timeout: 2000 });
      const labels = await this.rows.evaluateAll((rows) => rows.map((row) => row.getAttribute('aria-label')!));
      assert.deepEqual(Object.fromEntries(labels.map((label) => /^(.*?) \((.*?)\)/.exec(label)!.slice(1))), expected);
    });
  }

  /** Presses a button of a row, such as "Run Test". */
  async press(label: string, action: string) {
    const row = this.row(label);
    await row.hover();
    await row.getByRole('button', { name: action }).click();
  }

  async runWith(label: string, profile: string) {
    await this.row(label).click({ button: 'right' });
    const item = this.editor.page.getByRole('menuitem', { name: 'Execute Using Profile' });
    // The menu ignores a click in its first moments.
    await item.click({ delay: 300 });
    await this.editor.page.locator('.quick-input-widget .label-name').getByText(profile, { exact: true }).click();
  }

  /** Opens a failure of the last run in the panel, and gives the editor that shows its message or diff. */
  async showFailure(message: string) {
    const panel = this.editor.page.locator('.part.panel');
    const shown = panel.locator('.monaco-diff-editor:visible, .monaco-editor:visible').first();
    // A run that has just ended takes the selection back.
    await eventually(async () => {
      if (!(await panel.isVisible())) await this.editor.run('Test Results: Focus on Test Results View');
      await panel
        .locator('.monaco-list-row[role=treeitem]', { hasText: message })
        .first()
        .click({ timeout: 3000, position: { x: 70, y: 10 } });
      await shown.locator('.view-line:visible').first().waitFor({ timeout: 3000 });
    });
    return shown;
  }

  private row(label: string) {
    return this.rows.and(this.editor.page.locator(`[aria-label^="${label} ("]`));
  }
}
