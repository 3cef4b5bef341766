import type { Verdict } from './verdict';

/** How the status bar and the panel put a verdict. */
export const VERDICT_WORDS: Record<Verdict, { readonly short: string; readonly long: string }> = {
  yes: { short: 'loads', long: 'Murph loads this plugin' },
  no: { short: 'refused', long: 'Murph refuses this plugin' },
  unknown: { short: 'unverified', long: 'Murph may refuse this plugin' },
};

/** `1 error, 2 warnings`, leaving out the nouns of which there are none. */
export function countsOf(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? '' : 's'}`)
    .join(', ');
}
