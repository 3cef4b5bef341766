import ignore, { type Ignore } from 'ignore';
import type { FileSystem } from '../files/file-system';
import { dirname, entryAt, foldersUpFrom, isInside, join, relative } from '../files/paths';
import { MANIFEST_FILE } from '../murph/layout';
import { isMurphPlugin } from './recognize';

export { isMurphPlugin };

export const GITIGNORE = '.gitignore';
const NEVER_SEARCHED = new Set(['node_modules', '.git', '.hg', '.svn']);

interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

interface Stop {
  readonly folder: string;
  readonly real: string;
  /** Nearest first. */
  readonly ignores: readonly IgnoreFile[];
}

/** The root of the nearest plugin above a file. */
export function findOwner(files: FileSystem, path: string, murphHome?: string): string | undefined {
  for (const folder of foldersUpFrom(dirname(path))) if (isMurphPlugin(files, folder, murphHome)) return folder;
  return undefined;
}

/** The roots of the plugins in and under `folder`, sorted. The folder itself is searched even if it is ignored. */
export function findPlugins(files: FileSystem, folder: string, murphHome?: string): string[] {
  return [...searchFolders(files, folder, murphHome)].filter((root) => root !== undefined).sort();
}

/** Takes one step a folder, giving it if it is a plugin's root, so that a long search can be paused. */
export function* searchFolders(files: FileSystem, start: string, murphHome?: string): Generator<string | undefined> {
  const first: Stop = { folder: start, real: files.realPath(start), ignores: ignoresAbove(files, start) };
  const seen = new Set<string>();
  const plain = [first];
  // Links come last, so that a plugin is found under its real name if it has one here.
  const linked: Stop[] = [];
  for (let stop; (stop = plain.pop() ?? linked.pop());) {
    const { folder, real } = stop;
    const entries = seen.has(real) ? undefined : files.list(folder);
    if (!entries) continue;
    seen.add(real);
    yield entries.has(MANIFEST_FILE) && isMurphPlugin(files, folder, murphHome) ? folder : undefined;

    const ignores = entries.has(GITIGNORE) ? [...ignoreFileIn(files, folder), ...stop.ignores] : stop.ignores;
    for (const [name, { kind, isLink }] of entries) {
      if (kind !== 'folder' || NEVER_SEARCHED.has(name)) continue;
      const child = join(folder, name);
      const inherited = ignoresWithin(ignores, child);
      if (!inherited) continue;
      const next = { folder: child, real: isLink ? files.realPath(child) : join(real, name), ignores: inherited };
      if (!isLink) plain.push(next);
      else if (!isInside(next.real, first.real)) linked.push(next);
    }
  }
}

/** Whether a search from `start` would enter `folder`. */
export function isSearched(files: FileSystem, start: string, folder: string): boolean {
  if (!isInside(start, folder)) return false;
  let ignores: readonly IgnoreFile[] | undefined = ignoresAbove(files, start);
  let parent = start;
  for (const name of relative(start, folder).split('/').filter(Boolean)) {
    ignores = ignoresWithin([...ignoreFileIn(files, parent), ...ignores], join(parent, name));
    if (!ignores || NEVER_SEARCHED.has(name)) return false;
    parent = join(parent, name);
  }
  return true;
}

/** The ignore files that go on to apply inside a folder, or nothing if the folder is ignored. */
function ignoresWithin(ignores: readonly IgnoreFile[], folder: string): readonly IgnoreFile[] | undefined {
  const verdicts = ignores.map((file) => judge(file, folder));
  if (verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored) return undefined;
  // A file that was overruled would otherwise hide all that is below.
  return ignores.filter((_, index) => !verdicts[index]?.ignored);
}

function judge({ folder, patterns }: IgnoreFile, path: string): ReturnType<Ignore['test']> {
  return patterns.test(`${relative(folder, path)}/`);
}

/** Those between a folder and the top of its repository that leave the folder itself alone. */
function ignoresAbove(files: FileSystem, start: string): IgnoreFile[] {
  const folders = [...foldersUpFrom(start)];
  const top = folders.findIndex((folder) => entryAt(files, join(folder, '.git')));
  return folders
    .slice(1, top + 1)
    .flatMap((folder) => ignoreFileIn(files, folder))
    .filter((file) => !judge(file, start).ignored);
}

function ignoreFileIn(files: FileSystem, folder: string): IgnoreFile[] {
  const text = files.read(join(folder, GITIGNORE));
  if (typeof text !== 'string') return [];
  return [{ folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }];
}
