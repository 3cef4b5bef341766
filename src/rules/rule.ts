import type { Span } from '../files/source-file';
import type { Fix } from '../fixes/fix';
import type { IgnoreComment, Member, Plugin } from '../plugin/model';
import type { Neighbourhood } from '../plugin/neighbourhood';
import type { Settings } from '../plugin/settings';
import type { Topic } from '../protocol/answers';

export type Severity = 'error' | 'warning' | 'info';

export interface Rule {
  readonly id: string;
  /** The answer that its findings stand behind, but for those with `load`, which stand behind "Does it load?". */
  readonly bearsOn: Topic | 'none';
  /** One sentence, for the rule reference and the settings schema. */
  readonly summary: string;
  /** Some of its fixes are safe. "Fix all" asks no other rule, since working out a fix can be slow. */
  readonly hasSafeFixes?: true;
  check(plugin: Plugin, context: Context): Iterable<Problem>;
  /** Runs after every `check`, for a rule about what the others found. */
  review?(plugin: Plugin, context: Context, usedIgnores: ReadonlySet<IgnoreComment>): Iterable<Problem>;
}

export interface Context extends Neighbourhood {
  readonly settings: Settings;
  readonly ruleIds: readonly string[];
}

export interface Problem {
  readonly severity: Severity;
  /** `refused`: Murph refuses the plugin for this. `unknown`: it may. Missing: no bearing on loading. */
  readonly load?: 'refused' | 'unknown';
  /** In place of the rule's own. */
  readonly bearsOn?: Rule['bearsOn'];
  /** It may not be the author's code at all, so its severity was lowered. */
  readonly isTentative?: true;
  /** Names the value, what Murph will do, and the remedy. */
  readonly message: string;
  /** The smallest text to change. */
  readonly at: Span;
  readonly related?: readonly Related[];
  /** Worked out only when asked for, so that a keystroke does not pay for it. */
  readonly fixes?: () => readonly (Fix | undefined)[];
  /** The places where an ignore comment silences it. By default, `at`. */
  readonly silencedAt?: readonly Span[];
  /** A second rule whose ignore comments silence it: one that marks a call as a read also settles an unverified call. */
  readonly alsoSilencedBy?: string;
  /** The tools and context sources that reach it. By default, those whose text holds `at`. */
  readonly members?: readonly Member[];
  /** Set when a rule hands what it could not tell to `unverified`. */
  readonly rule?: string;
}

export interface Related {
  readonly at: Span;
  readonly message: string;
  /** The editor marks this place too: the real call in a helper, or a handler's call that leads to a shared cause. */
  readonly mark?: 'call' | 'caller';
}
