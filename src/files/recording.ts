import type { FileSystem } from './file-system';

export interface Recording extends FileSystem {
  /** The files that were read, or looked for. */
  readonly readPaths: ReadonlySet<string>;
  readonly listings: ReadonlyMap<string, ReturnType<FileSystem['list']>>;
}

/** Asks the file system each question once, so that one check sees one state, and remembers what was asked. */
export function record(files: FileSystem): Recording {
  const texts = new Map<string, ReturnType<FileSystem['read']>>();
  const listings = new Map<string, ReturnType<FileSystem['list']>>();
  const readPaths = new Set<string>();
  return {
    readPaths,
    listings,
    realPath: (path) => files.realPath(path),
    read(path) {
      if (!texts.has(path)) texts.set(path, files.read(path));
      readPaths.add(path);
      return texts.get(path)!;
    },
    list(path) {
      if (!listings.has(path)) listings.set(path, files.list(path));
      return listings.get(path);
    },
  };
}
