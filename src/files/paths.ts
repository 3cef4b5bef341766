import { posix } from 'node:path';
import type { Entry, FileSystem } from './file-system';

export const { basename, dirname, extname, join, relative, resolve } = posix;

export function isInside(folder: string, path: string): boolean {
  return (path[folder.length] === '/' || path.length === folder.length || folder === '/') && path.startsWith(folder);
}

/** The folder itself, then each one above it. */
export function* foldersUpFrom(folder: string): Generator<string> {
  yield folder;
  const parent = dirname(folder);
  if (parent !== folder) yield* foldersUpFrom(parent);
}

export function entryAt(files: FileSystem, path: string): Entry | undefined {
  return files.list(dirname(path))?.get(basename(path));
}

/** For a path that no listing shows: it is behind a folder that is closed to us, or a loop of links. */
export function isUnreadable(files: FileSystem, path: string): boolean {
  const text = files.read(path);
  return typeof text !== 'string' && text.problem === 'unreadable';
}

export interface Lookup {
  /** The path as the disk spells it. If it differs from the one asked for, Linux will not find the file. */
  path: string;
  kind: Entry['kind'];
}

/** Finds `path` as a file system that ignores letter case would. The part shared with `known` is taken as right. */
export function lookUp(files: FileSystem, known: string, path: string): Lookup | undefined {
  let base = known;
  while (!isInside(base, path)) base = dirname(base);
  let found: Lookup = { path: base, kind: 'folder' };
  for (const name of path.slice(base.length).split('/')) {
    if (!name) continue;
    const entries = files.list(found.path);
    const spelling = entries?.has(name) ? name : [...(entries?.keys() ?? [])].find((each) => fold(each) === fold(name));
    const entry = spelling === undefined ? undefined : entries?.get(spelling);
    if (!entry) return undefined;
    found = { path: `${found.path === '/' ? '' : found.path}/${spelling}`, kind: entry.kind };
  }
  return found;
}

function fold(name: string): string {
  return name.normalize().toLowerCase();
}
