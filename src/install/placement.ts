import type { Report } from '../check/report';
import { Workspace } from '../check/workspace';
import { disk } from '../files/disk';
import type { Entry, FileSystem } from '../files/file-system';
import { toNative } from '../files/native-path';
import { basename, dirname, isInside, join } from '../files/paths';
import { type Category, PLUGINS_FOLDER } from '../murph/layout';
import { pluginsInHome } from '../plugin/home';
import { readManifest } from '../plugin/manifest';
import type { Plugin } from '../plugin/model';
import { readReceipt, RECEIPT_FILE } from './receipt';

/** Sorts after every real name. Murph loads in that order, so each clash is then counted against this plugin. */
const LAST = '\uFFFF';

/** The earlier copy, in whichever category it sits, or else a new folder in the category that fits. */
export function destinationOf(plugin: Plugin, home: string): string {
  const id = plugin.manifest.id!;
  const installed = pluginsInHome(disk, home).map((root) => ({ root, id: readManifest(disk, root).id }));
  const earlier =
    installed.find((each) => each.id === id) ?? installed.find((each) => !each.id && basename(each.root) === id);
  return earlier?.root ?? join(home, PLUGINS_FOLDER, categoryOf(plugin), id);
}

/** The plugins in the home whose receipts say that they were installed from this folder. */
export function copiesFrom(root: string, home: string): string[] {
  const source = disk.realPath(root);
  return pluginsInHome(disk, home).filter((each) => readReceipt(toNative(join(each, RECEIPT_FILE)))?.source === source);
}

export function categoryOf({ modules, connectors }: Plugin): Category {
  const capabilities = new Set(modules.map(({ listed }) => listed.capability));
  if (capabilities.has('channels')) return capabilities.size > 1 ? 'bundles' : 'channels';
  if (capabilities.size === 0) return 'skills';
  return connectors.some(({ sources }) => sources.length > 0) ? 'context' : 'tools';
}

/** Checks a copy as if it were in the home in place of the plugins at `replaced`. */
export function checkInHome(copy: string, home: string, replaced: readonly string[]): Report {
  const plugins = join(home, PLUGINS_FOLDER);
  const root = join(plugins, LAST);
  const real = (path: string): string => (isInside(root, path) ? copy + path.slice(root.length) : path);
  const folder: Entry = { kind: 'folder', isLink: false };
  const files: FileSystem = {
    read: (path) => disk.read(real(path)),
    realPath: (path) => (isInside(root, path) ? path : disk.realPath(path)),
    list(path) {
      const listed = disk.list(real(path));
      const gone = replaced.filter((each) => dirname(each) === path);
      if (path !== home && path !== plugins && gone.length === 0) return listed;
      const entries = new Map(listed);
      for (const each of gone) entries.delete(basename(each));
      if (path === home) entries.set(PLUGINS_FOLDER, folder);
      return path === plugins ? entries.set(LAST, folder) : entries;
    },
  };
  return new Workspace(files, { murphHome: home }).check(root);
}
