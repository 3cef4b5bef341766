// What a call of each built-in means for loading. One that is neither modelled nor here makes the verdict unknown.
import { COMPUTING_MODULES, CRYPTO, METHODS } from './rows/computing-modules';
import { LANGUAGE, WEB } from './rows/globals';
import { MODELLED_ROWS } from './rows/modelled';
import { OUTSIDE } from './rows/outside-modules';
import type { BuiltInRow } from './rows/row';

export { type BuiltInRow, MODELLED_ROWS };

export const BUILT_IN_ROWS: readonly BuiltInRow[] = [LANGUAGE, WEB, COMPUTING_MODULES, METHODS, CRYPTO, OUTSIDE].flat();

let unmodelled: Map<string, BuiltInRow> | undefined;
let modelled: Map<string, BuiltInRow> | undefined;

export function namesOf({ names }: BuiltInRow): string[] {
  const expand = (_: string, start: string, list: string, end: string): string =>
    list.replace(/\S+/g, (word) => start + word + end);
  return names.replace(/([^\s{]*)\{([^}]*)\}(\S*)/g, expand).match(/\S+/g)!;
}

function indexed(rows: readonly BuiltInRow[]): Map<string, BuiltInRow> {
  return new Map(rows.flatMap((row) => namesOf(row).map((name) => [name, row])));
}

export function rowOf(name: string): BuiltInRow | undefined {
  unmodelled ??= indexed(BUILT_IN_ROWS);
  return unmodelled.get(name) ?? unmodelled.get(name.replace(/\.[^.]+$/, '.*'));
}

export function modelledRowOf(name: string): BuiltInRow | undefined {
  return (modelled ??= indexed(MODELLED_ROWS)).get(name);
}
