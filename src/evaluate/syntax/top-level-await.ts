import { childrenOf, type Node, type Syntax } from './parse';

export function hasTopLevelAwait({ program }: Syntax): boolean {
  for (const pending: Node[] = [program]; pending.length > 0;) {
    const node = pending.pop()!;
    if (node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await)) return true;
    if (!('params' in node)) for (const child of childrenOf(node)) pending.push(child);
  }
  return false;
}
