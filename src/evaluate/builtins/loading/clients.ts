// Building an SDK's client is taken not to throw. These few refuse to be built without their key.
import { GeneratedFile } from '../../../files/generated-file';
import { getProperty } from '../../operations/properties';
import { argument, type Call } from '../../values/callable';
import { unsetVariableIn } from '../../values/text';
import { type External, isNullish, isUndefined, optionsOf, type Value } from '../../values/value';

interface Client {
  /** The first major version that is known to throw. */
  readonly since: number;
  readonly exports: readonly string[];
  /** The positions of the arguments that it needs, or the option of its first argument. */
  readonly needs: readonly number[] | string;
  /** It reads this variable when it is given no key. */
  readonly variable?: string;
  /** A text of its code, by which it is known in a bundle that does not name it. */
  readonly mark: string;
}

const CLIENTS_THAT_NEED_A_KEY: Readonly<Record<string, Client>> = {
  '@supabase/supabase-js': {
    since: 2,
    exports: ['createClient', 'default'],
    needs: [0, 1],
    mark: 'supabaseKey is required',
  },
  airtable: {
    since: 0,
    exports: ['default'],
    needs: 'apiKey',
    variable: 'AIRTABLE_API_KEY',
    mark: 'required to connect to Airtable',
  },
  mongodb: { since: 4, exports: ['MongoClient'], needs: [0], mark: 'MongoParseError' },
  openai: {
    since: 4,
    exports: ['default', 'OpenAI'],
    needs: 'apiKey',
    variable: 'OPENAI_API_KEY',
    mark: 'OPENAI_ORG_ID',
  },
  resend: {
    since: 3,
    exports: ['Resend', 'default'],
    needs: [0],
    variable: 'RESEND_API_KEY',
    mark: 'new Resend("re_123")',
  },
  stripe: { since: 17, exports: ['default', 'Stripe'], needs: [0], mark: 'Neither apiKey nor config.authenticator' },
};

const CLIENTS = Object.entries(CLIENTS_THAT_NEED_A_KEY);

/** The package of such a client, if this text is from its code. */
export function clientIn(text: string): string | undefined {
  return CLIENTS.find(([, { mark }]) => text.includes(mark))?.[0];
}

/** `majorOf` gives the installed version of a package, or NaN. */
export function judgeClient({ module, steps }: External, call: Call, majorOf: (name: string) => number): void {
  const { machine, at } = call;
  const client = Object.hasOwn(CLIENTS_THAT_NEED_A_KEY, module) ? CLIENTS_THAT_NEED_A_KEY[module] : undefined;
  const [step] = steps;
  const name = !step ? 'default' : step.kind === 'get' && steps.length === 1 ? step.name : undefined;
  if (!machine.usual || !client?.exports.includes(name ?? '')) return;
  const missing = keysGiven(client, call).find((key) => isNullish(optionsOf(key)[0]!));
  const variable = missing && (unsetVariableIn(missing) ?? client.variable);
  if (!variable) return;
  // A bundle does not say which version it holds.
  const major = majorOf(module);
  if (Number.isNaN(major) ? !(at.file instanceof GeneratedFile) : major < client.since) return;
  const message = `The client of "${module}" throws when ${variable} is not set`;
  machine.mayThrow(machine.error({ message, errorName: 'Error' }, at));
}

function keysGiven({ needs }: Client, call: Call): Value[] {
  if (typeof needs !== 'string') return needs.map((position) => argument(call, position));
  const options = argument(call, 0);
  if (isUndefined(options)) return [options];
  return options.kind === 'object' ? [getProperty(call.machine, options, needs, call.at)] : [];
}
