import { SourceFile, type Span } from './source-file';
import type { MappedSource } from './source-map';

/** One name that a source file imports. */
export interface WrittenImport {
  readonly local: string;
  /** Missing for a namespace. */
  readonly imported?: string;
  readonly specifier: string;
  /** The specifier, with its quotes. */
  readonly at: Span;
}

const IMPORT = /(?<![\w$.])import\s+([\w$\s,*]*)(?:\{([^{}]*)\})?\s*from\s*(['"]([^'"\n]+)['"])/dg;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;

const texts = new WeakMap<MappedSource, SourceFile>();
const imports = new WeakMap<SourceFile, WrittenImport[]>();

/** A source as it was when it was built. */
export function builtText(source: MappedSource): SourceFile | undefined {
  if (source.content !== undefined && !texts.has(source))
    texts.set(source, new SourceFile(source.path, source.content));
  return texts.get(source);
}

/** Goes by the text, since a source may be TypeScript, which the kit's parser does not read. */
export function importsIn(file: SourceFile): readonly WrittenImport[] {
  if (!imports.has(file))
    imports.set(
      file,
      [...file.text.matchAll(IMPORT)].flatMap((match) => namesIn(file, match)),
    );
  return imports.get(file)!;
}

function namesIn(file: SourceFile, match: RegExpExecArray): WrittenImport[] {
  const [, unbraced = '', braced = '', , specifier = ''] = match;
  const at = file.span(...match.indices![3]!);
  const clauses = (text: string): string[][] =>
    text
      .replace(COMMENT, '')
      .split(',')
      .map((clause) => clause.trim().split(/\s+/))
      .filter(([first]) => first);
  return [
    ...clauses(unbraced).map((words) => ({ local: words.at(-1)!, imported: words.length > 1 ? undefined : 'default' })),
    ...clauses(braced).map((words) => ({ local: words.at(-1)!, imported: words.at(words.length > 2 ? -3 : -1) })),
  ].map((names) => ({ ...names, specifier, at }));
}
