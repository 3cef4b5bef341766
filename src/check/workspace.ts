import { SummaryMemory, ParseCache } from '../evaluate';
import type { FileSystem } from '../files/file-system';
import { basename, dirname, foldersUpFrom, isInside, join } from '../files/paths';
import { record } from '../files/recording';
import { PLUGINS_FOLDER } from '../murph/layout';
import { claimsOf } from '../plugin/claims';
import { collectionOf, homeOf, pluginsInHome } from '../plugin/home';
import { loadPlugin } from '../plugin/load';
import type { Neighbourhood, PublicKind } from '../plugin/neighbourhood';
import { skillList } from '../plugin/skill';
import { checkPlugin } from './check';
import { NameIndex } from './name-index';
import type { Report } from './report';

export interface WorkspaceOptions {
  /** `$MURPH_HOME`, as a path of the core. */
  readonly murphHome?: string;
}

/** Checks plugins, and knows which checks a change makes out of date. It keeps no report, so it stays small. */
export class Workspace {
  readonly #parses = new ParseCache();
  readonly #memories = new Map<string, SummaryMemory>();
  readonly #names = new NameIndex();
  readonly #dependencies = new Map<string, { files: ReadonlySet<string>; folders: ReadonlySet<string> }>();
  /** The plugins that were asked for. The others were only read, as neighbours in a Murph home. */
  readonly #wanted = new Set<string>();
  readonly #stale = new Set<string>();
  /** For each Murph home, the plugins that were last seen in it. */
  readonly #homes = new Map<string, readonly string[]>();
  readonly #currentHomes = new Set<string>();
  /** Keystrokes come in one file, so its readers are kept until another plugin is checked or one goes. */
  #lastChange: { path: string; readers: readonly string[] } | undefined;

  constructor(
    private readonly files: FileSystem,
    private readonly options: WorkspaceOptions = {},
  ) {}

  /** For a plugin that `isEdited`, what its handlers did is reused by the next check. So its report is good only until then. */
  check(root: string, isEdited = false): Report {
    this.#wanted.add(root);
    if (!isEdited) this.#memories.delete(root);
    else if (!this.#memories.has(root)) this.#memories.set(root, new SummaryMemory());
    const home = homeOf(this.files, root, this.options.murphHome);
    if (home && !this.#currentHomes.has(home)) this.#readHome(home, root);
    return this.#check(root, home);
  }

  forget(root: string): void {
    this.#wanted.delete(root);
    this.#stale.delete(root);
    this.#memories.delete(root);
    this.#dependencies.delete(root);
    this.#lastChange = undefined;
    this.#currentHomes.delete(dirname(collectionOf(root)));
    for (const other of this.#names.update(root)) this.#stale.add(other);
  }

  /** The plugins to check again after a file or folder was changed, created or deleted. */
  affectedBy(path: string): string[] {
    const affected = new Set<string>();
    for (const root of this.#readersOf(path)) {
      if (this.#wanted.has(root)) affected.add(root);
      else this.forget(root);
    }
    for (const [home, roots] of this.#homes) {
      if (!isInside(join(home, PLUGINS_FOLDER), path) && !isInside(path, home)) continue;
      // A change to a plugin that is being edited reaches its neighbours through the names.
      if ([...foldersUpFrom(dirname(path))].some((folder) => this.#wanted.has(folder))) continue;
      this.#currentHomes.delete(home);
      for (const root of roots) if (this.#wanted.has(root)) affected.add(root);
    }
    return [...affected];
  }

  /** The plugins to check again because a neighbour's names have changed. */
  takeStale(): string[] {
    const roots = [...this.#stale].filter((root) => this.#wanted.has(root));
    this.#stale.clear();
    return roots;
  }

  #readersOf(path: string): readonly string[] {
    if (this.#lastChange?.path === path) return this.#lastChange.readers;
    const parent = dirname(path);
    const readers = [...this.#dependencies]
      .filter(
        ([root, { files, folders }]) =>
          files.has(path) || folders.has(parent) || folders.has(path) || isAbove(path, files, root),
      )
      .map(([root]) => root);
    this.#lastChange = { path, readers };
    return readers;
  }

  /** In a home, every plugin counts, whether or not it is being edited. */
  #readHome(home: string, root: string): void {
    const roots = pluginsInHome(this.files, home);
    const present = new Set(roots);
    for (const gone of this.#homes.get(home)?.filter((each) => !present.has(each) && !this.#wanted.has(each)) ?? [])
      this.forget(gone);
    this.#homes.set(home, roots);
    this.#currentHomes.add(home);
    for (const other of roots) if (other !== root && !this.#names.has(other)) this.#check(other, home);
  }

  #check(root: string, home: string | undefined): Report {
    const files = record(this.files);
    const keyOf = (kind: PublicKind, name: string): string => `${collectionOf(root)}\0${kind}\0${name}`;
    const asked = new Set<string>();
    const neighbourhood: Neighbourhood = {
      home,
      holders: (kind, name) => {
        const key = keyOf(kind, name);
        asked.add(key);
        return this.#names.holders(key).filter((other) => other !== root);
      },
    };
    const report = checkPlugin(loadPlugin(files, root, this.#parses, this.#memories.get(root)), neighbourhood);

    const { plugin, reasons } = report;
    // A plugin that Murph refuses before it registers anything takes no names there.
    const isRegistered = !home || !reasons.some(({ blocksLoad, rule }) => blocksLoad && rule !== 'name-taken');
    const claimed = isRegistered
      ? claimsOf(plugin).flatMap(({ kind, name }) => (name === undefined ? [] : keyOf(kind, name)))
      : [];
    const listed = plugin.skills
      .flatMap((skill) => skillList(skill, 'contextSourceNames'))
      .map((name) => keyOf('listed-source', name));
    // A copy, since fixes and renames go on asking the neighbourhood after the check.
    for (const other of this.#names.update(root, { held: new Set([...claimed, ...listed]), asked: new Set(asked) }))
      this.#stale.add(other);
    this.#stale.delete(root);
    if (!this.#lastChange?.readers.includes(root)) this.#lastChange = undefined;
    this.#dependencies.set(root, { files: files.readPaths, folders: new Set(files.listings.keys()) });
    return report;
  }
}

/** Whether `path` is a folder above one of the files. */
function isAbove(path: string, files: ReadonlySet<string>, root: string): boolean {
  if (isInside(path, root)) return true;
  const mayBeFolder = isInside(root, path) || !basename(path).includes('.');
  return mayBeFolder && [...files].some((file) => isInside(path, file));
}
