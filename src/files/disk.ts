import fs from 'node:fs';
import { type Entry, type FileSystem, MAX_FILE_BYTES, type ReadFailure } from './file-system';
import { fromNative, toNative } from './native-path';

export const disk: FileSystem = {
  read(path: string): string | ReadFailure {
    try {
      const stats = fs.statSync(toNative(path), { throwIfNoEntry: false });
      if (!stats) return { problem: 'missing' };
      if (stats.isDirectory()) return { problem: 'folder' };
      // Reading a pipe or a device could block for ever.
      if (!stats.isFile()) return { problem: 'unreadable' };
      return stats.size > MAX_FILE_BYTES ? { problem: 'too-large' } : fs.readFileSync(toNative(path), 'utf8');
    } catch {
      return { problem: 'unreadable' };
    }
  },

  list(path: string): Map<string, Entry> | undefined {
    try {
      const entries = new Map<string, Entry>();
      for (const entry of fs.readdirSync(toNative(path), { withFileTypes: true })) {
        const isLink = entry.isSymbolicLink();
        const target = isLink ? linkTarget(`${path}/${entry.name}`) : entry;
        if (target) entries.set(entry.name, { kind: target.isDirectory() ? 'folder' : 'file', isLink });
      }
      return entries;
    } catch {
      return undefined;
    }
  },

  realPath(path: string): string {
    try {
      return fromNative(fs.realpathSync.native(toNative(path)));
    } catch {
      return path;
    }
  },
};

function linkTarget(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(toNative(path));
  } catch {
    return undefined;
  }
}
