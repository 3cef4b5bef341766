import type { Remark } from './run';

export const DEFAULT_LAST = 10;
export const MAX_LAST = 100;

/** What a running Murph did with some plugins in its last turns. Its texts are masked. */
export interface Explanation {
  readonly url: string;
  /** How each plugin stands now, which may not be how it stood at the time of a reply. */
  readonly plugins: readonly { readonly id: string; readonly notes: readonly Note[] }[];
  /** The newest first. */
  readonly replies: readonly Reply[];
  /** What could not be read. */
  readonly problems: readonly Remark[];
}

export interface Reply {
  /** Murph's id of the run. */
  readonly id: string;
  readonly startedAt?: string;
  /** The chat room, as Murph labels it. */
  readonly room?: string;
  readonly mode?: string;
  /** Missing for a turn that a reminder started, or whose record is gone. */
  readonly message?: string;
  /** The model's wording of its search. */
  readonly focus?: string;
  /** Whether a source or tool of the plugins found anything. */
  readonly used: 'yes' | 'no' | 'unknown';
  readonly notes: readonly Note[];
}

export type Cause =
  | 'loaded'
  | 'not-loaded'
  | 'copy-differs'
  | 'connected'
  | 'not-connected'
  | 'key-unreadable'
  | 'absent-then'
  | 'skill-selected'
  | 'skill-not-selected'
  | 'source-not-listed'
  | 'source-gave'
  | 'source-empty'
  | 'source-unclear'
  | 'index-hint'
  | 'not-searched'
  | 'search-failed'
  | 'model-failed'
  | 'tool-never-called'
  | 'tool-not-allowed'
  | 'tool-called'
  | 'tool-failed'
  | 'turn-failed'
  | 'turn-unfinished'
  | 'no-record';

/** One thing that happened, and what to do about it. */
export interface Note {
  readonly cause: Cause;
  readonly severity: Remark['severity'] | 'ok';
  /** Missing where it holds for the whole turn. */
  readonly plugin?: string;
  readonly message: string;
  readonly remedy?: string;
  /** For a call of a tool. `results` is missing unless the tool gave a list, or one under `results`. */
  readonly call?: { readonly tool: string; readonly query: string; readonly results?: number; readonly error?: string };
}

export const USED_WORDS: Record<Reply['used'], string> = { yes: 'used', no: 'not used', unknown: 'not known' };

export const NO_REPLIES =
  'Murph has no turn on record. It takes one only for a message in a room that an active session watches.';

export const RERUN_REASON = 'The record holds no results, so it cannot tell what was cut from them.';

/** In the reader's own time zone. */
export function whenAndWhere({ startedAt, room, mode }: Reply): string {
  const time = startedAt && new Date(startedAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
  return [time, room, mode].filter(Boolean).join(' · ');
}

export type ToWhyPage =
  | { readonly kind: 'loading'; readonly name: string }
  | { readonly kind: 'explained'; readonly name: string; readonly explanation: Explanation; readonly hasMore: boolean }
  | { readonly kind: 'failed'; readonly name: string; readonly message: string };

export type FromWhyPage =
  { readonly kind: 'ready' | 'refresh' | 'more' | 'open-settings' } | { readonly kind: 'rerun'; readonly id: string };
