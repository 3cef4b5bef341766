import type { ESTree } from 'meriyah';
import type { GeneratedFile } from '../../files/generated-file';
import { contains, type Span } from '../../files/source-file';
import { packageNameOf } from '../modules/packages';
import { builtInModule, type RecordedMember, recordedMember } from '../node/record';
import { nameOf } from '../syntax/declarations';
import { childrenOf, type Node, spanOf, type Syntax } from '../syntax/parse';
import type { FunctionNode } from '../values/callable';
import type { BundledVariable } from './bundle';
import { NeedFinder } from './needs';
import { type Library, originsIn } from './origins';
import { isWebpacked, ownCodeIn } from './own-code';
import { type Piece, statementsOf } from './pieces';
import { PublicNames } from './public-names';
import { TopLevel } from './top-level';

/** Code whose origin cannot be told is taken for the author's only if it is this short. */
const MAX_UNTOLD_LENGTH = 4_000;

/**
 * The syntax of a generated file without its libraries. What the author's code uses of them is declared with `var`,
 * and described in `bundle`, so that nothing after this walks library code or keeps it in memory.
 */
export function unbundle(syntax: Syntax, file: GeneratedFile): Syntax {
  const top = new TopLevel(syntax, file, isWebpacked(file) ? undefined : originsIn(syntax, file));
  const { kept, isUnlabelled } = ownCodeIn(top);
  const finder = new NeedFinder(top);
  for (const piece of top.pieces) if (!kept.has(piece)) finder.run(piece);

  const variables = variablesOf(top, kept);
  const used = new Set([...kept].flatMap((piece) => top.referencesOf(piece).map(({ name }) => name)));
  const pieces = top.pieces.filter(
    (piece) => kept.has(piece) && !variables.has(piece.names[0]!) && !isIdleImport(piece.node, used),
  );
  const body = [...declarationOf([...variables.keys()]), ...statementsOf(pieces)] as ESTree.Statement[];
  const isWhole = kept.size === top.pieces.length;
  if (!isWhole) file.ownCode = stretchesOf(top, kept);
  return {
    ...syntax,
    program: { ...syntax.program, body },
    comments: isWhole
      ? syntax.comments
      : syntax.comments.filter((comment) => file.ownCode.some((code) => contains(code, comment))),
    bundle: {
      variables,
      needs: finder.needs,
      mayKeepLibraries: !top.hasOrigins && file.text.length > MAX_UNTOLD_LENGTH,
      isUnlabelled: isUnlabelled || [...variables.values()].some((each) => each.kind === 'loader' && !each.specifier),
    },
  };
}

function variablesOf(top: TopLevel, kept: ReadonlySet<Piece>): Map<string, BundledVariable> {
  const { file } = top;
  const names = new PublicNames(top);
  const variables = new Map<string, BundledVariable>();
  if (top.hasOrigins) for (const { node } of kept) replaceInlined(node, top, names, variables);
  for (const [name, uses] of usesOfOthers(top, kept)) {
    const piece = top.declarationOf(name)!;
    const part = top.libraryPartOf(piece);
    if (top.moduleIn(piece.value)) variables.set(name, loaderOf(top, piece, part));
    else if (part) variables.set(name, { kind: 'import', ...names.ofVariable(part, uses), at: spanOf(file, uses[0]!) });
    else variables.set(name, { kind: 'unknown' });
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
  parent: Node,
  top: TopLevel,
  names: PublicNames,
  variables: Map<string, BundledVariable>,
): void {
  for (const node of childrenOf(parent)) {
    const isLoader = top.moduleIn(node) !== undefined;
    const isMethod =
      parent.type === 'MethodDefinition' || (parent.type === 'Property' && (parent.method || parent.kind !== 'init'));
    const isMovable = isLoader || (!isMethod && /^(?:Function|ArrowFunction|Class)Expression$/.test(node.type));
    const library = isMovable ? top.libraryOfInlined(node) : undefined;
    const isUntold =
      isLoader && !top.file.map && parent.type === 'CallExpression' && node.end! - node.start! > MAX_UNTOLD_LENGTH;
    if (!library && !isUntold) {
      replaceInlined(node, top, names, variables);
      continue;
    }
    const name = `*inlined${node.start}*`;
    variables.set(
      name,
      isLoader
        ? loaderOf(top, { node, statement: node, names: [], value: node }, library)
        : { kind: 'import', ...names.ofInlined(library!, node), at: spanOf(top.file, node) },
    );
    const { start, end } = node;
    for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
    Object.assign(node, { type: 'Identifier', name, start, end });
  }
}

function loaderOf(top: TopLevel, piece: Piece, library: Library | undefined): BundledVariable {
  const { needs } = new NeedFinder(top).load(piece);
  return { kind: 'loader', specifier: library && packageNameOf(library.path), needs };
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
function stretchesOf({ pieces, file }: TopLevel, kept: ReadonlySet<Piece>): Span[] {
  const stretches: Span[] = [];
  pieces.forEach((piece, index) => {
    if (!kept.has(piece)) return;
    const before = pieces[index - 1];
    const start = before && kept.has(before) ? stretches.pop()!.start : (before?.node.end ?? 0);
    stretches.push(file.span(start, piece.node.end!));
  });
  return stretches;
}
