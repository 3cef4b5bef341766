import * as vscode from 'vscode';
import { COMMANDS } from '../protocol/commands';
import type { FromPage, PageState, ToPage } from '../protocol/panel';
import type { ActivePlugin } from './active-plugin';
import { ownerOf } from './commands/prepare';
import { markDone } from './guidance';
import { LastGoodViews } from './last-good';
import { bringBack, showPage, takeOverTab } from './page';
import { reveal } from './places';
import { choosePlugin, workspacePlugins } from './workspace-plugins';

const VIEW_TYPE = 'murph.card';
const TITLE = 'Murph Card';

/** The one webview that previews the active plugin. */
export class CardPanel implements vscode.Disposable {
  readonly #subscriptions: vscode.Disposable;
  #panel: vscode.WebviewPanel | undefined;
  #lastGood: LastGoodViews | undefined;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly active: ActivePlugin,
  ) {
    this.#subscriptions = vscode.Disposable.from(
      active.onDidChange(() => this.#update()),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, state: PageState | undefined) => {
          if (this.#panel) return void panel.dispose();
          this.#adopt(panel);
          if (state?.root) active.resume(state.root);
        },
      }),
    );
  }

  /** The editor title button passes its file, which need not be the active one. */
  async open(resource: unknown): Promise<void> {
    const clicked = vscode.window.visibleTextEditors.find(({ document }) => `${document.uri}` === `${resource}`);
    if (clicked && clicked !== vscode.window.activeTextEditor) {
      await vscode.window.showTextDocument(clicked.document, clicked.viewColumn);
    }
    if (!this.active.view && !ownerOf(vscode.window.activeTextEditor?.document.uri)) {
      const roots = workspacePlugins();
      const root = await choosePlugin(roots);
      if (root) this.active.resume(root);
      else if (roots.length > 0) return;
    }
    if (this.#panel) return this.#panel.visible ? undefined : bringBack(this.#panel, true);
    // In an empty window the panel would take the only column, where the next file opened would cover it.
    if (vscode.window.tabGroups.all.length === 1 && vscode.window.tabGroups.activeTabGroup.tabs.length === 0) {
      await vscode.commands.executeCommand('workbench.action.newGroupRight');
      await vscode.commands.executeCommand('workbench.action.focusFirstEditorGroup');
    }
    // A second click may have opened it meanwhile.
    if (this.#panel) return;
    const viewColumn = takeOverTab(VIEW_TYPE) ?? vscode.ViewColumn.Beside;
    const options = { enableFindWidget: true };
    this.#adopt(vscode.window.createWebviewPanel(VIEW_TYPE, TITLE, { viewColumn, preserveFocus: true }, options));
  }

  dispose(): void {
    this.#subscriptions.dispose();
    this.#lastGood?.dispose();
  }

  #adopt(panel: vscode.WebviewPanel): void {
    this.#panel = panel;
    this.#lastGood = new LastGoodViews();
    showPage(panel, this.extension, 'webview', TITLE);
    panel.webview.onDidReceiveMessage((message: FromPage) => this.#receive(message));
    panel.onDidDispose(() => {
      this.#panel = undefined;
      this.#lastGood?.dispose();
      this.active.wantDetail(false);
    });
    this.active.wantDetail(true);
  }

  async #receive(message: FromPage): Promise<void> {
    switch (message.kind) {
      case 'ready':
        return this.#update();
      case 'copy':
        return vscode.env.clipboard.writeText(message.text);
      case 'run-member':
        return vscode.commands.executeCommand(COMMANDS.run, { ...message.member, root: this.active.view?.root });
      case 'restart':
        return vscode.commands.executeCommand(COMMANDS.restartServer);
      case 'reveal': {
        const at = message.isStale ? this.#lastGood!.placeNow(this.active.view?.root ?? '', message.at) : message.at;
        return reveal(at, this.#panel?.viewColumn);
      }
    }
  }

  #update(): void {
    const { view, isChecking } = this.active;
    // A view without detail is about to be replaced too.
    if (!this.#panel || this.active.isAwaited || (view && !view.detail)) return;
    if (view) markDone('previewed');
    if (view?.detail?.syntaxBroken === false) this.#lastGood!.keep(view);
    const lastGood = view?.detail?.syntaxBroken ? this.#lastGood!.of(view.root) : undefined;
    if (this.#panel.visible)
      void this.#panel.webview.postMessage({ kind: 'show', view, lastGood, isChecking } satisfies ToPage);
  }
}
