import { SOURCE_TIMEOUT_MS } from '../../murph/running';
import { FAILURE_TEXTS } from '../../murph/search-result';
import type { Remark } from '../../protocol/run';
import type { Settled } from '../job';
import type { Handler } from './connectors';
import { caller, describeThrown, report, stopwatch } from './events';
import { resultFlags, thrownFlags, TOO_SLOW, unwritableFlags } from './flags';

const METHODS = { tool: 'execute', source: 'retrieve', isConfigured: 'isConfigured' } as const;
const MAX_RESULT_LENGTH = 500_000;
const GIVEN_UP = Symbol('given up');

/** What Murph has in hand after a call. `error` is in its words, and a result has one if it cannot be made JSON. */
export type Answer =
  | { readonly result: unknown; readonly json?: string; readonly error?: string }
  | { readonly error: string | undefined };

/** Calls a handler with all that Murph passes to its kind. */
export type Invoke = (handler: Handler, input?: unknown) => Promise<Answer>;

let count = 0;

/**
 * Calls a handler as a method of its descriptor, and reports how it went.
 * A slow source is given up in a turn, as in Murph. By itself it is waited for, so that the author sees what was lost.
 */
export async function call(handler: Handler, args: readonly unknown[], isInTurn: boolean): Promise<Answer> {
  const { kind, name, descriptor } = handler;
  const id = count++;
  report({ kind: 'call', id, handler: kind, name, input: kind === 'tool' ? args[0] : undefined });
  const elapsed = stopwatch();
  const late: Remark[] = [];
  const settle = (outcome: Omit<Settled, 'ms'>): void =>
    report({ kind: 'settled', id, ms: elapsed(), ...outcome, flags: [...late, ...outcome.flags] });
  const method = descriptor[METHODS[kind]];
  let timer: NodeJS.Timeout | undefined;
  const deadline = (): Promise<typeof GIVEN_UP> =>
    new Promise((resolve) => {
      timer = setTimeout(() => late.push(TOO_SLOW) && isInTurn && resolve(GIVEN_UP), SOURCE_TIMEOUT_MS);
    });

  let result: unknown;
  try {
    if (typeof method !== 'function') throw new TypeError(`${name} has no "${METHODS[kind]}" function`);
    result = caller.run(name, () => Reflect.apply(method, descriptor, args));
    if (kind !== 'isConfigured') result = await (kind === 'source' ? Promise.race([result, deadline()]) : result);
  } catch (error) {
    const thrown = describeThrown(error);
    settle({ thrown, flags: thrown.isStop ? [] : thrownFlags(kind) });
    return { error: typeof method === 'function' ? messageOf(error) : FAILURE_TEXTS.noFunction };
  } finally {
    clearTimeout(timer);
  }
  if (result === GIVEN_UP) {
    settle({ isGivenUp: true, flags: [] });
    return { error: undefined };
  }

  try {
    const json = JSON.stringify(result) as string | undefined;
    settle({ json: json?.slice(0, MAX_RESULT_LENGTH), length: json?.length, flags: resultFlags(kind, result, json) });
    return { result, json };
  } catch (error) {
    settle({ thrown: describeThrown(error), flags: unwritableFlags(kind) });
    return { result, error: messageOf(error) };
  }
}

function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : FAILURE_TEXTS.thrownIsNoError;
}
