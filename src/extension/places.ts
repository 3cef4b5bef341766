import * as vscode from 'vscode';
import { toNative } from '../files/native-path';
import type { Place, Point } from '../protocol/view';

export function uriOf(corePath: string): vscode.Uri {
  return vscode.Uri.file(toNative(corePath));
}

/** Selects the place, in an editor that shows its file already or else in one beside the `avoided` column. */
export async function reveal({ path, range: { start, end } }: Place, avoided?: vscode.ViewColumn): Promise<void> {
  const uri = uriOf(path);
  const editors = vscode.window.visibleTextEditors.filter(({ viewColumn }) => viewColumn !== undefined);
  const editor = editors.find(({ document }) => document.uri.toString() === uri.toString()) ?? editors[0];
  const spare = avoided === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
  await vscode.window.showTextDocument(uri, {
    viewColumn: editor?.viewColumn ?? spare,
    selection: new vscode.Range(start.line, start.character, end.line, end.character),
  });
}

/** For a place in text that may have changed since. A selection there could be of anything, and the next key would replace it. */
export function cursorAt(path: string, point: Point): Place {
  return { path, range: { start: point, end: point } };
}
