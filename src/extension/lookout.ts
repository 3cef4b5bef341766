import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { disk } from '../files/disk';
import type { FileSystem } from '../files/file-system';
import { fromNative } from '../files/native-path';
import { basename, dirname } from '../files/paths';
import { MANIFEST_FILE } from '../murph/layout';
import { findOwner, isMurphPlugin } from '../plugin/discover';
import { localMurphHome } from '../plugin/local-home';

const MANIFESTS = `**/${MANIFEST_FILE}`;

/** Calls `then` the first time that the workspace or an open document holds a Murph plugin, and stops looking. */
export function onceAPluginIsSeen(then: () => void): vscode.Disposable {
  const search = new vscode.CancellationTokenSource();
  const watcher = vscode.workspace.createFileSystemWatcher(MANIFESTS, false, false, true);
  const lookout = vscode.Disposable.from(
    { dispose: () => search.cancel() },
    watcher,
    watcher.onDidCreate(lookAtManifest),
    watcher.onDidChange(lookAtManifest),
    vscode.workspace.onDidOpenTextDocument(lookAtDocument),
    vscode.workspace.onDidSaveTextDocument(lookAtDocument),
    vscode.workspace.onDidChangeTextDocument(({ document }) => isManifest(document.uri) && lookAtDocument(document)),
    vscode.workspace.onDidChangeWorkspaceFolders(searchWorkspace),
  );

  function look(uri: vscode.Uri, isInPlugin: (path: string) => boolean): void {
    if (search.token.isCancellationRequested || uri.scheme !== 'file' || !isInPlugin(fromNative(uri.fsPath))) return;
    lookout.dispose();
    then();
  }

  function lookAtManifest(uri: vscode.Uri): void {
    look(uri, (path) => !path.includes('/node_modules/') && isMurphPlugin(disk, dirname(path), localMurphHome()));
  }

  function lookAtDocument(document: vscode.TextDocument): void {
    look(document.uri, (path) => {
      const files: FileSystem = { ...disk, read: (asked) => (asked === path ? document.getText() : disk.read(asked)) };
      return findOwner(files, path, localMurphHome()) !== undefined;
    });
  }

  /** VS Code searches in a process of its own, so the size of the workspace costs this one nothing. */
  async function searchWorkspace(): Promise<void> {
    if (search.token.isCancellationRequested) return;
    for (const uri of await vscode.workspace.findFiles(MANIFESTS, '**/node_modules/**', undefined, search.token)) {
      lookAtManifest(uri);
      // Other extensions share this thread.
      await setImmediate();
    }
  }

  vscode.workspace.textDocuments.forEach(lookAtDocument);
  void searchWorkspace();
  return lookout;
}

export function isManifest(uri: vscode.Uri): boolean {
  return basename(uri.path) === MANIFEST_FILE;
}
