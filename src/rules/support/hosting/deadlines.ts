import { type Link, linksOf } from '../../../effects';
import {
  isOpaque,
  knownString,
  optionsOf,
  outlineOf,
  type OutsideCall,
  type Snapshot,
  type Trace,
  truthOf,
} from '../../../evaluate';
import { contains } from '../../../files/source-file';
import { hazardsOf, rowsByModule } from './runs';

/** A client that waits without end unless it is told not to. One that has a timeout by default, as `ky` does, has no row. */
export interface Client {
  readonly module: RegExp;
  readonly sends: RegExp;
  /** The options that give a deadline, on the request or on the client. */
  readonly options: RegExp;
  /** The option to add. With none, it is the method `timeout`. */
  readonly remedy?: readonly [key: string, code: string];
  /** A body comes between the address and the options. */
  readonly takesBody?: RegExp;
  /** The option belongs where the client is made. */
  readonly isSetOnClient?: true;
  /** Why its `timeout` option is not enough. */
  readonly ignoresTimeout?: string;
  /** An import, and a request that uses it as `x`. It runs as a test. */
  readonly example: readonly [module: string, expression: string];
}

export const TIMEOUT_CODE = '10_000';

const SIGNAL = ['signal', `AbortSignal.timeout(${TIMEOUT_CODE})`] as const;
const METHODS = 'get|head|options|post|put|patch|delete';
const URL = "'https://acme.example'";

export const CLIENTS: readonly Client[] = [
  {
    module: /^globalThis$/,
    sends: /^fetch$/,
    options: /^(signal|dispatcher)$/,
    remedy: SIGNAL,
    ignoresTimeout: 'fetch has no "timeout" option',
    example: ['node:os', `fetch(${URL})`],
  },
  {
    module: /^undici$/,
    sends: /^(fetch|request)$/,
    options: /^(signal|dispatcher|headersTimeout|bodyTimeout)$/,
    remedy: SIGNAL,
    example: ['undici', `x.request(${URL})`],
  },
  {
    module: /^(node-fetch|cross-fetch|ofetch)$/,
    sends: /^(|\$?o?fetch)$/,
    options: /^(signal|timeout)$/,
    remedy: SIGNAL,
    example: ['node-fetch', `x(${URL})`],
  },
  {
    module: /^node:https?$/,
    sends: /^(get|request)$/,
    options: /^signal$/,
    remedy: SIGNAL,
    ignoresTimeout: 'Its "timeout" option only emits an event, and ends nothing',
    example: ['node:https', `x.get(${URL}, () => {})`],
  },
  {
    module: /^axios$/,
    sends: new RegExp(`^(|request|${METHODS})$`),
    options: /^(signal|timeout|cancelToken)$/,
    remedy: ['timeout', TIMEOUT_CODE],
    takesBody: /^(post|put|patch)$/,
    example: ['axios', `x.post(${URL})`],
  },
  {
    module: /^got$/,
    sends: new RegExp(`^(|got|${METHODS})$`),
    options: /^(signal|timeout)$/,
    remedy: ['timeout', `{ request: ${TIMEOUT_CODE} }`],
    example: ['got', `x(${URL}).json()`],
  },
  {
    module: /^superagent$/,
    sends: new RegExp(`^(|${METHODS})$`),
    options: /^timeout$/,
    example: ['superagent', `x.get(${URL})`],
  },
  {
    module: /^pg$/,
    sends: /^query$/,
    options: /^(query_timeout|statement_timeout|options)$/,
    remedy: ['query_timeout', TIMEOUT_CODE],
    isSetOnClient: true,
    example: ['pg', "new x.Pool().query('select 1')"],
  },
];

/** Calls that give a client, and no request. */
const MAKES_CLIENT = /^(create|extend|agent|connect)$/;

const clientsOf = rowsByModule(CLIENTS);

export interface Request {
  readonly client: Client;
  readonly call: OutsideCall;
  readonly link: Link;
}

/** The requests of a run that nothing gives a deadline. `loads` are the runs that may have set a client up. */
export function requestsWithoutDeadline(trace: Trace, loads: readonly Trace[]): Request[] {
  const requests: Request[] = [];
  for (const call of trace.calls) {
    const [client] = clientsOf(call.target.module);
    if (!client) continue;
    const links = linksOf(call.target);
    const [earlier, link] = [links.slice(0, -1), links.at(-1)!];
    const isSent = !link.isNew && link.args.length > 0 && link.owners.length === 0 && client.sends.test(link.name);
    if (!isSent || !earlier.every(({ name, isNew }) => isNew || MAKES_CLIENT.test(name))) continue;
    const request = { client, call, link };
    const settings = [...optionsOfRequest(request), ...earlier.flatMap(({ args }) => args)];
    if (settings.some((each) => maySet(each, client.options))) continue;
    if (!isRaced(call, trace) && !isEndedLater(call, trace) && !hasDefault(request, [trace, ...loads]))
      requests.push(request);
  }
  return requests;
}

export function optionsOfRequest({ client, link: { name, args } }: Request): Snapshot[] {
  const isAddress = (arg: Snapshot): boolean => optionsOf(arg).every(({ kind }) => kind !== 'fields');
  const rest = client.isSetOnClient ? [] : args.slice(client.takesBody?.test(name) ? 2 : 1);
  return isAddress(args[0]!) ? rest : [args[0]!, ...rest];
}

/** What cannot be told may hold the option. */
function maySet(settings: Snapshot, key: RegExp): boolean {
  return optionsOf(settings).some((option) => {
    if (option.kind !== 'fields') return isOpaque(option);
    return option.open || [...option.fields].some(([name, { value }]) => key.test(name) && truthOf(value) !== false);
  });
}

function isRaced({ chain }: OutsideCall, trace: Trace): boolean {
  return hazardsOf(trace, 'deadline').some((deadline) => chain.some((call) => contains(deadline.chain.at(-1)!, call)));
}

/** `request.setTimeout(ms, end)`, `.on('timeout', end)`, `.destroy()` or superagent's `.timeout(ms)`. */
function isEndedLater({ target: { module, steps } }: OutsideCall, { calls }: Trace): boolean {
  return calls.some(({ target }) => {
    if (target.module !== module || target.steps.length <= steps.length) return false;
    if (target.steps[steps.length - 1] !== steps.at(-1)) return false;
    const { name, args } = linksOf(target).at(-1)!;
    return (
      /^(timeout|destroy|abort|cancel)$/.test(name) ||
      (name === 'setTimeout' ? args.length > 1 : knownString(args[0]) === 'timeout')
    );
  });
}

/** `axios.defaults.timeout = 5000`, the same in an interceptor, or `SET statement_timeout`. */
function hasDefault({ client, call }: Request, traces: readonly Trace[]): boolean {
  const { module } = call.target;
  const setsInSql = ({ target }: OutsideCall): boolean =>
    target.module === module && /statement_timeout/i.test(outlineOf(linksOf(target).at(-1)!.args[0] ?? target));
  return traces.some(
    (trace) =>
      hazardsOf(trace, 'assignment').some((each) => each.module === module && client.options.test(each.name)) ||
      (client.isSetOnClient && trace.calls.some(setsInSql)),
  );
}
