import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

/** An editor with one file open, talking to any language server. */
export async function openEditor([command, ...args]: string[], folder: string, file: string) {
  const server = spawn(command, args, { cwd: folder, stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const waiting = new Set<(method: string, params) => void>();
  connection.onRequest((method, params) =>
    method === 'workspace/configuration' ? params['items'].map(() => ({})) : null,
  );
  connection.onNotification((method, params) => waiting.forEach((listener) => listener(method, params)));
  connection.listen();

  const [rootUri, uri] = [folder, file].map((each) => pathToFileURL(each).href);
  const document = TextDocument.create(uri, 'javascript', 1, fs.readFileSync(file, 'utf8'));
  const textDocument = { uri };
  const capabilities = {
    textDocument: { diagnostic: {}, publishDiagnostics: { versionSupport: true } },
    workspace: { workspaceEdit: { documentChanges: true } },
  };
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri,
    workspaceFolders: [{ uri: rootUri, name: 'bench' }],
    capabilities,
  });
  await connection.sendNotification('initialized', {});
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'javascript', version: 1, text: document.getText() },
  });

  const positionAfter = (text: string) => document.positionAt(document.getText().indexOf(text) + text.length);
  return {
    uri,
    pid: server.pid,
    positionAfter,
    request: (method: string, params = {}) => connection.sendRequest(method, { textDocument, ...params }),
    notify: (method: string, params: object) => connection.sendNotification(method, params),
    /** Types after `anchor`, first deleting that many characters. Gives the new version. */
    type(anchor: string, text: string, deleted = 0) {
      const start = positionAfter(anchor);
      const contentChanges = [{ range: { start, end: { ...start, character: start.character + deleted } }, text }];
      TextDocument.update(document, contentChanges, document.version + 1);
      void connection.sendNotification('textDocument/didChange', {
        textDocument: { uri, version: document.version },
        contentChanges,
      });
      return document.version;
    },
    next(wanted: string, accepts: (params) => boolean) {
      return new Promise((resolve) => {
        const listener = (method: string, params) =>
          method === wanted && accepts(params) && waiting.delete(listener) && resolve(params);
        waiting.add(listener);
      });
    },
    async close() {
      connection.dispose();
      server.kill();
      await pause(200);
    },
  };
}

export type Editor = Awaited<ReturnType<typeof openEditor>>;
