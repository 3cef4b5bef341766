import satisfies from 'semver/functions/satisfies';
import isAbove from 'semver/ranges/gtr';
import validRange from 'semver/ranges/valid';
import { findPackageFolder, isFunction, packageNameOf, readPackage } from '../../evaluate';
import { dirname } from '../../files/paths';
import type { Span } from '../../files/source-file';
import { nodesAt } from '../../plugin/anchors';
import type { Plugin } from '../../plugin/model';

interface UsedPackage {
  readonly name: string;
  readonly folder: string | undefined;
  readonly at: Span;
  readonly isLoading: boolean;
}

/** A package whose `engines` leave out some of the Nodes. */
export interface UnmetEngine extends UsedPackage {
  readonly range: string;
  readonly lacking: readonly string[];
}

/** A range that ends below a Node only shows the package's age, so it does not count. */
export function unmetEngines(plugin: Plugin, versions: readonly string[]): UnmetEngine[] {
  return [...importedPackages(plugin), ...bundledPackages(plugin)].flatMap((used) => {
    const range = used.folder && readPackage(plugin.files, used.folder)?.manifest?.engines?.node;
    if (typeof range !== 'string' || !validRange(range)) return [];
    const lacking = versions.filter((version) => !satisfies(version, range) && !isAbove(version, range));
    return lacking.length > 0 ? [{ ...used, range, lacking }] : [];
  });
}

function importedPackages(plugin: Plugin): UsedPackage[] {
  return plugin.imports
    .filter(({ isPackage }) => isPackage)
    .flatMap(({ specifier, path, at }) => {
      const around = nodesAt(plugin, at);
      // An import inside `try` is how authors ask for an optional package.
      if (around.some(({ type }) => type === 'TryStatement')) return [];
      return { name: packageNameOf(specifier), folder: path, at, isLoading: !around.some(isFunction) };
    });
}

/** A bundle holds no manifests, so the installed copy that it was built from is asked. */
function bundledPackages({ parses, files }: Plugin): UsedPackage[] {
  const places = new Map<string, Span>();
  for (const parsed of parses.values()) {
    for (const variable of ('bundle' in parsed && parsed.bundle?.variables.values()) || []) {
      if ('specifier' in variable && !places.has(packageNameOf(variable.specifier)))
        places.set(packageNameOf(variable.specifier), variable.at);
    }
  }
  return [...places].map(([name, at]) => ({
    name,
    folder: findPackageFolder(files, dirname(at.file.path), name),
    at,
    isLoading: true,
  }));
}
