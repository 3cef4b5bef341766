import type { FileSystem } from '../files/file-system';
import { dirname, isInside, join, relative } from '../files/paths';
import type { Span } from '../files/source-file';
import { type Change, replace } from '../fixes/fix';
import { MANIFEST_FILE } from '../murph/layout';
import { leadsToFile, readManifest } from '../plugin/manifest';
import { kindOf, type Subject } from './subject';

export interface Link {
  readonly at: Span;
  readonly path: string;
}

/** A file or folder that is about to be renamed. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

/** The manifest's paths that lead to a file. */
export function links(subject: Subject): Link[] {
  if (kindOf(subject) !== 'manifest') return [];
  return readManifest(subject.files, subject.root)
    .paths.filter((listed) => leadsToFile(listed) || listed.problem === 'repeated')
    .map(({ at, path }) => ({ at: at.file.span(at.start + 1, at.end - 1), path }));
}

/** Keeps a manifest's paths right. One whose file leaves the plugin stays as it is, and is then reported as missing. */
export function followMoves(files: FileSystem, root: string, moves: readonly Move[]): Change[] {
  function moved(path: string): string {
    const move = moves.find(({ from }) => isInside(from, path));
    return move ? move.to + path.slice(move.from.length) : path;
  }
  const newRoot = dirname(moved(join(root, MANIFEST_FILE)));
  return readManifest(files, root).paths.flatMap(({ at, path, written, problem }) => {
    const now = relative(newRoot, moved(path));
    if (problem === 'missing' || now === relative(root, path) || !isInside(newRoot, moved(path))) return [];
    return replace(at, JSON.stringify(written.startsWith('./') ? `./${now}` : now));
  });
}
