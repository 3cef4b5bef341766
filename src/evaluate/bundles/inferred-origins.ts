// Tells libraries from the author's code in a bundle that has neither a map nor path comments.
// It rests on one fact: a library never uses the author's code. So whatever uses the connector's code is the author's,
// and whatever a library uses is a library's. Code is followed unless there is evidence that it is a library's.
import { isFunction } from '../syntax/parse';
import { LibraryEvidence } from './library-evidence';
import { awaits, isBare, lengthOf, type Piece } from './pieces';
import type { TopLevel } from './top-level';
import { assignersOf, closureOf, type UseGraph, type Vertex } from './use-graph';

export interface OwnCode {
  readonly kept: ReadonlySet<Piece>;
  readonly doubtful: readonly Piece[];
}

/** A helper or a constant that needs no more code than this is followed wherever it came from. */
const MAX_SHARED_LENGTH = 1_500;
/** `client.defaults.method = …` is a user's doing, and `Client.prototype.send = …` or `Client.Error = …` its maker's. */
const CONFIGURES = /^[\w$]+\.(?!prototype\b)[\w$]+[.[]/;

/** The pieces to evaluate, given the imports and exports. Some of them may be a library's all the same. */
export function inferOwnCode(graph: UseGraph, roots: readonly Piece[]): OwnCode {
  const { top, vertices } = graph;
  const authors = closureOf(
    [...roots.map((piece) => graph.vertexOf(piece)), ...connectorIn(graph)],
    ({ users }) => users,
  );
  const libraries = new LibraryEvidence(top, authors).librariesAmong(vertices);
  const followed = ({ uses }: Vertex): Vertex[] => uses.filter((used) => !libraries.has(used));
  const leftovers = leftoversIn(graph, libraries, closureOf(authors, followed));
  const active = vertices.filter((each) => !libraries.has(each) && !leftovers.has(each) && !top.isInert(each.piece));
  const kept = closureOf([...authors, ...active], followed);
  const borrowed = new Set([...kept].flatMap(({ uses }) => uses.filter((used) => !kept.has(used))));
  const all = [...kept, ...[...borrowed].flatMap(selfContained)];
  return {
    kept: new Set(all.map(({ piece }) => piece)),
    doubtful: all.flatMap((vertex) => (authors.has(vertex) || vertex.piece === top.table?.piece ? [] : vertex.piece)),
  };
}

/** The pieces that have one of Murph's keys, or read a variable that such a piece names. */
function connectorIn({ top, vertices }: UseGraph): Vertex[] {
  const text = vertices.flatMap(({ piece, traits }) => (traits.isForMurph ? top.textOf(piece) : [])).join();
  return vertices.filter(({ traits }) => traits.isForMurph || traits.settings.some((name) => text.includes(name)));
}

/** A piece with all that it uses, if that is short and no other code sets it up. Otherwise nothing. */
function selfContained(vertex: Vertex): Vertex[] {
  const found = new Set([vertex]);
  let length = 0;
  for (const { piece, traits, uses, users, isRuntime, isCommonJs } of found) {
    if (traits.hasFunction && !isRuntime) length += lengthOf(piece);
    const isSetUp = !isRuntime && (isBare(piece) || users.some((user) => user.piece.names.length === 0));
    if (length > MAX_SHARED_LENGTH || isSetUp || isCommonJs) return [];
    for (const used of uses) found.add(used);
  }
  return [...found];
}

/**
 * What a library does as it loads but no other part of it uses: filling in a class, or making an export that nobody wants.
 * Such code assigns to a library's variable, or stands between two parts of one library with nothing of the author's beside it.
 */
function leftoversIn(graph: UseGraph, libraries: ReadonlySet<Vertex>, reached: ReadonlySet<Vertex>): Set<Vertex> {
  const { top, vertices } = graph;
  const inside = insideLibraries(graph, libraries);
  const assigners = new Set([...libraries].flatMap(assignersOf));
  const isReached = (vertex: Vertex): boolean => !vertex.isRuntime && reached.has(vertex);
  const leftovers = new Set<Vertex>();
  let run: Vertex[] = [];
  for (const vertex of vertices) {
    if (libraries.has(vertex)) {
      if (!run.some((each) => mayFailAsConnector(top, each))) for (const each of run) leftovers.add(each);
      run = [];
    } else if (vertex.isRuntime || isReached(vertex) || vertex.uses.some(isReached)) continue;
    else if (inside.has(vertex)) run.push(vertex);
    else if (isUnusedExport(vertex, libraries)) leftovers.add(vertex);
    else if (assigners.has(vertex) && vertex.traits.signs.length === 0 && !CONFIGURES.test(top.startOf(vertex.piece)))
      leftovers.add(vertex);
  }
  return leftovers;
}

/** A library's function is called on another function, and nothing uses the result. */
function isUnusedExport({ piece, traits, uses, users }: Vertex, libraries: ReadonlySet<Vertex>): boolean {
  const call = piece.value ?? piece.node;
  if (call.type !== 'CallExpression' || call.callee.type !== 'Identifier' || !libraries.has(uses[0]!)) return false;
  const [given] = call.arguments;
  const isGivenFunction =
    given?.type === 'Identifier' ? isFunction(uses[1]?.piece.value) : isFunction(given) && uses.length === 1;
  return (
    isGivenFunction &&
    users.length === 0 &&
    [traits, ...uses.slice(1).map((used) => used.traits)].every(({ signs, reach }) => signs.length + reach.length === 0)
  );
}

/** It reads a setting, throws, waits, or runs a module for its effects alone. */
function mayFailAsConnector(top: TopLevel, { piece, traits, isCommonJs }: Vertex): boolean {
  if (top.isInert(piece)) return false;
  const isStatement = piece.value === undefined;
  return (
    traits.settings.length > 0 || (isStatement && (traits.throws || isCommonJs)) || (traits.awaits && awaits(piece))
  );
}

/** The pieces that stand between two of a library's, of which the later uses the earlier. */
function insideLibraries({ top, vertices }: UseGraph, libraries: ReadonlySet<Vertex>): Set<Vertex> {
  // A bundler moves the modules that it wraps, so only the others show how far a library extends.
  const inPlace = new Set([...libraries].filter(({ piece }) => !top.moduleIn(piece.value)));
  const inside = new Set<Vertex>();
  let earliest = Infinity;
  for (const vertex of vertices.toReversed()) {
    if (vertex.piece.node.start! > earliest) inside.add(vertex);
    if (!inPlace.has(vertex)) continue;
    for (const used of vertex.uses) if (inPlace.has(used)) earliest = Math.min(earliest, used.piece.node.start!);
  }
  return inside;
}
