import type { CodeAction, CreateFile, TextDocumentEdit, TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import type { Change } from '../fixes/fix';
import type { Session } from './feature';
import { commandFor, type FileOperation } from './features/file-operations';
import { rangeOf } from './places';

const START = { line: 0, character: 0 };

/** A code action that makes the changes: as an edit where the client can express them, and the rest as a command. */
export function actionFor({ client, files }: Session, title: string, changes: readonly Change[]): CodeAction {
  const support = client.capabilities.workspace?.workspaceEdit;
  const canCreate = support?.documentChanges && support.resourceOperations?.includes('create');
  const created: CreateFile[] = [];
  const operations: FileOperation[] = [];
  const editsByPath = new Map<string, TextEdit[]>();
  const add = (path: string, edit: TextEdit): void => {
    if (!editsByPath.get(path)?.push(edit)) editsByPath.set(path, [edit]);
  };

  for (const change of changes) {
    if (change.kind === 'edit') add(change.at.file.path, { range: rangeOf(change.at), newText: change.text });
    else if (change.kind === 'create' && canCreate) {
      created.push({ kind: 'create', uri: files.uriOf(change.path) });
      add(change.path, { range: { start: START, end: START }, newText: change.text });
    } else operations.push(change);
  }

  // With its version, so that the client refuses an edit for text that has changed since.
  const edited: TextDocumentEdit[] = Array.from(editsByPath, ([path, edits]) => ({
    textDocument: { uri: files.uriOf(path), version: files.documentAt(path)?.version ?? null },
    edits,
  }));
  const edit: WorkspaceEdit = support?.documentChanges
    ? { documentChanges: [...created, ...edited] }
    : { changes: Object.fromEntries(Array.from(editsByPath, ([path, edits]) => [files.uriOf(path), edits])) };
  return { title, edit: edited.length > 0 ? edit : undefined, command: commandFor(title, operations) };
}
