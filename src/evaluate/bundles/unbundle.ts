import type { ESTree } from 'meriyah';
import type { GeneratedFile } from '../../files/generated-file';
import { contains, type Span } from '../../files/source-file';
import { builtInModule, type RecordedMember, recordedMember } from '../node/record';
import { nameOf } from '../syntax/declarations';
import { type Node, spanOf, type Syntax } from '../syntax/parse';
import { restoreAsyncFunctions } from './async-functions';
import { NeedFinder } from './needs';
import { originsIn } from './origins';
import { ownCodeIn } from './own-code';
import { type Piece, statementsOf } from './pieces';
import { outerReferences } from './references';
import { TopLevel } from './top-level';
import { INLINED, variablesOf } from './variables';

/** In a file this short, code whose origin cannot be told is taken for the author's. */
const MAX_UNTOLD_LENGTH = 4_000;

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
