import type { Read } from '../evaluate';
import { textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { readsOnlyThat } from './callers';
import { isStringLiteral, nodesAt } from './code';
import { type Change, replace } from './fix';
import { literalLike } from './style';

/** Makes the code read another key, and keeps the name of a destructured variable. */
export function changeKey(plugin: Plugin, read: Read, key: string): Change | undefined {
  if (!readsOnlyThat(plugin, read)) return undefined;
  const { keyAt } = read;
  if (isStringLiteral(keyAt)) return replace(keyAt, literalLike(keyAt, key));
  const nodes = nodesAt(plugin, keyAt).slice(0, 3);
  const holder = nodes.find((node) => node.type === 'Property' || node.type === 'MemberExpression');
  if (!/^[A-Za-z_$][\w$]*$/.test(key) || !holder || holder.computed) return undefined;
  return replace(keyAt, holder.type === 'Property' && holder.shorthand ? `${key}: ${textOf(keyAt)}` : key);
}
