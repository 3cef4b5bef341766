/**
 * The core's only way to files, so that the disk, unsaved buffers and fixtures are alike.
 * Paths are absolute and POSIX-style on every platform (`/c:/work/acme` on Windows): see `native-path.ts`.
 */
export interface FileSystem {
  /** The text as Node decodes it, with its byte order mark and line endings. */
  read(path: string): string | ReadFailure;
  /** A folder's entries, in their true letter case, or nothing if it cannot be listed. */
  list(path: string): ReadonlyMap<string, Entry> | undefined;
  /** The path with its symbolic links resolved, or unchanged if it does not exist. */
  realPath(path: string): string;
}

export interface ReadFailure {
  problem: 'missing' | 'folder' | 'unreadable' | 'too-large';
}

export interface Entry {
  /** For a symbolic link, the kind of its target. */
  kind: 'file' | 'folder';
  isLink: boolean;
}

/** Room for a bundle of several large SDKs, with its source map inline. */
export const MAX_FILE_BYTES = 32 * 1024 * 1024;
