// Packages are not evaluated, and building something with one is taken not to throw. These are the exceptions.
import type { Span } from '../../../files/source-file';
import type { Machine } from '../../machine/machine';
import { entriesOf } from '../../operations/enumeration';
import { isEnvironment } from '../../operations/environment';
import { getProperty } from '../../operations/properties';
import { takeSnapshot } from '../../operations/snapshots';
import type { Reference, Snapshot } from '../../snapshot';
import { argument, argumentValues, type Call } from '../../values/callable';
import { unsetVariableIn } from '../../values/text';
import { type External, isNullish, optionsOf, type Value } from '../../values/value';
import { mayThrowUnverified } from './verdict';

interface Validator {
  readonly packages: RegExp;
  /** The functions that throw at bad data. */
  readonly functions: readonly string[];
  /** It reads `process.env` without being given it. */
  readonly readsEnvironment?: true;
  /** A value may be missing unless its schema says `required`. */
  readonly isLenient?: true;
}

const VALIDATORS: readonly Validator[] = [
  { packages: /^(?:zod|valibot)(?:\/|$)/, functions: ['parse', 'parseAsync'] },
  { packages: /^(?:superstruct|arktype|runtypes)$/, functions: ['assert', 'create', 'mask', 'check'] },
  { packages: /^(?:@sinclair\/)?typebox(?:\/|$)/, functions: ['Parse', 'Assert', 'Decode'] },
  { packages: /^(?:envalid|znv)$/, functions: ['cleanEnv', 'parseEnv'] },
  { packages: /^yup$/, functions: ['validateSync', 'validate'], isLenient: true },
  { packages: /^(?:@hapi\/)?joi$/, functions: ['attempt', 'assert', 'validateAsync'], isLenient: true },
  { packages: /^@t3-oss\/env-core$/, functions: ['createEnv'], readsEnvironment: true },
  { packages: /^env-schema$/, functions: ['default', 'envSchema'], readsEnvironment: true, isLenient: true },
];

const MAKES_OPTIONAL =
  /^(?:optional|default|_default|prefault|nullish|catch|fallback|defaulted|partial|Optional|any|unknown)$/;
const MAKES_REQUIRED = /^(?:required|exist|defined)$/;
const MAKES_OBJECT = /^(?:object|looseObject|strictObject|Object|type|keys|shape|extend)$/;
/** Such a call only builds something, though it gives a promise. */
const BUILDS = /^(?:create|init|make|build|compile|default$)/;

function namesIn({ steps }: Pick<Reference, 'steps'>): string[] {
  return steps.flatMap((step) => (step.kind === 'get' && step.name ? step.name : []));
}

function argumentsIn({ steps }: Pick<Reference, 'steps'>): Snapshot[] {
  return steps.flatMap((step) => (step.kind === 'call' ? step.args : []));
}

/** Whether a schema, told by the calls that built it, lets its value be missing. */
function allowsMissing(schema: Snapshot, isLenient: boolean): boolean {
  if (schema.kind === 'known') return typeof schema.value !== 'string' || /\?$|=|undefined/.test(schema.value);
  if (schema.kind === 'fields')
    return schema.className === 'Promise' || schema.fields.has('default') || schema.fields.has('defaults');
  if (schema.kind !== 'reference') return false;
  const [names, [first]] = [namesIn(schema), argumentsIn(schema)];
  if (isLenient) return names.includes('default') || !names.some((name) => MAKES_REQUIRED.test(name));
  if (names.some((name) => MAKES_OPTIONAL.test(name)) || /\bcoerce,(?:string|boolean)\b/.test(names.join()))
    return true;
  const passesOn = first?.kind === 'fields' || names.includes('pipe');
  return first !== undefined && passesOn && allowsMissing(first, isLenient);
}

