import type { Span } from '../files/source-file';
import type { Fix } from '../fixes/fix';
import type { StatusEntry } from '../murph/status';
import type { Member, Plugin } from '../plugin/model';
import type { Neighbourhood } from '../plugin/neighbourhood';
import type { Level } from '../protocol/answers';
import type { Verdict } from '../protocol/verdict';
import type { Related, Rule, Severity } from '../rules/rule';
import type { Silencer } from './level';

export interface Report {
  readonly plugin: Plugin;
  readonly neighbourhood: Neighbourhood;
  /** Murph's verdict. Ignore comments and settings do not change it. */
  readonly loads: Verdict;
  /** The status entries when not connected. For a refused plugin, those that it would have once mended. */
  readonly cards: readonly StatusEntry[];
  /** After ignore comments and settings, ordered by file, place and rule. */
  readonly findings: readonly Finding[];
  /** What ignore comments and settings have left out of `findings`. */
  readonly silenced: readonly Finding[];
  /** Why `loads` is not `yes`, silenced or not. */
  readonly reasons: readonly Finding[];
  /** Masks the secrets written in the plugin's code. Messages and cards are masked already; any other text shown must pass through it. */
  redact(text: string): string;
}

export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly blocksLoad: boolean;
  readonly bearsOn: Rule['bearsOn'];
  /** The best that the answer which it bears on can be. */
  readonly level: Level;
  readonly silencer?: Silencer;
  readonly message: string;
  readonly at: Span;
  readonly related: readonly Related[];
  /** The tools and context sources that it concerns. */
  readonly members: readonly Member[];
  fixes(): readonly Fix[];
  /** The one that "fix all" applies. */
  safeFix(): Fix | undefined;
}
