import { LanguageClient, RevealOutputChannelOn, State, TransportKind } from 'vscode-languageclient/node';
import { CONVERT, type InitializationOptions } from '../protocol/view';
import { convert } from './convert';

/** `stopped` after a crash, until the client library has started the server again. */
export type ClientState = 'starting' | 'running' | 'stopped';

export function createClient(script: string, onState: (state: ClientState) => void): LanguageClient {
  const run = { module: script, transport: TransportKind.ipc };
  const client = new LanguageClient(
    'murph',
    'Murph Connector Kit',
    { run, debug: { ...run, options: { execArgv: ['--inspect=127.0.0.1:6009'] } } },
    {
      // A manifest may list a file of any name, so the server decides which documents matter.
      documentSelector: [{ scheme: 'file' }],
      initializationOptions: { convertsFiles: true, runs: true } satisfies InitializationOptions,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    },
  );
  client.onRequest(CONVERT, convert);
  client.onDidChangeState(({ newState }) =>
    onState(newState === State.Running ? 'running' : newState === State.Starting ? 'starting' : 'stopped'),
  );
  return client;
}
