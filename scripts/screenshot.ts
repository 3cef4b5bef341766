// Retakes the README's picture from the packaged extension in a real VS Code.
import { Editor, showsText } from '../test/editor/harness';

async function takeScreenshot(): Promise<void> {
  const editor = await Editor.open({
    settings: {
      'workbench.colorTheme': 'Dark Modern',
      'security.workspace.trust.banner': 'never',
      'editor.occurrencesHighlight': 'off',
      'editor.stickyScroll.enabled': false,
    },
  });
  try {
    await editor.openFile('helpdesk/integrations/helpdesk.mjs');
    await editor.openPanel();
    await editor.run('View: Toggle Primary Side Bar Visibility');
    await editor.replace("sideEffectClass: 'read'", "sideEffectClass: 'write'");
    await showsText(editor.panel.locator('.banner'), /^Murph refuses .*write/);
    await editor.showFix(/remove.* tool/i);
    await editor.page.screenshot({ path: 'docs/images/editor.png' });
  } finally {
    await editor.close();
  }
}

void takeScreenshot();
