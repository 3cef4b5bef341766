// Tells libraries from the author's code in a bundle that has neither a map nor path comments.
// It rests on one fact: a library never uses the author's code. So whatever uses the connector's code is the author's,
// and whatever a library uses is a library's. Code is followed unless there is evidence that it is a library's.
import { LibraryEvidence } from './library-evidence';
import { awaits, isBare, lengthOf, type Piece } from './pieces';
import { closureOf, type UseGraph } from './use-graph';

/** A helper or a constant that needs no more code than this is followed wherever it came from. */
const MAX_SHARED_LENGTH = 1_500;

/** The pieces to evaluate, given those that must be. */
export function inferOwnCode(graph: UseGraph, roots: readonly Piece[]): Set<Piece> {
  const { top } = graph;
  const authors = new Set([...roots, ...closureOf(connectorIn(graph), (piece) => graph.usersOf(piece))]);
  const libraries = new LibraryEvidence(graph, authors).libraries();
  const followed = (piece: Piece): Piece[] => graph.usesOf(piece).filter((used) => !libraries.has(used));
  const leftovers = leftoversIn(graph, libraries, closureOf(authors, followed));
  const active = top.pieces.filter((piece) => !libraries.has(piece) && !leftovers.has(piece) && !top.isInert(piece));
  const kept = closureOf([...authors, ...active], followed);
  const used = new Set([...kept].flatMap(graph.usesOf).filter((piece) => !kept.has(piece)));
  return new Set([...kept, ...[...used].flatMap((piece) => selfContained(graph, piece))]);
}

/** The pieces that have one of Murph's keys, or read the variable that such a piece names. */
function connectorIn({ top, traitsOf }: UseGraph): Piece[] {
  const forMurph = top.pieces.filter((piece) => traitsOf(piece).isForMurph);
  const text = forMurph.map((piece) => top.textOf(piece)).join();
  return [
    ...forMurph,
    ...top.pieces.filter((piece) => [...traitsOf(piece).settings].some((name) => text.includes(name))),
  ];
}

/** A piece with all that it uses, if that is short and no other code sets it up. Otherwise nothing. */
function selfContained(graph: UseGraph, piece: Piece): Piece[] {
  const found = new Set([piece]);
  let length = 0;
  for (const each of found) {
    if (graph.isRuntime(each)) continue;
    if (graph.traitsOf(each).hasFunction) length += lengthOf(each);
    const isSetUp = isBare(each) || graph.usersOf(each).some((user) => user.names.length === 0);
    if (length > MAX_SHARED_LENGTH || isSetUp || graph.top.isCommonJs(each)) return [];
    for (const used of graph.usesOf(each)) found.add(used);
  }
  return [...found];
}

/**
 * What a library does as it loads but no other part of it uses: filling in a class, or making an export that nobody wants.
 * Such code stands between two parts of one library, or assigns to one, with nothing beside it that may be the author's.
 */
function leftoversIn(graph: UseGraph, libraries: ReadonlySet<Piece>, reached: ReadonlySet<Piece>): Set<Piece> {
  const { top } = graph;
  const isInside = insideLibraries(graph, libraries);
  const mayBeAuthors = (piece: Piece): boolean => {
    const { signs, throws } = graph.traitsOf(piece);
    return !top.isInert(piece) && (signs.has('setting') || (throws && !piece.value) || awaits(piece));
  };
  const fillers = new Set([...libraries].flatMap((piece) => graph.assignersOf(piece)));
  const leftovers = new Set<Piece>();
  let run: Piece[] = [];
  for (const piece of top.pieces) {
    if (libraries.has(piece)) {
      if (!run.some(mayBeAuthors)) for (const each of run) leftovers.add(each);
      run = [];
    } else if (reached.has(piece) || graph.isRuntime(piece)) continue;
    else if (graph.usesOf(piece).some((used) => reached.has(used) && !graph.isRuntime(used))) continue;
    else if (isInside(piece)) run.push(piece);
    else if (fillers.has(piece) && graph.traitsOf(piece).signs.size === 0 && !SETTING.test(top.startOf(piece)))
      leftovers.add(piece);
  }
  return leftovers;
}

/** `client.defaults.method = …` is a user's doing, and `Client.prototype.send = …` or `Client.Error = …` its maker's. */
const SETTING = /^[\w$]+\.(?!prototype\b)[\w$]+[.[]/;

/** Whether a piece stands between two that are a library's, of which one uses the other. */
function insideLibraries(graph: UseGraph, libraries: ReadonlySet<Piece>): (piece: Piece) => boolean {
  // A bundler moves the modules that it wraps, so only the others show how far a library extends.
  const isInPlace = (piece: Piece): boolean => libraries.has(piece) && !graph.top.moduleIn(piece.value);
  const inside = new Set<Piece>();
  let earliest = Infinity;
  for (const piece of graph.top.pieces.toReversed()) {
    if (piece.node.start! > earliest) inside.add(piece);
    if (!isInPlace(piece)) continue;
    for (const used of graph.usesOf(piece)) if (isInPlace(used)) earliest = Math.min(earliest, used.node.start!);
  }
  return (piece) => inside.has(piece);
}
