import * as vscode from 'vscode';
import { fromNative } from '../files/native-path';
import { saveFiles } from '../files/save';
import type { ConvertParams } from '../protocol/view';

/** Each works on a file read as Latin-1, one character a byte, so that every other byte stays as it is. */
const CONVERSIONS: Record<ConvertParams['kind'], (bytes: string) => string> = {
  'drop-bom': (bytes) => bytes.replace(/^\xEF\xBB\xBF/, ''),
  'use-lf': (bytes) => bytes.replaceAll('\r\n', '\n'),
};

/** Changes the form of a file on disk, where Murph reads it, and has the editor save it in that form from now on. */
export async function convert({ uri, kind }: ConvertParams): Promise<null> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  const { isDirty, eol } = document;
  // In a folder that VS Code does not watch, a buffer would keep its CRLF after a change on disk.
  if (kind === 'use-lf' && (isDirty || eol === vscode.EndOfLine.CRLF)) {
    const edit = new vscode.WorkspaceEdit();
    edit.set(document.uri, [vscode.TextEdit.setEndOfLine(vscode.EndOfLine.LF)]);
    await vscode.workspace.applyEdit(edit);
    if (!isDirty) await document.save();
    return null;
  }
  // VS Code changes the encoding only of a document with no unsaved edits.
  if (isDirty && !(await document.save())) {
    throw new Error(`Save ${vscode.workspace.asRelativePath(document.uri)} first, then apply the fix again.`);
  }
  const bytes = Buffer.from(await vscode.workspace.fs.readFile(document.uri)).toString('latin1');
  saveFiles(new Map([[fromNative(document.uri.fsPath), Buffer.from(CONVERSIONS[kind](bytes), 'latin1')]]));
  if (kind === 'drop-bom') await vscode.workspace.openTextDocument(document.uri, { encoding: 'utf8' });
  return null;
}
