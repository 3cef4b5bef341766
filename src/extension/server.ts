import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { VIEW, type ViewParams, WATCH, type WatchParams } from '../protocol/view';
import type { ClientState } from './client';

/** `idle` until a plugin is seen. */
type ServerState = ClientState | 'idle';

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
    // A bundle of its own, so that a window with no plugin does not even parse the client library.
    const { createClient } = await import('./client.js');
    const client = createClient(this.script, (state) => {
      this.#state = state;
      this.#stateChanged.fire();
    });
    client.onNotification(VIEW, (params: ViewParams) => this.#viewed.fire(params));
    return client;
  }
}
