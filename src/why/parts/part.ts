import type { StatusEntry } from '../../murph/status';
import type { RecordedSteps } from '../../murph/turn-events';
import type { Note } from '../../protocol/why';

export const RERUN = 'Run the message again here';

/** A turn that got as far as a draft. */
export interface Drafted extends RecordedSteps {
  readonly channel: string;
  readonly mode?: string;
  /** As they are now. */
  readonly cards?: readonly StatusEntry[];
}

/** What became of a skill, source or tool. One that is `missing` was not in the turn, for no reason of its own. */
export type Fate = Note | { readonly missing: string };
