// Building an SDK's client is taken not to throw. These few refuse to be built without their key.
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
}

const CLIENTS_THAT_NEED_A_KEY: Readonly<Record<string, Client>> = {
  '@supabase/supabase-js': { since: 2, exports: ['createClient'], needs: [0, 1] },
  airtable: { since: 0, exports: ['default'], needs: 'apiKey', variable: 'AIRTABLE_API_KEY' },
  mongodb: { since: 4, exports: ['MongoClient'], needs: [0] },
  openai: { since: 4, exports: ['default', 'OpenAI'], needs: 'apiKey', variable: 'OPENAI_API_KEY' },
  resend: { since: 3, exports: ['Resend'], needs: [0], variable: 'RESEND_API_KEY' },
  stripe: { since: 17, exports: ['default', 'Stripe'], needs: [0] },
};

/** `majorOf` gives the installed version of a package, or NaN. */
export function judgeClient({ module, steps }: External, call: Call, majorOf: (name: string) => number): void {
  const { machine, at } = call;
  const client = Object.hasOwn(CLIENTS_THAT_NEED_A_KEY, module) ? CLIENTS_THAT_NEED_A_KEY[module] : undefined;
  const [step] = steps;
  const name = !step ? 'default' : step.kind === 'get' && steps.length === 1 ? step.name : undefined;
  if (!machine.usual || !client?.exports.includes(name ?? '')) return;
  const missing = keysGiven(client, call).find((key) => isNullish(optionsOf(key)[0]!));
  const variable = missing && (unsetVariableIn(missing) ?? client.variable);
  if (!variable || !(majorOf(module) >= client.since)) return;
  const message = `The client of "${module}" throws when ${variable} is not set`;
  machine.mayThrow(machine.error({ message, errorName: 'Error' }, at));
}

function keysGiven({ needs }: Client, call: Call): Value[] {
  if (typeof needs !== 'string') return needs.map((position) => argument(call, position));
  const options = argument(call, 0);
  if (isUndefined(options)) return [options];
  return options.kind === 'object' ? [getProperty(call.machine, options, needs, call.at)] : [];
}
