import { DidChangeWatchedFilesNotification } from 'vscode-languageserver';
import type { Feature } from '../feature';
import { pathOf } from '../places';

const POLL_INTERVAL_MS = 1000;

/** Follows the workspace's folders and the files in them. */
export const diskChanges: Feature = ({ connection, client, plugins, onInitialized }) => {
  const { workspace } = client.capabilities;
  const folders = new Set(client.workspaceFolders?.map(({ uri }) => uri) ?? (client.rootUri ? [client.rootUri] : []));
  const useFolders = (): void => plugins.setFolders([...folders].flatMap((uri) => pathOf(uri) ?? []));

  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const path of changes.flatMap(({ uri }) => pathOf(uri) ?? [])) plugins.changedOnDisk(path);
  });

  onInitialized(() => {
    if (workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      // A plugin may import a file of any name, and a deleted folder is reported without its files.
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
        .catch(() => connection.console.warn('The editor will not watch files, so only open plugins stay up to date.'));
    }
    if (workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        removed.forEach(({ uri }) => folders.delete(uri));
        added.forEach(({ uri }) => folders.add(uri));
        useFolders();
      });
    }
    setInterval(() => plugins.poll(), POLL_INTERVAL_MS).unref();
    useFolders();
  });

  return { workspace: { workspaceFolders: { supported: true, changeNotifications: true } } };
};
