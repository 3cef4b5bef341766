import assert from 'node:assert/strict';
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type CodeAction, createMessageConnection, type PublishDiagnosticsParams } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { bundle } from '../cli/harness';
import { eventually } from '../editor/harness/eventually';

export const uriOf = (file: string) => pathToFileURL(file).href;

const FULL_CLIENT = {
  workspace: {
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ['create'] },
  },
};

export interface ClientOptions {
  capabilities?: object;
  initializationOptions?: object;
  /** Node's arguments, by default the server's bundle. */
  args?: string[];
}

/** An editor as the language server sees one, over real stdio. Files are named by their native paths. */
export class Client {
  readonly process: ChildProcessWithoutNullStreams;
  readonly connection;
  /** Every push of diagnostics, and every other message of the server's, in order. */
  readonly pushes: (PublishDiagnosticsParams & { file: string })[] = [];
  readonly messages: { method: string; params }[] = [];
  readonly #documents = new Map<string, TextDocument>();

  private constructor(args: string[]) {
    this.process = spawn(process.execPath, args);
    this.connection = createMessageConnection(this.process.stdout, this.process.stdin);
    this.connection.onNotification('textDocument/publishDiagnostics', (push) => {
      this.pushes.push({ ...push, file: fileURLToPath(push.uri) });
    });
    this.connection.onNotification((method, params) => void this.messages.push({ method, params }));
    this.connection.onRequest((method, params) => (this.messages.push({ method, params }), null));
    this.connection.listen();
  }

  static async start(folders: string[], { capabilities = FULL_CLIENT, args, ...rest }: ClientOptions = {}) {
    const client = new Client(args ?? [bundle('server'), '--stdio']);
    const workspaceFolders = folders.map((folder) => ({ uri: uriOf(folder), name: folder }));
    await client.request('initialize', {
      processId: process.pid,
      rootUri: null,
      workspaceFolders,
      capabilities,
      ...rest,
    });
    await client.notify('initialized', {});
    return client;
  }

  /** Also fails if the server logged an error. */
  async stop() {
    await this.request('shutdown');
    const exited = once(this.process, 'exit');
    await this.notify('exit');
    assert.deepEqual(await exited, [0, null]);
    this.connection.dispose();
    assert.deepEqual(this.received('window/logMessage'), []);
  }

  request(method: string, ...params: object[]) {
    return this.connection.sendRequest(method, ...params);
  }

  notify(method: string, ...params: object[]) {
    return this.connection.sendNotification(method, ...params);
  }

  received(method: string) {
    return this.messages.filter((message) => message.method === method).map(({ params }) => params);
  }

  /** By default with the saved text, and as editors do without its byte order mark. */
  open(file: string, text = fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '')) {
    const textDocument = { uri: uriOf(file), languageId: 'plaintext', version: 1, text };
    this.#documents.set(file, TextDocument.create(textDocument.uri, 'plaintext', 1, text));
    return this.notify('textDocument/didOpen', { textDocument });
  }

  close(file: string) {
    this.#documents.delete(file);
    return this.notify('textDocument/didClose', { textDocument: { uri: uriOf(file) } });
  }

  document(file: string) {
    return this.#documents.get(file)!;
  }

  rangeOf(file: string, text: string) {
    const document = this.document(file);
    const start = document.getText().indexOf(text);
    assert.notEqual(start, -1, `${file} has no ${text}`);
    return { start: document.positionAt(start), end: document.positionAt(start + text.length) };
  }

  replace(file: string, old: string, text: string) {
    return this.#change(file, { range: this.rangeOf(file, old), text });
  }

  /** Types before `anchor`, one message a key, in a single write: as they queue up for a server that is busy. */
  typeAtOnce(file: string, anchor: string, keys: string) {
    const frames = [...keys].map((text) => {
      const { start } = this.rangeOf(file, anchor);
      const params = this.#changed(file, { range: { start, end: start }, text });
      const body = JSON.stringify({ jsonrpc: '2.0', method: 'textDocument/didChange', params });
      return `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
    });
    this.process.stdin.write(frames.join(''));
  }

  #change(file: string, change) {
    return this.notify('textDocument/didChange', this.#changed(file, change));
  }

  #changed(file: string, change) {
    const document = this.document(file);
    const { uri, version } = TextDocument.update(document, [change], document.version + 1);
    return { textDocument: { uri, version }, contentChanges: [change] };
  }

  /** Tells of changes on disk, as an editor's watcher would. */
  saw(...files: string[]) {
    const changes = files.map((file) => ({ uri: uriOf(file), type: fs.existsSync(file) ? 2 : 3 }));
    return this.notify('workspace/didChangeWatchedFiles', { changes });
  }

  /** Waits until the file's errors are of these rules, for its current version if it is open. */
  errorsBecome(file: string, rules: string[]) {
    return eventually(() => {
      const push = this.pushes.findLast((each) => each.file === file);
      assert.ok(push, `no diagnostics for ${file}`);
      if (this.#documents.has(file)) assert.equal(push.version, this.document(file).version);
      const errors = push.diagnostics.filter(({ severity }) => severity === 1);
      assert.deepEqual(
        errors.map(({ code }) => code),
        rules,
      );
      return errors;
    });
  }

  codeActions(file: string, range, context = {}): Promise<CodeAction[]> {
    const params = { textDocument: { uri: uriOf(file) }, range, context: { diagnostics: [], ...context } };
    return this.request('textDocument/codeAction', params);
  }

  /** Carries out a code action, opening the files that it edits. */
  async apply({ edit, command }: CodeAction) {
    const plain = Object.entries(edit?.changes ?? {}).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
    for (const change of edit?.documentChanges ?? plain) {
      const file = fileURLToPath(change.uri ?? change.textDocument.uri);
      if (change.kind === 'create') {
        fs.writeFileSync(file, '', { flag: 'wx' });
        await this.saw(file);
        continue;
      }
      const { version } = change.textDocument;
      if (version != null) assert.equal(version, this.document(file).version);
      if (!this.#documents.has(file)) await this.open(file);
      await this.#change(file, { text: TextDocument.applyEdits(this.document(file), change.edits) });
    }
    if (command) await this.request('workspace/executeCommand', command);
  }
}

/** Gives a function that starts a client, which is stopped after the test. */
export function useClients() {
  const clients: Client[] = [];
  afterEach(() => Promise.all(clients.splice(0).map((client) => client.stop())));
  return async (folders: string[], options?: ClientOptions) => {
    clients.push(await Client.start(folders, options));
    return clients.at(-1)!;
  };
}
