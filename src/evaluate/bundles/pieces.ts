import type { ESTree } from 'meriyah';
import { boundNames, hoistedVars, unexported } from '../syntax/declarations';
import { isFunction, type Node, ownNodesOf, rootVariableOf } from '../syntax/parse';

/** The smallest part of a top level that comes from one file. A minifier joins neighbours with commas. */
export interface Piece {
  /** A statement, a declarator, or one expression of a sequence. */
  readonly node: Node;
  readonly statement: Node;
  readonly names: readonly string[];
  /** What a declarator is set to, or the function that is declared. */
  readonly value?: Node;
}

export function piecesOf(program: ESTree.Program): Piece[] {
  return program.body.flatMap((statement): Piece[] => {
    if (statement.type === 'VariableDeclaration')
      return statement.declarations.map((node) => ({
        node,
        statement,
        names: boundNames(node.id).map(({ name }) => name),
        value: node.init ?? undefined,
      }));
    if (statement.type === 'ExpressionStatement') {
      const { expression } = statement;
      const parts = expression.type === 'SequenceExpression' ? expression.expressions : [expression];
      return parts.map((node) => ({ node, statement, names: [] }));
    }
    const declared = boundNames(unexported(statement)).map(({ name }) => name);
    const names = declared.length > 0 ? declared : hoistedVars(statement);
    return [{ node: statement, statement, names, value: isFunction(statement) ? statement : undefined }];
  });
}

export function lengthOf({ node }: Piece): number {
  return node.end! - node.start!;
}

/** A variable that is declared with no value, and is given one by other code. */
export function isBare({ node }: Piece): boolean {
  return node.type === 'VariableDeclarator' && !node.init;
}

/** Whether loading waits for something here. */
export function awaits({ node }: Piece): boolean {
  return ownNodesOf(node).some(({ type }) => type === 'AwaitExpression');
}

/** The variable that an assignment starts with: `Client` in `Client.prototype.send = …`. */
export function assignedBy({ node }: Piece): string | undefined {
  return node.type === 'AssignmentExpression' ? rootVariableOf(node.left) : undefined;
}

/** The statements that hold these pieces and no others. */
export function statementsOf(pieces: readonly Piece[]): Node[] {
  const parts = new Map<Node, Node[]>();
  for (const { statement, node } of pieces) if (!parts.get(statement)?.push(node)) parts.set(statement, [node]);
  return Array.from(parts, ([statement, nodes]): Node => {
    const range = { start: nodes[0]!.start, end: nodes.at(-1)!.end };
    if (statement.type === 'VariableDeclaration' && nodes.length < statement.declarations.length)
      return { ...statement, ...range, declarations: nodes as ESTree.VariableDeclarator[] };
    if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'SequenceExpression')
      return statement;
    const expression = { ...statement.expression, ...range, expressions: nodes as ESTree.Expression[] };
    return { ...statement, ...range, expression };
  });
}

/** The text of a string, which a minifier may write with backticks. */
export function stringIn(node: Node | undefined): string | undefined {
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0]!.value.cooked ?? undefined;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}
