import { SOURCE_TIMEOUT_MS } from '../../murph/running';
import type { Remark } from '../../protocol/run';
import type { Settled } from '../job';
import type { Handler } from './connectors';
import { caller, describeThrown, msSince, report } from './events';
import { resultFlags, thrownFlags, TOO_SLOW } from './flags';

const METHODS = { tool: 'execute', source: 'retrieve', isConfigured: 'isConfigured' } as const;
const MAX_RESULT_LENGTH = 500_000;

let count = 0;

/** Calls a handler as a method of its descriptor, and reports how it went. Gives the result's JSON. */
export async function call({ kind, name, descriptor }: Handler, args: readonly unknown[]): Promise<string | undefined> {
  const id = count++;
  report({ kind: 'call', id, handler: kind, name, input: kind === 'tool' ? args[0] : undefined });
  const start = performance.now();
  const late: Remark[] = [];
  // Murph gives up here. The trial waits on, so that the author sees what was lost.
  const timer = kind === 'source' ? setTimeout(() => late.push(TOO_SLOW), SOURCE_TIMEOUT_MS) : undefined;
  const settle = (outcome: Omit<Settled, 'ms'>): void =>
    report({ kind: 'settled', id, ms: msSince(start), ...outcome, flags: [...late, ...outcome.flags] });
  try {
    const method = descriptor[METHODS[kind]];
    if (typeof method !== 'function') throw new TypeError(`${name} has no "${METHODS[kind]}" function`);
    const returned: unknown = caller.run(name, () => Reflect.apply(method, descriptor, args));
    const result = kind === 'isConfigured' ? returned : await returned;
    const json = JSON.stringify(result) as string | undefined;
    settle({ json: json?.slice(0, MAX_RESULT_LENGTH), length: json?.length, flags: resultFlags(kind, result, json) });
    return json;
  } catch (error) {
    const thrown = describeThrown(error);
    settle({ thrown, flags: thrown.isStop ? [] : thrownFlags(kind) });
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
