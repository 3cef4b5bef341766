import { listOf } from '../text/words';

const MAX_NAMED = 5;

/** The first few names, and how many more there are. */
export function some(names: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  const more = names.length > MAX_NAMED ? [`${names.length - MAX_NAMED} more`] : [];
  return listOf([...names.slice(0, MAX_NAMED), ...more], conjunction);
}
