import { isFunction, type Node } from '../syntax/parse';
import { MAX_PREAMBLE } from './origins';
import { lengthOf, type Piece } from './pieces';
import type { TopLevel } from './top-level';

const MAX_HELPER_LENGTH = 4_000;
const DEFINES_COMMONJS =
  /^(?:global(?:This)?\.)?(?:require|__dirname|__filename) ?(?:\?\?)?=|^[\w$]+ ?= ?createRequire\(/;

/** The bundler's own code: its helpers, and webpack's means of loading modules. */
export function runtimeIn(top: TopLevel): Set<Piece> {
  const { table } = top;
  const pieces = top.pieces.filter(({ node, value }) => node.type !== 'ImportDeclaration' && !table?.holds(value));
  const preamble = leading(pieces, (piece) => piece.node.start! < MAX_PREAMBLE && isHelper(top, piece));
  // With no table, webpack's helpers are stored on an empty object.
  const holder = table ? pieces.indexOf(table.loader) : preamble.length;
  const storesHelper = new RegExp(
    `(?<![\\w$.])${pieces[holder]?.names[0]?.replaceAll('$', '\\$')}\\.[a-z]{1,3} ?=[^=]`,
  );
  const stored = leading(
    pieces.slice(holder + 1),
    (piece) =>
      lengthOf(piece) < MAX_HELPER_LENGTH &&
      (piece.node.type === 'EmptyStatement' || storesHelper.test(top.textOf(piece))),
  );
  const start = table ? pieces.indexOf(table.piece) : holder;
  return new Set([...preamble, ...(table || stored.length > 0 ? [...pieces.slice(start, holder + 1), ...stored] : [])]);
}

/** What a bundler puts first: short functions, other names for built-ins, and a banner. */
function isHelper(top: TopLevel, piece: Piece): boolean {
  const { node, value, names } = piece;
  if (node.type === 'FunctionDeclaration') return top.isInteropHelper(piece);
  if (DEFINES_COMMONJS.test(top.startOf(piece))) return true;
  const isShort = lengthOf(piece) < MAX_HELPER_LENGTH;
  const isMadeOnTheSpot = value?.type === 'CallExpression' && isFunction(value.callee as Node);
  return (
    isShort &&
    (isFunction(value) || isMadeOnTheSpot || value?.type === 'MemberExpression' || top.requires.has(names[0]!))
  );
}

function leading(pieces: readonly Piece[], test: (piece: Piece) => boolean): Piece[] {
  const end = pieces.findIndex((piece) => !test(piece));
  return pieces.slice(0, end < 0 ? undefined : end);
}
