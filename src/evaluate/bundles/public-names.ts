import type { ESTree } from 'meriyah';
import type { Mapping } from '../../files/generated-file';
import { basename, dirname } from '../../files/paths';
import { importsIn, type WrittenImport, builtText } from '../../files/written-imports';
import { packageNameOf } from '../modules/packages';
import { isGlobalName } from '../node/record';
import type { Node } from '../syntax/parse';
import type { Library } from './origins';
import type { LibraryPart, TopLevel } from './top-level';

/** A library's value as an `import` reaches it. The path is empty for the package itself, and for its default export. */
export interface PublicName {
  readonly specifier: string;
  readonly path: readonly string[];
}

const MEMBERS = /(?:\s*!?\??\.\s*[\w$]+)*/y;
const OWNERS = /(?<![\w$])(?:[\w$]+\s*\.\s*)+$|$/;
const MAX_OWNERS_LENGTH = 100;
/** How far after the last mapped token the call of an inlined function is looked for. */
const MAX_CALL_DISTANCE = 500;
/** Files and folders whose name says nothing of what they export. */
const PLAIN_NAME = /^(?:index|main|mod|dist|distribution|lib|src|source|build|esm?|[cm]js|node|default)\b/;

/** Gives back the names that bundling has changed. The author's source has them exactly. Without it they are worked out. */
export class PublicNames {
  readonly #packages: ReadonlySet<string>;

  constructor(private readonly top: TopLevel) {
    const paths = top.file.map?.sources.flatMap((source) => source?.library ?? []) ?? [];
    this.#packages = new Set(paths.flatMap((path) => [packageNameOf(path), path.split('/')[0]!]));
  }

  ofVariable(part: LibraryPart, uses: readonly ESTree.Identifier[]): PublicName {
    const { file } = this.top;
    const mappings = uses.map((use) => file.mappingAt(use.start!));
    for (const [index, use] of uses.entries()) {
      const mapping = mappings[index];
      const written = mapping?.offset === use.start && this.#writtenAt(mapping!, 0, part);
      if (written) return withoutMembers(written, membersAt(file.text, use.end!));
    }
    const specifier = packageNameOf(part.path);
    if (part.role !== 'value') return { specifier, path: [] };
    const { name } = uses[0]!;
    const declared = file.mappingAt(idOf(this.top.declarationOf(name)!.node).start!);
    const mapped = declared?.source.library ? declared.name : undefined;
    return { specifier, path: pathOf(mapped ?? this.#withoutSuffix(name), part) };
  }

  /** A minifier may put a function that is used once in the place of its name. */
  ofInlined(library: Library, node: Node): PublicName {
    const { file } = this.top;
    const before = [...file.mappingsIn(node.start! - MAX_CALL_DISTANCE, node.start! + 1)].findLast(
      ({ source }) => !source.library,
    );
    const written = before && this.#writtenAt(before, MAX_CALL_DISTANCE, library);
    return written ?? { specifier: packageNameOf(library.path), path: [] };
  }

  /** The first use of an import that starts within `distance` of where a mapping points. */
  #writtenAt(mapping: Mapping, distance: number, library: Library): PublicName | undefined {
    const source = builtText(mapping.source);
    if (!source) return undefined;
    const { text } = source;
    const offset = source.offsetAt(mapping);
    // For `yaml.load`, the mapping may point at either word.
    const start = offset - OWNERS.exec(text.slice(Math.max(0, offset - MAX_OWNERS_LENGTH), offset))![0].length;
    const words = /(?<![\w$.])[\w$]+/g;
    words.lastIndex = distance > 0 ? offset : start;
    for (let word; (word = words.exec(text)) && word.index <= offset + distance;) {
      const found = importsIn(source).find(({ local }) => local === word![0]);
      if (found) return this.#named(found, membersAt(text, words.lastIndex), library);
    }
    return undefined;
  }

  #named({ specifier, imported }: WrittenImport, members: readonly string[], library: Library): PublicName | undefined {
    // An import from a file of the author's may have been renamed on the way.
    if (specifier.startsWith('.')) return undefined;
    // What is no bundled package is an alias, or a package that only passes on another's exports.
    const isBundled = this.#packages.has(packageNameOf(specifier)) || this.#packages.has(specifier.split('/')[0]!);
    const path = [...(imported === undefined ? [] : [imported]), ...members];
    return { specifier: isBundled ? specifier : packageNameOf(library.path), path };
  }

  /** When two files declare one name, Rollup makes the second `name$1`, and esbuild `name2`. */
  #withoutSuffix(name: string): string {
    if (/.\$\w{1,2}$/.test(name)) return name.replace(/\$\w+$/, '');
    const isTaken = (each: string): boolean => isGlobalName(each) || this.top.declarationOf(each) !== undefined;
    for (let end = name.length - 1; /^\d+$/.test(name.slice(end)); end--) {
      const [stem, count] = [name.slice(0, end), Number(name.slice(end))];
      if (count >= 2 && (isTaken(stem) || isTaken(`${stem}${count - 1}`) || (/[a-z]{3}$/.test(stem) && count < 5)))
        return stem;
    }
    return name;
  }
}

function idOf(node: Node): Node {
  return ('id' in node && node.id) || node;
}

function membersAt(text: string, offset: number): string[] {
  MEMBERS.lastIndex = offset;
  return MEMBERS.exec(text)![0].match(/[\w$]+/g) ?? [];
}

/** `z.object` in the source may be `ns.object` in the bundle, or just `object`. The variable stands for what is left. */
function withoutMembers({ specifier, path }: PublicName, members: readonly string[]): PublicName {
  const written = path.filter((name) => name !== 'default');
  const index = written.lastIndexOf(members.find((name) => name !== 'default') ?? '');
  return { specifier, path: index < 0 ? written : written.slice(0, index) };
}

/** A default export goes by the name of its file or its package: `axios_default`, `Stripe`, `chunk_default`. */
function pathOf(name: string, library: Library): string[] {
  const letters = (text: string): string => text.replace(/[^a-z\d]/gi, '').toLowerCase();
  const packageName = letters(basename(packageNameOf(library.path)));
  const stem = name.replace(/_default\d*$/, '');
  if (letters(stem) === packageName || letters(stem) === packageName.replace(/^node|js$/, '')) return [];
  if (stem === name) return [name];
  const isPlain = (path: string): boolean =>
    PLAIN_NAME.test(basename(path)) || letters(basename(path)).startsWith(packageName);
  const isEntry =
    isPlain(library.path) && (isPlain(dirname(library.path)) || !basename(library.path).startsWith('index'));
  return isEntry ? [] : [stem];
}
