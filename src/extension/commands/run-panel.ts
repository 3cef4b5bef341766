import * as vscode from 'vscode';
import { disk } from '../../files/disk';
import { fromNative, toNative } from '../../files/native-path';
import { isInside, join } from '../../files/paths';
import { MANIFEST_FILE } from '../../murph/layout';
import { COMMANDS } from '../../protocol/commands';
import type { PageState } from '../../protocol/panel';
import { DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS, type RunRecord } from '../../protocol/run';
import {
  ASK_KEY,
  type Draft,
  type FromRunPage,
  keyOf,
  type PanelPlugin,
  type PanelRequest,
  type RunArgument,
  type ToRunPage,
} from '../../protocol/run-panel';
import type { Attach, Capture } from '../../run';
import type { ActivePlugin } from '../active-plugin';
import { markDone } from '../guidance';
import { bringBack, showPage, takeOverTab } from '../page';
import { cursorAt, reveal } from '../places';
import { Credentials } from './credentials';
import { withDebugger } from './debugger';
import { withNeighbours } from './neighbours';
import { type Running, hostOf, isTrustedTo, loadRunning, offerToSave, rootFor } from './prepare';
import { saveAsTest } from './save-test';

type Report = ReturnType<Running['checkSaved']>;

const VIEW_TYPE = 'murph.run';
const TITLE = 'Murph Run';
const DOUBLE_CLICK_MS = 500;

