import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { connectorOf, toolOf } from '../run/harness';
import { MODULE, pluginOf } from '../support/plugin';
import { type Editor, eventually, type Files, showsText, useEditor, writeFiles } from './harness';
import { TestingView } from './harness/testing-view';

const BODY = `if (input.query === 'loop') for (;;);
const { count } = await (await fetch('https://acme.example/tickets')).json();
if (input.query === 'throw') throw new Error('No such ticket');
return { count };`;

function recordingOf(query: string, count = 2) {
  const recording = {
    version: 1,
    run: { tool: 'acme.search', input: { query } },
    clock: '2026-01-05T09:00:00.000Z',
    timeZone: 'UTC',
    seed: 'c8fd',
    variables: {},
    exchanges: [
      {
        request: { method: 'GET', url: 'https://acme.example/tickets' },
        response: { status: 200, ms: 5, json: { count: 2 } },
      },
    ],
    expected: { result: { count } },
  };
  return JSON.stringify(recording, null, 2);
}

function pluginAt(folder: string, tests: Files): Files {
  const files = { ...pluginOf(connectorOf({ tools: [toolOf(BODY)] })), ...tests };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

const FILES = {
  '.gitignore': 'ignored/\n',
  'stray/tests/no-plugin.murph.json': recordingOf('fine'),
  ...pluginAt('ignored', { 'tests/hidden.murph.json': recordingOf('fine') }),
  ...pluginAt('acme', {
    'tests/fine.murph.json': recordingOf('fine'),
    'tests/old/stale.murph.json': recordingOf('fine', 1),
  }),
  ...pluginAt('more/béta', { 'tests/throws.murph.json': recordingOf('throw') }),
};
const UNRUN = 'Not yet run';

describe('the Testing view', () => {
  let editor: Editor;
  let testing: TestingView;
  const settings = {
    'terminal.integrated.gpuAcceleration': 'off',
    'testing.automaticallyOpenPeekView': 'never',
    'testing.automaticallyOpenTestResults': 'neverOpen',
    'javascript.validate.enable': false,
  };
  useEditor({ files: FILES, trusted: true, settings }, (opened) => (testing = new TestingView((editor = opened))));
  const at = (path: string) => join(editor.folder, path);
  /** What the view should show. Each test says what has changed. */
  let tree: Record<string, string> = {};
  const becomes = (change: Record<string, string>) => testing.lists((tree = { ...tree, ...change }));

  it("lists each plugin's recordings, as the command line finds them", async () => {
    await testing.open();
    await becomes({ acme: UNRUN, fine: UNRUN, 'old/stale': UNRUN, 'more/béta': UNRUN, throws: UNRUN });
  });

  it('runs one test, or one plugin', async () => {
    await testing.press('fine', 'Run Test');
    await becomes({ acme: 'Passed', fine: 'Passed' });
    await testing.press('more/béta', 'Run Test');
    await becomes({ 'more/béta': 'Failed', throws: 'Failed' });
  });

  it('marks the line that threw', async () => {
    await editor.openFile(`more/béta/${MODULE}`);
    await testing.press('throws', 'Run Test');
    await showsText(editor.page.locator('.test-error-content-widget'), /such ticket/);
    await showsText(await testing.showFailure('The result differs'), /No such ticket/);
  });

  it('accepts a new result only through its profile', async () => {
    const expected = () => JSON.parse(fs.readFileSync(at('acme/tests/old/stale.murph.json'), 'utf8')).expected;
    await testing.press('acme', 'Run Test');
    await becomes({ acme: 'Failed', 'old/stale': 'Failed' });
    assert.deepEqual(expected(), { result: { count: 1 } });
    await testing.runWith('old/stale', 'Accept New Results');
    await becomes({ acme: 'Passed', 'old/stale': 'Passed' });
    assert.deepEqual(expected(), { result: { count: 2 } });
  });

  it('fails a test in a drill', async () => {
    await testing.runWith('fine', 'Replay with Drills');
    await becomes({ acme: 'Failed', fine: 'Failed' });
    await showsText(await testing.showFailure('With no answer'), /acme\.search never settles/);
    await editor.run('Test: Show Output');
    await showsText(testing.output, /acme fine with HTTP 500: passed/);
  });

  it('debugs a replay', async () => {
    await editor.openFile(`acme/${MODULE}`);
    await editor.select('return { count }');
    await editor.page.keyboard.press('F9');
    await testing.press('fine', 'Debug Test');
    await showsText(editor.page.locator('.debug-variables'), /count = 2/);
    await editor.page.locator('.debug-toolbar').getByRole('button', { name: 'Continue' }).click();
    await testing.open();
    await becomes({ acme: 'Passed', fine: 'Passed' });
  });

  it('follows the disk', async () => {
    fs.renameSync(at('more/béta'), at('more/gamma'));
    fs.rmSync(at('acme/tests/old'), { recursive: true });
    writeFiles(editor.folder, { 'acme/tests/loop.murph.json': recordingOf('loop') });
    tree = {};
    await becomes({ acme: 'Passed', fine: 'Passed', loop: UNRUN, 'more/gamma': UNRUN, throws: UNRUN });
  });

  it('can be cancelled', async () => {
    await testing.press('loop', 'Run Test');
    await editor.page.locator('.test-explorer .monaco-list-row .codicon-loading').first().waitFor();
    await editor.run('Test: Cancel Test Run');
    await becomes({ acme: 'Passed', loop: 'Skipped' });
  });
});

describe('the Testing view in Restricted Mode', () => {
  let editor: Editor;
  useEditor({ files: FILES }, (opened) => (editor = opened));

  it('lists the tests, and asks for trust before it runs one', async () => {
    const testing = new TestingView(editor);
    await testing.open();
    await testing.lists({ acme: UNRUN, fine: UNRUN, 'old/stale': UNRUN, 'more/béta': UNRUN, throws: UNRUN });
    await testing.press('fine', 'Run Test');
    await eventually(async () => assert.match(await editor.page.getByRole('dialog').first().innerText(), /trust/i));
  });
});
