import type { FileSystem } from '../files/file-system';
import { spanKey } from '../files/source-file';
import type { Change, Fix } from './fix';

type Edit = Extract<Change, { kind: 'edit' }>;

function pathOf(change: Change): string {
  return change.kind === 'edit' ? change.at.file.path : change.path;
}

function identity(change: Change): string {
  return change.kind === 'edit' ? `${spanKey(change.at)}:${change.text}` : `${change.kind}:${change.path}`;
}

/** Edits that merely touch collide too, since each may rely on a comma or a line break that the other changes. */
function collide(first: Change, second: Change): boolean {
  if (pathOf(first) !== pathOf(second)) return false;
  if (first.kind === 'edit' && second.kind === 'edit')
    return first.at.start <= second.at.end && second.at.start <= first.at.end;
  return first.kind === 'create' || second.kind === 'create';
}

/** The new text of each file that the fixes change. A fix that collides with an earlier one, or would overwrite a file, is left out. */
export function applyFixes(files: FileSystem, fixes: readonly Fix[]): Map<string, string> {
  const accepted = new Map<string, Change>();
  const exists = (path: string): boolean => (files.read(path) as { problem?: string }).problem !== 'missing';
  for (const { changes } of fixes) {
    const added = changes.filter((change) => !accepted.has(identity(change)));
    const earlier = [...accepted.values()];
    if (
      added.some(
        (change) =>
          (change.kind === 'create' && exists(change.path)) || earlier.some((other) => collide(change, other)),
      )
    )
      continue;
    for (const change of added) accepted.set(identity(change), change);
  }
  const changes = [...accepted.values()];
  const paths = new Set(changes.map(pathOf));
  return new Map(
    [...paths].map((path) => [
      path,
      rewrite(
        files,
        path,
        changes.filter((change) => pathOf(change) === path),
      ),
    ]),
  );
}

function rewrite(files: FileSystem, path: string, changes: readonly Change[]): string {
  const [first] = changes;
  if (first?.kind === 'create') return first.text;
  const edits = changes
    .filter((change): change is Edit => change.kind === 'edit')
    .sort((a, b) => a.at.start - b.at.start);
  const raw = edits[0]?.at.file.raw ?? (files.read(path) as string);
  const original = raw.replace(/^\uFEFF/, '');
  const kept = (index: number): string => original.slice(edits[index - 1]?.at.end ?? 0, edits[index]?.at.start);
  const text = edits.map((edit, index) => kept(index) + edit.text).join('') + kept(edits.length);
  const has = (kind: Change['kind']): boolean => changes.some((change) => change.kind === kind);
  return (
    (raw !== original && !has('drop-bom') ? '\uFEFF' : '') + (has('use-lf') ? text.replaceAll('\r\n', '\n') : text)
  );
}
