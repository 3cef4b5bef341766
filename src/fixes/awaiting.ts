import { isFunction, type Node, spanOf } from '../evaluate';
import { contains, type Span, textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { dropOf } from '../plugin/promise-flow';
import { nodesAt } from './code';
import { type Change, type Fix, insertAfter, insertBefore, suggestion } from './fix';

/** Awaits a promise where it is made or, if that would break other code, where `use` reads from it. */
export function awaitResult(plugin: Plugin, promise: Span, use: Span): Fix | undefined {
  if (!mustStayPromise(plugin, promise, use)) return suggestion('Add await', insertAwait(plugin, promise));
  const [read] = nodesAt(plugin, use);
  if (read?.type !== 'MemberExpression') return undefined;
  return suggestion('Add await', insertAwait(plugin, spanOf(use.file, read.object)));
}

/** Other code calls the promise's own methods, or loading would have to wait for what only a function needs. */
function mustStayPromise(plugin: Plugin, promise: Span, use: Span): boolean {
  const isInFunction = (at: Span): boolean => nodesAt(plugin, at).some(isFunction);
  if (!isInFunction(promise) && isInFunction(use)) return true;
  const name = dropOf(plugin, [promise], false).kept?.name.replace(/[$.]/g, '\\$&');
  const scope = name?.includes('.') ? undefined : nodesAt(plugin, promise).find(isFunction);
  const code = scope ? textOf(spanOf(promise.file, scope)) : promise.file.text;
  return name !== undefined && new RegExp(`(?<![\\w$.])${name}\\s*\\??\\.(?:then|catch|finally)\\(`).test(code);
}

/** Nothing, where the language allows no `await`. */
export function insertAwait(plugin: Plugin, at: Span): Change[] | undefined {
  const nodes = nodesAt(plugin, at);
  const [node, parent] = nodes;
  if (!node || !mayAwait(at, nodes)) return undefined;
  const isOperand =
    (parent?.type === 'MemberExpression' && parent.object === node) ||
    (parent?.type === 'CallExpression' && parent.callee === node);
  if (!isOperand) return [insertBefore(at, 'await ')];
  return [insertBefore(at, `${wouldContinueStatement(at, nodes) ? ';' : ''}(await `), insertAfter(at, ')')];
}

function mayAwait(at: Span, nodes: readonly Node[]): boolean {
  const owner = nodes.find((node) => isFunction(node) || /^(PropertyDefinition|StaticBlock)$/.test(node.type));
  if (!owner) return /^\s*(?:import|export)\b/m.test(at.file.text);
  return isFunction(owner) && owner.async && contains(spanOf(at.file, owner.body!), at);
}

/** After a statement with no semicolon, a line that starts with a parenthesis is read as a call. */
function wouldContinueStatement({ file, start }: Span, nodes: readonly Node[]): boolean {
  const index = nodes.findIndex((node) => node.type === 'ExpressionStatement' && node.start === start);
  const block = index < 0 ? undefined : nodes[index + 1];
  const statements: readonly Node[] =
    block?.type === 'SwitchCase'
      ? block.consequent
      : block?.type === 'BlockStatement' || block?.type === 'Program'
        ? block.body
        : [];
  const previous = statements[statements.indexOf(nodes[index]!) - 1];
  if (!previous || file.text[previous.end! - 1] === ';') return false;
  return file.text[previous.end! - 1] !== '}' || /^(Expression|Variable|Export)/.test(previous.type);
}
