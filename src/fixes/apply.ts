import type { FileSystem } from '../files/file-system';
import { type Change, type Edit, editsByFile, type Fix, identityOf } from './fix';

function pathOf(change: Change): string {
  return change.kind === 'edit' ? change.at.file.path : change.path;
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
    const added = changes.filter((change) => !accepted.has(identityOf(change)));
    const earlier = [...accepted.values()];
    const isBlocked = (change: Change): boolean =>
      (change.kind === 'create' && exists(change.path)) || earlier.some((other) => collide(change, other));
    if (added.some(isBlocked)) continue;
    for (const change of added) accepted.set(identityOf(change), change);
  }
  const changes = [...accepted.values()];
  const edits = editsByFile(changes);
  const texts = new Map<string, string>();
  for (const path of new Set(changes.map(pathOf))) {
    const own = changes.filter((change) => pathOf(change) === path);
    texts.set(path, own[0]!.kind === 'create' ? own[0]!.text : rewrite(files, path, edits.get(path) ?? [], own));
  }
  return texts;
}

function rewrite(files: FileSystem, path: string, edits: readonly Edit[], changes: readonly Change[]): string {
  const raw = edits[0]?.at.file.raw ?? (files.read(path) as string);
  const original = raw.replace(/^\uFEFF/, '');
  const kept = (index: number): string => original.slice(edits[index - 1]?.at.end ?? 0, edits[index]?.at.start);
  const text = edits.map((edit, index) => kept(index) + edit.text).join('') + kept(edits.length);
  const has = (kind: Change['kind']): boolean => changes.some((change) => change.kind === kind);
  return (
    (raw !== original && !has('drop-bom') ? '\uFEFF' : '') + (has('use-lf') ? text.replaceAll('\r\n', '\n') : text)
  );
}
