import satisfies from 'semver/functions/satisfies';
import isAbove from 'semver/ranges/gtr';
import validRange from 'semver/ranges/valid';
import { packageNameOf, readPackage } from '../../evaluate';
import type { Span } from '../../files/source-file';
import type { Plugin } from '../../plugin/model';

/** An imported package whose `engines` leave out some of the Nodes. */
export interface UnmetEngine {
  readonly name: string;
  readonly range: string;
  readonly lacking: readonly string[];
  readonly at: Span;
}

/** A range that ends below a Node only shows the package's age, so it does not count. */
export function unmetEngines(plugin: Plugin, versions: readonly string[]): UnmetEngine[] {
  return plugin.imports.flatMap(({ specifier, path, isPackage, at }) => {
    const range = isPackage ? readPackage(plugin.files, path)?.manifest?.engines?.node : undefined;
    if (typeof range !== 'string' || !validRange(range)) return [];
    const lacking = versions.filter((version) => !satisfies(version, range) && !isAbove(version, range));
    return lacking.length > 0 ? [{ name: packageNameOf(specifier), range, lacking, at }] : [];
  });
}
