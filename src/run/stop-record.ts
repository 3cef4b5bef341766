import type { Allowance, StackFrame, StoppedCall, Written } from '../protocol/run';
import { exactPermission, type Times } from '../protocol/permission';
import { grouped } from '../protocol/wording';
import { clipped } from '../text/words';
import type { Shown, Stop } from './job';

const MAX_SHOWN = { body: 2000, string: 300 };

interface Masks {
  text(text: string): string;
  /** For a sentence of the kit's own. */
  message(text: string): string;
  frames(stack: string): StackFrame[];
}

/** One entry for each distinct call that was stopped, with the ways to let it through, narrowest first. */
export function stoppedCalls(stops: readonly Stop[], { text, message, frames }: Masks): StoppedCall[] {
  return counted(stops, text).map(({ first, count }) => {
    const { nature, reason, noun, isReusable, wider, stack } = first;
    const exact = (times: Times, label: string): Allowance => ({
      scope: noun === 'change' ? 'file' : noun,
      what: exactPermission(times, text(first.exact)),
      label,
      times,
    });
    // A label may repeat a part of what it allows.
    const maskedAllowance = ({ what, label, ...rest }: Allowance): Allowance => ({
      ...rest,
      what: text(what),
      label: text(what) === what ? message(label) : text(label),
    });
    const narrow = isReusable
      ? [exact('always', `Allow this ${noun} from now on`)]
      : [exact(1, `Allow this ${noun} once`), ...(count > 1 ? [exact(count, `Allow it ${grouped(count)} times`)] : [])];
    return {
      ...masked(first, text),
      count,
      nature,
      reason: reason && message(reason),
      allowances: [...narrow, ...wider.map(maskedAllowance)],
      stack: frames(stack),
    };
  });
}

/** What a permission let through, each with the permission that would repeat just that. */
export function writtenCalls(calls: readonly Shown[], text: Masks['text']): Written[] {
  return counted(calls, text).map(({ first, count }) => ({
    ...masked(first, text),
    count,
    what: exactPermission(count, text(first.exact)),
  }));
}

function masked({ summary, body }: Shown, text: Masks['text']): Pick<Written, 'summary' | 'body'> {
  return { summary: text(summary), ...(body && { body: abridged(text(body)) }) };
}

/** Long strings of JSON are cut first, so that they do not hide the fields after them. */
function abridged(body: string): string {
  if (body.length <= MAX_SHOWN.body) return body;
  return clipped(
    body.replace(/"((?:[^"\\]|\\.)*)"/g, (_all, string: string) => `"${clipped(string, MAX_SHOWN.string)}"`),
    MAX_SHOWN.body,
  );
}

function counted<Call extends Shown>(calls: readonly Call[], text: Masks['text']): { first: Call; count: number }[] {
  const groups = new Map<string, { first: Call; count: number }>();
  for (const call of calls) {
    const key = text(call.exact);
    if (!groups.has(key)) groups.set(key, { first: call, count: 0 });
    groups.get(key)!.count++;
  }
  return [...groups.values()];
}
