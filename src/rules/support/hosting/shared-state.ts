import { linksOf } from '../../../effects';
import type { Assignment, Change, OutsideCall } from '../../../evaluate';
import { rowsByModule } from './runs';

/** What a change does to the process, as the parts of a message. */
export interface SharedChange {
  /** Completes "The tool…". */
  readonly does: string;
  /** Sentences on what that means for Murph, and on the remedy. */
  readonly advice: string;
  readonly isGrave?: boolean;
}

/** A function that changes the whole process. */
interface ChangingCall extends SharedChange {
  readonly module: RegExp;
  readonly name: RegExp;
  /** With this option it changes nothing shared. */
  readonly unless?: string;
  /** An import, and a statement that uses it as `x`. It runs as a test. */
  readonly example: readonly [module: string, statement: string];
}

const ALL = 'Murph and every other plugin';
const OWN_AGENT = `${ALL} then send their requests that way too. Pass an agent or a dispatcher with each of your own requests.`;
const LOADS_VARIABLES: SharedChange = {
  does: 'loads a file into process.env',
  advice: `${ALL} then see its variables. Parse the file into an object of your own, or set the variables on Murph's host.`,
};

export const CHANGING_CALLS: readonly ChangingCall[] = [
  {
    module: /^process$/,
    name: /^chdir$/,
    does: 'changes the working folder',
    advice: `The relative paths of ${ALL} change with it. Use absolute paths, or the "cwd" option of a command.`,
    example: ['node:process', "x.chdir('/srv')"],
  },
  {
    module: /^process$/,
    name: /^(umask|setuid|setgid)$/,
    does: "changes the process's permissions",
    advice: `That holds for ${ALL}. Remove the call.`,
    example: ['node:process', 'x.umask(0)'],
  },
  {
    module: /^process$/,
    name: /^(removeAllListeners|setUncaughtExceptionCaptureCallback)$/,
    does: "changes the process's listeners",
    advice: 'Murph then no longer stops or fails as it should. Remove the call.',
    example: ['node:process', "x.removeAllListeners('SIGTERM')"],
  },
  {
    module: /^process$/,
    name: /^loadEnvFile$/,
    ...LOADS_VARIABLES,
    example: ['node:process', "x.loadEnvFile('/srv/.env')"],
  },
  {
    module: /^(dotenv|dotenv-flow|dotenv-safe|@dotenvx\/dotenvx)$/,
    name: /^config(Dotenv)?$/,
    unless: 'processEnv',
    ...LOADS_VARIABLES,
    example: ['dotenv', 'x.config()'],
  },
  {
    module: /^undici$/,
    name: /^(setGlobalDispatcher|setGlobalOrigin|install)$/,
    does: 'changes how fetch works in the whole process',
    advice: OWN_AGENT,
    example: ['undici', 'x.setGlobalDispatcher(new x.Agent())'],
  },
  {
    module: /^(global-agent|global-tunnel-ng)$/,
    name: /^(bootstrap|initialize)$/,
    does: 'replaces the global agents',
    advice: OWN_AGENT,
    example: ['global-agent', 'x.bootstrap()'],
  },
  {
    module: /^node:(dns|dns\/promises|net|tls|https?)$/,
    name: /^(setServers|setDefault(ResultOrder|AutoSelectFamily\w*|CACertificates)|setGlobalProxyFromEnv)$/,
    does: 'changes how the whole process connects',
    advice: `That holds for ${ALL}. Use a resolver or an agent of your own.`,
    example: ['node:dns', "x.setDefaultResultOrder('ipv4first')"],
  },
];

/** Importing one of these is enough. */
export const CHANGING_IMPORTS: ReadonlyMap<string, SharedChange> = new Map([
  ['dotenv/config', LOADS_VARIABLES],
  ['dotenv/config.js', LOADS_VARIABLES],
  ['global-agent/bootstrap', { does: 'replaces the global agents', advice: OWN_AGENT }],
]);

const CERTIFICATES_OFF = `That turns off the check of certificates for ${ALL}, so their tokens can be read on the way. Give your own requests an agent with the service's "ca" instead.`;
const FAILURE_EVENTS = /^(uncaughtException|unhandledRejection)$/;

const changingCallsOf = rowsByModule(CHANGING_CALLS);

export function changeByCall({ target }: OutsideCall): SharedChange | undefined {
  const rows = changingCallsOf(target.module);
  const [link, later] = rows.length > 0 ? linksOf(target) : [];
  if (!link || later) return undefined;
  const has = (option: string): boolean => link.args.some((arg) => arg.kind === 'fields' && arg.fields.has(option));
  return rows.find(({ name, unless }) => name.test(link.name) && !(unless && has(unless)));
}

/** Node's modules are shared with Murph. A package in the plugin's folder is the plugin's own copy. */
export function changeByAssignment({ module, steps, name }: Assignment): SharedChange | undefined {
  const names = steps.map((step) => (step.kind === 'get' ? (step.name ?? '…') : undefined));
  if (!module.startsWith('node:') || names.includes(undefined)) return undefined;
  const path = [module.slice('node:'.length), ...names, name].join('.');
  const isAgent = [...names, name].includes('globalAgent');
  const advice = isAgent ? OWN_AGENT : `${ALL} use the same module. Keep your own version in a variable instead.`;
  return { does: `sets ${path}`, advice };
}

export function changeOfBuiltIn({ action, owner, name, value }: Change): SharedChange | undefined {
  if (action === 'call') {
    if (name !== 'on') return changingCallsOf(owner).find((row) => row.name.test(name!));
    if (!FAILURE_EVENTS.test(value ?? '')) return undefined;
    const advice = `It then swallows the failures of ${ALL} too. Catch your own errors where they arise.`;
    return { does: `listens for "${value}" on the process`, advice };
  }
  if (owner === 'process.env') return changeOfVariable(action, name, value);
  if (owner === 'globalThis' && name?.startsWith('undici.globalDispatcher'))
    return { does: 'replaces the global dispatcher', advice: OWN_AGENT };
  if (owner === 'process' && name === 'exitCode') return undefined;
  const path = owner === 'globalThis' ? `the global ${name}` : `${owner.replace('node:', '')}.${name ?? '…'}`;
  const advice = `${ALL} use the same one. Write a function of your own instead.`;
  if (action !== 'add') return { does: `${action}s ${path}`, advice };
  // A new global or static is the connector's own key, or a polyfill. What a prototype gains, every object has.
  return owner.endsWith('.prototype') ? { does: `sets ${path}`, advice } : undefined;
}

function changeOfVariable(action: Change['action'], name: string | undefined, value: string | undefined): SharedChange {
  const does = `${action === 'delete' ? 'deletes' : 'sets'} ${name === undefined ? 'a variable in process.env' : `process.env.${name}`}`;
  if (name === 'NODE_TLS_REJECT_UNAUTHORIZED' && value === '0')
    return { does, advice: CERTIFICATES_OFF, isGrave: true };
  return {
    does,
    advice: `${ALL} share these variables. Keep the value in a variable of your own, or pass it in the "env" option of a command.`,
  };
}
