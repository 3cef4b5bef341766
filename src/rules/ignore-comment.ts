import { textOf } from '../files/source-file';
import { replace, suggestion } from '../fixes/fix';
import { erase } from '../fixes/lists';
import { IGNORE_MARK } from '../plugin/ignores';
import { closest, didYouMean, quote } from '../text/words';
import type { Rule } from './rule';

export const ignoreComment: Rule = {
  id: 'ignore-comment',
  bearsOn: 'none',
  summary: 'An ignore comment must name a rule, give a reason, and silence something.',
  *check({ ignores }, { ruleIds }) {
    for (const { at, rule, reason } of ignores) {
      if (!ruleIds.includes(rule)) {
        const meant = closest(rule, ruleIds);
        const start = at.start + textOf(at).indexOf(rule, textOf(at).indexOf(IGNORE_MARK) + IGNORE_MARK.length);
        const message = `${rule ? `There is no rule ${quote(rule)}` : 'This comment names no rule'}, so it silences nothing.${didYouMean(meant)}`;
        yield {
          severity: 'warning',
          at,
          message,
          fixes: () => [
            meant
              ? suggestion(`Change to "${meant}"`, replace(at.file.span(start, start + rule.length), meant))
              : undefined,
          ],
        };
      } else if (!reason) {
        yield {
          severity: 'warning',
          at,
          message: `This comment gives no reason, so it silences nothing. Write "${IGNORE_MARK} ${rule}: <why this is fine>".`,
        };
      }
    }
  },
  *review({ ignores, isWhole }, { ruleIds }, used) {
    // While part of the plugin cannot be read, the finding that a comment is for may just be out of sight.
    for (const comment of isWhole ? ignores : []) {
      const { at, rule, reason } = comment;
      if (used.has(comment) || !reason || !ruleIds.includes(rule)) continue;
      yield {
        severity: 'warning',
        at,
        message: `This comment has no effect: the next line has no ${quote(rule)} finding that it can silence.`,
        fixes: () => [suggestion('Remove the comment', erase(at))],
      };
    }
  },
};
