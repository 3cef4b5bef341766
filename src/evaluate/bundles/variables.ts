import type { ESTree } from 'meriyah';
import { packageNameOf } from '../modules/packages';
import { childrenOf, type Node, spanOf } from '../syntax/parse';
import type { FunctionNode } from '../values/callable';
import type { BundledVariable } from './bundle';
import { isInlinedLibrary } from './library-evidence';
import { NeedFinder } from './needs';
import type { Library } from './origins';
import type { Piece } from './pieces';
import { PublicNames } from './public-names';
import type { TopLevel } from './top-level';
import { UnnamedLibraries } from './unnamed-library';
import { useGraphOf } from './use-graph';

/** How the names start that stand for library code which was moved into the author's. No real name can. */
export const INLINED = '*inlined';
const OTHER_MODULE = '*other module*';

/** The variables through which the kept code reaches the rest. Library code inside the kept code is replaced by such variables. */
export function variablesOf(top: TopLevel, kept: ReadonlySet<Piece>): Map<string, BundledVariable> {
  const { file } = top;
  const names = new PublicNames(top);
  const variables = new Map<string, BundledVariable>();
  let unnamed: UnnamedLibraries | undefined;
  const specifierOf = (piece: Piece): string =>
    (unnamed ??= new UnnamedLibraries(useGraphOf(top), kept)).specifierOf(piece);
  const loaderOf = (piece: Piece, library: Library | undefined): BundledVariable => ({
    kind: top.table?.holds(piece.value) ? 'factory' : 'loader',
    specifier: library ? packageNameOf(library.path) : specifierOf(piece),
    needs: new NeedFinder(top).load(piece).needs,
    at: spanOf(file, piece.node),
  });
  function inlined(node: Node, parent: Node): BundledVariable | undefined {
    const isLoader = top.moduleIn(node) !== undefined && !top.table?.holds(node);
    const isMethod =
      parent.type === 'MethodDefinition' || (parent.type === 'Property' && (parent.method || parent.kind !== 'init'));
    if (!isLoader && (isMethod || !/^(?:Function|ArrowFunction|Class)Expression$/.test(node.type))) return undefined;
    const library = top.libraryOfInlined(node);
    if (!isLoader) return library && { kind: 'import', ...names.ofInlined(library, node), at: spanOf(file, node) };
    const piece = { node, statement: node, names: [], value: node };
    const isUnnamed =
      !library &&
      !file.map &&
      parent.type === 'CallExpression' &&
      isInlinedLibrary(top, useGraphOf(top).vertexOf(piece));
    return library || isUnnamed ? loaderOf(piece, library) : undefined;
  }
  for (const piece of kept) replaceInlined(top.codeOf(piece), inlined, variables);
  for (const [name, uses] of usesOfOthers(top, kept)) {
    const piece = top.declarationOf(name)!;
    const part = top.libraryPartOf(piece);
    if (top.moduleIn(piece.value)) variables.set(name, loaderOf(piece, part));
    else {
      const known = part ? names.ofVariable(part, uses) : { specifier: specifierOf(piece), path: [] };
      variables.set(name, { kind: 'import', ...known, at: spanOf(file, uses[0]!) });
    }
  }
  for (const piece of kept) {
    if (top.isInteropHelper(piece))
      variables.set(piece.names[0]!, { kind: 'interop', code: piece.value as FunctionNode });
  }
  for (const [name, kind] of top.requires) if (kind === 'require' && name !== kind) variables.set(name, { kind });
  if (top.table) variables.set(OTHER_MODULE, { kind: 'unexpected' });
  top.table?.prune(kept, ({ names: [name] }) => (variables.has(name!) ? name! : OTHER_MODULE));
  return variables;
}

function usesOfOthers(top: TopLevel, kept: ReadonlySet<Piece>): Map<string, ESTree.Identifier[]> {
  const uses = new Map<string, ESTree.Identifier[]>();
  for (const use of [...kept].flatMap((piece) => top.referencesOf(piece))) {
    const declaration = top.declarationOf(use.name);
    if (declaration && !kept.has(declaration) && !uses.get(use.name)?.push(use)) uses.set(use.name, [use]);
  }
  return uses;
}

/** Puts a variable in the place of each function, class or module of a library that a minifier has moved into the author's code. */
function replaceInlined(
  parent: Node | undefined,
  variableFor: (node: Node, parent: Node) => BundledVariable | undefined,
  variables: Map<string, BundledVariable>,
): void {
  for (const node of parent ? childrenOf(parent) : []) {
    const variable = variableFor(node, parent!);
    if (!variable) {
      replaceInlined(node, variableFor, variables);
      continue;
    }
    const { start, end } = node;
    const name = `${INLINED}${start}*`;
    variables.set(name, variable);
    for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
    Object.assign(node, { type: 'Identifier', name, start, end });
  }
}
