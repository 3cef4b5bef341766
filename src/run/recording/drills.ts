import type { Call } from '../../protocol/run';
import { breakdowns, type Difference } from './compare';
import type { Recording } from './format';
import type { Replayed } from './replay';

/** A service can begin to fail at any request. So many of those are tried. */
const MAX_STARTS = 4;
/** A result that has one of these words admits that something went wrong. */
const ADMITS_FAILURE =
  /error(?!s?":(null|false|\[\]|""))|fail|unavailable|unauthori[sz]ed|forbidden|denied|invalid|could ?n[o']t|cannot|unable|time[d ]?.?out|rate.?limit|try again|warning|"(ok|success)":false|\b(401|429|500)\b/i;

/** The exchanges at which the service begins to fail: the first request to each address, such as a login and a search. */
export function failureStarts({ exchanges }: Recording): number[] {
  const addresses = exchanges.map(
    ({ request }) => `${request.method} ${request.url.split('?')[0]!.replace(/\d+/g, '')}`,
  );
  const firsts = [...addresses.keys()].filter((index) => addresses.indexOf(addresses[index]!) === index);
  // The last is often a later page.
  return exchanges.length === 0 ? [] : [...new Set([...firsts.slice(0, MAX_STARTS - 1), exchanges.length - 1])];
}

/** A connector may throw when its service fails. It may not take Murph down, hang, or give its key away. */
export function judgeDrill(replayed: Replayed, normal: Replayed): { failures: Difference[]; warnings: string[] } {
  const { calls } = replayed.record;
  const waiting = calls.filter(({ ms, isGivenUp }) => ms === undefined || isGivenUp);
  const hanging = (kind: Call['kind']): string[] =>
    waiting.filter((call) => call.kind === kind).map(({ name }) => name);
  const leaks = calls.flatMap(({ flags, error }) =>
    flags.filter(({ isLeak }) => isLeak).map(({ message }) => ({ message, stack: error?.stack })),
  );
  const troubles = breakdowns({ ...replayed, isSettled: replayed.isSettled || waiting.length > 0 });
  const blocking = (replayed.isSettled ? [] : hanging('tool')).map((name) => ({
    message: `${name} never settles, which blocks later replies in its workspace. Give its requests a deadline, as with AbortSignal.timeout.`,
  }));
  return {
    failures: [...troubles, ...blocking, ...leaks],
    warnings: [
      ...(replayed.isSettled ? [] : hanging('source')).map(
        (name) => `${name} never settles. Murph stops waiting for it, but its request stays open.`,
      ),
      ...calls
        .filter((call) => passesForNothingFound(call, normal))
        .map(
          ({ name, result }) =>
            `${name} gave ${JSON.stringify(result).slice(0, 80)}, so the model would take the failure for "no results". Throw an error.`,
        ),
    ],
  };
}

/** Only for a tool, since Murph itself counts a source that throws as empty. */
function passesForNothingFound({ kind, name, result, input }: Call, normal: Replayed): boolean {
  if (kind !== 'tool' || result === undefined) return false;
  const usual = normal.record.calls.find((call) => call.kind === kind && call.name === name)?.result;
  const echoed = Object.values(Object(input)).filter((value) => typeof value === 'string');
  const text = echoed.reduce((rest, value) => rest.replaceAll(value, ''), JSON.stringify(result));
  if (ADMITS_FAILURE.test(text)) return false;
  // A result that is the same as ever did not depend on the request that failed, unless it was empty all along.
  return (
    countOf(result) === 0 && (JSON.stringify(result) !== JSON.stringify(usual) || JSON.stringify(usual).includes('[]'))
  );
}

/** How many items the lists in a result have. */
function countOf(value: unknown): number {
  if (Array.isArray(value)) return value.length;
  return typeof value === 'object' && value !== null
    ? Object.values(value).reduce((sum: number, each) => sum + countOf(each), 0)
    : 0;
}
