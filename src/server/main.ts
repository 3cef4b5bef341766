import { createConnection } from 'vscode-languageserver/node';
import { version } from '../../package.json';
import { localMurphHome } from '../plugin/local-home';
import { EditorFiles } from './editor-files';
import type { Feature, Session } from './feature';
import { codeActions } from './features/code-actions';
import { codeLenses } from './features/code-lenses';
import { completion } from './features/completion';
import { diagnostics } from './features/diagnostics';
import { diskChanges } from './features/disk-changes';
import { documents } from './features/documents';
import { fileOperations } from './features/file-operations';
import { manifestPaths } from './features/manifest-paths';
import { navigation } from './features/navigation';
import { renaming } from './features/renaming';
import { view } from './features/view';
import { Plugins } from './plugins';

const FEATURES: readonly Feature[] = [
  documents,
  diskChanges,
  diagnostics,
  view,
  codeActions,
  codeLenses,
  fileOperations,
  completion,
  navigation,
  renaming,
  manifestPaths,
];

const connection = process.argv.includes('--node-ipc')
  ? createConnection()
  : createConnection(process.stdin, process.stdout);

connection.onInitialize((client) => {
  const files = new EditorFiles();
  const plugins = new Plugins(files, localMurphHome(), (error) =>
    connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error)),
  );
  const listeners: (() => void)[] = [];
  connection.onInitialized(() => listeners.forEach((listener) => listener()));
  const session: Session = { connection, client, files, plugins, onInitialized: (each) => listeners.push(each) };
  const added = FEATURES.map((feature) => feature(session));
  const capabilities = Object.assign({}, ...added, {
    workspace: Object.assign({}, ...added.map((each) => each.workspace)),
  });
  return { capabilities, serverInfo: { name: 'murph-kit', version } };
});

connection.listen();
