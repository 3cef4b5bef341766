import { createConnection } from 'vscode-languageserver/node';
import { version } from '../../package.json';
import { localMurphHome } from '../plugin/local-home';
import { EditorFiles } from './editor-files';
import type { Feature } from './feature';
import { codeActions } from './features/code-actions';
import { diagnostics } from './features/diagnostics';
import { diskChanges } from './features/disk-changes';
import { documents } from './features/documents';
import { fileOperations } from './features/file-operations';
import { view } from './features/view';
import { Plugins } from './plugins';

const FEATURES: readonly Feature[] = [documents, diskChanges, diagnostics, view, codeActions, fileOperations];

// The library picks the transport from the arguments.
if (!process.argv.some((argument) => /^--(node-ipc|stdio)$/.test(argument))) process.argv.push('--stdio');
const connection = createConnection();

connection.onInitialize((client) => {
  const files = new EditorFiles();
  const plugins = new Plugins(files, localMurphHome(), (error) =>
    connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error)),
  );
  const capabilities = FEATURES.map((feature) => feature({ connection, client, files, plugins }));
  return { capabilities: Object.assign({}, ...capabilities), serverInfo: { name: 'murph-kit', version } };
});

connection.listen();
