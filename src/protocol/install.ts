import type { Remark } from './run';
import type { TouchView } from './view';

/** What came of an install, with its secrets masked. */
export interface InstallRecord {
  /** Murph itself says that it has loaded the plugin. */
  readonly ok: boolean;
  /** `in-place`: it lives in the home, so there was nothing to copy. `refused` and `declined` change nothing. */
  readonly files: 'installed' | 'replaced' | 'in-place' | 'refused' | 'declined';
  /** The plugin's folder in the home, as a native path. */
  readonly folder?: string;
  /** Missing when Murph was not asked. */
  readonly murph?: Reloaded['verdict'];
  readonly cards: readonly LiveCard[];
  /** The changed files that a running Murph will not import again. */
  readonly needsRestart: readonly string[];
  /** Where the copy to go back to is kept, as a native path. */
  readonly previous?: string;
  /** What was not copied, relative to the plugin's root. */
  readonly leftOut: readonly string[];
  /** The variables that the plugin reads on Murph's host. */
  readonly variables: readonly string[];
  /** What it touches and the copy that it replaced did not. */
  readonly newTouches: readonly Pick<TouchView, 'kind' | 'name' | 'uses'>[];
  /** All of the above in words, the outcome first. */
  readonly remarks: readonly Remark[];
}

export interface Reloaded {
  readonly verdict: 'loaded' | 'failed' | 'not-listed' | 'down' | 'slow' | 'not-murph' | 'error' | 'cancelled';
  readonly cards: readonly LiveCard[];
  readonly remarks: readonly Remark[];
}

export interface LiveCard {
  readonly provider: string;
  readonly status: string;
}
