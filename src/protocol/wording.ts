import { type Level, worstFirst, worstLevel } from './answers';
import type { Call, HandlerKind, Remark, RunRecord, Runtime, StoppedCall } from './run';
import type { Verdict } from './verdict';
import type { PluginView } from './view';

/** How the status bar and the panel put a verdict. */
export const VERDICT_WORDS: Record<Verdict, { readonly short: string; readonly long: string }> = {
  yes: { short: 'loads', long: 'Murph loads this plugin' },
  no: { short: 'refused', long: 'Murph refuses this plugin' },
  unknown: { short: 'unverified', long: 'Murph may refuse this plugin' },
};

/** The worst of the three answers, as the status bar and the panel's header put it. */
export function headlineOf({ loads, answers }: PluginView): { level: Level; label: string } {
  const ranked = Object.values(answers).sort(worstFirst);
  return { level: worstLevel(ranked), label: ranked.find(({ label }) => label)?.label ?? VERDICT_WORDS[loads].short };
}

/** `1 error, 2 warnings`, leaving out the nouns of which there are none. */
export function countsOf(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? '' : 's'}`)
    .join(', ');
}

/** `4,000`. */
export function grouped(value: number): string {
  return value.toLocaleString('en');
}

/** How the run panel and the command line put the outcome of a run. */
export const RUN_WORDS: Record<RunRecord['status'], string> = {
  running: 'Running…',
  passed: 'Finished',
  failed: 'Failed',
  stopped: 'Stopped by the write guard',
  skipped: 'Murph would run nothing',
  invalid: 'Not run',
  cancelled: 'Cancelled',
};

const RUNTIME_ORIGINS: Record<Runtime['origin'], string> = {
  setting: 'as chosen',
  path: 'from the path',
  own: "the kit's own",
};

/** `120 ms on Node 22.1.0 (from the path)`. */
export function runFacts({ ms, runtime }: RunRecord): string {
  return `${grouped(ms)} ms on Node ${runtime.version} (${RUNTIME_ORIGINS[runtime.origin]})`;
}

/** What to say under a call. One that the guard stopped is shown with the stopped requests, and not again as an error. */
export function remarksOn({ error, isStopped, flags }: Call): readonly Remark[] {
  return error && !isStopped ? [{ severity: 'error', ...error }, ...flags] : flags;
}

export function whyStopped({ nature, reason }: StoppedCall): string {
  if (nature === 'unknown') return `Held, because ${reason ?? 'it cannot be judged'}.`;
  return reason ? `It seems to write, because ${reason}. It did not happen.` : 'It writes. It did not happen.';
}

/** `DELETE /tickets/7`, or `DELETE /tickets/7 (3 times)`. */
export function withCount({ summary, count }: { summary: string; count: number }): string {
  return count > 1 ? `${summary} (${grouped(count)} times)` : summary;
}

/** Enough of a body to tell one request in a list from the next. */
export function bodyLine(body: string): string {
  return body.replace(/\s+/g, ' ').replace(/^(.{100}).+/u, '$1…');
}

export const REAL_DATA_NOTE =
  "Its replies hold the service's real data, so read the file before you commit it. Keys, tokens and cookies were left out.";

export const REPEAT_WARNING = 'Running again will repeat what this run has already done:';

export const ALLOWED_WORDS = { comment: 'excused by a comment', author: 'allowed' } as const;

export function handlerLabel({ kind, name }: { kind: HandlerKind; name: string }): string {
  return kind === 'isConfigured' ? `${name}.isConfigured` : name;
}
