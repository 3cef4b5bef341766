import { lengthOf, type Piece } from './pieces';
import { closureOf, type UseGraph } from './use-graph';

/** Less code than this is followed, whoever's it is. */
const MIN_LIBRARY_LENGTH = 6_000;
/** A piece with this many points is a library's. */
const ENOUGH = 4;
const POINTS_AGAINST_SIGN = 3;
/** Generated clients have no idioms, but use far more names than anything written by hand. */
const USES_PER_POINT = 12;
const FUNCTIONS_PER_POINT = 12;
const POINTS_FOR_UNUSED_RESULT = 2;
const MAX_PIECES_WEIGHED = 200;

/** Rolldown moves a CommonJS module that is imported once to where it is used, and leaves its path comment out. */
export function isInlinedLibrary(graph: UseGraph, loader: Piece): boolean {
  const { isForMurph, idioms, signs } = graph.traitsOf(loader);
  const usesLibrary = graph.usesOf(loader).some((used) => graph.top.libraryPartOf(used));
  return (
    (usesLibrary || lengthOf(loader) >= MIN_LIBRARY_LENGTH) &&
    !isForMurph &&
    idioms.size >= signs.size * POINTS_AGAINST_SIGN
  );
}

/** Weighs, for each piece of a bundle, what speaks for its being a library's against what speaks for the author. */
export class LibraryEvidence {
  readonly #libraries = new Set<Piece>();
  readonly #writesCommonJs: boolean;

  constructor(
    private readonly graph: UseGraph,
    private readonly authors: ReadonlySet<Piece>,
  ) {
    this.#writesCommonJs = [...authors].some((piece) => graph.top.isCommonJs(piece));
  }

  /** The pieces that have enough points, and all that they use. */
  libraries(): ReadonlySet<Piece> {
    const libraries = this.#libraries;
    // A piece can use one further down, so what is learnt in one pass may settle it in the next.
    for (let size = -1; size < libraries.size;) {
      size = libraries.size;
      for (const piece of this.graph.top.pieces) {
        if (!this.#isOpen(piece) || this.#pointsOf(piece) < ENOUGH || !this.#isLarge(piece)) continue;
        for (const each of closureOf([piece], (user) => this.#openUsesOf(user))) libraries.add(each);
      }
    }
    return libraries;
  }

  #isOpen(piece: Piece): boolean {
    return !this.#libraries.has(piece) && !this.authors.has(piece) && !this.graph.isRuntime(piece);
  }

  #openUsesOf(piece: Piece): Piece[] {
    return this.graph.usesOf(piece).filter((used) => this.#isOpen(used));
  }

  #pointsOf(piece: Piece): number {
    const { graph } = this;
    const { idioms, signs } = graph.traitsOf(piece);
    const used = new Set([piece, ...graph.assignersOf(piece)].flatMap(graph.usesOf));
    const generic = [...used].filter(
      (each) => this.#libraries.has(each) || (this.#isOpen(each) && graph.traitsOf(each).idioms.size > 1),
    );
    const usesSpecific = this.#openUsesOf(piece).some((each) => graph.traitsOf(each).signs.size > 0);
    // The author's own top level uses many functions of a library to build a schema.
    const isCode = /Function|Class/.test(
      (piece.node.type === 'AssignmentExpression' ? piece.node.right : (piece.value ?? piece.node)).type,
    );
    const isWrapped = graph.top.isCommonJs(piece);
    return (
      idioms.size +
      generic.length / (isCode || isWrapped ? 1 : ENOUGH) +
      Math.floor(used.size / USES_PER_POINT) +
      Math.floor(this.#functionsBehind(piece) / FUNCTIONS_PER_POINT) +
      this.#unusedResultsOf(piece) * POINTS_FOR_UNUSED_RESULT +
      (isWrapped && !this.#writesCommonJs ? ENOUGH : 0) -
      (signs.size + Number(usesSpecific)) * POINTS_AGAINST_SIGN
    );
  }

  /** A library makes all its exports, and the bundler must keep the calls that make even those which nobody imports. */
  #unusedResultsOf(piece: Piece): number {
    const { graph } = this;
    return graph.usersOf(piece).filter((user) => {
      const call = user.value ?? user.node;
      const isCalled =
        call.type === 'CallExpression' && call.callee.type === 'Identifier' && call.callee.name === piece.names[0];
      return (
        isCalled && !this.authors.has(user) && graph.usersOf(user).length === 0 && graph.traitsOf(user).signs.size === 0
      );
    }).length;
  }

  /** How many functions with no sign of the author it leads to, of those that are not yet settled. */
  #functionsBehind(piece: Piece): number {
    const found = new Set([piece]);
    let count = 0;
    for (const each of found) {
      const { functions, signs } = this.graph.traitsOf(each);
      if (signs.size === 0) count += functions;
      if (count >= ENOUGH * FUNCTIONS_PER_POINT || found.size > MAX_PIECES_WEIGHED) break;
      for (const used of this.#openUsesOf(each)) found.add(used);
    }
    return Math.min(count, ENOUGH * FUNCTIONS_PER_POINT);
  }

  #isLarge(piece: Piece): boolean {
    const found = new Set([piece]);
    let length = 0;
    for (const each of found) {
      length += lengthOf(each);
      if (length >= MIN_LIBRARY_LENGTH || this.#libraries.has(each)) return true;
      for (const used of this.graph.usesOf(each)) if (!this.graph.isRuntime(used)) found.add(used);
    }
    return false;
  }
}
