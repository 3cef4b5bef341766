import { type Span, textOf } from '../../files/source-file';
import type { Key } from './object';
import { stringOf, type Value } from './value';

export function keyOf(key: Value): Key | undefined {
  if (key.kind !== 'primitive') return undefined;
  return typeof key.value === 'symbol' ? key.value : String(key.value);
}

/** Where a computed key's name is written out: for `target[key] = …` in a helper that copies, the original property. */
export function keyPlace(key: Value, computedAt: Span): Span {
  const name = stringOf(key);
  if (name === undefined || !key.at || key.at.end - key.at.start > name.length + 2) return computedAt;
  return textOf(key.at).replace(/^['"`]|['"`]$/g, '') === name ? key.at : computedAt;
}

export function indexOf(key: Key | undefined): number | undefined {
  if (typeof key !== 'string' || key.charCodeAt(0) > 57) return undefined;
  return /^(?:0|[1-9]\d*)$/.test(key) ? Number(key) : undefined;
}
