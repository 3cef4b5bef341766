import { initSync, parse as lexCommonJs } from 'cjs-module-lexer';
import { LRUCache } from 'lru-cache';
import type { FileSystem } from '../../files/file-system';
import { SourceFile } from '../../files/source-file';
import { boundNames, nameOf } from '../syntax/declarations';
import { parseFile } from '../syntax/parse';
import { formatOf } from './format';
import { type Condition } from './packages';
import { resolveSpecifier } from './resolve';

interface Surface {
  readonly text: string;
  readonly isCommonJs: boolean;
  readonly names: readonly string[];
  /** Modules whose exports it passes on whole. */
  readonly reexports: readonly string[];
}

const MAX_FILES = 40;
const surfaces = new LRUCache<string, Surface>({ maxSize: 8_000_000, sizeCalculation: ({ text }) => text.length + 1 });

function readSurface(files: FileSystem, path: string): Surface | undefined {
  const text = files.read(path);
  const format = formatOf(files, path);
  if (typeof text !== 'string' || (format !== 'module' && format !== 'commonjs' && format !== 'detect'))
    return undefined;
  const cached = surfaces.get(path);
  if (cached?.text === text) return cached;
  const surface =
    (format === 'module' ? undefined : commonJsSurface(text)) ?? moduleSurface(new SourceFile(path, text));
  if (surface) surfaces.set(path, surface);
  return surface;
}

/** Node finds the named exports of CommonJS with this same lexer, and no others can be imported by name. */
function commonJsSurface(text: string): Surface | undefined {
  initSync();
  try {
    const { exports, reexports } = lexCommonJs(text);
    return { text, isCommonJs: true, names: ['default', ...exports], reexports };
  } catch {
    return undefined;
  }
}

function moduleSurface(file: SourceFile): Surface | undefined {
  const parsed = parseFile(file, 'module');
  if (!('program' in parsed)) return undefined;
  const names: string[] = [];
  const reexports: string[] = [];
  for (const node of parsed.program.body) {
    if (node.type === 'ExportDefaultDeclaration') names.push('default');
    else if (node.type === 'ExportNamedDeclaration')
      names.push(...[...boundNames(node.declaration), ...node.specifiers.map((each) => each.exported)].map(nameOf));
    else if (node.type === 'ExportAllDeclaration')
      (node.exported ? names : reexports).push(node.exported ? nameOf(node.exported) : node.source.value);
  }
  return { text: file.raw, isCommonJs: false, names, reexports };
}

/** The names that can be imported from a file, without evaluating it. Gives nothing if they cannot all be told. */
export function exportNames(
  files: FileSystem,
  entry: string,
  wanted?: string,
): { names: Set<string>; isCommonJs: boolean } | undefined {
  const names = new Set<string>();
  const paths = new Set([entry]);
  let isCommonJs = false;
  for (const path of paths) {
    const surface = paths.size <= MAX_FILES ? readSurface(files, path) : undefined;
    if (!surface) return undefined;
    if (path === entry) isCommonJs = surface.isCommonJs;
    for (const name of surface.names) if (path === entry || name !== 'default') names.add(name);
    if (wanted !== undefined && names.has(wanted)) break;
    for (const specifier of surface.reexports) {
      const condition: Condition = surface.isCommonJs ? 'require' : 'import';
      const resolution = resolveSpecifier(files, specifier, files.realPath(path), condition);
      if (resolution.kind !== 'file' && resolution.kind !== 'package') return undefined;
      paths.add(resolution.kind === 'file' ? resolution.path : resolution.entry);
    }
  }
  return { names, isCommonJs };
}