/** The one webview from which a plugin is run. */
export class RunPanel implements vscode.Disposable {
  readonly #credentials: Credentials;
  readonly #subscription: vscode.Disposable;
  #panel: vscode.WebviewPanel | undefined;
  #root = '';
  #isReady = false;
  /** What to show once the page is ready. */
  #opening: { draft?: Draft; start: boolean; debug?: boolean } = { start: false };
  #lastPress = { what: '', at: 0 };
  #running: AbortController | undefined;
  /** The run on show, as Save as Test needs it. */
  #capture: Capture | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly active: ActivePlugin,
  ) {
    this.#credentials = new Credentials(context.secrets);
    this.#subscription = vscode.Disposable.from(
      vscode.workspace.onDidSaveTextDocument(
        ({ uri }) => this.#panel && isInside(this.#root, fromNative(uri.fsPath)) && this.#refresh(),
      ),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, state: PageState | undefined) => {
          if (this.#panel || !state?.root || !disk.list(state.root)) return void panel.dispose();
          this.#root = state.root;
          this.#adopt(panel);
        },
      }),
    );
  }

  /** From a CodeLens or the card panel it names a handler, which runs at once if its input is known. */
  async open(argument: unknown, { debug = false } = {}): Promise<void> {
    if (!isTrustedTo(debug ? 'debug' : 'run')) return;
    const chosen = isRunArgument(argument) ? argument : undefined;
    if (chosen && this.#isSecondClick(JSON.stringify([chosen, debug]))) return;
    const root = chosen?.root ?? (await rootFor(argument, this.focusedRoot, this.active));
    if (!root) return;
    const target = chosen ? keyOf(chosen) : await targetAtCursor(root);
    await this.#openWith(root, target === undefined ? {} : { target }, chosen !== undefined, debug);
  }

  /** Takes a turn at once, on a message that Murph has handled. */
  async askAgain(root: string, { message, focus, mode }: Draft): Promise<void> {
    if (!isTrustedTo('run')) return;
    await this.#openWith(root, { target: ASK_KEY, message, focus, mode, disabled: false, isFromChat: true }, true);
  }

  async forgetCredentials(root: string | undefined): Promise<void> {
    if (root) await this.#credentials.forget(root);
    await this.#refresh();
  }

  dispose(): void {
    this.#abandon();
    this.#subscription.dispose();
  }

  /** The plugin on show, while the panel has the focus. */
  get focusedRoot(): string | undefined {
    return this.#panel?.active ? this.#root : undefined;
  }

  /** A lens cannot tell a double click, whose second half would stop the run and send its requests again. */
  #isSecondClick(what: string): boolean {
    const last = this.#lastPress;
    this.#lastPress = { what, at: Date.now() };
    return last.what === what && this.#lastPress.at - last.at < DOUBLE_CLICK_MS;
  }

  async #openWith(root: string, draft: Draft, start: boolean, debug = false): Promise<void> {
    if (start || root !== this.#root) this.#abandon();
    this.#root = root;
    this.#opening = { draft, start, debug };
    if (!this.#panel) return this.#create();
    bringBack(this.#panel);
    if (this.#isReady) await this.#show();
  }

  #create(): void {
    // The column of the card panel, if that is where Run was pressed.
    const column = vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    this.#adopt(vscode.window.createWebviewPanel(VIEW_TYPE, TITLE, takeOverTab(VIEW_TYPE) ?? column, options));
  }

  #adopt(panel: vscode.WebviewPanel): void {
    this.#panel = panel;
    showPage(panel, this.context.extensionUri, 'webview.run', TITLE);
    panel.webview.onDidReceiveMessage((message: FromRunPage) => this.#receive(message));
    panel.onDidDispose(() => {
      [this.#panel, this.#isReady, this.#capture] = [undefined, false, undefined];
      this.#abandon();
    });
  }

  async #receive(message: FromRunPage): Promise<void> {
    switch (message.kind) {
      case 'ready':
        this.#isReady = true;
        return this.#show();
      case 'reveal':
        // Its places are those of the saved files, which the editor's text may have left behind.
        return reveal(cursorAt(message.at.path, message.at.range.start), this.#panel?.viewColumn);
      case 'copy':
        return vscode.env.clipboard.writeText(message.text);
      case 'draft':
        return this.#remember(message.root, message.draft);
      case 'run':
        return message.root === this.#root ? this.#run(message.request) : undefined;
      case 'cancel':
        return this.#running?.abort();
      case 'save-test':
        return this.#capture && saveAsTest(this.#capture, hostOf(await loadRunning()));
      case 'install':
        return vscode.commands.executeCommand(
          COMMANDS.install,
          vscode.Uri.file(toNative(join(this.#root, MANIFEST_FILE))),
        );
      case 'set-variable':
        await (message.name
          ? this.#credentials.ask(this.#root, message.name)
          : this.#credentials.askForAnother(this.#root));
        return this.#refresh();
      case 'forget-variables':
        return this.forgetCredentials(this.#root);
    }
  }

  async #show(): Promise<void> {
    const { draft, start, debug } = this.#opening;
    // A page that is loaded again, as when it moves to another window, must not run again.
    this.#opening = { start: false };
    const plugin = await this.#describe();
    this.#send({
      kind: 'open',
      plugin,
      start,
      debug,
      draft: { ...this.#remembered(plugin.root), ...draft },
      takesFocus: draft !== undefined,
    });
  }

  #remembered(root: string): Draft {
    return this.context.workspaceState.get<Draft>(`run:${root}`, {});
  }

  async #remember(root: string, { isFromChat, ...draft }: Draft): Promise<void> {
    const { message, focus } = isFromChat ? this.#remembered(root) : draft;
    await this.context.workspaceState.update(`run:${root}`, { ...draft, message, focus });
  }

  async #refresh(report?: Report): Promise<void> {
    if (this.#panel) this.#send({ kind: 'plugin', plugin: await this.#describe(report) });
  }

  async #describe(report?: Report): Promise<PanelPlugin> {
    const root = report?.plugin.root ?? this.#root;
    const [runner, stored] = [await loadRunning(), await this.#credentials.of(root)];
    const checked = report ?? runner.checkSaved(root);
    const { variables, ...runnables } = runner.runnablesOf(checked);
    const names = new Set([
      ...variables.map(({ name }) => name),
      ...Object.keys(stored).filter((name) => stored[name]),
    ]);
    return {
      ...runnables,
      variables: Array.from(names, (name) => ({
        ...runner.describeVariable(checked.plugin, name, stored[name]),
        isSet: Boolean(stored[name]),
      })),
    };
  }

  async #run(asked: PanelRequest): Promise<void> {
    this.#running?.abort();
    this.#capture = undefined;
    const running = (this.#running = new AbortController());
    const send = (message: ToRunPage): unknown => this.#running === running && this.#send(message);
    const root = this.#root;
    let error: string | undefined;
    try {
      if (!isTrustedTo('run') || !(await offerToSave(root, 'Run'))) return;
      const runner = await loadRunning();
      const report = runner.checkSaved(root);
      const valuesOf = ({ plugin }: Report): ReturnType<Credentials['complete']> =>
        this.#credentials.complete(plugin.root, runner.variablesOf(plugin), running.signal);
      const own = await valuesOf(report);
      await this.#refresh(report);
      if (!own) return;
      const chosen = asked.withOthers
        ? await withNeighbours(runner, root, own, valuesOf)
        : { lineup: report, values: own };
      if (!chosen || running.signal.aborted) return;
      const { lineup, values } = chosen;
      const request = { ...asked, timeoutMs: timeoutSetting() };
      const show = (record: RunRecord): unknown => send({ kind: 'record', request, record });
      const onCapture = (capture: Capture): unknown => this.#running === running && (this.#capture = capture);
      const options = { ...hostOf(runner), values, signal: running.signal, onProgress: show, onCapture };
      const perform = (attach?: Attach): Promise<RunRecord> => runner.run(lineup, request, { ...options, attach });
      const debuggee = {
        roots: ('reports' in lineup ? lineup.reports : [lineup]).map(({ plugin }) => plugin.root),
        script: options.script,
        onStop: () => running.abort(),
        // It goes through the page, so that a write which was allowed once is not repeated.
        onRestart: () => void this.#openWith(root, {}, true, true),
      };
      show(await (asked.debug ? withDebugger(debuggee, perform) : perform()));
      // The file of a breakpoint may have been opened on top of the panel.
      if (asked.debug && this.#running === running && this.#panel) bringBack(this.#panel, true);
      markDone('ran');
    } catch (failure) {
      error = (failure as Error).message;
    } finally {
      send({ kind: 'idle', error });
      if (this.#running === running) this.#running = undefined;
    }
  }

  /** Ends the run, and hears no more of it. */
  #abandon(): void {
    this.#running?.abort();
    if (this.#running) this.#send({ kind: 'idle' });
    this.#running = undefined;
  }

  #send(message: ToRunPage): void {
    void this.#panel?.webview.postMessage(message);
  }
}

function isRunArgument(argument: unknown): argument is RunArgument {
  return ['root', 'kind', 'name'].every((key) => typeof Object(argument)[key] === 'string');
}

async function targetAtCursor(root: string): Promise<string | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return undefined;
  const [runner, path, { line }] = [
    await loadRunning(),
    fromNative(editor.document.uri.fsPath),
    editor.selection.active,
  ];
  const handler = runner
    .runnablesOf(runner.checkSaved(root))
    .handlers.find(({ at }) => at.path === path && at.range.start.line <= line && line <= at.range.end.line);
  return handler && keyOf(handler);
}

function timeoutSetting(): number {
  const chosen = Number(vscode.workspace.getConfiguration('murph').get('runTimeout'));
  return chosen >= 1 ? Math.min(chosen, MAX_TIMEOUT_MS) : DEFAULT_TIMEOUT_MS;
}
