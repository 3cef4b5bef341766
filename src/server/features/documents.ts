import { TextDocumentSyncKind } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Feature } from '../feature';
import { pathOf } from '../places';

/** Follows the editor's open documents. */
export const documents: Feature = ({ connection, files, plugins }) => {
  connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
    const path = pathOf(uri);
    if (!path) return;
    files.open(path, TextDocument.create(uri, languageId, version, text));
    plugins.roots.focus(uri, path);
    plugins.edited(path);
  });

  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const path = pathOf(uri);
    const document = path && files.documentAt(path);
    if (!document) return;
    TextDocument.update(document, contentChanges, version);
    plugins.edited(path);
  });

  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
    const path = pathOf(uri);
    if (!path) return;
    files.saved(path);
    plugins.changedOnDisk(path);
  });

  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    const path = pathOf(uri);
    if (!path) return;
    files.close(path);
    plugins.roots.focus(uri, undefined);
    plugins.changedOnDisk(path);
  });

  return { textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true } };
};
