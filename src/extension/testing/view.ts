import * as vscode from 'vscode';
import type { TestResult } from '../../protocol/test';
import type { Attach } from '../../run';
import { withDebugger } from '../commands/debugger';
import { asText, hostOf, isTrustedTo, loadRunning, offerToSave } from '../commands/prepare';
import { showResults } from './results';
import { type Entry, TestTree } from './tree';

interface Profile {
  readonly label: string;
  readonly isDefault?: boolean;
  readonly drills?: boolean;
  readonly update?: boolean;
  readonly debug?: boolean;
}

const PROFILES: readonly Profile[] = [
  { label: 'Replay', isDefault: true },
  { label: 'Replay with Drills', drills: true },
  { label: 'Accept New Results', update: true },
  { label: 'Debug', isDefault: true, debug: true },
];

/** Puts the workspace's recordings into VS Code's Testing view. Listing them runs no code of the author's. */
export function showTests(): vscode.Disposable {
  const controller = vscode.tests.createTestController('murph', 'Murph');
  const tree = new TestTree(controller);
  controller.refreshHandler = () => tree.refresh();

  async function start(
    profile: Profile,
    request: vscode.TestRunRequest,
    token: vscode.CancellationToken,
  ): Promise<void> {
    if (!isTrustedTo('test')) return;
    const entries = await tree.entriesOf(request);
    for (const root of rootsOf(entries)) if (!(await offerToSave(root, 'Run'))) return;
    if (entries.length === 0 || token.isCancellationRequested) return;
    const run = controller.createTestRun(request);
    await replay(run, entries, profile).finally(() => run.end());
  }

  for (const profile of PROFILES) {
    const kind = profile.debug ? vscode.TestRunProfileKind.Debug : vscode.TestRunProfileKind.Run;
    controller.createRunProfile(profile.label, kind, (...args) => start(profile, ...args), profile.isDefault);
  }
  return vscode.Disposable.from(tree, controller);
}

async function replay(run: vscode.TestRun, entries: readonly Entry[], profile: Profile): Promise<void> {
  const { drills, update, debug } = profile;
  const unfinished = new Map(entries.map(({ test, item }) => [test.path, item]));
  for (const item of unfinished.values()) run.started(item);
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  run.token.onCancellationRequested(stop);

  function finish(path: string, results: readonly TestResult[]): void {
    showResults(run, unfinished.get(path)!, results);
    unfinished.delete(path);
  }
  // A test that passes may yet fail in a drill.
  function onResult(result: TestResult): void {
    if (!drills || (!result.drill && result.status === 'failed')) finish(result.path, [result]);
  }

  try {
    const running = await loadRunning();
    const host = hostOf(running);
    const tests = entries.map(({ test }) => test);
    const replayAll = (attach?: Attach): Promise<TestResult[]> =>
      running.replayTests(tests, { ...host, drills, update, attach, signal: stopping.signal, onResult });
    const debuggee = { roots: rootsOf(entries), script: host.script, testRun: run, onStop: stop };
    const results = await (debug ? withDebugger(debuggee, replayAll) : replayAll());
    for (const [path, item] of unfinished) {
      const own = results.filter((result) => result.path === path);
      if (!stopping.signal.aborted || own.some(({ status }) => status === 'failed')) finish(path, own);
      else run.skipped(item);
    }
  } catch (error) {
    const { message } = error as Error;
    for (const item of unfinished.values()) run.errored(item, new vscode.TestMessage(message));
    void vscode.window.showErrorMessage(asText(message));
  }
}

function rootsOf(entries: readonly Entry[]): string[] {
  return [...new Set(entries.map(({ test }) => test.root))];
}
