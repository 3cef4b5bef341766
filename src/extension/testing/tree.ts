import * as vscode from 'vscode';
import { disk } from '../../files/disk';
import { fromNative } from '../../files/native-path';
import { basename, isInside, join, relative } from '../../files/paths';
import { MANIFEST_FILE } from '../../murph/layout';
import { isSearched } from '../../plugin/discover';
import { RECORDING_EXTENSION, RECORDING_GLOB, type SavedTest, TESTS_FOLDER } from '../../protocol/test';
import { ownerOf } from '../commands/prepare';
import { isManifest } from '../lookout';
import { uriOf } from '../places';

/** Lets a checkout or a build finish before the workspace is searched again. */
const SETTLE_MS = 200;

export interface Entry {
  readonly item: vscode.TestItem;
  readonly test: SavedTest;
}

/** An item for each plugin that has recordings, with one for each recording below it. It follows the disk. */
export class TestTree implements vscode.Disposable {
  readonly #subscriptions: vscode.Disposable;
  /** By the recording's path, which is also its item's id. A plugin's id is its root. */
  #entries = new Map<string, Entry>();
  #search: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly controller: vscode.TestController) {
    // Of a folder that is moved or deleted, only the folder itself is reported.
    const watcher = vscode.workspace.createFileSystemWatcher('**');
    this.#subscriptions = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate((uri) => mayBringTests(uri) && this.#refreshSoon()),
      watcher.onDidDelete((uri) => (isManifest(uri) || this.#holdsTests(uri)) && this.#refreshSoon()),
      watcher.onDidChange((uri) => isManifest(uri) && this.#refreshSoon()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.#refreshSoon()),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.#markOutdated(fromNative(uri.fsPath))),
    );
    void this.refresh();
  }

  /** Searches take turns, so that an older one cannot have the last word. */
  refresh(): Promise<void> {
    const search = async (): Promise<void> => this.#show(await findTests());
    return (this.#search = this.#search.then(search, search));
  }

  /** The recordings that a request asks for. */
  async entriesOf({ include, exclude = [] }: vscode.TestRunRequest): Promise<Entry[]> {
    await this.#search;
    const covers = (items: readonly vscode.TestItem[], { root, path }: SavedTest): boolean =>
      items.some(({ id }) => id === root || id === path);
    return [...this.#entries.values()].filter(
      ({ test }) => (!include || covers(include, test)) && !covers(exclude, test),
    );
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#subscriptions.dispose();
  }

  #refreshSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.refresh(), SETTLE_MS);
  }

  #holdsTests(uri: vscode.Uri): boolean {
    const deleted = fromNative(uri.fsPath);
    return [...this.#entries.keys()].some((path) => isInside(deleted, path));
  }

  #markOutdated(saved: string): void {
    const item = this.#entries.get(saved)?.item;
    if (item) return this.controller.invalidateTestResults(item);
    for (const [root, plugin] of this.controller.items)
      if (isInside(root, saved)) this.controller.invalidateTestResults(plugin);
  }

  /** Items that stay are kept, with their results and their place in a run that is under way. */
  #show(tests: readonly SavedTest[]): void {
    const entries = tests.map((test) => {
      const known = this.#entries.get(test.path);
      return known?.test.root === test.root ? known : { test, item: this.#testItem(test) };
    });
    this.#entries = new Map(entries.map((entry) => [entry.test.path, entry]));
    const plugins = [...new Set(tests.map(({ root }) => root))].map((root) => {
      const plugin = this.controller.items.get(root) ?? this.#pluginItem(root);
      plugin.children.replace(entries.filter(({ test }) => test.root === root).map(({ item }) => item));
      return plugin;
    });
    this.controller.items.replace(plugins);
  }

  #pluginItem(root: string): vscode.TestItem {
    const item = this.controller.createTestItem(root, asLabel(basename(root)), uriOf(join(root, MANIFEST_FILE)));
    const place = vscode.workspace.asRelativePath(uriOf(root));
    if (place !== basename(root) && fromNative(place) !== root) item.description = place;
    return item;
  }

  #testItem({ path, name }: SavedTest): vscode.TestItem {
    const item = this.controller.createTestItem(path, asLabel(name), uriOf(path));
    // This gives the open recording a button in its margin.
    item.range = new vscode.Range(0, 0, 0, 0);
    return item;
  }
}

/** Those that `murph-kit test` finds, so none of a plugin in an ignored folder. VS Code searches in another process. */
async function findTests(): Promise<SavedTest[]> {
  const found = await vscode.workspace.findFiles(RECORDING_GLOB, '**/node_modules/**');
  const tests = found.flatMap((uri) => {
    const [root, path] = [ownerOf(uri), fromNative(uri.fsPath)];
    if (!root || !isInside(join(root, TESTS_FOLDER), path)) return [];
    return { root, path, name: relative(join(root, TESTS_FOLDER), path).slice(0, -RECORDING_EXTENSION.length) };
  });
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => fromNative(uri.fsPath));
  const roots = [...new Set(tests.map(({ root }) => root))].filter((root) =>
    folders.some((folder) => isInside(root, folder) || isSearched(disk, folder, root)),
  );
  return tests.filter(({ root }) => roots.includes(root)).sort((a, b) => a.path.localeCompare(b.path));
}

function mayBringTests(uri: vscode.Uri): boolean {
  if (/\/(node_modules|\.git)(\/|$)/.test(uri.path)) return false;
  return uri.path.endsWith(RECORDING_EXTENSION) || isManifest(uri) || disk.list(fromNative(uri.fsPath)) !== undefined;
}

/** "$(name)" in a label would be drawn as an icon. */
function asLabel(text: string): string {
  return text.replaceAll('$(', '\\$(');
}
