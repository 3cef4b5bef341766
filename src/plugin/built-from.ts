import { packageNameOf, type Parsed } from '../evaluate';
import type { FileSystem } from '../files/file-system';
import { GeneratedFile, type Mapping, ownCodeOf } from '../files/generated-file';
import { sourceFile } from '../files/recent-files';
import { contains, type SourceFile, type Span, textOf } from '../files/source-file';
import type { MappedSource } from '../files/source-map';
import { builtText, importsIn } from '../files/written-imports';
import { changesBetween, type LineChanges } from './line-changes';

/** A file of the author's from which a generated one was built. */
export interface OriginalSource {
  readonly generated: GeneratedFile;
  /** The file as it is now or, if it is not there, as the source map has it. */
  readonly file: SourceFile;
  readonly exists: boolean;
  /** Missing when it is as it was built, or when the map does not say how it was. */
  readonly changes?: LineChanges;
}

/** A map may name any path, and what is read may be shown. */
const CODE_FILE = /\.(?:[cm]?[jt]sx?|json)$/;
const TOKEN = /(['"`])(?:\\.|(?!\1).)*\1|[\p{ID_Continue}$#]+|./uy;

const knownChanges = new WeakMap<SourceFile, { built: SourceFile; changes: LineChanges }>();

/** The sources of a plugin's generated files. Murph loads what was generated, but the author works on these. */
export class BuiltFrom {
  readonly #sources = new Map<MappedSource, OriginalSource>();

  constructor(files: FileSystem, parses: Iterable<Parsed>) {
    for (const { file: generated } of parses) {
      if (!(generated instanceof GeneratedFile)) continue;
      for (const mapped of generated.map?.ownSources ?? []) {
        const text = CODE_FILE.test(mapped.path) && mapped.path !== generated.path && files.read(mapped.path);
        const built = builtText(mapped);
        const file = typeof text === 'string' ? sourceFile(mapped.path, text) : built;
        if (file)
          this.#sources.set(mapped, { generated, file, exists: file !== built, changes: changesOf(built, file) });
      }
    }
  }

  get sources(): OriginalSource[] {
    return [...this.#sources.values()];
  }

  /** Where the author wrote what a span of generated code says, on one line. Any other span stays as it is. */
  locate(at: Span): Span {
    const mapping = at.file instanceof GeneratedFile ? at.file.originalOf(at) : undefined;
    if (!mapping) return at;
    const { library } = mapping.source;
    // A syntax error in a library's text is the bundler's doing, such as a clash with the banner.
    if (library && ownCodeOf(at.file).some((code) => contains(code, at))) return at;
    return (library ? this.#importOf(packageNameOf(library), at.file) : this.#spanOf(at, mapping)) ?? at;
  }

  /** The same, but only in a source, and only on a line that is as it was built. */
  locateExactly(at: Span): Span | undefined {
    const mapping = at.file instanceof GeneratedFile ? at.file.originalOf(at) : undefined;
    const source = mapping && this.#sources.get(mapping.source);
    const isCurrent = source && mapping.source.content !== undefined && !source.changes?.changed.has(mapping.line);
    return isCurrent ? this.#spanOf(at, mapping) : undefined;
  }

  #spanOf(at: Span, mapping: Mapping): Span | undefined {
    const source = this.#sources.get(mapping.source);
    if (!source?.exists) return undefined;
    const { file, changes } = source;
    const line = file.lineSpan(changes?.lines[mapping.line] ?? mapping.line);
    const text = textOf(line);
    const from = Math.min(mapping.character, text.length);
    const within = (start: number, end: number): Span => file.span(line.start + start, line.start + end);
    if (changes?.changed.has(mapping.line)) return within(Math.max(0, text.search(/\S/)), text.length);
    // The span may lie inside a token, as a secret does in a string.
    const same = mapping.offset < at.start || text.startsWith(textOf(at), from) ? text.indexOf(textOf(at), from) : -1;
    if (same >= 0) return within(same, same + at.end - at.start);
    return within(from, endOn(text, mapping, (at.file as GeneratedFile).mappingsIn(at.start, at.end)));
  }

  /** Library code is not the author's to change, but importing it is. */
  #importOf(name: string, generated: SourceFile): Span | undefined {
    return this.sources
      .filter((source) => source.exists && source.generated === generated)
      .flatMap(({ file }) => importsIn(file))
      .find(({ specifier }) => packageNameOf(specifier) === name)?.at;
  }
}

function changesOf(built: SourceFile | undefined, current: SourceFile): LineChanges | undefined {
  if (!built || built.text === current.text) return undefined;
  if (knownChanges.get(current)?.built !== built)
    knownChanges.set(current, { built, changes: changesBetween(built, current) });
  return knownChanges.get(current)!.changes;
}

/** A map has only the starts of tokens. So the text ends with the last of them, and the brackets that are still open. */
function endOn(line: string, first: Mapping, mappings: Iterable<Mapping>): number {
  let last = first.character;
  for (const { source, line: other, character } of mappings) {
    if (source !== first.source || other < first.line) continue;
    last = Math.max(last, other > first.line ? line.length : character);
  }
  let [end, depth] = [first.character, 0];
  while (end < line.length && (end <= last || depth > 0)) {
    TOKEN.lastIndex = end;
    const token = TOKEN.exec(line)?.[0] ?? ' ';
    depth += '([{'.includes(token) ? 1 : ')]}'.includes(token) ? -1 : 0;
    if (depth < 0) break;
    end += token.length;
  }
  return Math.max(Math.min(first.character + 1, line.length), line.slice(0, end).trimEnd().length);
}
