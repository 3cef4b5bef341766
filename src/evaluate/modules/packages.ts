import { exports, imports, type Package } from 'resolve.exports';
import type { FileSystem } from '../../files/file-system';
import { basename, foldersUpFrom, join } from '../../files/paths';

export type Condition = 'import' | 'require';

export interface PackageScope {
  readonly folder: string;
  /** Missing when its `package.json` is not valid JSON. */
  readonly manifest?: Package & { type?: unknown; main?: unknown; engines?: { node?: unknown } | null };
}

export function readPackage(files: FileSystem, folder: string): PackageScope | undefined {
  const text = files.read(join(folder, 'package.json'));
  if (typeof text !== 'string') return undefined;
  try {
    return { folder, manifest: Object(JSON.parse(text.replace(/^\uFEFF/, ''))) as Package };
  } catch {
    return { folder };
  }
}

/** The nearest `package.json`, which decides what a `.js` file is and what `#name` means. */
export function packageScope(files: FileSystem, from: string): PackageScope | undefined {
  for (const folder of foldersUpFrom(from)) {
    const scope = basename(folder) === 'node_modules' ? undefined : readPackage(files, folder);
    if (scope || basename(folder) === 'node_modules') return scope;
  }
  return undefined;
}

export function packageNameOf(specifier: string): string {
  return specifier
    .split('/')
    .slice(0, specifier.startsWith('@') ? 2 : 1)
    .join('/');
}

export function findPackageFolder(files: FileSystem, from: string, name: string): string | undefined {
  for (const folder of foldersUpFrom(from)) {
    const candidate = join(folder, 'node_modules', name);
    if (files.list(candidate)) return candidate;
  }
  return undefined;
}

/** What the package's `exports` or `imports` map the specifier to, if anything. */
export function mappedTarget(manifest: Package, specifier: string, condition: Condition): string | undefined {
  try {
    const map = specifier.startsWith('#') ? imports : exports;
    return map(manifest, specifier, { require: condition === 'require', conditions: ['module-sync'] })?.[0];
  } catch {
    return undefined;
  }
}
