import type { ESTree } from 'meriyah';
import type { GeneratedFile } from '../../files/generated-file';
import { contains, type Span } from '../../files/source-file';
import { packageNameOf } from '../modules/packages';
import { builtInModule, type RecordedMember, recordedMember } from '../node/record';
import { nameOf } from '../syntax/declarations';
import { childrenOf, isImportOrExport, type Node, spanOf, type Syntax } from '../syntax/parse';
import type { FunctionNode } from '../values/callable';
import type { BundledVariable } from './bundle';
import { NeedFinder } from './needs';
import { type Library, originsIn } from './origins';
import { type Piece, statementsOf } from './pieces';
import { PublicNames } from './public-names';
import { TopLevel } from './top-level';

/** How much of the end of a bundle is followed when nothing says whose code it is. Bundlers put the entry last. */
export const UNLABELLED_TAIL = 20_000;

/** An inlined module whose origin cannot be told is followed as the author's only if it is this short. */
const MAX_UNTOLD_MODULE = 4_000;
const COMMONJS_EXPORT = /^(?:module\.exports|exports\.[\w$]+) ?=[^=]/;
const INERT = /Function|Object|Array|Literal/;

/**
 * The syntax of a generated file without its libraries. What the author's code uses of them is declared with `var`,
 * and described in `bundle`, so that nothing after this walks library code or keeps it in memory.
 */
export function unbundle(syntax: Syntax, file: GeneratedFile): Syntax {
  const top = new TopLevel(syntax, file, isWebpacked(file) ? undefined : originsIn(syntax, file));
  const isUnlabelled = !top.hasOrigins && (file.text.length > UNLABELLED_TAIL || isWebpacked(file));
  const kept = top.hasOrigins ? ownPiecesOf(top) : isUnlabelled ? tailOf(top) : new Set(top.pieces);
  const finder = new NeedFinder(top);
  for (const piece of top.pieces) if (!kept.has(piece)) finder.run(piece);

  const variables = variablesOf(top, kept);
  const used = new Set([...kept].flatMap((piece) => top.referencesOf(piece).map(({ name }) => name)));
  const pieces = top.pieces.filter(
    (piece) => kept.has(piece) && !variables.has(piece.names[0]!) && !isIdleImport(piece.node, used),
  );
  const body = [...declarationOf([...variables.keys()]), ...statementsOf(pieces)] as ESTree.Statement[];
  const isWhole = kept.size === top.pieces.length;
  if (!isWhole) file.ownCode = stretchesOf(top, kept);
  return {
    ...syntax,
    program: { ...syntax.program, body },
    comments: isWhole
      ? syntax.comments
      : syntax.comments.filter((comment) => file.ownCode.some((code) => contains(code, comment))),
    bundle: {
      variables,
      needs: finder.needs,
      isUnlabelled: isUnlabelled || [...variables.values()].some((each) => each.kind === 'loader' && !each.specifier),
    },
  };
}

function variablesOf(top: TopLevel, kept: ReadonlySet<Piece>): Map<string, BundledVariable> {
  const { file } = top;
  const names = new PublicNames(top);
  const variables = new Map<string, BundledVariable>();
  if (top.hasOrigins) for (const { node } of kept) replaceInlined(node, top, names, variables);
  for (const [name, uses] of usesOfOthers(top, kept)) {
    const piece = top.declarationOf(name)!;
    const part = top.libraryPartOf(piece);
    if (top.moduleIn(piece.value)) variables.set(name, loaderOf(top, piece, part));
    else if (part) variables.set(name, { kind: 'import', ...names.ofVariable(part, uses), at: spanOf(file, uses[0]!) });
    else variables.set(name, { kind: 'unknown' });
  }
  for (const piece of kept) {
    if (top.isInteropHelper(piece))
      variables.set(piece.names[0]!, { kind: 'interop', code: piece.value as FunctionNode });
  }
  for (const [name, kind] of top.requires) if (kind === 'require' && name !== kind) variables.set(name, { kind });
  return variables;
}

