import { oncePer } from '../../text/memoized';
import { childrenOf, type Node } from './parse';

/**
 * The variables that count the turns of a loop which waits for something and may leave early, as a retry or a walk through
 * pages does. How often such a loop turns is never known, so its first turn can as well stand for any.
 */
export const pollingCountersOf = oncePer((loop: Node): string[] => {
  const counters = new Set<string>();
  let [waits, mayLeave] = [false, false];
  for (const pending = [loop]; pending.length > 0;) {
    const node = pending.pop()!;
    waits ||= node.type === 'AwaitExpression';
    mayLeave ||= node.type === 'BreakStatement' || node.type === 'ReturnStatement';
    const counter = counterIn(node);
    if (counter?.type === 'Identifier') counters.add(counter.name);
    if (!node.type.includes('Function')) pending.push(...childrenOf(node));
  }
  return waits && mayLeave ? [...counters] : [];
});

function counterIn(node: Node): Node | undefined {
  if (node.type === 'UpdateExpression') return node.argument;
  return node.type === 'AssignmentExpression' && ['+=', '-=', '*='].includes(node.operator) ? node.left : undefined;
}
