import type { ESTree } from 'meriyah';
import type { GeneratedFile } from '../../files/generated-file';
import { contains, type Span } from '../../files/source-file';
import { packageNameOf } from '../modules/packages';
import { builtInModule, type RecordedMember, recordedMember } from '../node/record';
import { nameOf } from '../syntax/declarations';
import { childrenOf, type Node, spanOf, type Syntax } from '../syntax/parse';
import type { FunctionNode } from '../values/callable';
import { restoreAsyncFunctions } from './async-functions';
import type { BundledVariable } from './bundle';
import { isInlinedLibrary } from './library-evidence';
import { NeedFinder } from './needs';
import { type Library, originsIn } from './origins';
import { ownCodeIn } from './own-code';
import { type Piece, statementsOf } from './pieces';
import { PublicNames } from './public-names';
import { outerReferences } from './references';
import { TopLevel } from './top-level';
import { UnnamedLibraries } from './unnamed-library';
import { useGraphOf } from './use-graph';

/** Code whose origin cannot be told is taken for the author's only if it is this short. */
const MAX_UNTOLD_LENGTH = 4_000;
const INLINED = '*inlined';
const OTHER_MODULE = '*other module*';

/**
 * The syntax of a generated file without its libraries. What the author's code uses of them is declared with `var`,
 * and described in `bundle`, so that nothing after this walks library code or keeps it in memory.
 */
export function unbundle(syntax: Syntax, file: GeneratedFile): Syntax {
  const top = new TopLevel(syntax, file, originsIn(syntax, file));
  const { kept, doubtful } = ownCodeIn(top);
  const finder = new NeedFinder(top);
  for (const piece of top.pieces) if (!kept.has(piece) && piece !== top.table?.piece) finder.run(piece);

  restoreAsyncFunctions(top, kept);
  const variables = variablesOf(top, kept);
  if (top.table) variables.set(OTHER_MODULE, { kind: 'unexpected' });
  top.table?.prune(kept, ({ names: [name] }) => (variables.has(name!) ? name! : OTHER_MODULE));
  const used = new Set([...kept].flatMap((piece) => top.referencesOf(piece).map(({ name }) => name)));
  const pieces = top.pieces.filter(
    (piece) =>
      kept.has(piece) &&
      !top.table?.holds(piece.value) &&
      !variables.has(piece.names[0]!) &&
      !isIdleImport(piece.node, used),
  );
  const body = [...declarationOf([...variables.keys()]), ...statementsOf(pieces)] as ESTree.Statement[];
  const inlined = [...kept].flatMap((piece) =>
    outerReferences(top.codeOf(piece)).filter(({ name }) => name.startsWith(INLINED)),
  );
  const isWhole = kept.size === top.pieces.length && inlined.length === 0;
  if (!isWhole) file.ownCode = stretchesOf(top, kept).flatMap((stretch) => without(stretch, inlined));
  return {
    ...syntax,
    program: { ...syntax.program, body },
    comments: isWhole
      ? syntax.comments
      : syntax.comments.filter((comment) => file.ownCode.some((code) => contains(code, comment))),
    bundle: {
      variables,
      needs: finder.needs,
      doubtful: file.text.length > MAX_UNTOLD_LENGTH ? doubtful.map(({ node }) => spanOf(file, node)) : [],
    },
  };
}

function variablesOf(top: TopLevel, kept: ReadonlySet<Piece>): Map<string, BundledVariable> {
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
  return variables;
}

/** Libraries leave hundreds of imports behind. One that no kept code uses, and that every Node satisfies, need not be linked. */
function isIdleImport(node: Node, used: ReadonlySet<string>): boolean {
  if (node.type !== 'ImportDeclaration' || node.attributes.length > 0) return false;
  const isEverywhere = (member: RecordedMember | undefined): boolean => member !== undefined && !member.feature;
  const module = builtInModule(node.source.value);
  return (
    isEverywhere(module) &&
    node.specifiers.every((each) => {
      const member = each.type === 'ImportSpecifier' ? recordedMember(module!.name, nameOf(each.imported)) : module;
      return !used.has(each.local.name) && isEverywhere(member) && (member === module || member!.isEnumerable);
    })
  );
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

function declarationOf(names: readonly string[]): ESTree.VariableDeclaration[] {
  const nowhere = { start: 0, end: 0 };
  const declarations = names.map((name): ESTree.VariableDeclarator => ({
    type: 'VariableDeclarator',
    id: { type: 'Identifier', name, ...nowhere },
    init: null,
    ...nowhere,
  }));
  return names.length > 0 ? [{ type: 'VariableDeclaration', kind: 'var', declarations, ...nowhere }] : [];
}

/** The text of each run of kept pieces, with the comments before them. */
function stretchesOf(top: TopLevel, kept: ReadonlySet<Piece>): Span[] {
  const { file } = top;
  const pieces = top.pieces.filter((piece) => piece !== top.table?.piece);
  const stretches: Span[] = [];
  pieces.forEach((piece, index) => {
    if (!kept.has(piece)) return;
    const before = pieces[index - 1];
    const start = before && kept.has(before) ? stretches.pop()!.start : (before?.node.end ?? 0);
    stretches.push(file.span(start, piece.node.end!));
  });
  return stretches;
}

function without({ file, start, end }: Span, holes: readonly Node[]): Span[] {
  const inside = holes.filter((hole) => start <= hole.start! && hole.end! <= end).sort((a, b) => a.start! - b.start!);
  return [start, ...inside.map((hole) => hole.end!)].map((from, index) => file.span(from, inside[index]?.start ?? end));
}
