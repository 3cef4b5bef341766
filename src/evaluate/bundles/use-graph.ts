import { oncePer } from '../../text/memoized';
import { assignedBy, type Piece } from './pieces';
import { runtimeIn } from './runtime';
import type { TopLevel } from './top-level';
import { type Traits, traitsOf } from './traits';

/** A piece of a top level, with the pieces that it uses and those that use it. */
export interface Vertex {
  readonly piece: Piece;
  readonly traits: Traits;
  readonly uses: readonly Vertex[];
  readonly users: readonly Vertex[];
  /** It is the bundler's own code, which the author's code and the libraries share. */
  readonly isRuntime: boolean;
  readonly isCommonJs: boolean;
}

/** Which pieces use which. Making it walks the whole bundle, so only a bundle that does not name its libraries has one. */
export class UseGraph {
  /** In the order of the file. */
  readonly vertices: readonly Vertex[];
  readonly #byPiece = new Map<Piece | undefined, Vertex & { uses: Vertex[]; users: Vertex[] }>();
  readonly #runtime: ReadonlySet<Piece>;

  constructor(readonly top: TopLevel) {
    this.#runtime = runtimeIn(top);
    const vertices = top.pieces.map((piece) => this.#add(piece));
    for (const vertex of vertices) this.#link(vertex);
    this.vertices = vertices;
  }

  /** A module that was moved into other code is no piece of the top level, and gets its vertex here. */
  vertexOf(piece: Piece): Vertex {
    return this.#byPiece.get(piece) ?? this.#link(this.#add(piece));
  }

  #add(piece: Piece): Vertex & { uses: Vertex[] } {
    const { top } = this;
    const [traits, isRuntime] = [traitsOf(top.codeOf(piece)), this.#runtime.has(piece)];
    const vertex = { piece, traits, uses: [], users: [], isRuntime, isCommonJs: top.commonJsIn(piece) !== undefined };
    this.#byPiece.set(piece, vertex);
    return vertex;
  }

  #link(user: Vertex & { uses: Vertex[] }): Vertex {
    const { top } = this;
    const use = (piece: Piece | undefined): void => {
      const used = piece && this.#byPiece.get(piece);
      if (!used || used === user || used.users.at(-1) === user) return;
      used.users.push(user);
      user.uses.push(used);
    };
    for (const { name } of user.traits.references) use(top.declarationOf(name));
    for (const { name } of top.modulesLoadedBy(user.piece)) use(top.declarationOf(name));
    use(top.fillerOf(user.piece));
    return user;
  }
}

export const useGraphOf = oncePer((top: TopLevel) => new UseGraph(top));

/** The statements that assign to a variable, or to something in it. */
export function assignersOf({ piece, users }: Vertex): Vertex[] {
  return users.filter((user) => user.piece.names.length === 0 && assignedBy(user.piece) === piece.names[0]);
}

/** The roots, with all that is reached from them by `next`. */
export function closureOf<Item>(roots: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
  const found = new Set(roots);
  for (const item of found) for (const each of next(item)) found.add(each);
  return found;
}
