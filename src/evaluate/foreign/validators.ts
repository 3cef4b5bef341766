// The packages that check data against a schema.
import type { Snapshot } from '../snapshot';
import type { External } from '../values/value';

export interface Validator {
  readonly packages: RegExp;
  /** The functions that throw at bad data. Those that give anything give the data. */
  readonly throwing: readonly string[];
  /** The functions that give a verdict instead, each with the field of it that holds the data. */
  readonly reporting?: Readonly<Record<string, string>>;
  /** It reads `process.env` without being given it. */
  readonly readsEnvironment?: true;
  /** A value may be missing unless its schema says `required`. */
  readonly isLenient?: true;
}

export const VALIDATORS: readonly Validator[] = [
  {
    packages: /^zod(?:\/|$)/,
    throwing: ['parse', 'parseAsync'],
    reporting: { safeParse: 'data', safeParseAsync: 'data' },
  },
  {
    packages: /^valibot$/,
    throwing: ['parse', 'parseAsync'],
    reporting: { safeParse: 'output', safeParseAsync: 'output' },
  },
  { packages: /^(?:superstruct|arktype|runtypes)$/, throwing: ['assert', 'create', 'mask', 'check'] },
  { packages: /^(?:@sinclair\/)?typebox(?:\/|$)/, throwing: ['Parse', 'Assert', 'Decode'] },
  { packages: /^(?:envalid|znv)$/, throwing: ['cleanEnv', 'parseEnv'] },
  { packages: /^yup$/, throwing: ['validateSync', 'validate', 'cast'], isLenient: true },
  {
    packages: /^(?:@hapi\/)?joi$/,
    throwing: ['attempt', 'assert', 'validateAsync'],
    reporting: { validate: 'value' },
    isLenient: true,
  },
  { packages: /^@t3-oss\/env-core$/, throwing: ['createEnv'], readsEnvironment: true },
  { packages: /^env-schema$/, throwing: ['default', 'envSchema'], readsEnvironment: true, isLenient: true },
];

export function validatorOf(module: string): Validator | undefined {
  return module.startsWith('node:') ? undefined : VALIDATORS.find(({ packages }) => packages.test(module));
}

/** The schema in `schema.parse`. Nothing for a function that is given its schema, as in `parse(schema, data)`. */
export function schemaOfMethod({ module, steps }: External): Snapshot | undefined {
  return steps.some(({ kind }) => kind === 'call')
    ? { kind: 'reference', module, steps: steps.slice(0, -1) }
    : undefined;
}
