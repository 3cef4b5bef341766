// Retakes the README's pictures from the packaged extension in a real VS Code.
import { Editor, showsText } from '../test/editor/harness';
import { artifacts, pluginAt, WORK_ITEM } from '../test/turn/plugins';

const MARGIN = 12;
const settings = {
  'workbench.colorTheme': 'Dark Modern',
  'security.workspace.trust.banner': 'never',
  'editor.occurrencesHighlight': 'off',
  'editor.stickyScroll.enabled': false,
};

async function showFinding(): Promise<void> {
  const editor = await Editor.open({ settings });
  try {
    await editor.openFile('helpdesk/integrations/helpdesk.mjs');
    await editor.openPanel();
    await editor.run('View: Toggle Primary Side Bar Visibility');
    await editor.replace("sideEffectClass: 'read'", "sideEffectClass: 'write'");
    await showsText(editor.panel.locator('.answers'), /^Does it load\? No .*write/);
    await editor.showFix(/remove.* tool/i);
    await editor.page.screenshot({ path: 'docs/images/editor.png' });
  } finally {
    await editor.close();
  }
}

/** The body of a tool that answers after a while with this many results. */
function answer(count: number, ms: number): string {
  return `await new Promise((done) => setTimeout(done, ${ms}));
    return { results: Array.from({ length: ${count} }, () => ({ title: input.query, text: 'Some text. '.repeat(40) })) };`;
}

async function showTurn(): Promise<void> {
  const source = artifacts('PAY-1 Checkout latency spike in EU', 'PAY-7 Refund webhooks time out');
  const files = {
    ...pluginAt('billing', { source, tool: answer(3, 120), toolExtra: WORK_ITEM }),
    ...pluginAt('tracker', { tool: answer(6, 310) }),
    ...pluginAt('wiki', { tool: answer(2, 80), toolExtra: WORK_ITEM }),
  };
  const editor = await Editor.open({ files, settings, trusted: true });
  try {
    await editor.page.setViewportSize({ width: 900, height: 1200 });
    await editor.openFile('wiki/connector.mjs');
    await editor.run('Murph: Run Tool or Context Source');
    await editor.panel.getByLabel('Thread message').fill('Why are refund webhooks retrying?');
    await editor.run('View: Close Editors in Other Groups');
    await editor.run('View: Toggle Primary Side Bar Visibility');
    await editor.panel.getByLabel("With the workspace's other plugins").check();
    await editor.panel.getByRole('button', { name: 'Run', exact: true }).click();
    for (const id of ['wiki', 'billing', 'tracker']) {
      await editor.page.locator('.quick-input-title', { hasText: `for ${id}` }).waitFor();
      await editor.page.locator('.quick-input-widget input[type=password]').fill('sample-key-0123');
      await editor.page.keyboard.press('Enter');
    }
    await showsText(editor.panel.locator('.outcome'), /^Finished .*cut out/);
    await editor.page.mouse.move(0, 0);
    const { x, y, width, height } = (await editor.panel.locator('.outcome').boundingBox())!;
    const clip = { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
    await editor.page.screenshot({ path: 'docs/images/turn.png', clip });
  } finally {
    await editor.close();
  }
}

void showFinding().then(showTurn);
