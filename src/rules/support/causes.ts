import { contains, type Span, spanKey } from '../../files/source-file';
import { anchorOf } from '../../plugin/anchors';
import { ignoresAt } from '../../plugin/ignores';
import { headOf } from '../../plugin/members';
import type { Plugin } from '../../plugin/model';
import { capitalised } from '../../text/words';
import type { Problem, Related } from '../rule';
import type { Subject } from './subjects';

/** One subject reaching one fault through a chain of calls. */
export interface Occurrence {
  readonly subject: Subject;
  /** The calls that lead to it, outermost first. The last is the real call. */
  readonly chain: readonly Span[];
  /** The subject's own text on the way. */
  readonly anchor: Span;
  /** The smallest text to change. */
  readonly cause: Span;
  /** Occurrences of one cause and one kind are one problem. */
  readonly kind?: string;
  /** Where the problem goes if no other subject shares the cause. By default, on the cause. */
  readonly aloneAt?: Span;
  /** The places whose ignore comments excuse it. */
  readonly excusedAt: readonly Span[];
  /** What the real call is marked with, where the problem stands elsewhere. */
  readonly ending?: string;
}

export type Description = Pick<Problem, 'severity' | 'message' | 'fixes' | 'rule' | 'alsoSilencedBy'>;

/** An ignore comment on the cause or on the real call excuses it for every subject, and one in a handler for that one alone. */
export function occurrenceOf(
  plugin: Plugin,
  rule: string,
  subject: Subject,
  chain: readonly Span[],
  cause: Span = headOf(chain.at(-1)!),
): Occurrence {
  const { anchor, index } = anchorOf(plugin, subject.run, chain);
  const around = chain.filter((call, at) => at <= index && contains(call, anchor));
  const excusedAt = [cause, chain.at(-1)!, anchor, ...around].filter(
    (at) => ignoresAt(plugin.ignores, rule, at).length > 0,
  );
  return { subject, chain, anchor, cause, excusedAt };
}

/**
 * One problem for each cause, however many handlers reach it. What a comment excuses is a problem apart, which that comment
 * silences, so that it counts as used and hides nothing of the other handlers.
 */
export function problemsByCause<Found extends Occurrence>(
  occurrences: readonly Found[],
  describe: (group: readonly Found[]) => Description,
): Problem[] {
  const groups = new Map<string, Found[]>();
  for (const each of occurrences) {
    const key = [each.kind, ...[each.cause, ...each.excusedAt].map(spanKey)].join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(each);
  }
  return [...groups.values()]
    .flatMap((group) => (group[0]!.aloneAt && subjectsIn(group).length === 1 ? group.map((each) => [each]) : [group]))
    .map((group) => {
      const { cause, aloneAt, excusedAt } = group[0]!;
      const subjects = subjectsIn(group);
      const at = subjects.length === 1 ? (aloneAt ?? cause) : cause;
      const members = subjects.flatMap(({ member }) => member ?? []);
      return { ...describe(group), at, related: relatedTo(at, group), silencedAt: excusedAt, members };
    });
}

export function subjectsIn(group: readonly Occurrence[]): Subject[] {
  return [...new Set(group.map(({ subject }) => subject))];
}

/** Each handler's way in, and then the way on to the real call. */
function relatedTo(at: Span, group: readonly Occurrence[]): Related[] {
  const isApart = (place: Span): boolean => !contains(place, at) && !contains(at, place);
  const callers = group
    .filter(({ anchor }) => isApart(anchor))
    .map(({ subject, anchor }): Related => ({
      at: headOf(anchor),
      message: `${capitalised(subject.label)} gets there from here`,
      mark: 'caller',
    }));
  const isShared = subjectsIn(group).length > 1;
  const steps = group.flatMap(({ chain, anchor, cause, ending = 'It happens here' }): Related[] => {
    const last = chain.at(-1)!;
    const start = isShared ? chain.findLastIndex((call) => contains(call, at)) : chain.indexOf(anchor);
    const between = isShared && start < 0 ? [] : chain.slice(start + 1, -1);
    // Options that are put together before the call lie on no call of the chain.
    const isCauseAside = cause !== anchor && isApart(cause) && !chain.some((call) => contains(call, cause));
    return [
      ...between.filter(isApart).map((call) => ({ at: call, message: 'Through this call' })),
      ...(isCauseAside ? [{ at: cause, message: 'This makes it so', mark: 'call' as const }] : []),
      ...(contains(last, at) ? [] : [{ at: last, message: ending, mark: 'call' as const }]),
    ];
  });
  const places = new Map<string, Related>();
  for (const each of [...callers, ...steps]) if (!places.has(spanKey(each.at))) places.set(spanKey(each.at), each);
  return [...places.values()];
}
