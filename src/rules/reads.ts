import { type Node, nodesAround } from '../evaluate/syntax/parse';
import type { Read } from '../evaluate/trace';
import type { Plugin } from '../plugin/model';

/** The nodes around the key of a read, innermost first. */
export function nodesAroundKey({ parses }: Plugin, { keyAt }: Read): Node[] {
  const parsed = parses.get(keyAt.file.path);
  return parsed && 'program' in parsed ? nodesAround(parsed.program, keyAt) : [];
}

/** `{ limit = 5 }` or `options.limit ?? 5`: the code does without the value. */
export function hasDefault(plugin: Plugin, read: Read): boolean {
  const around = nodesAroundKey(plugin, read).filter(({ type }) => type !== 'ChainExpression');
  const index = around.findIndex(({ type }) => type === 'Property' || type === 'MemberExpression');
  const [access, parent] = [around[index], around[index + 1]];
  if (access?.type === 'Property') return access.value.type === 'AssignmentPattern';
  return parent?.type === 'LogicalExpression' && parent.operator !== '&&' && parent.left.end === access!.end;
}

/** `typeof input === 'string' ? input.trim() : …`: the read is meant for another kind of value than Murph passes. */
export function isForAnotherType({ path, isTypeTested }: Read): boolean {
  const key = path.at(-1)!;
  return isTypeTested === true && (key in String.prototype || key in Array.prototype || /^\d+$/.test(key));
}

export function isCalled({ keyAt: { file, end } }: Read): boolean {
  return file.text[end] === '(';
}
