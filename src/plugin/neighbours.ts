import { ParseCache } from '../evaluate';
import type { FileSystem } from '../files/file-system';
import { basename, join } from '../files/paths';
import type { NameKind } from '../murph/names';
import { claimsOf } from './claims';
import { collectionOf, pluginsIn } from './home';
import { loadPlugin } from './load';
import { isMurphPlugin } from './recognize';

/** Gives the folder's name of the plugin that has a name, among the neighbours that a new plugin in `folder` would have. */
export function holdersIn(files: FileSystem, folder: string): (kind: NameKind, name: string) => string | undefined {
  const cache = new ParseCache();
  const holders = new Map(
    pluginsIn(files, collectionOf(join(folder, 'new')))
      .filter((other) => isMurphPlugin(files, other))
      .flatMap((other) =>
        claimsOf(loadPlugin(files, other, cache, 'on-demand')).flatMap(({ kind, name }) =>
          name === undefined ? [] : [[`${kind} ${name}`, basename(other)] as const],
        ),
      ),
  );
  return (kind, name) => holders.get(`${kind} ${name}`);
}
