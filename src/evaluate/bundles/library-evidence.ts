import { descendantsOf, isFunction, type Node } from '../syntax/parse';
import { lengthOf, type Piece, stringIn } from './pieces';
import type { TopLevel } from './top-level';
import { assignersOf, closureOf, type Vertex } from './use-graph';

/** Less code than this is followed, whoever's it is. */
const MIN_LIBRARY_LENGTH = 6_000;
/** A longer CommonJS module is taken for a library's, unless the connector itself is written in CommonJS. */
const MAX_OWN_COMMONJS_LENGTH = 2_000;
/** A piece with this many points is a library's. An idiom is worth one, and so is each piece of library code that it uses. */
const ENOUGH = 4;
const POINTS_AGAINST_SIGN = 3;
const POINTS_FOR_UNUSED_RESULT = 2;
/** Generated clients have no idioms, but use far more names than anything written by hand. */
const USES_PER_POINT = 12;
/** So many idioms, in a piece and all that it leads to, are not found in code that is written for one service. */
const MIN_IDIOMS = 12;
const MAX_PIECES_WEIGHED = 200;

/** Rolldown moves a CommonJS module that is imported once to where it is used, and leaves its path comment out. */
export function isInlinedLibrary(top: TopLevel, { piece, traits, uses }: Vertex): boolean {
  if (isShortHolder(top, piece)) return false;
  const isLarge =
    lengthOf(piece) >= MIN_LIBRARY_LENGTH || (traits.idioms.length > 1 && uses.some(({ isCommonJs }) => isCommonJs));
  return isLarge && !traits.isForMurph && traits.idioms.length >= traits.signs.length * POINTS_AGAINST_SIGN;
}

/** A short CommonJS module into which others were moved. Its traits are theirs, so they say nothing of it. */
function isShortHolder(top: TopLevel, piece: Piece): boolean {
  const code = top.commonJsIn(piece);
  if (!code || lengthOf(piece) <= MAX_OWN_COMMONJS_LENGTH) return false;
  const isLoader = (node: Node): boolean => top.moduleIn(node) !== undefined;
  const nodes = descendantsOf(code.body!, (node) => !isFunction(node) && !isLoader(node));
  const moved = nodes.filter(isLoader).reduce((length, { start, end }) => length + end! - start!, 0);
  // An index that passes on a library's exports is better taken whole.
  const passesOn = nodes.some((node) => stringIn(node) === '__esModule');
  return lengthOf(piece) - moved <= MAX_OWN_COMMONJS_LENGTH && !passesOn;
}

/** Weighs, for each piece of a bundle, what speaks for its being a library's against what speaks for the author. */
export class LibraryEvidence {
  readonly #libraries = new Set<Vertex>();
  readonly #writesCommonJs: boolean;

  constructor(
    private readonly top: TopLevel,
    private readonly authors: ReadonlySet<Vertex>,
  ) {
    this.#writesCommonJs = [...authors].some(({ isCommonJs }) => isCommonJs);
  }

