// Tells a mistake from code that handles promises on purpose, for the uses that may be either.
import {
  boundNames,
  descendantsOf,
  isFunction,
  type Node,
  ownNodesOf,
  type PromiseUse,
  rootVariableOf,
  spanOf,
} from '../../evaluate';
import { contains, type Span, textOf } from '../../files/source-file';
import { nodesAt, variableFilledBy } from '../../fixes/code';
import type { Plugin } from '../../plugin/model';

const OPERATORS = new Set(['LogicalExpression', 'UnaryExpression', 'BinaryExpression', 'ChainExpression']);

export function isMistaken(plugin: Plugin, kind: PromiseUse, promise: Span, use: Span): boolean {
  if (kind === 'test') return testsFreshPromise(plugin, promise, use);
  return kind === 'verdict' || gathersTooLate(plugin, use);
}

/** The callback of a `map` makes the promise, so what there is to await is a list of them. */
export function isOneOfMany(plugin: Plugin, promise: Span): boolean {
  const [node, parent, grandparent] = nodesAt(plugin, promise);
  const call = isFunction(parent) ? grandparent : node;
  return call?.type === 'CallExpression' && /\.(?:map|flatMap)$/.test(textOf(spanOf(promise.file, call.callee)));
}

/** A test of a promise that was made just there, or of a constant that holds it and is never treated as a promise. */
function testsFreshPromise(plugin: Plugin, promise: Span, use: Span): boolean {
  const [, ...around] = nodesAt(plugin, promise);
  const inUse = around.filter((node) => contains(use, spanOf(promise.file, node)));
  if (contains(use, promise))
    return inUse.every(
      (node) => OPERATORS.has(node.type) || (node.type === 'CallExpression' && node.start === use.start),
    );
  const [declarator, declaration, block] = around;
  if (declarator?.type !== 'VariableDeclarator' || declarator.id.type !== 'Identifier') return false;
  if (declaration?.type !== 'VariableDeclaration' || declaration.kind !== 'const') return false;
  const scope = spanOf(promise.file, block!);
  const name = `(?<![\\w$.])${declarator.id.name.replaceAll('$', '\\$')}(?![\\w$])`;
  const asPromise = new RegExp(
    `(?:await\\s+|Promise\\.\\w+\\([^;\\n]*)${name}|${name}\\??\\.(?:then|catch|finally)\\b`,
  );
  return contains(scope, use) && new RegExp(name).test(textOf(use)) && !asPromise.test(textOf(scope));
}

/** The callback of `forEach` fills, after an `await`, a variable that the function around it goes on to use. */
function gathersTooLate(plugin: Plugin, use: Span): boolean {
  const [call, ...around] = nodesAt(plugin, use);
  const callback = call?.type === 'CallExpression' ? call.arguments[0] : undefined;
  const owner = around.find(isFunction);
  if (!isFunction(callback) || !owner) return false;
  const inCallback = descendantsOf(callback);
  const firstWait = Math.min(...inCallback.flatMap((node) => (node.type === 'AwaitExpression' ? node.start! : [])));
  const filled = new Set(inCallback.filter((node) => node.end! > firstWait).map(changedVariable));
  const own = ownNodesOf(owner.body!);
  const later = own.filter((node) => node.start! >= use.end);
  // What it waits for next may be a sign from the callbacks that they are done.
  const nextWait = Math.min(...later.flatMap((node) => (node.type === 'AwaitExpression' ? node.start! : [])));
  return own
    .flatMap((node) => (node.type === 'VariableDeclarator' ? boundNames(node.id) : []))
    .filter(({ name }) => filled.has(name))
    .some(({ name }) =>
      later.some((node) => node.type === 'Identifier' && node.name === name && node.start! < nextWait),
    );
}

/** The variable that an assignment, or a call such as `push`, changes. */
function changedVariable(node: Node): string | undefined {
  if (node.type === 'AssignmentExpression') return rootVariableOf(node.left);
  return node.type === 'CallExpression' ? variableFilledBy(node.callee as Node) : undefined;
}
