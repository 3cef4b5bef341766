import { type Node, nodesAround, type Read, spanOf } from '../../evaluate';
import { contains, type Span, textOf } from '../../files/source-file';
import type { Plugin } from '../../plugin/model';

/** The nodes around the key of a read, innermost first. */
function nodesAroundKey({ parses }: Plugin, { keyAt }: Read): Node[] {
  const parsed = parses.get(keyAt.file.path);
  return parsed && 'program' in parsed ? nodesAround(parsed.program, keyAt) : [];
}

/** `{ limit = 5 }`, `options.limit ?? 5` or `logger?.info()`: the code does without the value. */
export function isOptional(plugin: Plugin, read: Read): boolean {
  if (read.keyAt.file.text.startsWith('?.', read.keyAt.end)) return true;
  const around = nodesAroundKey(plugin, read).filter(({ type }) => type !== 'ChainExpression');
  const index = around.findIndex(({ type }) => type === 'Property' || type === 'MemberExpression');
  const [access, parent] = [around[index], around[index + 1]];
  if (access?.type === 'Property') return access.value.type === 'AssignmentPattern';
  return parent?.type === 'LogicalExpression' && parent.operator !== '&&' && parent.left.end === access!.end;
}

/** `if (cursor)`, `options.cursor && …` and the like, anywhere in the function that makes the read. */
export function isTested(plugin: Plugin, read: Read): boolean {
  const name = read.path.at(-1)!;
  const owner = nodesAroundKey(plugin, read).find((node) => 'params' in node);
  if (!owner || !/^\w+$/.test(name)) return false;
  const test = `\\bif\\s*\\(\\s*(?:[\\w$]+\\??\\.)?${name}\\s*\\)|\\b${name}\\s*(?:&&|\\?\\s|!==?\\s*(?:undefined|null))`;
  return new RegExp(test).test(textOf(spanOf(read.keyAt.file, owner)));
}

/** `typeof input === 'string' ? input.trim() : …`: the read is meant for another kind of value than Murph passes. */
export function isForAnotherType({ path, isTypeTested }: Read): boolean {
  const key = path.at(-1)!;
  return isTypeTested === true && (key in String.prototype || key in Array.prototype || /^\d+$/.test(key));
}

export function isCalled({ keyAt: { file, end } }: Read): boolean {
  return file.text[end] === '(';
}

/** The expression in which a read is one of several tries: `a ?? b || c`, or `[a, b]`. */
export function fallbacksAround(plugin: Plugin, read: Read): Span | undefined {
  const around = nodesAroundKey(plugin, read);
  const chain = around
    .slice(
      0,
      around.findIndex((node) => /Statement|Declarat|Function/.test(node.type)),
    )
    .findLast(
      (node) => (node.type === 'LogicalExpression' && node.operator !== '&&') || node.type === 'ArrayExpression',
    );
  return chain && spanOf(read.keyAt.file, chain);
}

/** In `task.text ?? context.thread.latestMessage`, the first operand does no harm. */
export function hasWorkingFallback(
  plugin: Plugin,
  read: Read,
  reads: readonly Read[],
  isPassed: (read: Read) => boolean,
): boolean {
  const chain = fallbacksAround(plugin, read);
  const isLeaf = (leaf: Read): boolean =>
    !reads.some(
      ({ path, keyAt }) =>
        keyAt.start > leaf.keyAt.start && keyAt.start <= leaf.keyAt.end + 2 && path.length > leaf.path.length,
    );
  return chain !== undefined && reads.some((other) => contains(chain, other.keyAt) && isPassed(other) && isLeaf(other));
}
