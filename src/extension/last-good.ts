import * as vscode from 'vscode';
import { fromNative } from '../files/native-path';
import { isInside } from '../files/paths';
import type { Place, PluginView } from '../protocol/view';
import { type Edit, pointAfter } from './edits';
import { cursorAt } from './places';

interface Kept {
  readonly view: PluginView;
  /** What has been typed since, by path. */
  readonly edits: Map<string, Edit[]>;
}

/** Each plugin's view as it last parsed, and where its places have moved since. */
export class LastGoodViews implements vscode.Disposable {
  readonly #byRoot = new Map<string, Kept>();
  readonly #subscription = vscode.workspace.onDidChangeTextDocument((event) => this.#note(event));

  keep(view: PluginView): void {
    if (this.of(view.root) !== view) this.#byRoot.set(view.root, { view, edits: new Map() });
  }

  of(root: string): PluginView | undefined {
    return this.#byRoot.get(root)?.view;
  }

  /** Only a cursor, since a change on disk or outside the plugin's folder goes unseen. */
  placeNow(root: string, { path, range }: Place): Place {
    return cursorAt(path, pointAfter(this.#byRoot.get(root)?.edits.get(path) ?? [], range.start));
  }

  dispose(): void {
    this.#subscription.dispose();
  }

  #note({ document: { uri }, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (uri.scheme !== 'file') return;
    const path = fromNative(uri.fsPath);
    for (const [root, { edits }] of this.#byRoot) {
      if (!isInside(root, path)) continue;
      if (!edits.has(path)) edits.set(path, []);
      for (const change of contentChanges) edits.get(path)!.push(change);
    }
  }
}
