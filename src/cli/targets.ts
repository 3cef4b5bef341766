import fs from 'node:fs';
import { disk } from '../files/disk';
import { fromNative } from '../files/native-path';
import { basename, dirname, relative } from '../files/paths';
import { PLUGINS_FOLDER } from '../murph/layout';
import { findOwner, findPlugins, isMurphPlugin } from '../plugin/discover';
import { pluginsInHome } from '../plugin/home';
import { localMurphHome } from '../plugin/local-home';
import { Unable } from './failure';
import { note } from './terminal';

const workingFolder = fromNative('.');

/** A path as output shows it: from the working folder, with forward slashes. */
export function shownPath(path: string): string {
  return relative(workingFolder, path) || '.';
}

/** The plugins under a folder or, failing that, the one that a file or folder is part of. */
export function rootsAt(argument: string): string[] {
  if (!fs.existsSync(argument)) throw new Unable(`no Murph plugin at ${argument}: there is no such file or folder.`);
  const [path, home] = [fromNative(argument), localMurphHome()];
  const below = findPlugins(disk, path, home);
  const owner = below.length > 0 ? undefined : findOwner(disk, path, home);
  return owner === undefined ? below : [owner];
}

function nothingIn(paths: readonly string[]): string {
  return `no Murph plugin in ${paths.map((path) => (path === '.' ? 'this folder' : path)).join(', ')}.`;
}

/** The roots of the plugins that the arguments name, each once, sorted. */
export function findTargets(paths: readonly string[]): string[] {
  const found = paths.map(rootsAt);
  const empty = paths.filter((_, index) => found[index]!.length === 0);
  if (empty.length === paths.length) throw new Unable(nothingIn(paths));
  if (empty.length > 0) note(nothingIn(empty));
  return [...new Map(found.flat().map((root) => [disk.realPath(root), root])).values()].sort();
}

/** The root of the one plugin that an argument names. */
export function findTarget(argument: string): string {
  const path = fromNative(argument);
  if (isMurphPlugin(disk, path, localMurphHome())) return path;
  const roots = findTargets([argument]);
  if (roots.length === 1) return roots[0]!;
  throw new Unable(`${argument} holds ${roots.length} plugins. Name one of them, such as ${shownPath(roots[0]!)}.`);
}

/** One plugin, a folder of them, or a Murph home. Of a home, only what Murph itself would load counts. */
export function findGroup(argument: string): { roots: string[]; folder: string; home?: string } {
  const folder = fromNative(argument);
  if (isMurphPlugin(disk, folder, localMurphHome())) return { roots: [folder], folder };
  const home = basename(folder) === PLUGINS_FOLDER ? dirname(folder) : folder;
  const installed = pluginsInHome(disk, home).filter((root) => isMurphPlugin(disk, root, localMurphHome()));
  return installed.length > 0 ? { roots: installed, folder, home } : { roots: findTargets([argument]), folder };
}
