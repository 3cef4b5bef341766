// The ways in which `execute` needs an input without reading anything from it, so that its trace does not show the need.
import { boundNames, descendantsOf, isFunction, type Node, ownNodesOf, type Read, spanOf } from '../../evaluate';
import { type Span, textOf } from '../../files/source-file';
import { nodesAt } from '../../fixes/code';
import type { Plugin } from '../../plugin/model';

export interface Need {
  readonly at: Span;
  /** What comes of the input being undefined. */
  readonly consequence: string;
}

const ARITHMETIC = new Set(['-', '*', '/', '%']);
const BRANCHES = /^(?:If|Switch|Try)Statement$|^(?:Logical|Conditional)Expression$|Function/;

/** Looks at the handler's own statements, up to the first that may give the input a value or do without it. */
export function needOf(plugin: Plugin, { keyAt, chain }: Read): Need | undefined {
  const around = nodesAt(plugin, keyAt);
  const body = around.find(isFunction)?.body;
  const access = around.find(({ type }) => type === 'MemberExpression' || type === 'Property');
  const written = access?.type === 'Property' ? access.value : access;
  if (chain.length > 1 || body?.type !== 'BlockStatement' || !written || written.type === 'AssignmentPattern')
    return undefined;
  const code = (node: Node): string => textOf(spanOf(keyAt.file, node));
  const isInput = (node: Node): boolean => node.type === written.type && code(node) === code(written);

  for (const statement of body.body) {
    if (
      statement.type === 'IfStatement' &&
      holdsWithout(statement.test, isInput, code) &&
      givesUp(statement.consequent)
    )
      return { at: spanOf(keyAt.file, statement.test), consequence: 'the tool always gives up' };
    const certain = descendantsOf(statement, ({ type }) => !BRANCHES.test(type));
    const all = ownNodesOf(statement);
    const calculation = certain.find(
      (node) =>
        node.type === 'BinaryExpression' && ARITHMETIC.has(node.operator) && [node.left, node.right].some(isInput),
    );
    const kept =
      statement.type === 'VariableDeclaration' ? statement.declarations.flatMap(({ id }) => boundNames(id)) : [];
    if (calculation && !kept.some(({ name }) => testsNumber(code(body), name)))
      return { at: spanOf(keyAt.file, calculation), consequence: 'arithmetic with it gives NaN' };
    const hasOtherWay = all.some((node) => node.type === 'ReturnStatement') && !isGuard(statement);
    if (
      hasOtherWay ||
      all.some((node) => node.type === 'AssignmentExpression' && descendantsOf(node.left).some(isInput))
    )
      break;
  }
  return undefined;
}

/** Whether the code would notice that a variable holds NaN. */
function testsNumber(code: string, name: string): boolean {
  const variable = name.replaceAll('$', '\\$');
  return new RegExp(`(?:if|is[A-Z]\\w+)\\s*\\(!?${variable}\\b|\\b${variable}\\s*(?:\\|\\||&&|[?<>])`).test(code);
}

/** Whether a condition is certainly true when the input is undefined. */
function holdsWithout(test: Node, isInput: (node: Node) => boolean, code: (node: Node) => string): boolean {
  if (test.type === 'UnaryExpression') return test.operator === '!' && isInput(startOfChain(test.argument));
  if (test.type === 'LogicalExpression')
    return test.operator === '||' && [test.left, test.right].some((each) => holdsWithout(each, isInput, code));
  if (test.type !== 'BinaryExpression') return false;
  const { left, operator, right } = test;
  if (left.type !== 'UnaryExpression' || left.operator !== 'typeof')
    return isInput(left) && /^(?:===? undefined|== null)$/.test(`${operator} ${code(right)}`);
  const isEqual = right.type === 'Literal' && right.value === 'undefined';
  return isInput(left.argument) && right.type === 'Literal' && operator.startsWith(isEqual ? '==' : '!=');
}

/** The `a` of `a?.trim()`. */
function startOfChain(node: Node): Node {
  if (node.type !== 'ChainExpression') return node;
  const link = descendantsOf(node).findLast((each) => each.type === 'MemberExpression' && each.optional);
  return link?.type === 'MemberExpression' && link.start === node.start ? link.object : node;
}

function isGuard(statement: Node): boolean {
  return statement.type === 'IfStatement' && !statement.alternate && givesUp(statement.consequent);
}

/** It throws, or returns something that is written out and so owes nothing to the query. */
function givesUp(branch: Node): boolean {
  const [only, other] = branch.type === 'BlockStatement' ? branch.body : [branch];
  if (other || only?.type !== 'ReturnStatement') return (other ?? only)?.type === 'ThrowStatement';
  return !only.argument || isWrittenOut(only.argument);
}

function isWrittenOut(node: Node | null): boolean {
  if (node?.type === 'ArrayExpression') return node.elements.every(isWrittenOut);
  if (node?.type === 'ObjectExpression')
    return node.properties.every((each) => each.type === 'Property' && isWrittenOut(each.value));
  return node?.type === 'Literal';
}
