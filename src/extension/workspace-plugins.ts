import * as vscode from 'vscode';
import { disk } from '../files/disk';
import { fromNative } from '../files/native-path';
import { basename, join } from '../files/paths';
import { MANIFEST_FILE } from '../murph/layout';
import { findOwner, findPlugins } from '../plugin/discover';
import { localMurphHome } from '../plugin/local-home';
import { uriOf } from './places';

/** The plugins that the workspace's folders hold or are a part of, as `murph-kit check` finds them. */
export function workspacePlugins(): string[] {
  const home = localMurphHome();
  const roots = (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) => {
    const folder = fromNative(uri.fsPath);
    return findOwner(disk, join(folder, MANIFEST_FILE), home) ?? findPlugins(disk, folder, home);
  });
  return [...new Set(roots)];
}

/** Asks only if there is a choice. */
export async function choosePlugin(roots: readonly string[]): Promise<string | undefined> {
  if (roots.length < 2) return roots[0];
  const items = roots.map((root) => ({
    root,
    label: basename(root),
    description: vscode.workspace.asRelativePath(uriOf(root)),
  }));
  const options = { placeHolder: 'Which plugin?', matchOnDescription: true, ignoreFocusOut: true };
  return (await vscode.window.showQuickPick(items, options))?.root;
}
