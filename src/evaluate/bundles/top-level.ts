import type { ESTree } from 'meriyah';
import type { GeneratedFile } from '../../files/generated-file';
import { oncePer } from '../../text/memoized';
import { packageNameOf } from '../modules/packages';
import { isFunction, type Node, type Syntax } from '../syntax/parse';
import type { FunctionNode } from '../values/callable';
import { ModuleTable } from './module-table';
import type { Library, Origin } from './origins';
import { type Piece, piecesOf } from './pieces';
import { outerReferences } from './references';

/** What a piece of library code is to the code that uses it. */
export interface LibraryPart extends Library {
  /** `module`: all that a module exports. `loader`: a function that runs a module and gives that. */
  readonly role: 'value' | 'module' | 'loader';
}

/** The helpers that wrap a module, by their names in a chunk that only imports them. */
const WRAPPER_NAME = /^__(?:commonJS|esm)/;
/** How a module that Rollup has wrapped starts: `function requireX() { if (hasRequiredX) return x; hasRequiredX = 1;`. */
const ROLLUP_LOADER =
  /^function [\w$]+ ?\(\) ?\{\s*(?:if ?\(([\w$]+)\) ?return[^;]*;\s*|return ([\w$]+)(?:\?[^:]*:|\|\|)\()(?:\1|\2) ?= ?1\b/;
const MAKES_MODULE = /=\{exports:\{\}\}\)\.exports/;
const INTEROP = /__esModule|\.default ?= ?[\w$]+[;,]/;
const REQUIRE_SHIM = /typeof require\b[^]*\bthrow\b/;
const MADE_REQUIRE = /^(?:\(\(\) ?=> ?)?(?:[\w$]+\.)?[\w$]+\(import\.meta\.url[^()]*\)(?:\)\(\))?$/;
const MAX_HELPER_LENGTH = 2_000;

/** A bundle's top level, with the shapes that bundlers give to modules recognised. Names do not survive a minifier. */
export class TopLevel {
  readonly pieces: readonly Piece[];
  readonly table: ModuleTable | undefined;
  /** The names that `require` goes by. One that a library made looks for files beside the bundle. */
  readonly requires = new Map<string, 'require' | 'own-require'>([['require', 'require']]);
  readonly #byName = new Map<string, Piece>();
  readonly #indexes = new Map<Piece, number>();
  readonly #parts = new Map<Piece, LibraryPart | undefined>();
  /** Includes the declared names themselves. */
  readonly referencesOf = oncePer((piece: Piece): ESTree.Identifier[] => [
    ...outerReferences(this.codeOf(piece)),
    ...this.modulesLoadedBy(piece),
  ]);

  constructor(
    { program }: Syntax,
    readonly file: GeneratedFile,
    private readonly origins: ((node: Node) => Origin) | undefined,
  ) {
    const pieces = piecesOf(program);
    const table = (this.table = ModuleTable.in(pieces, file.text));
    this.pieces = table
      ? pieces.flatMap((piece) => (piece === table.piece ? [piece, ...table.entries] : piece))
      : pieces;
    this.pieces.forEach((piece, index) => {
      this.#indexes.set(piece, index);
      for (const name of piece.names) if (!this.#byName.get(name)?.value) this.#byName.set(name, piece);
      const [name] = piece.names;
      if (piece.value?.type !== 'CallExpression' || !name || name === 'require') return;
      if (REQUIRE_SHIM.test(this.helperText(piece) ?? '')) this.requires.set(name, 'require');
      else if (MADE_REQUIRE.test(file.text.slice(piece.value.start, piece.value.end)))
        this.requires.set(name, 'own-require');
    });
  }

  /** What to walk for the uses of a piece. An import uses nothing, and a table only what its modules do. */
  codeOf(piece: Piece): Node | undefined {
    const { node } = piece;
    return ('source' in node && node.type !== 'ImportExpression' && node.source) || piece === this.table?.piece
      ? undefined
      : node;
  }

  modulesLoadedBy(piece: Piece): ESTree.Identifier[] {
    return this.table && this.codeOf(piece) ? this.table.loadedBy(piece) : [];
  }

  textOf({ node }: Piece): string {
    return this.file.text.slice(node.start, node.end);
  }

  startOf({ node }: Piece): string {
    return this.file.text.slice(node.start, node.start! + 80);
  }

  /** A declaration that runs no code. */
  isInert(piece: Piece): boolean {
    return piece.names.length > 0 && (isFunction(piece.value) || this.moduleIn(piece.value) !== undefined);
  }

  /** The CommonJS module that a piece wraps, or loads on the spot. A wrapped ES module takes no parameters. */
  commonJsIn(piece: Piece): FunctionNode | undefined {
    let node: Node | undefined = piece.value ?? piece.node;
    while (node?.type === 'CallExpression' && !this.moduleIn(node)) node = node.arguments[0] ?? (node.callee as Node);
    const code = this.moduleIn(node);
    return code && (code.params.length > 0 || code.type === 'FunctionDeclaration') ? code : undefined;
  }

  get hasOrigins(): boolean {
    return this.origins !== undefined;
  }

  originOf(node: Node): Origin {
    return (node !== this.table?.piece.node && this.origins?.(node)) || 'bundler';
  }

  declarationOf(name: string): Piece | undefined {
    return this.#byName.get(name);
  }

  /** The text of one of the bundler's own functions. */
  helperText({ value, node }: Piece): string | undefined {
    const isShort = value !== undefined && value.end! - value.start! < MAX_HELPER_LENGTH;
    return isShort && this.originOf(node) === 'bundler' ? this.file.text.slice(value.start, value.end) : undefined;
  }

  /** The code of the module that a loader runs, if this is a loader. */
  moduleIn(node: Node | undefined): FunctionNode | undefined {
    if (this.table?.holds(node)) return node as FunctionNode;
    if (node?.type === 'FunctionDeclaration')
      return ROLLUP_LOADER.test(this.file.text.slice(node.start, node.start! + 300)) ? node : undefined;
    if (node?.type !== 'CallExpression' || node.arguments.length !== 1 || !this.#isWrapper(node.callee))
      return undefined;
    const given = node.arguments[0]!;
    const code = given.type === 'ObjectExpression' ? (given.properties[0] as ESTree.Property)?.value : given;
    return isFunction(code) ? code : undefined;
  }

  /** `__commonJS` and `__esm` take a function, and give one that has no parameters. */
  #isWrapper(callee: Node): boolean {
    // A minifier moves a helper that is used once to its call.
    if (isFunction(callee))
      return isFunction(callee.body) && MAKES_MODULE.test(this.file.text.slice(callee.start, callee.start! + 100));
    if (callee.type !== 'Identifier') return this.table?.isWrapper(callee) ?? false;
    const piece = this.#byName.get(callee.name);
    if (!piece) return WRAPPER_NAME.test(callee.name) || !(callee.name in globalThis);
    const { value } = piece;
    return isFunction(value) && isFunction(value.body) && value.body.params.length === 0 && !!this.helperText(piece);
  }

  /** `__export(namespace, { … })`, which follows `var namespace = {}`. */
  fillerOf(piece: Piece): Piece | undefined {
    const next = this.pieces[this.#indexes.get(piece)! + 1];
    const [first, second] = next?.node.type === 'CallExpression' ? next.node.arguments : [];
    const isEmpty = piece.value?.type === 'ObjectExpression' && piece.value.properties.length === 0;
    const fills = first?.type === 'Identifier' && first.name === piece.names[0] && second?.type === 'ObjectExpression';
    return isEmpty && fills ? next : undefined;
  }

  libraryPartOf(piece: Piece): LibraryPart | undefined {
    if (this.hasOrigins && !this.#parts.has(piece)) {
      // Glue can refer to itself.
      this.#parts.set(piece, undefined);
      this.#parts.set(piece, this.#recognise(piece));
    }
    return this.#parts.get(piece);
  }

  #recognise(piece: Piece): LibraryPart | undefined {
    if (piece === this.table?.piece || piece === this.table?.loader) return undefined;
    const { node, value, names } = piece;
    // Whoever's it is, `var import_pg = __toESM(require_pg())` only names a module.
    const named = node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && this.#moduleGivenBy(value);
    if (named) return { path: named.path, role: 'module' };
    const origin = this.originOf(node);
    if (origin === 'author') return undefined;
    const isNamespace = this.fillerOf(piece) !== undefined || this.#makesNamespace(value);
    const role = this.moduleIn(value) ? 'loader' : isNamespace ? 'module' : 'value';
    if (origin !== 'bundler') return { path: origin.path, role };
    const library = names.length > 0 && !value ? this.#libraryAfter(piece) : this.#onlyLibraryUsedBy(piece);
    return library && { path: library.path, role };
  }

  #moduleGivenBy(node: Node | undefined): Library | undefined {
    if (node?.type !== 'CallExpression') return undefined;
    const [callee, [first]] = [node.callee as Node, node.arguments];
    if (!first) return this.moduleIn(callee) ? this.libraryOfInlined(callee) : this.#partNamed(callee, 'loader');
    const helper = callee.type === 'Identifier' ? this.#byName.get(callee.name) : undefined;
    if (!helper || !this.isInteropHelper(helper)) return undefined;
    return this.#moduleGivenBy(first) ?? this.#partNamed(first, 'module');
  }

  /** Code that was moved to where it is used has lost its label. But only a package loads several of that package's files. */
  libraryOfInlined(node: Node): Library | undefined {
    if (this.file.map) {
      // Its first word may be mapped to the name that it has replaced.
      const start = node.type === 'ArrowFunctionExpression' ? node.start! : node.start! + 1;
      const path = this.file.sourceOf(start, node.end!)?.library;
      return path === undefined ? undefined : { path };
    }
    if (!this.moduleIn(node)) return undefined;
    const loaded = new Set(outerReferences(node).flatMap((use) => this.#partNamed(use, 'loader')?.path ?? []));
    const packages = [...loaded].map(packageNameOf);
    const path = packages.findLast((name, index) => packages.indexOf(name) < index);
    return path === undefined ? undefined : { path };
  }

  isInteropHelper(piece: Piece): boolean {
    return isFunction(piece.value) && INTEROP.test(this.helperText(piece) ?? '');
  }

  #partNamed(node: Node, role: LibraryPart['role']): LibraryPart | undefined {
    const piece = node.type === 'Identifier' ? this.#byName.get(node.name) : undefined;
    const part = piece && this.libraryPartOf(piece);
    return part?.role === role ? part : undefined;
  }

  /** Rolldown's `__exportAll({ … })` and Rollup's `Object.freeze({ __proto__: null, … })`. */
  #makesNamespace(node: Node | undefined): boolean {
    if (node?.type !== 'CallExpression' || node.arguments[0]?.type !== 'ObjectExpression') return false;
    const helper = node.callee.type === 'Identifier' ? this.#byName.get(node.callee.name) : undefined;
    const start = this.file.text.slice(node.start, node.start! + 60);
    return helper ? this.helperText(helper) !== undefined : /^Object\.freeze\(\{\s*__proto__/.test(start);
  }

  /** The variables of a module that runs on first use are declared bare, just before it. */
  #libraryAfter(piece: Piece): Library | undefined {
    for (let index = this.#indexes.get(piece)!; index < this.pieces.length; index++) {
      const { node, value } = this.pieces[index]!;
      const origin = value && this.originOf(node);
      if (origin && origin !== 'bundler') return origin === 'author' ? undefined : origin;
    }
    return undefined;
  }

  /** Glue that serves a library and nothing of the author's belongs to that library. */
  #onlyLibraryUsedBy(piece: Piece): Library | undefined {
    let library: Library | undefined;
    for (const { name } of this.referencesOf(this.fillerOf(piece) ?? piece)) {
      const used = this.#byName.get(name);
      if (!used || used === piece) continue;
      const part = this.libraryPartOf(used);
      if (!part && this.originOf(used.node) === 'author') return undefined;
      library = part ?? library;
    }
    return library;
  }
}
