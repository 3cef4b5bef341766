import type { Connection, InitializeParams, ServerCapabilities } from 'vscode-languageserver';
import type { EditorFiles } from './editor-files';
import type { Plugins } from './plugins';

export interface Session {
  readonly connection: Connection;
  readonly client: InitializeParams;
  readonly files: EditorFiles;
  readonly plugins: Plugins;
  /** The connection takes only one such listener. */
  onInitialized(listener: () => void): void;
}

/** Registers its handlers, and gives the capabilities that they add. */
export type Feature = (session: Session) => ServerCapabilities;
