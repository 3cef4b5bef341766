import { LRUCache } from 'lru-cache';
import type { FileSystem } from '../../files/file-system';
import { GeneratedFile, type MapProblem, ownCodeOf } from '../../files/generated-file';
import { dirname, entryAt, resolve } from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { pathOfReference, SourceMap } from '../../files/source-map';
import { type Format, type Parsed, parseFile } from '../syntax/parse';
import { unbundle } from './unbundle';

type Reading = ReturnType<FileSystem['read']>;

interface Build {
  readonly format: Format;
  readonly parsed: Parsed;
  /** What the file's last comment says of its map. */
  readonly mapUrl: string | undefined;
  readonly mapText: Reading | undefined;
  readonly map: SourceMap | MapProblem | undefined;
}

const MAP_COMMENT = /^\/\/[#@] sourceMappingURL=(\S.*)/;
const LIBRARY_LABEL = /^\/\/(?:#region)? \S*node_modules\//m;
const SOURCE_LABEL = /^\/\/(?:#region)? (\S+\.[cm]?[jt]sx?)$/m;
const HELPERS =
  /^var __(?:create|defProp|getOwnPropNames|commonJS\w*|esm\w*|require|async|awaiter) = |Dynamic require of "/m;
const EXPORT_LIST = /^export \{/m;
const MINIFIED = /[;}](?:var|let|const|function|class|import)[ {*]/g;
const MINIFIED_EXPORTS = /[;}]export\{[\w$]+ as /;
const ROLLUP_SIGN = /\/\*#__PURE__\*\/|\$1 = /;
const WEBPACK_SIGN = /__(?:webpack|nccwpck)_(?:require|modules)__|__WEBPACK_EXTERNAL|\/\* harmony default export/;
const MIN_MINIFIED_SIGNS = 4;
const MIN_ROLLUP_LENGTH = 20_000;
const END_LENGTH = 2_000;

const MAX_CACHED_BYTES = 128 * 2 ** 20;
const SYNTAX_BYTES_PER_CHARACTER = 40;
/** Shared by checks and editing help, which would each parse a bundle of their own otherwise. */
const builds = new LRUCache<string, Build>({
  maxSize: MAX_CACHED_BYTES,
  sizeCalculation: ({ parsed: { file }, mapText }) => {
    const kept = ownCodeOf(file).reduce((length, { start, end }) => length + end - start, 0);
    const texts = file.raw.length + (typeof mapText === 'string' ? mapText.length : 0);
    return Math.min(1 + texts + kept * SYNTAX_BYTES_PER_CHARACTER, MAX_CACHED_BYTES / 2);
  },
});

/** The syntax of a file that a bundler or compiler wrote, without its libraries. Gives nothing for any other file. */
export function parseGenerated(files: FileSystem, file: SourceFile, format: Format): Parsed | undefined {
  const last = builds.get(file.path);
  const isSameText = last?.parsed.file.raw === file.raw;
  const mapUrl = isSameText ? last.mapUrl : mapUrlIn(file.text);
  const mapPath = mapUrl?.startsWith('data:') ? file.path : mapPathOf(files, file.path, mapUrl);
  const mapText = mapPath === file.path ? mapUrl : mapPath && files.read(mapPath);
  const isSameMap = last !== undefined && isSameReading(last.mapText, mapText);
  if (isSameText && isSameMap && last.format === format) return last.parsed;
  if (mapPath === undefined && mapUrl === undefined && !looksBundled(file)) return undefined;

  const map = isSameMap ? last.map : mapPath === undefined ? undefined : mapFrom(files, mapText!, mapPath);
  const generated = new GeneratedFile(file.path, file.raw, map);
  const whole = parseFile(generated, format);
  const parsed = 'program' in whole ? unbundle(whole, generated) : whole;
  builds.set(file.path, { format, parsed, mapUrl, mapText, map });
  return parsed;
}

function isSameReading(first: Reading | undefined, second: Reading | undefined): boolean {
  return typeof first === 'object' && typeof second === 'object' ? first.problem === second.problem : first === second;
}

function mapUrlIn(text: string): string | undefined {
  const code = text.trimEnd();
  return MAP_COMMENT.exec(code.slice(code.lastIndexOf('\n') + 1))?.[1];
}

/** A map that is on the web is not fetched. */
function mapPathOf(files: FileSystem, path: string, url: string | undefined): string | undefined {
  if (url !== undefined && !/^https?:/.test(url)) return resolve(dirname(path), pathOfReference(url));
  return entryAt(files, `${path}.map`) ? `${path}.map` : undefined;
}

function mapFrom(files: FileSystem, text: Reading, path: string): SourceMap | MapProblem | undefined {
  if (typeof text !== 'string') return text.problem === 'too-large' ? 'too-large' : undefined;
  try {
    const [header, data] = text.startsWith('data:')
      ? [text.slice(0, text.indexOf(',')), text.slice(text.indexOf(',') + 1)]
      : [];
    if (data === undefined) return new SourceMap(text, path, files);
    return new SourceMap(
      header!.endsWith('base64') ? Buffer.from(data, 'base64').toString() : decodeURIComponent(data),
      path,
      files,
    );
  } catch {
    return 'invalid';
  }
}

/** Asked of every module at every check, so patterns see only its two ends. */
function looksBundled({ path, text }: SourceFile): boolean {
  if (text.includes('node_modules/') && LIBRARY_LABEL.test(text)) return true;
  const [head, tail] = [text.slice(0, END_LENGTH), text.slice(-END_LENGTH)];
  if (HELPERS.test(head) || WEBPACK_SIGN.test(head + tail)) return true;
  if (((head + tail).match(MINIFIED)?.length ?? 0) >= MIN_MINIFIED_SIGNS || MINIFIED_EXPORTS.test(tail)) return true;
  if (!EXPORT_LIST.test(tail)) return false;
  // Authors too start a file with its own name.
  const label = SOURCE_LABEL.exec(head)?.[1];
  return label ? !path.endsWith(label) : text.length > MIN_ROLLUP_LENGTH && ROLLUP_SIGN.test(text);
}
