import type { FileSystem } from '../../files/file-system';
import { basename, dirname, extname, isUnreadable, join, lookUp, relative, resolve } from '../../files/paths';
import { closest, didYouMean, quote } from '../../text/words';
import { builtInModule } from '../node/record';
import type { Remedy } from '../trace';
import { pathOfUrl, urlOfPath } from '../node/file-url';
import { type Condition, findPackageFolder, mappedTarget, packageNameOf, packageScope, readPackage } from './packages';

export type Resolution =
  /** Node keeps one instance of a module for each query in its URL. */
  | { readonly kind: 'file'; readonly path: string; readonly query?: string }
  | { readonly kind: 'built-in'; readonly name: string }
  | { readonly kind: 'package'; readonly entry: string; readonly folder: string }
  /** `meant` is the file that the author evidently had in mind, so that the check can go on. */
  | {
      readonly kind: 'failed';
      readonly message: string;
      readonly remedy?: Remedy;
      readonly meant?: string;
      readonly isPackage?: boolean;
    }
  | { readonly kind: 'unsupported'; readonly reason: string };

const REQUIRE_SUFFIXES = ['', '.js', '.json', '.node', '/index.js', '/index.json'];
const LIKELY_SUFFIXES = ['.mjs', '.js', '.cjs', '.json', '/index.mjs', '/index.js'];

/** Resolves as Node does on Linux. */
export function resolveSpecifier(files: FileSystem, specifier: string, from: string, condition: Condition): Resolution {
  if (builtInModule(specifier))
    return { kind: 'built-in', name: specifier.startsWith('node:') ? specifier : `node:${specifier}` };
  if (/^(?:\.{1,2}(?:\/|$)|\/|file:)/.test(specifier)) return resolveFile(files, specifier, from, condition);
  if (specifier.startsWith('data:')) return { kind: 'unsupported', reason: 'a module in a data: URL' };
  if (specifier.startsWith('node:')) return { kind: 'failed', message: `Node has no module ${quote(specifier)}` };
  if (/^[a-z][a-z\d+.-]*:/i.test(specifier))
    return { kind: 'failed', message: `Node cannot import from a URL such as ${quote(specifier)}`, isPackage: true };
  return resolveBare(files, specifier, from, condition);
}

function isFile(files: FileSystem, from: string, path: string): boolean {
  const found = lookUp(files, dirname(from), path);
  return found?.kind === 'file' && found.path === path;
}

