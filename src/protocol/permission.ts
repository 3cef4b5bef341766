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

export const ANY_BODY = ' with any body';
/** These seldom have a body, so their summary alone stands for a request without one. */
const MOSTLY_BODILESS = /^(DELETE|GET|HEAD) /;

/** A request's summary, bound to the body that has this fingerprint, or to having none. */
export function withBody(summary: string, fingerprint: string | undefined): string {
  if (fingerprint) return `${summary} with body ${fingerprint}`;
  return MOSTLY_BODILESS.test(summary) ? summary : `${summary} with no body`;
}

/** The ways to name a request whatever its body. */
export function withoutBody(summary: string): string[] {
  return [summary + ANY_BODY, ...(MOSTLY_BODILESS.test(summary) ? [] : [summary])];
}
