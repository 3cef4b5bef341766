import { oncePer } from '../../text/memoized';
import { assignedBy, type Piece } from './pieces';
import { runtimeIn } from './runtime';
import type { TopLevel } from './top-level';
import { type Traits, traitsOf } from './traits';

/** Which pieces of a top level use which. Each piece is walked once, when it is first asked about. */
export class UseGraph {
  #runtime: ReadonlySet<Piece> | undefined;
  #users: Map<Piece, Piece[]> | undefined;

  readonly traitsOf = oncePer((piece: Piece): Traits => traitsOf(this.top.codeOf(piece)));

  readonly usesOf = oncePer((piece: Piece): Piece[] => {
    const used = new Set<Piece | undefined>();
    for (const { name } of this.traitsOf(piece).references) used.add(this.top.declarationOf(name));
    for (const { name } of this.top.modulesLoadedBy(piece)) used.add(this.top.declarationOf(name));
    used.add(this.top.fillerOf(piece));
    return [...used].filter((each): each is Piece => each !== undefined && each !== piece);
  });

  constructor(readonly top: TopLevel) {}

  isRuntime(piece: Piece): boolean {
    return (this.#runtime ??= runtimeIn(this.top)).has(piece);
  }

  usersOf(piece: Piece): readonly Piece[] {
    if (!this.#users) {
      this.#users = new Map(this.top.pieces.map((each) => [each, []]));
      for (const user of this.top.pieces) for (const used of this.usesOf(user)) this.#users.get(used)!.push(user);
    }
    return this.#users.get(piece) ?? [];
  }

  /** The statements that assign to a variable or to something in it. */
  assignersOf(piece: Piece): Piece[] {
    return this.usersOf(piece).filter((user) => user.names.length === 0 && assignedBy(user) === piece.names[0]);
  }
}

/** The roots, with all that is reached from them by `next`. */
export function closureOf(roots: Iterable<Piece>, next: (piece: Piece) => Iterable<Piece>): Set<Piece> {
  const found = new Set(roots);
  for (const piece of found) for (const each of next(piece)) found.add(each);
  return found;
}
