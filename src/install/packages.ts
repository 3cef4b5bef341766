import { findPackageFolder, packageNameOf, readPackage } from '../evaluate';
import { disk } from '../files/disk';
import { foldersUpFrom, isInside, join, relative } from '../files/paths';
import type { Plugin } from '../plugin/model';

/** Only versions that need each other in a ring would nest deeper. */
const MAX_NESTING = 20;

/**
 * The packages that the plugin imports or declares, and theirs, laid out so that each finds the version that it finds
 * in the checkout, whether npm, pnpm or a link put it there. By the path in the copy, the package's real folder.
 */
export function packagesOf({ root, imports }: Plugin): { placed: Map<string, string>; missing: string[] } {
  const placed = new Map<string, string>();
  const missing = new Set<string>();
  const own = [
    ...imports.filter(({ isPackage }) => isPackage).map(({ path }) => path),
    ...dependenciesOf(root, false).flatMap(({ name }) => findPackageFolder(disk, root, name) ?? []),
  ];
  for (const folder of own) if (isInside(root, folder)) placed.set(relative(root, folder), disk.realPath(folder));

  // A map's iterator takes in what is added on the way.
  for (const [place, folder] of placed) {
    for (const { name, isOptional } of dependenciesOf(folder, true)) {
      const found = findPackageFolder(disk, folder, name);
      if (!found && !isOptional) missing.add(name);
      if (!found || place.split('node_modules/').length > MAX_NESTING) continue;
      const real = disk.realPath(found);
      const visible = [...foldersUpFrom(place)]
        .map((each) => placed.get(join(each, 'node_modules', name)))
        .find(Boolean);
      if (visible !== real) placed.set(join(visible ? place : '', 'node_modules', name), real);
    }
  }
  return { placed, missing: [...missing] };
}

function dependenciesOf(folder: string, withPeers: boolean): { name: string; isOptional: boolean }[] {
  const manifest = readPackage(disk, folder)?.manifest as Record<string, unknown> | undefined;
  const namesIn = (key: string): string[] => Object.keys(Object(manifest?.[key]));
  const optional = [...namesIn('optionalDependencies'), ...(withPeers ? namesIn('peerDependencies') : [])];
  return (
    [...new Set([...namesIn('dependencies'), ...optional])]
      // A name becomes a path in the copy.
      .filter((name) => packageNameOf(name) === name && !/(^|\/)(\.|$)|\\/.test(name))
      .map((name) => ({ name, isOptional: optional.includes(name) }))
  );
}
