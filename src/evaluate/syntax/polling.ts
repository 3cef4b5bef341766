// Code polls when it repeats something that it waits for, until an answer tells it to stop: a retry, or a walk through pages.
import type { ESTree } from 'meriyah';
import { oncePer } from '../../text/memoized';
import { type Node, ownNodesOf } from './parse';

/** The variables that one turn of a polling loop hands to the next. */
export interface LoopState {
  readonly isPolling: boolean;
  /** `attempt++`, `offset += 25`. */
  readonly counters: readonly string[];
  /** They are only ever assigned a field of something: `cursor = page.next`. */
  readonly cursors: readonly string[];
  /** They are added to and measured: `rows.push(…)` beside `rows.length`. */
  readonly lists: readonly string[];
}

export const loopStateOf = oncePer((loop: Node): LoopState => {
  const nodes = ownNodesOf(loop);
  const assignments = nodes.filter((node) => node.type === 'AssignmentExpression');
  const namesWith = (key: string): string[] =>
    namesAmong(
      nodes.map((node) => (node.type === 'MemberExpression' && isNamed(node.property, key) ? node.object : undefined)),
    );
  const cursors = namesAmong(assignments.map(({ left, right }) => (isField(right) ? left : undefined)));
  const others = namesAmong(assignments.map(({ left, right }) => (isField(right) ? undefined : left)));
  const measured = namesWith('length');
  const mayStop = nodes.some(({ type }) => type === 'BreakStatement' || type === 'ReturnStatement');
  return {
    isPolling: (mayStop || cursors.length > 0) && nodes.some(({ type }) => type === 'AwaitExpression'),
    counters: namesAmong(nodes.map(counterIn)),
    cursors: cursors.filter((name) => !others.includes(name)),
    lists: namesWith('push').filter((name) => measured.includes(name)),
  };
});

/** The parameters of an async function that count its calls of itself, as in `get(path, attempt + 1)`, by position. */
export const retryCountersOf = oncePer(
  (
    node: ESTree.FunctionDeclaration | ESTree.FunctionExpression | ESTree.ArrowFunctionExpression,
  ): Map<number, string> => {
    const counters = new Map<number, string>();
    const names = node.params.map((param) => namesAmong([param.type === 'AssignmentPattern' ? param.left : param])[0]);
    if (!node.async || names.length === 0) return counters;
    for (const call of ownNodesOf(node.body!)) {
      if (call.type !== 'CallExpression' || call.arguments.length !== names.length) continue;
      call.arguments.forEach((given, position) => {
        const isStep =
          given.type === 'BinaryExpression' && '+-'.includes(given.operator) && given.right.type === 'Literal';
        if (isStep && isNamed(given.left, names[position])) counters.set(position, names[position]!);
      });
    }
    return counters;
  },
);

function isNamed(node: Node, name: string | undefined): boolean {
  return node.type === 'Identifier' && node.name === name;
}

function namesAmong(nodes: readonly (Node | undefined)[]): string[] {
  return [...new Set(nodes.flatMap((node) => (node?.type === 'Identifier' ? node.name : [])))];
}

function counterIn(node: Node): Node | undefined {
  if (node.type === 'UpdateExpression') return node.argument;
  return node.type === 'AssignmentExpression' && ['+=', '-=', '*='].includes(node.operator) ? node.left : undefined;
}

/** A field, or a choice between fields and nothing. */
function isField(node: Node): boolean {
  if (node.type === 'MemberExpression' || node.type === 'ChainExpression') return true;
  if (node.type !== 'ConditionalExpression' && node.type !== 'LogicalExpression') return false;
  const sides = node.type === 'LogicalExpression' ? [node.left, node.right] : [node.consequent, node.alternate];
  return sides.every((side) => isField(side) || isNamed(side, 'undefined') || (side.type === 'Literal' && !side.value));
}
