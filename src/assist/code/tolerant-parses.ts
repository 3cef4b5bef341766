import { parse as parseLoosely } from 'acorn-loose';
import type { ESTree } from 'meriyah';
import {
  boundNames,
  type Format,
  formatOf,
  isImportOrExport,
  nameOf,
  type Node,
  ParseCache,
  type Parsed,
  type Syntax,
  unexported,
} from '../../evaluate';
import type { FileSystem } from '../../files/file-system';
import type { SourceFile } from '../../files/source-file';

/** Gives a syntax tree for any text, so that the evaluator can read half-typed code. */
export class TolerantParses extends ParseCache {
  readonly #guesses = new WeakMap<Parsed, Syntax>();

  override parse(file: SourceFile, format: Format): Syntax {
    const parsed = this.parseStrictly(file, format);
    if ('program' in parsed) return parsed;
    if (!this.#guesses.has(parsed)) this.#guesses.set(parsed, guess(parsed.file, format));
    return this.#guesses.get(parsed)!;
  }

  parseStrictly(file: SourceFile, format: Format): Parsed {
    return super.parse(file, format);
  }
}

/** The loose parser goes by indentation, and so can misread code that is right. It is the last resort. */
function guess(file: SourceFile, format: Format): Syntax {
  const sourceType = format === 'commonjs' ? 'script' : 'module';
  const program = parseLoosely(file.text, { ecmaVersion: 'latest', sourceType }) as ESTree.Program;
  const isModule = format === 'module' || program.body.some(isImportOrExport);
  return { file, program: withSoundExports(program), isModule, comments: [], newer: [] };
}

/** The evaluator relies on the grammar: what is imported has a name, and what is exported is declared. */
function withSoundExports(program: ESTree.Program): ESTree.Program {
  const imported = (node: Node): Node[] =>
    node.type === 'ImportDeclaration' ? node.specifiers.map(({ local }) => local) : [];
  const declarations = program.body.flatMap((node) => [unexported(node), ...imported(node)]);
  const declared = new Set(declarations.flatMap((node) => boundNames(node).map(({ name }) => name)));
  const body = program.body.map((node) => {
    if (node.type === 'ImportDeclaration')
      return { ...node, specifiers: node.specifiers.filter(({ local }) => local.type === 'Identifier') };
    if (node.type !== 'ExportNamedDeclaration' || node.source) return node;
    const declaration = node.declaration?.type.endsWith('Declaration') ? node.declaration : null;
    return { ...node, declaration, specifiers: node.specifiers.filter(({ local }) => declared.has(nameOf(local))) };
  });
  return { ...program, body };
}

export function scriptFormat(files: FileSystem, path: string): Format {
  const format = formatOf(files, path);
  return format === 'module' || format === 'commonjs' ? format : 'detect';
}
