import { oncePer } from '../../text/memoized';
import { builtInModule } from '../node/record';
import { UNNAMED_LIBRARY } from './bundle';
import { isBare, type Piece } from './pieces';
import { type Reach, reachOfModule } from './traits';
import { closureOf, type UseGraph } from './use-graph';

/** The clients that throw without their key are known by the error that they then give. */
const ERRORS_OF_CLIENTS: Readonly<Record<string, string>> = {
  '@supabase/supabase-js': 'supabaseKey is required',
  airtable: 'An API key is required to connect to Airtable',
  mongodb: 'MongoClient bulkWrite',
  openai: 'OPENAI_API_KEY',
  resend: 'new Resend("re_123")',
  stripe: 'Neither apiKey nor config.authenticator provided',
};

/** The specifier under which calls into this piece of library code are judged. */
export function specifierOf(graph: UseGraph, entry: Piece, kept: ReadonlySet<Piece>): string {
  const { top } = graph;
  const near = top.isCommonJs(entry) ? closureOf([entry], graph.usesOf) : [entry];
  const texts = [...near].map((piece) => top.textOf(piece));
  const client = Object.keys(ERRORS_OF_CLIENTS).find((name) =>
    texts.some((text) => text.includes(ERRORS_OF_CLIENTS[name]!)),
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
