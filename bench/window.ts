// Measures what a person sees, with the packaged extension in a real VS Code.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Editor, showsText } from '../test/editor/harness';
import type { Files } from '../test/editor/harness/files';
import { row, spread } from './figures';
import { largePlugin, PLUGINS, withAnchor } from './plugins';

const KEYSTROKES = 40;
const SETTLE_MS = 10_000;

async function withWindow(files: Record<string, string>, use: (editor: Editor) => Promise<void>) {
  const editor = await Editor.open({ files });
  await use(editor).finally(editor.close);
}

function hasServer({ folder }: Editor) {
  const commands = execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' }).split('\n');
  return commands.some((command) => command.includes(dirname(folder)) && command.includes('dist/server.js'));
}

/** Runs in the page, so that the driver's own delays are left out. */
const NEXT_CHANGE = `window.changed = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
  const item = document.querySelector('.statusbar-item[id$="murph-connector-kit.verdict"]');
  const before = item.textContent;
  new MutationObserver(() => item.textContent !== before && resolve(performance.now() - timeStamp))
    .observe(item, { subtree: true, childList: true, characterData: true });
}, { once: true, capture: true })); 0`;

async function typeInWindow(label: string, plugin: Files) {
  const { path, files } = withAnchor(plugin, 'handler');
  await withWindow(files, async (editor) => {
    await editor.openFile(path);
    await showsText(editor.verdict, /loads/);
    assert.ok(hasServer(editor));
    // The status bar changes only with the findings, so these keys misspell a name and mend it in turn.
    await editor.select('console');
    await editor.page.keyboard.press('ArrowRight');
    await pause(SETTLE_MS);
    const samples: number[] = [];
    for (let turn = 0; turn < KEYSTROKES; turn++) {
      await editor.page.evaluate(NEXT_CHANGE);
      await editor.page.keyboard.press(turn % 2 === 0 ? 'x' : 'Backspace');
      samples.push(await editor.page.evaluate('window.changed'));
      await pause(1000);
    }
    row(`Key to status bar in VS Code, ${label}`, spread(samples), '', '');
  });
}

export async function window() {
  await typeInWindow('a connector', Object.values(PLUGINS)[0]);
  await typeInWindow('5,000 lines', largePlugin());
}

export async function foreign() {
  const nameOf = (index: number) => (index % 500 === 0 ? 'plugin.json' : `file${index}.js`);
  const files = Object.fromEntries(
    Array.from({ length: 100_000 }, (_, index) => [
      `package${Math.floor(index / 100)}/${nameOf(index)}`,
      index % 500 === 0 ? '{ "name": "other", "main": "index.js" }' : 'export default 1;\n',
    ]),
  );
  await withWindow({ ...files, 'start.js': '' }, async (editor) => {
    await editor.openFile('start.js');
    await pause(SETTLE_MS);
    assert.ok(!hasServer(editor));
    await editor.run('Developer: Show Running Extensions');
    const text = await editor.page.locator('.monaco-list-row', { hasText: 'Murph Connector Kit' }).innerText();
    row(
      "100,000 files, 200 of them other products' manifests",
      `No server; activates in ${/(\d+)ms/.exec(text)[1]} ms`,
      '',
      '',
    );
  });
}
