import type { Level } from '../protocol/answers';
import type { Problem } from '../rules/rule';

/** What keeps a finding out of the Problems view. */
export type Silencer = 'comment' | 'setting';

const BY_SEVERITY = { error: 'no', warning: 'warning', info: 'yes' } as const;

/**
 * The best that an answer can be with this problem behind it. It goes by the rule's own severity, since a setting changes
 * how loud a finding is and not what the code does.
 */
export function levelOf({ rule, load, severity, bearsOn, isTentative }: Problem, silencer?: Silencer): Level {
  if (load) return load === 'refused' ? 'no' : 'unknown';
  const isUntold = rule === 'unverified' || (isTentative && bearsOn === 'safe');
  const level = isUntold ? 'unknown' : BY_SEVERITY[severity];
  if (!silencer || level === 'yes') return level;
  // A comment gives a reason for one place, which settles a doubt but not a certain fault. A rule that is off gives none.
  return level === 'no' || (silencer === 'setting' && bearsOn === 'safe') ? 'unknown' : 'yes';
}
