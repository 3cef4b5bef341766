import type { GeneratedFile } from '../../files/generated-file';
import { isImportOrExport, type Node } from '../syntax/parse';
import type { Piece } from './pieces';
import type { TopLevel } from './top-level';

/** How much of the end of a bundle is followed when nothing says whose code it is. Bundlers put the entry last. */
export const UNLABELLED_TAIL = 20_000;

const COMMONJS_EXPORT = /^(?:module\.exports|exports\.[\w$]+) ?=[^=]/;
/** Dead code from which Node reads the names of a CommonJS module's exports. */
const EXPORT_HINT = /^0 ?&& ?\(module\.exports/;
const DEFINES_COMMONJS =
  /^(?:global(?:This)?\.)?(?:require|__dirname|__filename) ?(?:\?\?)?=|^[\w$]+ ?= ?createRequire\(/;
const INERT = /Function|Object|Array|Literal/;

/** The pieces of a bundle to evaluate. A short one that does not say where its code came from is all taken as the author's. */
export function ownCodeIn(top: TopLevel): { kept: ReadonlySet<Piece>; isUnlabelled: boolean } {
  const isUnlabelled = !top.hasOrigins && (top.file.text.length > UNLABELLED_TAIL || isWebpacked(top.file));
  const pieces = top.hasOrigins ? ownPiecesOf(top) : isUnlabelled ? tailOf(top) : top.pieces;
  return { kept: new Set([...pieces].filter(({ node }) => !EXPORT_HINT.test(startOf(top, node)))), isUnlabelled };
}

/** webpack keeps modules in a table, and links them as it runs. */
export function isWebpacked({ text, map }: GeneratedFile): boolean {
  return /__(?:webpack|nccwpck)_require__\(/.test(text.slice(-UNLABELLED_TAIL)) || map?.isWebpacks === true;
}

function startOf({ file }: TopLevel, node: Node): string {
  return file.text.slice(node.start, node.start! + 80);
}

function isInterface(top: TopLevel, { node }: Piece): boolean {
  return isImportOrExport(node) || COMMONJS_EXPORT.test(startOf(top, node));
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
  const banner = top.pieces.filter(({ node }) => DEFINES_COMMONJS.test(startOf(top, node)));
  return withDependencies(top, [...used, ...changes, ...banner], isFollowed);
}

function withDependencies(top: TopLevel, roots: readonly Piece[], isFollowed: (piece: Piece) => boolean): Set<Piece> {
  const kept = new Set(roots);
  for (const piece of kept) {
    const used = top.referencesOf(piece).map(({ name }) => top.declarationOf(name));
    for (const each of [...used, top.fillerOf(piece)]) if (each && !kept.has(each) && isFollowed(each)) kept.add(each);
  }
  return kept;
}