  /** The pieces that have enough points, and all that they use. */
  librariesAmong(vertices: readonly Vertex[]): ReadonlySet<Vertex> {
    const libraries = this.#libraries;
    // A piece can use one further down, so the users of what is settled are weighed again.
    const pending = new Set(vertices);
    for (const vertex of pending) {
      pending.delete(vertex);
      if (!this.#isOpen(vertex) || this.#pointsOf(vertex) < ENOUGH || !this.#isSubstantial(vertex)) continue;
      if (!vertex.users.some(({ isCommonJs }) => isCommonJs) && isShortHolder(this.top, vertex.piece)) continue;
      for (const settled of closureOf([vertex], (user) => this.#openUsesOf(user))) {
        libraries.add(settled);
        for (const user of settled.users) pending.add(user);
      }
    }
    return libraries;
  }

  #isOpen(vertex: Vertex): boolean {
    return !vertex.isRuntime && !this.#libraries.has(vertex) && !this.authors.has(vertex);
  }

  #openUsesOf({ uses }: Vertex): Vertex[] {
    return uses.filter((used) => this.#isOpen(used));
  }

  #pointsOf(vertex: Vertex): number {
    const { piece, traits, isCommonJs } = vertex;
    const assigners = assignersOf(vertex);
    const uses = assigners.length > 0 ? [...new Set([vertex, ...assigners].flatMap((each) => each.uses))] : vertex.uses;
    // What an author's CommonJS module uses to require an ES module says nothing of it.
    const telling = isCommonJs ? uses.filter((used) => used.isCommonJs) : uses;
    const generic = telling.filter(
      (used) => this.#libraries.has(used) || (used.traits.idioms.length > 1 && this.#isOpen(used)),
    );
    const value = piece.node.type === 'AssignmentExpression' ? piece.node.right : (piece.value ?? piece.node);
    // The author's own top level uses many functions of a library to build a schema, so there they count for less.
    const isCode = isCommonJs || /Function|Class/.test(value.type);
    const usesSpecific = !isCommonJs && vertex.uses.some((used) => used.traits.signs.length > 0 && this.#isOpen(used));
    return (
      traits.idioms.length +
      generic.length / (isCode ? 1 : ENOUGH) +
      Math.floor(uses.length / USES_PER_POINT) +
      (isCommonJs ? 0 : Math.min(Math.floor(this.#idiomsBehind(vertex) / MIN_IDIOMS), 2) * ENOUGH) +
      this.#pointsForUnusedExports(vertex) +
      (isCommonJs && !this.#writesCommonJs && lengthOf(piece) > MAX_OWN_COMMONJS_LENGTH ? ENOUGH : 0) -
      (traits.signs.length + Number(usesSpecific)) * POINTS_AGAINST_SIGN
    );
  }

  /** A library makes all its exports, and the bundler must keep the code that makes even those which nobody imports. */
  #pointsForUnusedExports({ piece, users }: Vertex): number {
    let points = 0;
    for (const user of users) {
      if (user.users.length > 0 || user.traits.signs.length > 0 || this.authors.has(user)) continue;
      const made = user.piece.value ?? user.piece.node;
      if (made.type === 'Identifier' || made.type === 'MemberExpression') points++;
      else if (
        made.type === 'CallExpression' &&
        made.callee.type === 'Identifier' &&
        made.callee.name === piece.names[0]
      )
        points += POINTS_FOR_UNUSED_RESULT;
    }
    return points;
  }

  /** How many more idioms than signs there are in what it leads to, of the code that is not yet settled. */
  #idiomsBehind(vertex: Vertex): number {
    const found = new Set([vertex]);
    let balance = 0;
    for (const { traits, uses } of found) {
      balance += traits.idioms.length - traits.signs.length;
      for (const used of uses) if (found.size < MAX_PIECES_WEIGHED && this.#isOpen(used)) found.add(used);
    }
    return Math.max(balance, 0);
  }

  /** Points alone do not make a library. It has to add to one that is known, or be long and unlike a connector. */
  #isSubstantial(vertex: Vertex): boolean {
    const isGenerated = vertex.uses.length >= ENOUGH * USES_PER_POINT;
    if (isGenerated && !vertex.uses.some(({ traits }) => traits.signs.includes('description'))) return true;
    const isGeneric = vertex.isCommonJs || this.#idiomsBehind(vertex) >= MIN_IDIOMS;
    const found = new Set([vertex]);
    let length = 0;
    for (const each of found) {
      length += lengthOf(each.piece);
      if (this.#libraries.has(each) || (isGeneric && length >= MIN_LIBRARY_LENGTH)) return true;
      for (const used of each.uses) if (found.size < MAX_PIECES_WEIGHED && !used.isRuntime) found.add(used);
    }
    return false;
  }
}
