import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { CONVERT, type InitializationOptions, VIEW, type ViewParams, WATCH, type WatchParams } from '../protocol/view';
import { convert } from './convert';

/** `idle` until a plugin is seen. `stopped` after a crash, until the client library has started it again. */
export type ServerState = 'idle' | 'starting' | 'running' | 'stopped';

/** The language server's process, which exists only once `start` is called. */
export class Server {
  readonly #viewed = new vscode.EventEmitter<ViewParams>();
  readonly #stateChanged = new vscode.EventEmitter<void>();
  readonly onView = this.#viewed.event;
  readonly onDidChangeState = this.#stateChanged.event;
  #state: ServerState = 'idle';
  #client: Promise<LanguageClient> | undefined;

  constructor(private readonly script: string) {}

  get state(): ServerState {
    return this.#state;
  }

  async start(): Promise<void> {
    const client = await (this.#client ??= this.#createClient());
    // The client library tells the user why a start failed.
    await client.start().catch(() => undefined);
  }

  async stop(): Promise<void> {
    const client = await this.#client;
    // A server that does not answer is killed, which is all that is asked.
    if (client?.isRunning()) await client.stop().catch(() => undefined);
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** A server that is not running forgets this, so repeat it when the state changes. */
  watch(params: WatchParams): void {
    if (this.#state !== 'running') return;
    this.#client?.then((client) => client.sendNotification(WATCH, params)).catch(() => undefined);
  }

  async #createClient(): Promise<LanguageClient> {
    // Loaded only now: a window with no plugin should not pay for it.
    const { LanguageClient, RevealOutputChannelOn, State, TransportKind } = await import('vscode-languageclient/node');
    const run = { module: this.script, transport: TransportKind.ipc };
    const client = new LanguageClient(
      'murph',
      'Murph Connector Kit',
      { run, debug: { ...run, options: { execArgv: ['--inspect=127.0.0.1:6009'] } } },
      {
        // A manifest may list a file of any name, so the server decides which documents matter.
        documentSelector: [{ scheme: 'file' }],
        initializationOptions: { convertsFiles: true } satisfies InitializationOptions,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    client.onNotification(VIEW, (params: ViewParams) => this.#viewed.fire(params));
    client.onRequest(CONVERT, convert);
    client.onDidChangeState(({ newState }) => {
      this.#state = newState === State.Running ? 'running' : newState === State.Starting ? 'starting' : 'stopped';
      this.#stateChanged.fire();
    });
    return client;
  }
}
