import type * as TraceMapping from '@jridgewell/trace-mapping';
import type { FileSystem } from './file-system';
import { dirname, entryAt, resolve } from './paths';
import type { Position } from './source-file';

/** A file that went into a build. */
export interface MappedSource {
  readonly path: string;
  /** For a file of a package, its path below `node_modules`: `axios/lib/axios.js`. */
  readonly library?: string;
  /** For a file of the author's, its text when it was built, if the map has that. */
  readonly content?: string;
}

/** Where a piece of generated code was written. */
export interface Original extends Position {
  readonly source: MappedSource;
  readonly name?: string;
}

/** What bundlers call the modules that they make up, such as their helpers. */
const VIRTUAL_SOURCE =
  /\0|\\0|\?commonjs|<(?:runtime|define:)|(?:^|\/)rolldown[:/]runtime|(?:^|\/)(?:webpack\/(?:bootstrap|runtime\/|\S*startup)|external [\w-]+ ")/;
/** `https://host/owner/` and then a package's name and a file. */
const ON_THE_WEB = /^https?:\/\/[^/]+\/(?:[^/]+\/)?(.+)/;
const [LINE, COLUMN, SOURCE, SOURCE_LINE, SOURCE_COLUMN, NAME, FIELDS] = [0, 1, 2, 3, 4, 5, 6];

/** The part of a path that follows its last `node_modules`, wherever the package manager has put that. */
export function libraryPathOf(path: string): string | undefined {
  return /^(?:.*[/\\:])?node_modules[/\\](.+)$/.exec(path)?.[1]!.replaceAll('\\', '/');
}

export function isVirtualSource(path: string): boolean {
  return VIRTUAL_SOURCE.test(path);
}

/** A decoded source map. A bundle's has up to millions of segments, so they are kept as rows of one typed array. */
export class SourceMap {
  readonly sources: readonly (MappedSource | undefined)[];
  readonly ownSources: readonly MappedSource[];
  readonly length: number;
  readonly #rows: Int32Array;
  readonly #names: readonly string[];

  /** `path` is the file that holds the map. Throws if the text is no source map. */
  constructor(json: string, path: string, files: FileSystem) {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- Most plugins have no map, and a check is synchronous.
    const { FlattenMap, decodedMappings } = require('@jridgewell/trace-mapping') as typeof TraceMapping;
    const map = new FlattenMap(json.replace(/^\uFEFF/, ''));
    const names = namesOf(map, path, files);
    // Some packages' own maps lead to their repository. Where all sources are on the web, the author's are too.
    const hasOwnOnDisk = names.some((name) => !ON_THE_WEB.test(name) && !libraryPathOf(name));
    this.sources = names.map((name, index) => {
      const repository = hasOwnOnDisk ? ON_THE_WEB.exec(name)?.[1] : undefined;
      return sourceOf(repository ? `node_modules/${repository}` : name, map.sourcesContent?.[index], path);
    });
    this.ownSources = this.sources.flatMap((source) => (source && !source.library ? source : []));
    this.#names = map.names;
    const lines = decodedMappings(map);
    const rows = new Int32Array(lines.reduce((count, segments) => count + segments.length, 0) * FIELDS);
    let end = 0;
    lines.forEach((segments, line) => {
      for (const segment of segments) {
        if (segment.length === 1 || !this.sources[segment[1]]) continue;
        rows[end + LINE] = line;
        rows[end + NAME] = -1;
        for (let field = 0; field < segment.length; field++) rows[end + COLUMN + field] = segment[field]!;
        end += FIELDS;
      }
    });
    this.#rows = rows;
    this.length = end / FIELDS;
  }

  /** Where each segment starts in a text whose lines start at these offsets, or -1 if its line is too short. */
  offsetsIn(lineStarts: readonly number[]): Int32Array {
    const offsets = new Int32Array(this.length);
    for (let index = 0; index < offsets.length; index++) {
      const line = this.#rows[index * FIELDS + LINE]!;
      const offset = (lineStarts[line] ?? Infinity) + this.#rows[index * FIELDS + COLUMN]!;
      offsets[index] = offset < (lineStarts[line + 1] ?? Infinity) ? offset : -1;
    }
    return offsets;
  }

  sourceAt(index: number): MappedSource {
    return this.sources[this.#rows[index * FIELDS + SOURCE]!]!;
  }

  originalAt(index: number): Original {
    const field = (column: number): number => this.#rows[index * FIELDS + column]!;
    const [line, character] = [field(SOURCE_LINE), field(SOURCE_COLUMN)];
    return { source: this.sourceAt(index), line, character, name: this.#names[field(NAME)] };
  }
}

/** `sourceRoot` often says where a debugger finds the sources, such as on the web. Here they still lie as they are listed. */
function namesOf(
  { sourceRoot, sources, resolvedSources }: TraceMapping.TraceMap,
  path: string,
  files: FileSystem,
): string[] {
  if (!sourceRoot) return resolvedSources;
  const listed = sources.map((name) => name ?? '');
  const areOnDisk = (names: readonly string[]): boolean =>
    names.some((name) => {
      const source = sourceOf(name, undefined, path);
      return source && !source.library && entryAt(files, source.path);
    });
  return !areOnDisk(resolvedSources) && areOnDisk(listed) ? listed : resolvedSources;
}

function sourceOf(url: string, content: unknown, mapPath: string): MappedSource | undefined {
  if (!url || isVirtualSource(url)) return undefined;
  // webpack's paths start at the project, which is usually the folder above the output's.
  const start = url.startsWith('webpack://') ? dirname(dirname(mapPath)) : dirname(mapPath);
  const path = resolve(start, pathOfReference(url));
  const library = libraryPathOf(url);
  return library ? { path, library } : { path, content: typeof content === 'string' ? content : undefined };
}

/** Maps name files by URL, but not every bundler escapes them. */
export function pathOfReference(url: string): string {
  const path = url.replace(/^file:\/\/|^webpack:\/\/[^/]*\//, '').replaceAll('\\', '/');
  try {
    return decodeURIComponent(path).replace(/^\/?([a-z]):\//i, (_, drive: string) => `/${drive.toLowerCase()}:/`);
  } catch {
    return path;
  }
}