function resolveFile(files: FileSystem, specifier: string, from: string, condition: Condition): Resolution {
  let path = resolve(dirname(from), specifier);
  let query: string | undefined;
  if (condition === 'import' && /[%?#\\:]/.test(specifier)) {
    try {
      const url = new URL(specifier, urlOfPath(from));
      [path, query] = [pathOfUrl(url), url.search + url.hash];
    } catch {
      return { kind: 'failed', message: `${quote(specifier)} is not a valid URL; write a "%" in a file name as "%25"` };
    }
  }
  const found = candidatesFor(files, path, condition).find((candidate) => isFile(files, from, candidate));
  return found ? { kind: 'file', path: found, query } : explainMissing(files, specifier, from, path);
}

function candidatesFor(files: FileSystem, path: string, condition: Condition): string[] {
  return condition === 'import'
    ? [path]
    : [...REQUIRE_SUFFIXES.slice(0, 4).map((suffix) => path + suffix), ...mainCandidates(files, path)];
}

function mainCandidates(files: FileSystem, folder: string): string[] {
  const main = readPackage(files, folder)?.manifest?.main;
  return [
    ...(typeof main === 'string' ? REQUIRE_SUFFIXES.map((suffix) => resolve(folder, main) + suffix) : []),
    `${folder}/index.js`,
    `${folder}/index.json`,
  ];
}

function specifierFor(from: string, path: string): string {
  const text = relative(dirname(from), path);
  return text.startsWith('../') ? text : `./${text}`;
}

function explainMissing(files: FileSystem, specifier: string, from: string, path: string): Resolution {
  const failed = (cause: string, meant: string, isSure = true): Resolution => {
    const text = specifierFor(from, meant);
    return {
      kind: 'failed',
      message: `${cause}.${didYouMean(text)}`,
      remedy: { kind: 'replace', text, isSure },
      meant: isSure ? meant : undefined,
    };
  };
  const fileAt = (candidate: string): string[] => {
    const found = lookUp(files, dirname(from), candidate);
    return found?.kind === 'file' && found.path !== from ? [found.path] : [];
  };
  if (isUnreadable(files, path)) return { kind: 'failed', message: `${quote(specifier)} cannot be read` };
  const [otherCase] = fileAt(path);
  if (otherCase)
    return failed(`${quote(specifier)} is spelt differently on disk, and on Linux letter case counts`, otherCase);
  const [completed] = LIKELY_SUFFIXES.flatMap((suffix) => fileAt(path + suffix));
  if (completed) return failed(`Node adds no extension and no index file to ${quote(specifier)}`, completed);
  const stem = path.slice(0, path.length - extname(path).length);
  const siblings = [...(files.list(dirname(path))?.keys() ?? [])].filter((name) => name !== basename(from));
  const similar =
    LIKELY_SUFFIXES.flatMap((suffix) => fileAt(stem + suffix))[0] ??
    fileAt(join(dirname(path), closest(basename(path), siblings) ?? '\0'))[0];
  if (similar) return failed(`There is no file ${quote(specifier)}`, similar, false);
  return {
    kind: 'failed',
    message: `There is no file ${quote(specifier)}`,
    remedy: /\.[cm]?js$/.test(path) ? { kind: 'create-file', path } : undefined,
  };
}

function resolveBare(files: FileSystem, specifier: string, from: string, condition: Condition): Resolution {
  const name = packageNameOf(specifier);
  const own = packageScope(files, dirname(from));
  if (specifier.startsWith('#') || (own?.manifest?.exports && own.manifest.name === name)) {
    const target = own?.manifest && mappedTarget(own.manifest, specifier, condition);
    if (!own || !target || target.startsWith('#'))
      return { kind: 'failed', message: `The nearest package.json does not map ${quote(specifier)}` };
    if (target.startsWith('.')) return resolveFile(files, specifierFor(from, join(own.folder, target)), from, 'import');
    if (target !== specifier) return resolveSpecifier(files, target, from, condition);
  }
  const folder = findPackageFolder(files, dirname(from), name);
  if (!folder) {
    const local = [join(dirname(from), specifier), ...(own ? [join(own.folder, specifier)] : [])].find(
      (path) => extname(path) && isFile(files, from, path),
    );
    if (!local)
      return {
        kind: 'failed',
        message: `The package ${quote(name)} is not installed, and Murph installs none. Run npm install --workspaces=false in the plugin's folder`,
        isPackage: true,
      };
    const text = specifierFor(from, local);
    return {
      kind: 'failed',
      message: `Node takes ${quote(specifier)} for a package.${didYouMean(text)}`,
      remedy: { kind: 'replace', text },
      meant: local,
    };
  }
  const manifest = readPackage(files, folder)?.manifest;
  const subpath = `.${specifier.slice(name.length)}`;
  let candidates =
    subpath === '.' ? mainCandidates(files, folder) : candidatesFor(files, join(folder, subpath), condition);
  if (manifest?.exports != null) {
    const target = mappedTarget(manifest, subpath, condition);
    if (!target)
      return {
        kind: 'failed',
        message: `The package ${quote(name)} does not export ${quote(subpath)}`,
        isPackage: true,
      };
    candidates = [join(folder, target)];
  }
  const inside = join(folder, 'package.json');
  const entry = candidates.find((candidate) => isFile(files, inside, candidate));
  if (entry) return { kind: 'package', entry, folder };
  const suffix = REQUIRE_SUFFIXES.find((each) => isFile(files, inside, join(folder, subpath) + each));
  const remedy = suffix ? ({ kind: 'replace', text: specifier + suffix } as const) : undefined;
  return {
    kind: 'failed',
    message: `The package ${quote(name)} has no file for ${quote(specifier)}.${didYouMean(remedy?.text)}`,
    remedy,
    isPackage: true,
  };
}
