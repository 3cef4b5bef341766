import type { FileSystem } from '../files/file-system';
import { basename, dirname, join } from '../files/paths';
import { CATEGORIES, CREDENTIALS_FILE, DEFAULT_HOME_FOLDER, MANIFEST_FILE, PLUGINS_FOLDER } from '../murph/layout';

export function isInCategory(root: string): boolean {
  const parent = dirname(root);
  return CATEGORIES.some((each) => each === basename(parent)) && basename(dirname(parent)) === PLUGINS_FOLDER;
}

/** The folder whose plugins are this one's neighbours. */
export function collectionOf(root: string): string {
  return isInCategory(root) ? dirname(dirname(root)) : dirname(root);
}

/** The Murph home that a plugin is installed in. A folder named `plugins` in some repository is none. */
export function homeOf(files: FileSystem, root: string, murphHome?: string): string | undefined {
  const collection = collectionOf(root);
  if (basename(collection) !== PLUGINS_FOLDER) return undefined;
  const home = dirname(collection);
  return home === murphHome || basename(home) === DEFAULT_HOME_FOLDER || files.list(home)?.has(CREDENTIALS_FILE)
    ? home
    : undefined;
}

/** The plugins that Murph would try to load. It skips symbolic links. */
export function pluginsInHome(files: FileSystem, home: string): string[] {
  return pluginsIn(files, join(home, PLUGINS_FOLDER));
}

export function pluginsIn(files: FileSystem, collection: string): string[] {
  const foldersIn = (folder: string): string[] =>
    [...(files.list(folder) ?? [])]
      .filter(([, { kind, isLink }]) => kind === 'folder' && !isLink)
      .map(([name]) => join(folder, name));
  const isCategory = (folder: string): boolean =>
    basename(collection) === PLUGINS_FOLDER && CATEGORIES.some((each) => each === basename(folder));
  return foldersIn(collection)
    .flatMap((folder) => (isCategory(folder) ? foldersIn(folder) : [folder]))
    .filter((root) => files.list(root)?.has(MANIFEST_FILE));
}
