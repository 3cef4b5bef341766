import { isDeepStrictEqual } from 'node:util';
import type { RunRecord } from '../../protocol/run';
import type { TestFailure } from '../../protocol/test';
import type { RecordedRequest, Recording } from './format';
import type { Replayed } from './replay';
import { nearest } from './requests';

const MAX_LISTED = 5;

/** A failure, with its place in the recording. */
export interface Difference extends Omit<TestFailure, 'line'> {
  readonly location?: readonly (string | number)[];
  /** `--update` can make the recording agree. */
  readonly isUpdatable?: boolean;
}

/** How a replay differs from its recording. Where a request differs or a call did not end, the result is left out. */
export function differences(recording: Recording, replayed: Replayed): Difference[] {
  const troubles = [...breakdowns(replayed), ...requestDifferences(recording, replayed)];
  const { outcome, served } = replayed;
  const { calls } = replayed.record;
  const isUnfinished = calls.length === 0 || calls.some(({ ms }) => ms === undefined);
  const isUnanswered = served.some(({ index }) => index === undefined) || (isUnfinished && troubles.length > 0);
  if (isUnanswered || isDeepStrictEqual(outcome, recording.expected)) return troubles;
  const stack = calls.find(({ error }) => error)?.error?.stack;
  const result = { ...diffOf(recording.expected, outcome), location: ['expected'], stack, isUpdatable: true };
  return [...troubles, { message: 'The result differs from the recorded one.', ...result }];
}

/** What goes wrong whatever was recorded: a crash, a limit, a call that never ends, or one that leaves the process. */
export function breakdowns({ record, isSettled }: Replayed): Difference[] {
  const waiting = record.calls.filter(({ ms }) => ms === undefined).map(({ name }) => name);
  return [
    ...record.problems.filter(({ severity }) => severity === 'error').map(({ message, stack }) => ({ message, stack })),
    ...record.stopped.map(({ summary, stack }) => ({ message: cannotReplay(summary), stack })),
    ...(isSettled ? [] : [{ message: `${waiting.join(', ') || 'Loading the plugin'} never settles.` }]),
  ];
}

export function cannotReplay(summary: string): string {
  return `A test holds only HTTP requests, so it cannot replay this: ${summary}`;
}

/** What Murph would make of the results, as the run would say it. */
export function flagsOf({ calls }: RunRecord): string[] {
  // A recorded error is what the test expects.
  return calls.flatMap(({ flags, error }) =>
    flags.filter(({ isLeak }) => isLeak || !error).map(({ message }) => message),
  );
}

function requestDifferences({ exchanges }: Recording, { served, record }: Replayed): Difference[] {
  const unused = new Set(exchanges.keys());
  for (const { index } of served) unused.delete(index ?? -1);
  const at = (index: number): Difference['location'] => ['exchanges', index, 'request'];

  const made = served.flatMap(({ request, index }): Difference[] => {
    if (index !== undefined) {
      const recorded = exchanges[index]!.request;
      if (isDeepStrictEqual(recorded.headers ?? {}, request.headers ?? {})) return [];
      const message = `The headers of ${labelOf(request)} differ from the recorded ones.`;
      return [{ message, ...diffOf(recorded, request), location: at(index), isUpdatable: true }];
    }
    const closest = nearest(request, exchanges, unused.size > 0 ? [...unused] : [...exchanges.keys()]);
    if (closest === undefined)
      return [{ message: `The recording has no request, but this was made: ${labelOf(request)}` }];
    const recorded = exchanges[closest]!.request;
    const message = isDeepStrictEqual(recorded, request)
      ? `${labelOf(request)} was made more often than it was recorded.`
      : `The recording has no ${labelOf(request)}. The nearest is ${labelOf(recorded)}.`;
    unused.delete(closest);
    return [
      { message, ...(!isDeepStrictEqual(recorded, request) && diffOf(recorded, request)), location: at(closest) },
    ];
  });
  // After a request with no answer or a plugin that did not load, the others were bound to be left out.
  const isCutShort =
    served.some(({ index }) => index === undefined) || record.problems.some(({ severity }) => severity === 'error');
  const missed = (isCutShort ? [] : [...unused]).map((index) => ({
    message: `A recorded request was not made: ${labelOf(exchanges[index]!.request)}`,
    location: at(index),
  }));
  return [...new Map([...made, ...missed].map((each) => [each.message, each])).values()].slice(0, MAX_LISTED);
}

/** The recording with the result and the requests of a replay. */
export function accepted(recording: Recording, { served, outcome }: Replayed): Recording {
  const requests = new Map(served.map(({ index, request }) => [index, request]));
  const exchanges = recording.exchanges.map((each, index) => ({
    ...each,
    request: requests.get(index) ?? each.request,
  }));
  return { ...recording, exchanges, expected: outcome };
}

export function labelOf({ method, url }: RecordedRequest): string {
  return `${method} ${url}`;
}

function diffOf(expected: unknown, actual: unknown): Pick<TestFailure, 'expected' | 'actual'> {
  return { expected: JSON.stringify(expected, null, 2), actual: JSON.stringify(actual, null, 2) };
}
