import { basename, dirname, isInside } from '../files/paths';
import { findOwner, GITIGNORE, isMurphPlugin, isSearched, searchFolders } from '../plugin/discover';
import type { EditorFiles } from './editor-files';
import { takeSlice } from './scheduler';

/** Which plugins the server checks: those found in the workspace's folders, and those that the author is looking at. */
export class Roots {
  #folders: readonly string[] = [];
  readonly #found = new Set<string>();
  readonly #searches: Iterator<string | undefined>[] = [];
  /** The files being looked at, by who is looking. */
  readonly #focused = new Map<string, string>();
  #open: ReadonlySet<string> = new Set();

  /** `onChange` hears of each root that comes, goes, opens or closes. */
  constructor(
    private readonly files: EditorFiles,
    private readonly murphHome: string,
    private readonly onChange: (root: string) => void,
  ) {}

  get open(): ReadonlySet<string> {
    return this.#open;
  }

  ownerOf(path: string): string | undefined {
    return this.files.disk.hold(() => findOwner(this.files, path, this.murphHome));
  }

  /** Whether a root is still to be checked. One that is no longer a plugin is let go. */
  confirm(root: string): boolean {
    if (!this.#has(root)) return false;
    if (isMurphPlugin(this.files, root, this.murphHome)) return true;
    this.#found.delete(root);
    this.#findOpen();
    return false;
  }

  setFolders(folders: readonly string[]): void {
    const added = folders.filter((folder) => !this.#folders.includes(folder));
    this.#folders = folders;
    this.#dropUnsearched([...this.#found]);
    added.forEach((folder) => this.#search(folder));
  }

  focus(viewer: string, path: string | undefined): void {
    if (path === undefined) this.#focused.delete(viewer);
    else this.#focused.set(viewer, path);
    this.#findOpen();
  }

  /** Looks for plugins that a change on disk has brought about. */
  lookAround(path: string): void {
    const folder = dirname(path);
    // A new module can make the manifest beside or above it Murph's.
    this.consider(folder);
    this.consider(dirname(folder));
    if (basename(path) === GITIGNORE) {
      this.#dropUnsearched([...this.#found].filter((root) => isInside(folder, root)));
      this.#search(folder);
    } else if (this.files.list(path)) this.#search(path);
  }

  /** Takes on a folder if it has become a plugin. */
  consider(folder: string): void {
    if (this.#found.has(folder) || !isMurphPlugin(this.files, folder, this.murphHome)) return;
    if (this.#isSearched(folder)) this.#add(folder);
    this.#findOpen();
  }

  /** Searches for a moment. Says whether there was anything to search. */
  searchOn(): boolean {
    const [search] = this.#searches;
    if (!search) return false;
    if (!takeSlice(search, (root) => root && this.#add(root))) this.#searches.shift();
    return true;
  }

  #has(root: string): boolean {
    return this.#found.has(root) || this.#open.has(root);
  }

  #add(root: string): void {
    // Its folder may have left the workspace while the search went on.
    if (this.#found.has(root) || !this.#folders.some((folder) => isInside(folder, root))) return;
    this.#found.add(root);
    if (this.#open.has(root)) return;
    this.onChange(root);
    if ([...this.#focused.values()].some((path) => isInside(root, path))) this.#findOpen();
  }

  #search(folder: string): void {
    if (this.#isSearched(folder)) this.#searches.push(searchFolders(this.files, folder, this.murphHome));
  }

  #isSearched(folder: string): boolean {
    return this.#folders.some((top) => isSearched(this.files, top, folder));
  }

  #dropUnsearched(roots: readonly string[]): void {
    for (const root of roots.filter((each) => !this.#isSearched(each))) {
      this.#found.delete(root);
      this.onChange(root);
    }
  }

  #findOpen(): void {
    const findOwners = (): Set<string> =>
      new Set([...this.#focused.values()].flatMap((path) => this.ownerOf(path) ?? []));
    const before = this.#open;
    this.#open = findOwners();
    const hasClosed = [...before].some((root) => !this.#open.has(root));
    if (hasClosed) {
      // Nothing tells whose the held answers are, so let all go and have the open plugins ask again.
      this.files.disk.release();
      this.#open = findOwners();
    }
    for (const root of new Set([...before, ...this.#open])) if (hasClosed || !before.has(root)) this.onChange(root);
  }
}
