import { builtInModule } from '../node/record';
import { UNNAMED_LIBRARY } from './bundle';
import { isBare, type Piece } from './pieces';
import { type Reach, reachOfModule } from './traits';
import { closureOf, type UseGraph, type Vertex } from './use-graph';

/** A library that holds this many addresses or statements is a client, even if it is handed its way out. */
const MIN_CLIENT_SIGNS = 8;

/** Gives a library that the bundle does not name the specifier under which calls into it are judged. */
export class UnnamedLibraries {
  /** For each way out, the pieces that have it or lead to one that has. */
  readonly #reaching: ReadonlyMap<Reach, ReadonlySet<Vertex>>;

  constructor(
    private readonly graph: UseGraph,
    kept: ReadonlySet<Piece>,
  ) {
    const imported = reachOfImports(graph);
    const holders: Record<Reach, Vertex[]> = { network: [], process: [], files: [] };
    for (const vertex of graph.vertices) {
      for (const reach of vertex.traits.reach) holders[reach].push(vertex);
      if (imported.size > 0)
        for (const { name } of vertex.traits.references)
          if (imported.has(name)) holders[imported.get(name)!].push(vertex);
    }
    // A statement may give its way out to any value that it uses, and a module to the variables that it fills.
    const gainersOf = ({ piece, uses, users, isRuntime }: Vertex): readonly Vertex[] => {
      if (isRuntime || kept.has(piece)) return isRuntime ? [] : users;
      return [...users, ...uses.filter((used) => !used.isCommonJs && (piece.names.length === 0 || isBare(used.piece)))];
    };
    const reaches = Object.keys(holders) as Reach[];
    this.#reaching = new Map(reaches.map((reach) => [reach, closureOf(holders[reach], gainersOf)]));
  }

  specifierOf(piece: Piece): string {
    const entry = this.graph.vertexOf(piece);
    const code = [...closureOf([entry], ({ uses }) => uses)];
    const near = entry.isCommonJs ? code : [entry, ...entry.uses];
    const client = near.find(({ traits }) => traits.client)?.traits.client;
    if (client) return client;
    const signed = code.filter(({ traits: { signs } }) => signs.includes('address') || signs.includes('statement'));
    if (signed.length >= MIN_CLIENT_SIGNS) return UNNAMED_LIBRARY.network;
    const [found] = [...this.#reaching].find(
      ([reach, vertices]) =>
        entry.traits.reach.includes(reach) ||
        [entry, ...entry.uses].some((each) => !each.isRuntime && vertices.has(each)),
    ) ?? ['none' as const];
    return UNNAMED_LIBRARY[found];
  }
}

/** By the names that the bundle imports. A package that was left out of it may do anything. */
function reachOfImports({ top }: UseGraph): Map<string, Reach> {
  const reaches = new Map<string, Reach>();
  for (const { node } of top.pieces) {
    if (node.type !== 'ImportDeclaration') continue;
    const reach = builtInModule(node.source.value) ? reachOfModule(node.source.value) : 'network';
    if (reach) for (const { local } of node.specifiers) reaches.set(local.name, reach);
  }
  return reaches;
}
