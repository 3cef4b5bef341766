import { type Link, linksOf } from '../../../effects';
import { knownString, optionsOf, type OutsideCall, type Snapshot, type Step, type Trace } from '../../../evaluate';
import { hazardsOf, rowsByModule } from './runs';

/** Something that emits `'error'`, which Node throws from the event loop if nothing listens. */
export interface Emitter {
  readonly module: RegExp;
  /** The function or class that makes it. */
  readonly maker: RegExp;
  readonly noun: string;
  /** Completes "emits 'error' when…". */
  readonly when: string;
  /** Code that is handed one does not listen for its errors. */
  readonly isShared?: true;
  /** One that the same call closes again is never idle, and its errors go to the query. */
  readonly closedBy?: RegExp;
  /** An import, and an expression that makes one from it as `x`. It runs as a test. */
  readonly example: readonly [module: string, expression: string];
}

const UNREACHABLE = 'the connection fails';
const DROPPED = 'the server drops the connection';

export const EMITTERS: readonly Emitter[] = [
  {
    module: /^node:https?$/,
    maker: /^(get|request)$/,
    noun: 'request',
    when: UNREACHABLE,
    example: ['node:http', "x.get({ socketPath: 'none' })"],
  },
  {
    module: /^node:(net|tls|http2)$/,
    maker: /^(connect|createConnection|Socket)$/,
    noun: 'connection',
    when: UNREACHABLE,
    example: ['node:net', "x.connect('none')"],
  },
  {
    module: /^node:child_process$/,
    maker: /^spawn$/,
    noun: 'child process',
    when: 'the program cannot be started',
    example: ['node:child_process', "x.spawn('./none')"],
  },
  {
    module: /^node:fs$/,
    maker: /^create(Read|Write)Stream$/,
    noun: 'stream',
    when: 'the file cannot be opened',
    example: ['node:fs', "x.createReadStream('none')"],
  },
  {
    module: /^node:worker_threads$/,
    maker: /^Worker$/,
    noun: 'worker',
    when: 'its code throws',
    example: ['node:worker_threads', "new x.Worker('./none.js')"],
  },
  {
    module: /^(pg|pg-pool)$/,
    maker: /^(Pool|)$/,
    noun: 'pool',
    when: 'the database drops an idle connection',
    isShared: true,
    example: ['pg', 'new x.Pool()'],
  },
  {
    module: /^pg$/,
    maker: /^Client$/,
    noun: 'client',
    when: DROPPED,
    isShared: true,
    closedBy: /^end$/,
    example: ['pg', 'new x.Client()'],
  },
  {
    module: /^mysql2?$/,
    maker: /^createConnection$/,
    noun: 'connection',
    when: DROPPED,
    closedBy: /^(end|destroy)$/,
    example: ['mysql2', 'x.createConnection({})'],
  },
  {
    module: /^(redis|@redis\/client)$/,
    maker: /^create(Client|Cluster)$/,
    noun: 'client',
    when: DROPPED,
    isShared: true,
    example: ['redis', 'x.createClient()'],
  },
  {
    module: /^ws$/,
    maker: /^(WebSocket|)$/,
    noun: 'socket',
    when: UNREACHABLE,
    example: ['ws', "new x('wss://acme.example')"],
  },
  { module: /^ssh2$/, maker: /^Client$/, noun: 'client', when: UNREACHABLE, example: ['ssh2', 'new x.Client()'] },
  {
    module: /^ldapjs$/,
    maker: /^createClient$/,
    noun: 'client',
    when: UNREACHABLE,
    example: ['ldapjs', "x.createClient({ url: 'ldap://acme.example' })"],
  },
];

const LISTENS = /^(on|once|addListener|addEventListener|prependListener|prependOnceListener)$/;
const RETURNS_ITSELF = /^(end|connect|set[A-Z]\w*|ref|unref|pause|resume|off|remove\w*Listener)$/;
/** Node's own functions that listen for the errors of what they are given. */
const TAKES_OVER = /^(pipeline|finished|once|on|compose|from|toWeb|createInterface|text|json|buffer|arrayBuffer)$/;
const HANDED_DEPTH = 2;

