import { oncePer } from '../../text/memoized';
import { clientIn } from '../builtins/loading/clients';
import { builtInModule } from '../node/record';
import { UNNAMED_LIBRARY } from './bundle';
import { isBare, type Piece } from './pieces';
import { type Reach, reachOfModule } from './traits';
import { closureOf, type UseGraph } from './use-graph';

/** A library that holds this many addresses or statements is a client, even if it is handed its way out. */
const MIN_CLIENT_SIGNS = 8;

/** The specifier under which calls into this piece of library code are judged. */
export function specifierOf(graph: UseGraph, entry: Piece, kept: ReadonlySet<Piece>): string {
  const { top } = graph;
  const near = top.isCommonJs(entry) ? closureOf([entry], graph.usesOf) : [entry, ...graph.usesOf(entry)];
  const client = [...near].reduce<string | undefined>(
    (found, piece) => found ?? clientIn(top.textOf(piece)),
    undefined,
  );
  if (client) return client;

  // A statement that uses a value, or a module that fills a variable, may be what gives it its way out.
  const changersOf = (piece: Piece): Piece[] =>
    top.isCommonJs(piece)
      ? []
      : graph.usersOf(piece).filter((user) => !kept.has(user) && (user.names.length === 0 || isBare(piece)));
  const code = closureOf([entry], (piece) =>
    graph.isRuntime(piece) ? [] : [...graph.usesOf(piece), ...changersOf(piece)],
  );
  const imported = reachOfImports(graph);
  const reach = new Set<Reach | undefined>();
  for (const piece of code) {
    for (const each of graph.traitsOf(piece).reach) reach.add(each);
    for (const { name } of graph.traitsOf(piece).references) reach.add(imported.get(name));
  }
  const signed = [...code].map(graph.traitsOf).filter(({ signs }) => signs.has('address') || signs.has('statement'));
  if (signed.length >= MIN_CLIENT_SIGNS) reach.add('network');
  return UNNAMED_LIBRARY[(['network', 'process', 'files'] as const).find((each) => reach.has(each)) ?? 'none'];
}

/** By the names that the bundle imports. A package that was left out of it may do anything. */
const reachOfImports = oncePer(({ top }: UseGraph) => {
  const reaches = new Map<string, Reach | undefined>();
  for (const { node } of top.pieces) {
    if (node.type !== 'ImportDeclaration') continue;
    const reach = builtInModule(node.source.value) ? reachOfModule(node.source.value) : 'network';
    for (const { local } of node.specifiers) reaches.set(local.name, reach);
  }
  return reaches;
});
