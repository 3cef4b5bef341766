import type { Allowance, StackFrame, StoppedCall, Written } from '../protocol/run';
import { exactPermission, type Times } from '../protocol/permission';
import { grouped } from '../protocol/wording';
import type { Stop } from './job';

interface Masks {
  text(text: string): string;
  frames(stack: string): StackFrame[];
}

/** One entry for each distinct call that was stopped, with the ways to let it through, narrowest first. */
export function stoppedCalls(stops: readonly Stop[], { text, frames }: Masks): StoppedCall[] {
  return counted(stops, (stop) => text(stop.summary)).map(({ first, summary, count }) => {
    const { nature, reason, noun, isReusable, wider, stack } = first;
    const exact = (times: Times, label: string): Allowance => ({
      scope: noun === 'change' ? 'file' : noun,
      what: exactPermission(times, summary),
      label,
      times,
    });
    const narrow = isReusable
      ? [exact('always', `Allow this ${noun} from now on`)]
      : [exact(1, `Allow this ${noun} once`), ...(count > 1 ? [exact(count, `Allow it ${grouped(count)} times`)] : [])];
    return {
      summary,
      count,
      nature,
      reason: reason && text(reason),
      allowances: [...narrow, ...wider.map((each) => ({ ...each, what: text(each.what), label: text(each.label) }))],
      stack: frames(stack),
    };
  });
}

/** What a permission let through, each with the permission that would repeat just that. */
export function writtenCalls(summaries: readonly string[], text: Masks['text']): Written[] {
  return counted(summaries, text).map(({ summary, count }) => ({
    summary,
    count,
    what: exactPermission(count, summary),
  }));
}

function counted<Item>(
  items: readonly Item[],
  summaryOf: (item: Item) => string,
): { first: Item; summary: string; count: number }[] {
  const groups = new Map<string, { first: Item; summary: string; count: number }>();
  for (const item of items) {
    const summary = summaryOf(item);
    if (!groups.has(summary)) groups.set(summary, { first: item, summary, count: 0 });
    groups.get(summary)!.count++;
  }
  return [...groups.values()];
}