/** The keys that the schemas among these values do not let be missing. Nothing, if no schema of an object is found. */
function requiredKeys(values: readonly Snapshot[], isLenient: boolean): string[] | undefined {
  const found = values.flatMap((value): string[][] => {
    if (value.kind === 'reference') {
      if (!namesIn(value).some((name) => MAKES_OBJECT.test(name))) return [];
      if (namesIn(value).includes('partial')) return [[]];
      const shapes = argumentsIn(value).filter((each) => each.kind === 'fields' && !each.fields.has('message'));
      return [requiredKeys(shapes, isLenient) ?? []];
    }
    if (value.kind !== 'fields') return [];
    const inner = value.fields.get('server') ?? value.fields.get('schema');
    if (inner) return [requiredKeys([inner.value], isLenient) ?? []];
    const listed = value.fields.get('required')?.value;
    if (listed?.kind === 'list')
      return [listed.items.map(({ value: key }) => (key.kind === 'known' ? String(key.value) : ''))];
    const fields = [...value.fields].filter(
      ([key, field]) => field.value.kind === 'reference' || (/^[A-Z]/.test(key) && field.value.kind !== 'choice'),
    );
    return fields.length === 0
      ? []
      : [
          fields
            .filter(([key, field]) => !key.endsWith('?') && !allowsMissing(field.value, isLenient))
            .map(([key]) => key),
        ];
  });
  return found.length > 0 ? found.flat() : undefined;
}

function unsetVariableOf(value: Value): string | undefined {
  return isNullish(optionsOf(value)[0]!) ? unsetVariableIn(value) : undefined;
}

/** Notes that checking the environment against a schema throws on a host where the variables are not set. */
export function judgePackageCall(callee: External, call: Call): void {
  const { machine, at } = call;
  const name = namesIn(callee).at(-1) ?? 'default';
  const values = argumentValues(call);
  const validator = VALIDATORS.find(({ packages }) => packages.test(callee.module));
  if (!machine.usual || callee.steps.at(-1)?.kind === 'call') return;
  if (!validator?.functions.includes(name)) {
    if (!validator && /^(?:parse|validate|assert|clean)/.test(name) && values.some(isEnvironment))
      mayThrowUnverified(machine, `whether ${name} accepts the variables of Murph's host`, at);
    return;
  }
  const isLenient = validator.isLenient === true;
  const given = values.filter((value) => !isEnvironment(value)).map((value) => takeSnapshot(machine, value, at));
  const receiver: Snapshot = { kind: 'reference', module: callee.module, steps: callee.steps };
  const schemas = callee.steps.some(({ kind }) => kind === 'call') ? [receiver] : given;
  const data = values.find(isEnvironment) ?? values.find((value) => value.kind !== 'external') ?? argument(call, 0);
  const fail = (cause: string): void =>
    machine.mayThrow(machine.error({ message: `${name} throws ${cause}`, errorName: 'Error' }, at));

  const single = unsetVariableOf(data);
  if (single) {
    if (!schemas.some((schema) => schema.kind === 'reference' && allowsMissing(schema, isLenient)))
      fail(`when ${single} is not set`);
    return;
  }
  const isWhole = validator.readsEnvironment === true || isEnvironment(data);
  if (data.kind !== 'object') return;
  const keys = requiredKeys(schemas, isLenient);
  if (!keys) {
    const isAtRisk = isWhole || entriesOf(machine, data, at).items.some(({ value }) => unsetVariableOf(value));
    if (isAtRisk) mayThrowUnverified(machine, `whether ${name} accepts the variables of Murph's host`, at);
    return;
  }
  const missing = keys
    .map((key) => (validator.readsEnvironment ? key : unsetVariableOf(getProperty(machine, data, key, at))))
    .find(Boolean);
  if (missing) fail(`when ${missing} is not set`);
}

/** Waiting for a package at the top level mostly means waiting for a service, which may be down. */
export function judgePackagePromise(machine: Machine, promise: External, at: Span): void {
  const name = namesIn(promise).at(-1) ?? 'default';
  if (BUILDS.test(name) || VALIDATORS.some(({ packages }) => packages.test(promise.module))) return;
  mayThrowUnverified(
    machine,
    `whether ${name} of the package "${promise.module}" succeeds, which loading waits for`,
    promise.at ?? at,
  );
}
