import * as vscode from 'vscode';
import { join } from '../files/paths';
import { MANIFEST_FILE } from '../murph/layout';
import type { PluginView, ViewParams } from '../protocol/view';
import { isManifest } from './lookout';
import { uriOf } from './places';
import type { Server } from './server';

/**
 * The plugin that the author is working on: that of the file last edited.
 * While the panel is open, a file outside every plugin leaves the previous plugin in place.
 */
export class ActivePlugin implements vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  readonly #subscriptions: vscode.Disposable;
  #view: PluginView | null = null;
  /** The file last edited, and the one that the server is asked about. They differ while the previous plugin is kept. */
  #edited: string | undefined;
  #watched: string | undefined;
  #previousManifest: string | undefined;
  #detail = false;
  #isAnswered = false;

  constructor(private readonly server: Server) {
    this.#subscriptions = vscode.Disposable.from(
      this.#changed,
      server.onView((params) => this.#receive(params)),
      server.onDidChangeState(() => (server.state === 'running' ? this.#watch(this.#edited) : this.#changed.fire())),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.#follow(editor)),
      vscode.window.onDidChangeVisibleTextEditors(() => this.#changed.fire()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => isManifest(document.uri) && this.#askAgain()),
      vscode.workspace.onDidSaveTextDocument(() => this.#askAgain()),
    );
    this.#follow(vscode.window.activeTextEditor ?? vscode.window.visibleTextEditors[0]);
  }

  get view(): PluginView | null {
    return this.#view;
  }

  /** Whether the view is that of a file on screen. */
  get isBeingEdited(): boolean {
    const onScreen = vscode.window.visibleTextEditors.some(({ document }) => document.uri.toString() === this.#edited);
    return this.#view !== null && this.#watched === this.#edited && onScreen;
  }

  /** Whether a view is on its way, so that `view` says nothing yet. */
  get isAwaited(): boolean {
    return !this.#isAnswered && ['starting', 'running'].includes(this.server.state);
  }

  /** If not, `view` is the last that the server sent before it stopped. */
  get isChecking(): boolean {
    return this.server.state === 'running';
  }

  /** Views carry their detail only while someone looks at it. */
  wantDetail(detail: boolean): void {
    if (detail === this.#detail) return;
    this.#detail = detail;
    this.#watch(this.#edited);
  }

  /** Names the plugin to show until a file of another is edited. */
  resume(root: string): void {
    if (!this.#view) this.#previousManifest = manifestOf(root);
    this.#watch(this.#edited);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /** There is no editor while the panel has the focus, and the Output view counts as one: neither is a change of work. */
  #follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || editor.document.uri.scheme === 'output') return;
    this.#edited = editor.document.uri.toString();
    this.#watch(this.#edited);
  }

  /** The edited file may have become part of a plugin while the server was watching another. */
  #askAgain(): void {
    if (this.#watched !== this.#edited) this.#watch(this.#edited);
  }

  #watch(uri: string | undefined): void {
    this.#watched = uri;
    this.#isAnswered = false;
    const isFile = uri?.startsWith('file:') === true;
    this.server.watch({ uri: isFile ? uri : null, detail: this.#detail });
    if (!isFile) this.#show(null);
  }

  #receive({ uri, view }: ViewParams): void {
    if (uri === this.#watched) this.#show(view);
  }

  #show(view: PluginView | null): void {
    if (view) this.#previousManifest = manifestOf(view.root);
    else if (this.#detail && this.#previousManifest && this.#watched !== this.#previousManifest) {
      return this.#watch(this.#previousManifest);
    }
    this.#view = view;
    this.#isAnswered = true;
    this.#changed.fire();
  }
}

function manifestOf(root: string): string {
  return uriOf(join(root, MANIFEST_FILE)).toString();
}
