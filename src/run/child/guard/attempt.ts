import type { Effect, Operation } from '../../../effects';
import type { Stop } from '../../job';

/** Something that the connector is about to do. */
export interface Attempt extends Omit<Stop, 'nature' | 'reason' | 'exact' | 'body'> {
  readonly effect: Pick<Effect, 'nature' | 'reason'> & Partial<Pick<Effect, 'detail'>>;
  /** For each part that needs a permission, the spellings under which a pattern may name it. A shell line can have several. */
  readonly names: readonly (readonly string[])[];
  readonly request?: {
    readonly method: string;
    readonly url: string;
    /** It turns its connection into something other than HTTP. */
    readonly isUpgrade: boolean;
    /** Those that are not shown to read. */
    readonly operations: readonly Operation[];
    /** What it sends. Only a request that needs a permission is asked. */
    content(): string;
  };
}

/** What cannot be judged is held, as a write is. */
export function unjudged(reason: string): Attempt['effect'] {
  return { nature: 'unknown', reason };
}