const emittersOf = rowsByModule(EMITTERS);

export interface Made {
  readonly emitter: Emitter;
  readonly call: OutsideCall;
}

/** The emitters that a run makes, and to which no run of the plugin gives an `'error'` listener. */
export function unheardEmitters(trace: Trace, allTraces: readonly Trace[]): Made[] {
  return madeIn(trace).filter((made) => {
    const step = made.call.target.steps.at(-1)!;
    if (isHeard(made, trace, (each) => each === step)) return false;
    // A remembered handler holds the steps of an earlier load, so there it is told by not being the handler's own.
    return !allTraces.some((other) => {
      const own = new Set(madeIn(other).map(({ call }) => call.target.steps.at(-1)));
      return other !== trace && isHeard(made, other, (each) => !own.has(each), true);
    });
  });
}

function madeIn({ calls }: Trace): Made[] {
  const made: Made[] = [];
  for (const call of calls) {
    const emitter = emitterMadeBy(call.target.module, call.target.steps);
    if (emitter) made.push({ emitter, call });
  }
  return made;
}

function emitterMadeBy(module: string, steps: readonly Step[]): Emitter | undefined {
  const rows = emittersOf(module);
  if (rows.length === 0 || steps.findIndex(({ kind }) => kind !== 'get') !== steps.length - 1) return undefined;
  const named = steps.at(-2);
  return rows.find(({ maker }) => maker.test(named?.kind === 'get' ? (named.name ?? '*') : ''));
}

function isHeard(
  { emitter, call }: Made,
  trace: Trace,
  isItsStep: (step: Step) => boolean,
  isElsewhere = false,
): boolean {
  const { module } = call.target;
  /** The steps after it was made, if these start from it. */
  const after = (steps: readonly Step[], from = module): readonly Step[] | undefined => {
    const end = from === module ? steps.findIndex(({ kind }) => kind !== 'get') + 1 : 0;
    const isIt = end > 0 && isItsStep(steps[end - 1]!) && emitterMadeBy(module, steps.slice(0, end)) === emitter;
    return isIt ? steps.slice(end) : undefined;
  };
  const methodsIn = (steps: readonly Step[]): Link[] => linksOf({ kind: 'reference', module, steps });
  const isItself = (steps: readonly Step[] | undefined): boolean =>
    steps !== undefined &&
    steps.at(-1)?.kind !== 'get' &&
    // What a pool's `connect` gives is a client, with listeners of its own.
    steps.every(({ kind }) => kind !== 'callback' && (kind !== 'await' || emitter.noun !== 'pool')) &&
    methodsIn(steps).every(
      ({ name, owners }) => owners.length === 0 && (LISTENS.test(name) || RETURNS_ITSELF.test(name)),
    );
  const holds = (value: Snapshot, depth: number): boolean =>
    optionsOf(value).some((option) => {
      if (option.kind === 'reference') return isItself(after(option.steps, option.module));
      const parts = option.kind === 'fields' ? [...option.fields.values()] : option.kind === 'list' ? option.items : [];
      return depth > 0 && parts.some((part) => holds(part.value, depth - 1));
    });

  const isHeardBy = ({ target }: OutsideCall): boolean => {
    const { name, args } = linksOf(target).at(-1)!;
    const steps = after(target.steps, target.module);
    if (steps && steps.length >= 2 && isItself(steps.slice(0, -2))) {
      if (LISTENS.test(name) && args[0] && (knownString(args[0]) ?? 'error') === 'error') return true;
      if (!isElsewhere && emitter.closedBy?.test(name)) return true;
    }
    const takesOver = !emitter.isShared && (!target.module.startsWith('node:') || TAKES_OVER.test(name));
    return takesOver && args.some((arg) => holds(arg, HANDED_DEPTH));
  };
  return (
    trace.calls.some(isHeardBy) ||
    hazardsOf(trace, 'assignment').some(
      (each) => each.name === 'onerror' && isItself(after(each.steps, each.module)),
    ) ||
    hazardsOf(trace, 'iteration').some(({ steps }) => isItself(after(steps)))
  );
}
