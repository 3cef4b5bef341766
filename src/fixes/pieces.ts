// A template or a sum of strings, as a list of pieces that a fix can regroup.
import { type Node, spanOf } from '../evaluate';
import { contains, isSameSpan, type SourceFile, type Span, textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { nodesAt } from './code';
import { literalLike } from './style';

/** One character of the text, or an expression. */
export type Piece = string | Span;

export function piecesOf(file: SourceFile, node: Node): Piece[] {
  if (node.type === 'Literal' && typeof node.value === 'string') return [...node.value];
  if (node.type === 'TemplateLiteral') {
    return node.quasis.flatMap(({ value }, index) => {
      const expression = node.expressions[index];
      return [...(value.cooked ?? ''), ...(expression ? [spanOf(file, expression)] : [])];
    });
  }
  const sides = node.type === 'BinaryExpression' && node.operator === '+' ? [node.left, node.right] : [];
  const pieces = sides.flatMap((side) => piecesOf(file, side));
  return pieces.some((piece) => typeof piece === 'string') ? pieces : [spanOf(file, node)];
}

export function codeOf(file: SourceFile, pieces: readonly Piece[]): string {
  const [only] = pieces;
  if (pieces.length === 1 && typeof only === 'object') return textOf(only);
  if (pieces.every((piece) => typeof piece === 'string' && piece !== '\n'))
    return literalLike(file.span(0, 0), pieces.join(''));
  const escaped = pieces.map((piece, index) => {
    if (typeof piece === 'object') return `\${${textOf(piece)}}`;
    return /[`\\]/.test(piece) || (piece === '$' && pieces[index + 1] === '{') ? `\\${piece}` : piece;
  });
  return `\`${escaped.join('')}\``;
}

/** The text that a call is given as its first argument: written there, or in a constant that nothing else uses. */
export interface WrittenText {
  readonly call: Node & { callee: Node; arguments: Node[] };
  /** The nodes around the call, innermost first. */
  readonly around: readonly Node[];
  readonly at: Span;
  readonly pieces: readonly Piece[];
  /** It is the argument itself. */
  readonly isInline: boolean;
}

/** Nothing, unless `inserted` is one of its pieces. */
export function textGivenTo(plugin: Plugin, callAt: Span, inserted: Span): WrittenText | undefined {
  const { file } = callAt;
  const [call, ...around] = nodesAt(plugin, callAt);
  const given = call?.type === 'CallExpression' ? (call.arguments[0] as Node | undefined) : undefined;
  const node = given?.type === 'Identifier' ? soleValueOf(file, given.name, around) : given;
  const parsed = plugin.parses.get(file.path);
  if (!node || !parsed || !('comments' in parsed)) return undefined;
  const [at, pieces] = [spanOf(file, node), piecesOf(file, node)];
  const hasIt = pieces.some((piece) => typeof piece === 'object' && isSameSpan(piece, inserted));
  if (!hasIt || parsed.comments.some((comment) => contains(at, comment))) return undefined;
  return { call: call as WrittenText['call'], around, at, pieces, isInline: node === given };
}

export function timesNamed(text: string, name: string): number {
  return text.split(new RegExp(`(?<![\\w$'"]|(?<!\\.\\.)\\.)${name.replaceAll('$', '\\$')}(?![\\w$])`)).length - 1;
}

/** The constant of that name in the innermost function, with the block that declares it. */
export function localConstant(name: string, around: readonly Node[]): { value: Node; block: Node } | undefined {
  for (const block of around) {
    if (/Function/.test(block.type)) return undefined;
    const declarator = (block.type === 'BlockStatement' ? block.body : [])
      .flatMap((each) => (each.type === 'VariableDeclaration' && each.kind === 'const' ? each.declarations : []))
      .find(({ id }) => id.type === 'Identifier' && id.name === name);
    if (declarator) return declarator.init ? { value: declarator.init, block } : undefined;
  }
  return undefined;
}

function soleValueOf(file: SourceFile, name: string, around: readonly Node[]): Node | undefined {
  const constant = localConstant(name, around);
  const later = constant ? file.text.slice(constant.value.end, constant.block.end) : '';
  return timesNamed(later, name) === 1 ? constant?.value : undefined;
}
