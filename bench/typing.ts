import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Files } from '../test/editor/harness/files';
import { type Editor, openEditor } from './editor';
import { percentile, row, spread } from './figures';
import { ANCHOR, largePlugin, type Place, PLUGINS, withAnchor } from './plugins';
import { KIT, makeWorkspace, TSC } from './workspace';

const KIT_SERVER = [...KIT, 'lsp', '--stdio'];
const TSC_SERVER = [...TSC, '--lsp', '--stdio'];
/** Time for a server to finish its first look at the workspace. */
const SETTLE_MS = 1_500;
/** A very fast typist. */
const KEY_GAP_MS = 30;
const WARM_UP = 20;
const EDITS_PER_TURN = 20;

type Action = (editor: Editor, turn: number) => Promise<unknown>;

/** Types a word letter by letter, and then deletes it. */
function keystroke(editor: Editor, turn: number) {
  const word = 'retry';
  const place = turn % (word.length + 1);
  return place < word.length ? editor.type(ANCHOR + word.slice(0, place), word[place]) : editor.type(ANCHOR, '', place);
}

const errorsIn = (diagnostics: { severity: number }[]) => diagnostics.filter(({ severity }) => severity === 1);

const pushed: Action = async (editor, turn) => {
  const version = keystroke(editor, turn);
  const { diagnostics } = await editor.next(
    'textDocument/publishDiagnostics',
    (params) => params.uri === editor.uri && params.version === version,
  );
  assert.deepEqual(errorsIn(diagnostics), []);
};

const pulled: Action = async (editor, turn) => {
  keystroke(editor, turn);
  assert.deepEqual(errorsIn((await editor.request('textDocument/diagnostic')).items), []);
};

async function timed(editor: Editor, action: Action, from: number, count: number, gap = KEY_GAP_MS) {
  const samples: number[] = [];
  for (let turn = from; turn < from + count; turn++) {
    const start = performance.now();
    await action(editor, turn);
    samples.push(performance.now() - start);
    if (gap) await pause(gap);
  }
  return samples;
}

async function withEditors<Result>(
  servers: string[][],
  [id, plugin]: [string, Files],
  place: Place,
  use: (...editors: Editor[]) => Promise<Result>,
) {
  const { path, files } = withAnchor(plugin, place);
  const folder = makeWorkspace({ [id]: files });
  const editors = await Promise.all(servers.map((server) => openEditor(server, folder, join(folder, id, path))));
  await pause(SETTLE_MS);
  return use(...editors).finally(() => Promise.all(editors.map((editor) => editor.close())));
}

/** Each plugin gets new servers. They take turns, so that a busy moment of the machine hits both alike. */
async function compareEdits(label: string, plugins: Record<string, Files>, place: Place, count: number) {
  const [ours, theirs]: number[][] = [[], []];
  for (const plugin of Object.entries(plugins)) {
    await withEditors([KIT_SERVER, TSC_SERVER], plugin, place, async (kit, peer) => {
      for (let done = 0; done < WARM_UP + count; done += EDITS_PER_TURN) {
        const peerSamples = await timed(peer, pulled, done, EDITS_PER_TURN);
        const kitSamples = await timed(kit, pushed, done, EDITS_PER_TURN);
        if (done < WARM_UP) continue;
        theirs.push(...peerSamples);
        ours.push(...kitSamples);
      }
    });
  }
  const ratio = (share: number) => `${(percentile(theirs, share) / percentile(ours, share)).toFixed(2)}x`;
  row(label, spread(ours), `TypeScript 7: ${spread(theirs)}`, `${ratio(0.5)}, ${ratio(0.95)}`);
}

export async function typing() {
  await compareEdits('An edit in a handler', PLUGINS, 'handler', 100);
  await compareEdits('An edit in a shared helper', PLUGINS, 'helper', 100);
}

export async function large() {
  await compareEdits('5,000 lines: an edit in a handler', { tracknest: largePlugin() }, 'handler', 100);
  await compareEdits('5,000 lines: an edit in a shared helper', { tracknest: largePlugin() }, 'helper', 100);
}

export async function assistance() {
  const questions = { completion: 'context.', hover: 'retrievalElig' };
  for (const [name, anchor] of Object.entries(questions)) {
    const ask: Action = async (editor) =>
      assert.ok(await editor.request(`textDocument/${name}`, { position: editor.positionAfter(anchor) }));
    const samples = await withEditors([KIT_SERVER], Object.entries(PLUGINS)[0], 'handler', (editor) =>
      timed(editor, ask, 0, WARM_UP + 60),
    );
    row(`A request for ${name}`, spread(samples.slice(WARM_UP)), '', '');
  }
}

export async function memory() {
  await withEditors([KIT_SERVER], Object.entries(PLUGINS)[0], 'helper', async (editor) => {
    const sizes: number[] = [];
    for (let round = 0; round < 5; round++) {
      await timed(editor, pushed, round * 2_000, 2_000, 0);
      sizes.push(Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(editor.pid)])) / 1024));
    }
    row("The server's memory after each 2,000 of 10,000 edits", `${sizes.join(', ')} MB`, '', '');
  });
}
