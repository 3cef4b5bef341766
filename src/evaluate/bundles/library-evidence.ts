import { lengthOf, type Piece } from './pieces';
import type { Sign } from './traits';
import { closureOf, type UseGraph } from './use-graph';

/** Less code than this is followed, whoever's it is. */
const MIN_LIBRARY_LENGTH = 6_000;
/** A piece with this many points is a library's. */
const ENOUGH = 4;
const POINTS_AGAINST_SIGN = 3;
/** Generated clients have no idioms, but use far more names than anything written by hand. */
const USES_PER_POINT = 12;
/** So many idioms, in a piece and all that it leads to, are not found in code that is written for one service. */
const MIN_IDIOMS = 12;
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
        if (!this.#isOpen(piece) || this.#pointsOf(piece) < ENOUGH || !this.#isSubstantial(piece)) continue;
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
    // The author's own top level uses many functions of a library to build a schema.
    const isCode = /Function|Class/.test(
      (piece.node.type === 'AssignmentExpression' ? piece.node.right : (piece.value ?? piece.node)).type,
    );
    const isWrapped = graph.top.isCommonJs(piece);
    return (
      idioms.size +
      generic.length / (isCode || isWrapped ? 1 : ENOUGH) +
      Math.floor(used.size / USES_PER_POINT) +
      Math.min(Math.floor(this.#idiomsBehind(piece) / MIN_IDIOMS), 2) * ENOUGH +
      this.#unusedResultsOf(piece) * POINTS_FOR_UNUSED_RESULT +
      (isWrapped && !this.#writesCommonJs ? ENOUGH : 0) -
      (signs.size + Number(this.#usesSpecific(piece))) * POINTS_AGAINST_SIGN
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

  /** How many more idioms than signs there are in what it leads to, of the code that is not yet settled. */
  #idiomsBehind(piece: Piece): number {
    const found = new Set([piece]);
    let balance = 0;
    for (const each of found) {
      const { idioms, signs } = this.graph.traitsOf(each);
      balance += idioms.size - signs.size;
      if (found.size < MAX_PIECES_WEIGHED) for (const used of this.#openUsesOf(each)) found.add(used);
    }
    return Math.max(balance, 0);
  }

  /** Points alone do not make a library. It has to add to one that is known, or be long and not like a connector. */
  #isSubstantial(piece: Piece): boolean {
    const { graph } = this;
    if (graph.usesOf(piece).length >= ENOUGH * USES_PER_POINT && !this.#usesSpecific(piece, 'description')) return true;
    const found = new Set([piece]);
    let length = 0;
    for (const each of found) {
      if (this.#libraries.has(each)) return true;
      length += lengthOf(each);
      for (const used of graph.usesOf(each)) if (!graph.isRuntime(used)) found.add(used);
    }
    return length >= MIN_LIBRARY_LENGTH && (graph.top.isCommonJs(piece) || this.#idiomsBehind(piece) >= MIN_IDIOMS);
  }

  #usesSpecific(piece: Piece, sign?: Sign): boolean {
    return this.#openUsesOf(piece).some((each) => {
      const { signs } = this.graph.traitsOf(each);
      return sign ? signs.has(sign) : signs.size > 0;
    });
  }
}
