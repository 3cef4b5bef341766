import { Masker } from '../secrets/masker';
import type { Secret } from '../secrets/secret';
import { report } from './events';

/** The secrets that are known so far. The guard needs them to compare a call with what the author was shown. */
export const masker = new Masker();

export function learn(secrets: readonly Secret[]): void {
  for (const secret of secrets) if (masker.add(secret)) report({ kind: 'secret', secret });
}
