import { Masker } from '../secrets/masker';
import type { Secret } from '../secrets/secret';
import { report } from './events';

let known = new Masker();

export function startSecrets(secrets: readonly Secret[]): void {
  known = new Masker(secrets);
}

/** The secrets that are known so far. A call is masked with them before it is compared with what the author was shown. */
export function masker(): Masker {
  return known;
}

export function learn(secrets: readonly Secret[]): void {
  for (const secret of secrets) if (known.add(secret)) report({ kind: 'secret', secret });
}
