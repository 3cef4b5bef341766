import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { VIEW, WATCH } from '../src/protocol/view';
import { type Editor, openEditor } from './editor';
import { percentile, row, spread } from './figures';
import { KIT, makeWorkspace, TSC } from './workspace';

const KIT_SERVER = [...KIT, 'lsp', '--stdio'];
const TSC_SERVER = [...TSC, '--lsp', '--stdio'];
/** Time for a server to finish its first look at the workspace. */
const SETTLE_MS = 4_000;
/** A very fast typist. */
const KEY_GAP_MS = 30;
const WARM_UP = 20;
const EDITS_PER_TURN = 20;
const ANCHOR = 'const items = await sear';
/** In a helper that every handler reaches, so that none is reused. */
const SHARED = { path: 'service0/lib/format.mjs', anchor: 'text: shor' };

type Action = (editor: Editor, turn: number) => Promise<unknown>;

/** Every other keystroke misspells a name, which both servers must report. */
function keystroke(editor: Editor, turn: number) {
  const anchor = editor.uri.endsWith(SHARED.path) ? SHARED.anchor : ANCHOR;
  return turn % 2 === 0 ? editor.type(anchor, 'x') : editor.type(anchor, '', 1);
}

const pushed: Action = async (editor, turn) => {
  const version = keystroke(editor, turn);
  const { diagnostics } = await editor.next(
    'textDocument/publishDiagnostics',
    (params) => params.uri === editor.uri && params.version === version,
  );
  assert.equal(diagnostics.length, (turn + 1) % 2);
};

const pulled: Action = async (editor, turn) => {
  keystroke(editor, turn);
  const { items } = await editor.request('textDocument/diagnostic');
  assert.equal(items.filter(({ severity }) => severity === 1).length, (turn + 1) % 2);
};

async function timed(editor: Editor, action: Action, count: number, gap = KEY_GAP_MS) {
  const samples: number[] = [];
  for (let turn = 0; turn < count; turn++) {
    const start = performance.now();
    await action(editor, turn);
    samples.push(performance.now() - start);
    if (gap) await pause(gap);
  }
  return samples;
}

async function sample(editor: Editor, action: Action, count: number) {
  return (await timed(editor, action, WARM_UP + count)).slice(WARM_UP);
}

async function withEditor<Result>(
  server: string[],
  { folder, connector }: ReturnType<typeof makeWorkspace>,
  use: (editor: Editor) => Promise<Result>,
) {
  const editor = await openEditor(server, folder, connector(0));
  await pause(SETTLE_MS);
  try {
    return await use(editor);
  } finally {
    await editor.close();
  }
}

const ask =
  (method: string, anchor: string, isAnswer: (result) => unknown): Action =>
  async (editor) => {
    const position = editor.positionAfter(anchor);
    assert.ok(
      isAnswer(
        await editor.request(method, {
          position,
          range: { start: position, end: position },
          context: { diagnostics: [], triggerKind: 1 },
        }),
      ),
    );
  };

/** The servers take turns, so that a busy moment of the machine hits both alike. */
async function compareEdits(label: string, kit: Editor, workspace: ReturnType<typeof makeWorkspace>, count: number) {
  const [ours, theirs]: number[][] = [[], []];
  await withEditor(TSC_SERVER, workspace, async (peer) => {
    while (ours.length < WARM_UP + count) {
      theirs.push(...(await timed(peer, pulled, EDITS_PER_TURN)));
      ours.push(...(await timed(kit, pushed, EDITS_PER_TURN)));
    }
  });
  const [edits, peer] = [ours.slice(WARM_UP), theirs.slice(WARM_UP)];
  const ratio = (share: number) => `${(percentile(peer, share) / percentile(edits, share)).toFixed(2)}x`;
  row(label, spread(edits), `TypeScript 7: ${spread(peer)}`, `${ratio(0.5)}, ${ratio(0.95)}`);
}

async function compare(label: string, workspace: ReturnType<typeof makeWorkspace>, count: number) {
  await withEditor(KIT_SERVER, workspace, async (editor) => {
    await compareEdits(`Edit to diagnostics, ${label}`, editor, workspace, count);
    const completion = ask(
      'textDocument/completion',
      'workspace: context.',
      (result) => (result.items ?? result).length,
    );
    row('… completion', spread(await sample(editor, completion, 40)), '', '');
    row('… hover', spread(await sample(editor, ask('textDocument/hover', 'retrievalElig', Boolean), 40)), '', '');
    editor.type(ANCHOR, 'x');
    row(
      '… code actions',
      spread(
        await sample(
          editor,
          ask('textDocument/codeAction', ANCHOR, (result) => result.length),
          40,
        ),
      ),
      '',
      '',
    );
    editor.type(ANCHOR, '', 1);
    await editor.notify(WATCH, { uri: editor.uri, detail: true });
    await pause(500);
    const card: Action = async (_, turn) => {
      keystroke(editor, turn);
      await editor.next(VIEW, ({ view }) => view.errors === (turn + 1) % 2);
    };
    row('… edit to card', spread(await sample(editor, card, 40)), '', '');
  });
  const inHelper = { ...workspace, connector: () => join(workspace.folder, SHARED.path) };
  await withEditor(KIT_SERVER, inHelper, (editor) =>
    compareEdits('… edit in a helper that all tools use', editor, inHelper, count),
  );
}

export async function typing() {
  await compare('200 plugins', makeWorkspace(200), 600);
}

export async function large() {
  await compare('50 tools in 1,250 lines', makeWorkspace(1, 50), 100);
  await compare('200 tools in 5,000 lines', makeWorkspace(1, 200), 100);
}

export async function memory() {
  await withEditor(KIT_SERVER, makeWorkspace(200), async (editor) => {
    const sizes: number[] = [];
    for (let round = 0; round < 5; round++) {
      await timed(editor, pushed, 2_000, 0);
      sizes.push(Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(editor.pid)])) / 1024));
    }
    row("The server's memory after each 2,000 of 10,000 edits", `${sizes.join(', ')} MB`, '', '');
  });
}
