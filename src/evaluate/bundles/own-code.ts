import { isImportOrExport } from '../syntax/parse';
import { inferOwnCode, type OwnCode } from './inferred-origins';
import type { Piece } from './pieces';
import type { TopLevel } from './top-level';
import { closureOf, useGraphOf } from './use-graph';

const COMMONJS_EXPORT = /^(?:module\.exports|exports\.[\w$]+) ?=[^=]/;
/** Dead code from which Node reads the names of a CommonJS module's exports. */
const EXPORT_HINT = /^0 ?&& ?\(module\.exports/;
const INERT = /Function|Object|Array|Literal/;

/** The pieces of a bundle to evaluate. */
export function ownCodeIn(top: TopLevel): OwnCode {
  const { kept, doubtful } = top.hasOrigins
    ? { kept: ownPiecesOf(top), doubtful: [] }
    : inferOwnCode(
        useGraphOf(top),
        top.pieces.filter((piece) => isInterface(top, piece)),
      );
  return { kept: new Set([...kept].filter((piece) => !EXPORT_HINT.test(top.startOf(piece)))), doubtful };
}

function isInterface(top: TopLevel, piece: Piece): boolean {
  return isImportOrExport(piece.node) || COMMONJS_EXPORT.test(top.startOf(piece));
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
  return closureOf(roots, (piece) =>
    [...top.referencesOf(piece).map(({ name }) => top.declarationOf(name)), top.fillerOf(piece)].flatMap((used) =>
      used && isOwn(used) ? used : [],
    ),
  );
}
