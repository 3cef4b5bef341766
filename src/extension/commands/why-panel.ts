import * as vscode from 'vscode';
import { basename } from '../../files/paths';
import { DEFAULT_LAST, type FromWhyPage, MAX_LAST, type ToWhyPage } from '../../protocol/why';
import type { Explained } from '../../why';
import { bringBack, showPage } from '../page';
import { Credentials } from './credentials';
import { murphUrl } from './prepare';
import type { RunPanel } from './run-panel';

const TITLE = 'Murph Replies';

/** Shows what a running Murph did with a plugin. Chat text is held in memory while the panel is open, and nowhere else. */
export class WhyPanel implements vscode.Disposable {
  readonly #credentials: Credentials;
  #panel: vscode.WebviewPanel | undefined;
  #root = '';
  #last = DEFAULT_LAST;
  #questions: Explained['questions'] = new Map();
  #reading: AbortController | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly runPanel: RunPanel,
  ) {
    this.#credentials = new Credentials(context.secrets);
  }

  /** The plugin on show, while the panel has the focus. */
  get focusedRoot(): string | undefined {
    return this.#panel?.active ? this.#root : undefined;
  }

  async open(root: string | undefined): Promise<void> {
    if (!root) return;
    [this.#root, this.#last] = [root, DEFAULT_LAST];
    if (!this.#panel) return this.#create();
    bringBack(this.#panel);
    await this.#read();
  }

  dispose(): void {
    this.#panel?.dispose();
  }

  #create(): void {
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    const panel = vscode.window.createWebviewPanel('murph.why', TITLE, vscode.ViewColumn.Beside, options);
    this.#panel = panel;
    showPage(panel, this.context.extensionUri, 'webview.why', TITLE);
    panel.webview.onDidReceiveMessage((message: FromWhyPage) => this.#receive(message));
    panel.onDidDispose(() => {
      this.#reading?.abort();
      [this.#panel, this.#questions] = [undefined, new Map()];
    });
  }

  async #receive(message: FromWhyPage): Promise<void> {
    switch (message.kind) {
      case 'open-settings':
        return vscode.commands.executeCommand('workbench.action.openSettings', 'murph.url');
      case 'rerun': {
        const question = this.#questions.get(message.id);
        return question && this.runPanel.askAgain(this.#root, question);
      }
      case 'more':
        this.#last = Math.min(this.#last * 2, MAX_LAST);
        return this.#read();
      default:
        return this.#read();
    }
  }

  async #read(): Promise<void> {
    this.#reading?.abort();
    const { signal } = (this.#reading = new AbortController());
    const send = (message: ToWhyPage): unknown => signal.aborted || this.#panel?.webview.postMessage(message);
    const [root, last, name] = [this.#root, this.#last, basename(this.#root)];
    send({ kind: 'loading', name });
    try {
      const explaining = await import('../../why');
      const options = { url: murphUrl(explaining), last, values: await this.#credentials.of(root), signal };
      const { explanation, questions } = await explaining.explain([explaining.checkSaved(root)], options);
      if (!signal.aborted) this.#questions = questions;
      send({ kind: 'explained', name, explanation, hasMore: last < MAX_LAST && explanation.replies.length === last });
    } catch (error) {
      send({ kind: 'failed', name, message: (error as Error).message });
    }
  }
}
