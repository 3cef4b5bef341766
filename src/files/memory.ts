import type { Entry, FileSystem } from './file-system';
import { isInside } from './paths';

const NO_FILES: FileSystem = { read: () => ({ problem: 'missing' }), list: () => undefined, realPath: (path) => path };

/** Lays texts over a file system. They need not exist in it, and later changes to the map show through. */
export function overlay(base: FileSystem, texts: ReadonlyMap<string, string>): FileSystem {
  return {
    read: (path) => texts.get(path) ?? base.read(path),
    realPath: (path) => base.realPath(path),
    list(folder) {
      const listed = base.list(folder);
      let extended: Map<string, Entry> | undefined;
      for (const path of texts.keys()) {
        if (path === folder || !isInside(folder, path)) continue;
        const [name = '', ...below] = path.slice(folder.length).split('/').filter(Boolean);
        if (listed?.has(name)) continue;
        (extended ??= new Map(listed)).set(name, { kind: below.length > 0 ? 'folder' : 'file', isLink: false });
      }
      return extended ?? listed;
    },
  };
}

export function memoryFiles(texts: Readonly<Record<string, string>>): FileSystem {
  return overlay(NO_FILES, new Map(Object.entries(texts)));
}
