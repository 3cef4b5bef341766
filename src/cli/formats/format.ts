import { join } from '../../files/paths';
import type { Place, PluginResult } from '../result';

/** Gives the output piece by piece, so that no one string holds it all. */
export type Format = (results: readonly PluginResult[]) => Iterable<string>;

/** The place's file, from the working folder. */
export function fileOf({ root }: PluginResult, { file }: Place): string {
  return join(root, file);
}
