import type { ESTree } from 'meriyah';
import type { GeneratedFile } from '../../files/generated-file';
import { packageNameOf } from '../modules/packages';
import { childrenOf, isImportOrExport, type Node, spanOf, type Syntax } from '../syntax/parse';
import type { FunctionNode } from '../values/callable';
import type { BundledVariable } from './bundle';
import { NeedFinder } from './needs';
import { originsIn } from './origins';
import { isFunction, type Piece, statementsOf } from './pieces';
import { PublicNames } from './public-names';
import { TopLevel } from './top-level';

/** How much of the end of a bundle is followed when nothing says whose code it is. Bundlers put the entry last. */
export const UNLABELLED_TAIL = 20_000;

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
  const pieces = top.pieces.filter((piece) => kept.has(piece) && !variables.has(piece.names[0]!));
  const body = [...declarationOf([...variables.keys()]), ...statementsOf(pieces)] as ESTree.Statement[];
  const isWhole = kept.size === top.pieces.length;
  if (!isWhole) file.ownCode = body.map((node) => spanOf(file, node));
  return {
    ...syntax,
    program: { ...syntax.program, body },
    comments: isWhole ? syntax.comments : commentsBeside(pieces, top, syntax),
    bundle: { variables, needs: finder.needs, isUnlabelled },
  };
}

function variablesOf(top: TopLevel, kept: ReadonlySet<Piece>): Map<string, BundledVariable> {
  const { file } = top;
  const names = new PublicNames(top);
  const variables = new Map<string, BundledVariable>();
  if (top.hasOrigins && file.map) for (const { node } of kept) replaceInlined(node, file, names, variables);
  for (const [name, uses] of usesOfOthers(top, kept)) {
    const piece = top.declarationOf(name)!;
    const part = top.libraryPartOf(piece);
    if (top.moduleIn(piece.value)) {
      const { needs } = new NeedFinder(top).load(piece);
      variables.set(name, { kind: 'loader', specifier: part && packageNameOf(part.path), needs });
    } else if (part)
      variables.set(name, { kind: 'import', ...names.ofVariable(part, uses), at: spanOf(file, uses[0]!) });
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

/** Puts a variable in the place of each function or class of a library that a minifier has moved into the author's code. */
function replaceInlined(
  parent: Node,
  file: GeneratedFile,
  names: PublicNames,
  variables: Map<string, BundledVariable>,
): void {
  for (const node of childrenOf(parent)) {
    const isMovable = (isFunction(node) || node.type === 'ClassExpression') && node.type !== 'FunctionDeclaration';
    const path = isMovable ? file.sourceOf(node.start!, node.end!)?.library : undefined;
    if (path === undefined) replaceInlined(node, file, names, variables);
    else {
      const name = `*inlined${node.start}*`;
      variables.set(name, { kind: 'import', ...names.ofInlined({ path }, node), at: spanOf(file, node) });
      Object.assign(node, { type: 'Identifier', name, id: null, body: null, params: null, superClass: null });
    }
  }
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

/** The comments in and just before the pieces that are kept. */
function commentsBeside(kept: readonly Piece[], { pieces }: TopLevel, { comments }: Syntax): Syntax['comments'] {
  const isKept = new Set(kept);
  let next = 0;
  return comments.filter(({ start }) => {
    while (next < pieces.length && pieces[next]!.node.end! <= start) next++;
    return isKept.has(pieces[next]!);
  });
}
