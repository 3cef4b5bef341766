import type { CodeAction, TextDocumentEdit, WorkspaceEdit } from 'vscode-languageserver';
import { type Change, type Edit, editsByFile } from '../fixes/fix';
import type { Session } from './feature';
import { commandFor, type FileOperation } from './features/file-operations';
import { rangeOf } from './places';

/**
 * A code action that makes the changes: text edits as its edit, and the rest as its command. A new file is written by
 * the command, because an editor would give it the user's line endings, and Murph refuses a skill with CRLF.
 */
export function actionFor({ client, files }: Session, title: string, changes: readonly Change[]): CodeAction {
  const edits = editsByFile(changes);
  // With its version, so that the client refuses an edit for text that has changed since.
  const edited: TextDocumentEdit[] = Array.from(edits, ([path, own]) => ({
    textDocument: { uri: files.uriOf(path), version: files.documentAt(path)?.version ?? null },
    edits: own.map(({ at, text }) => ({ range: rangeOf(at), newText: text })),
  }));
  const edit = client.capabilities.workspace?.workspaceEdit?.documentChanges
    ? { documentChanges: edited }
    : { changes: Object.fromEntries(edited.map((each) => [each.textDocument.uri, each.edits])) };
  const operations = [
    ...changes.filter((change) => change.kind !== 'edit'),
    ...(client.capabilities.window?.showDocument?.support ? [...edits.values()].flat().flatMap(cursorMove) : []),
  ];
  return {
    title,
    edit: edited.length > 0 ? (edit as WorkspaceEdit) : undefined,
    command: commandFor(title, operations),
  };
}

function cursorMove({ at: { file, start }, cursor }: Edit): FileOperation[] {
  if (cursor === undefined) return [];
  const { line, character } = file.positionAt(start);
  return [{ kind: 'move-cursor', path: file.path, position: { line, character: character + cursor } }];
}
