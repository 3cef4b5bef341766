/** How often a permission holds in a run. */
export type Times = number | 'always';

const EXACT = /^(?:(once)|(\d+) times?|always): ([^]*)$/;

/** The value for `--allow` that permits a stopped call just as its summary shows it: `once: DELETE https://…/7`. */
export function exactPermission(times: Times, summary: string): string {
  return `${times === 1 ? 'once' : times === 'always' ? times : `${times} times`}: ${summary}`;
}

/** Nothing, for the other forms of `--allow`, which are patterns. */
export function readExactPermission(what: string): { times: number; summary: string } | undefined {
  const [, once, times, summary] = EXACT.exec(what) ?? [];
  return summary === undefined ? undefined : { summary, times: once ? 1 : Number(times ?? Infinity) };
}
