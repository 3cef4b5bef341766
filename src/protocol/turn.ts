import type { Query } from '../murph/query';
import type { Share } from '../murph/search-result';

/** What Murph's model gets from the plugins in one turn. */
export interface ModelInput {
  /** As they stand in the prompt. */
  readonly artifacts: unknown;
  /** The exact text after all cuts. Null if Murph offers no search. */
  readonly toolResult: string | null;
}

/** How that came about. */
export interface Turn {
  /** The ids of the plugins that took part, in Murph's order. */
  readonly plugins: readonly string[];
  /** The model's wording of the search. */
  readonly focus: string;
  readonly queries: readonly QueryOrigin[];
  /** Of the tools' results together, before the last cut. Missing until all have answered. */
  readonly length?: number;
  readonly shares: readonly Share[];
}

export interface QueryOrigin {
  readonly tool: string;
  readonly profile: string;
  readonly from: Query['from'];
  /** The context source whose artifact it was taken from. Missing when it comes from the wording. */
  readonly source?: string;
}