/** webpack keeps modules in a table, and links them as it runs. */
function isWebpacked({ text, map }: GeneratedFile): boolean {
  return /__(?:webpack|nccwpck)_require__\(/.test(text.slice(-UNLABELLED_TAIL)) || map?.isWebpacks === true;
}

function isInterface({ file }: TopLevel, { node }: Piece): boolean {
  return isImportOrExport(node) || COMMONJS_EXPORT.test(file.text.slice(node.start, node.start! + 80));
}

/** Libraries leave hundreds of imports behind. One that no kept code uses, and that every Node satisfies, need not be linked. */
function isIdleImport(node: Node, used: ReadonlySet<string>): boolean {
  if (node.type !== 'ImportDeclaration' || node.attributes.length > 0) return false;
  const isEverywhere = (member: RecordedMember | undefined): boolean => member !== undefined && !member.feature;
  const module = builtInModule(node.source.value);
  return (
    isEverywhere(module) &&
    node.specifiers.every((each) => {
      const member = each.type === 'ImportSpecifier' ? recordedMember(module!.name, nameOf(each.imported)) : module;
      return !used.has(each.local.name) && isEverywhere(member) && (member === module || member!.isEnumerable);
    })
  );
}

/** The author's code, with the glue that it needs. Glue that may have an effect, such as a banner, always stays. */
function ownPiecesOf(top: TopLevel): Set<Piece> {
  const isOwn = (piece: Piece): boolean => !top.libraryPartOf(piece);
  const fillers = new Set(top.pieces.map((piece) => top.fillerOf(piece)));
  const isInert = (piece: Piece): boolean =>
    fillers.has(piece) ||
    (piece.names.length > 0 && (INERT.test(piece.value?.type ?? '') || !!top.moduleIn(piece.value)));
  const roots = top.pieces.filter(
    (piece) => isInterface(top, piece) || (isOwn(piece) && (top.originOf(piece.node) === 'author' || !isInert(piece))),
  );
  return withDependencies(top, roots, isOwn);
}

/** The exports, with what they use from the end of the file, the statements there that change it, and a banner's `require`. */
function tailOf(top: TopLevel): Set<Piece> {
  const exports = top.pieces.filter((piece) => isInterface(top, piece));
  const exported = new Set(
    exports.flatMap((piece) => top.referencesOf(piece)).map(({ name }) => top.declarationOf(name)),
  );
  const end = top.pieces.findLast((piece) => !isInterface(top, piece))?.node.end ?? 0;
  const isFollowed = (piece: Piece): boolean =>
    !top.moduleIn(piece.value) && (piece.node.start! > end - UNLABELLED_TAIL || exported.has(piece));
  const used = withDependencies(top, exports, isFollowed);
  const changes = top.pieces.filter(
    (piece) =>
      piece.names.length === 0 &&
      isFollowed(piece) &&
      top.referencesOf(piece).some(({ name }) => used.has(top.declarationOf(name)!)),
  );
  const banner = top.pieces.filter(({ node }) => definesCommonJs(top, node));
  return withDependencies(top, [...used, ...changes, ...banner], isFollowed);
}

function definesCommonJs({ file }: TopLevel, node: Node): boolean {
  const start = file.text.slice(node.start, node.start! + 80);
  return /^(?:global(?:This)?\.)?(?:require|__dirname|__filename) ?(?:\?\?)?=|^[\w$]+ ?= ?createRequire\(/.test(start);
}

function withDependencies(top: TopLevel, roots: readonly Piece[], isFollowed: (piece: Piece) => boolean): Set<Piece> {
  const kept = new Set(roots);
  for (const piece of kept) {
    const used = top.referencesOf(piece).map(({ name }) => top.declarationOf(name));
    for (const each of [...used, top.fillerOf(piece)]) if (each && !kept.has(each) && isFollowed(each)) kept.add(each);
  }
  return kept;
}

function usesOfOthers(top: TopLevel, kept: ReadonlySet<Piece>): Map<string, ESTree.Identifier[]> {
  const uses = new Map<string, ESTree.Identifier[]>();
  for (const use of [...kept].flatMap((piece) => top.referencesOf(piece))) {
    const declaration = top.declarationOf(use.name);
    if (declaration && !kept.has(declaration) && !uses.get(use.name)?.push(use)) uses.set(use.name, [use]);
  }
  return uses;
}

/** Puts a variable in the place of each function, class or module of a library that a minifier has moved into the author's code. */
function replaceInlined(
  parent: Node,
  top: TopLevel,
  names: PublicNames,
  variables: Map<string, BundledVariable>,
): void {
  for (const node of childrenOf(parent)) {
    const isLoader = top.moduleIn(node) !== undefined;
    const isMethod =
      parent.type === 'MethodDefinition' || (parent.type === 'Property' && (parent.method || parent.kind !== 'init'));
    const isMovable = isLoader || (!isMethod && /^(?:Function|ArrowFunction|Class)Expression$/.test(node.type));
    const library = isMovable ? top.libraryOfInlined(node) : undefined;
    const isUntold =
      isLoader && !top.file.map && parent.type === 'CallExpression' && node.end! - node.start! > MAX_UNTOLD_MODULE;
    if (!library && !isUntold) {
      replaceInlined(node, top, names, variables);
      continue;
    }
    const name = `*inlined${node.start}*`;
    variables.set(
      name,
      isLoader
        ? loaderOf(top, { node, statement: node, names: [], value: node }, library)
        : { kind: 'import', ...names.ofInlined(library!, node), at: spanOf(top.file, node) },
    );
    const { start, end } = node;
    for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
    Object.assign(node, { type: 'Identifier', name, start, end });
  }
}

function loaderOf(top: TopLevel, piece: Piece, library: Library | undefined): BundledVariable {
  const { needs } = new NeedFinder(top).load(piece);
  return { kind: 'loader', specifier: library && packageNameOf(library.path), needs };
}

function declarationOf(names: readonly string[]): ESTree.VariableDeclaration[] {
  const nowhere = { start: 0, end: 0 };
  const declarations = names.map((name): ESTree.VariableDeclarator => ({
    type: 'VariableDeclarator',
    id: { type: 'Identifier', name, ...nowhere },
    init: null,
    ...nowhere,
  }));
  return names.length > 0 ? [{ type: 'VariableDeclaration', kind: 'var', declarations, ...nowhere }] : [];
}

/** The text of each run of kept pieces, with the comments before them. */
function stretchesOf({ pieces, file }: TopLevel, kept: ReadonlySet<Piece>): Span[] {
  const stretches: Span[] = [];
  pieces.forEach((piece, index) => {
    if (!kept.has(piece)) return;
    const before = pieces[index - 1];
    const start = before && kept.has(before) ? stretches.pop()!.start : (before?.node.end ?? 0);
    stretches.push(file.span(start, piece.node.end!));
  });
  return stretches;
}
