// Packages are not evaluated, and building something with one is taken not to throw. These are the exceptions.
import type { Span } from '../../../files/source-file';
import { UNNAMED_LIBRARY } from '../../bundles/bundle';
import { allowsMissing, argumentsIn, namesIn, requiredKeys } from '../../foreign/schema-reading';
import { schemaOfMethod, type Validator, validatorOf, VALIDATORS } from '../../foreign/validators';
import type { Machine } from '../../machine/machine';
import { entriesOf } from '../../operations/enumeration';
import { isEnvironment } from '../../operations/environment';
import { getProperty } from '../../operations/properties';
import { takeSnapshot } from '../../operations/snapshots';
import type { Snapshot } from '../../snapshot';
import { argument, argumentValues, type Call } from '../../values/callable';
import { unsetVariableIn } from '../../values/text';
import { type External, isNullish, numberOf, optionsOf, type Value } from '../../values/value';
import { mayThrowUnverified } from './verdict';

/** Another package's function of such a name is taken to check the environment, if it is given that. */
const CHECKS = /^(?:parse|validate|assert|clean)/;
/** Such a call only builds something, though it gives a promise. */
const BUILDS = /^(?:create|init|make|build|compile|default$)/;

function unsetVariableOf(value: Value): string | undefined {
  return isNullish(optionsOf(value)[0]!) ? unsetVariableIn(value) : undefined;
}

/** An object in it holds an unset variable, or a number that was made from one. */
function holdsUnsetVariable(call: Call, value: Value, depth = 3): boolean {
  if (value.kind === 'choice') return Number.isNaN(numberOf(value.options[0])) || unsetVariableOf(value) !== undefined;
  if (value.kind !== 'object' || value.callable || depth === 0) return false;
  return (
    isEnvironment(value) ||
    entriesOf(call.machine, value, call.at).items.some((slot) => holdsUnsetVariable(call, slot.value, depth - 1))
  );
}

/** Notes that checking the environment against a schema throws on a host where the variables are not set. */
export function judgePackageCall(callee: External, call: Call): void {
  const { machine, at } = call;
  if (!machine.usual || callee.steps.at(-1)?.kind === 'call') return;
  const name = namesIn(callee).at(-1) ?? 'default';
  const validator = validatorOf(callee.module);
  const isChecking = validator
    ? validator.throwing.includes(name)
    : isUnnamed(callee)
      ? mayCheckEnvironment(name, call)
      : CHECKS.test(name) && argumentValues(call).some(isEnvironment);
  const required = callee.module === 'env-var' || isUnnamed(callee) ? requiredVariable(callee) : undefined;
  const outcome = required ?? (isChecking ? validate(callee, call, validator) : undefined);
  if (outcome === 'unknown')
    mayThrowUnverified(machine, `whether ${name} accepts what it is given on Murph's host`, at);
  else if (outcome)
    machine.mayThrow(
      machine.error({ message: `${name} throws when ${outcome.unset} is not set`, errorName: 'Error' }, at),
    );
}

function isUnnamed({ module }: External): boolean {
  return Object.values<string>(UNNAMED_LIBRARY).includes(module);
}

/** A library that a bundle does not name may be any validator, and its functions have lost their names. */
function mayCheckEnvironment(name: string, call: Call): boolean {
  const values = argumentValues(call);
  if (
    CHECKS.test(name) ||
    VALIDATORS.some(({ throwing }) => name !== 'default' && name !== 'create' && throwing.includes(name))
  )
    return values.some((value) => holdsUnsetVariable(call, value));
  const given = values.flatMap((value) =>
    value.kind === 'object' && !isEnvironment(value)
      ? [...value.state.props.values()].map((slot) => slot.value)
      : value,
  );
  return name === 'default' && given.some(isEnvironment);
}

type Validation = { readonly unset: string } | 'unknown' | undefined;

/** `env.get('ACME_KEY').required().asString()` */
function requiredVariable(callee: External): Validation {
  const [names, [variable]] = [namesIn(callee), argumentsIn(callee)];
  const isRequired = names.includes('required') && !names.includes('default') && /^as[A-Z]/.test(names.at(-1)!);
  return isRequired && variable?.kind === 'known' ? { unset: String(variable.value) } : undefined;
}

function validate(callee: External, call: Call, validator: Validator | undefined): Validation {
  if (!validator) return 'unknown';
  const { machine, at } = call;
  const { isLenient = false, readsEnvironment } = validator;
  const values = argumentValues(call);
  const own = schemaOfMethod(callee);
  const schemas: Snapshot[] = own
    ? [own]
    : values.filter((value) => !isEnvironment(value)).map((value) => takeSnapshot(machine, value, at));
  const data =
    values.find(isEnvironment) ?? values.find((value) => own || value.kind !== 'external') ?? argument(call, 0);

  const unset = unsetVariableOf(data);
  if (unset)
    return schemas.some((each) => each.kind === 'reference' && allowsMissing(each, isLenient)) ? undefined : { unset };
  if (data.kind !== 'object') return data.kind === 'unknown' || data.kind === 'external' ? 'unknown' : undefined;
  const keys = requiredKeys(schemas, isLenient);
  if (!keys) return readsEnvironment || holdsUnsetVariable(call, data) ? 'unknown' : undefined;
  if (readsEnvironment) return keys[0] === undefined ? undefined : { unset: keys[0] };
  const required = keys.map((key) => getProperty(machine, data, key, at));
  const missing = required.map(unsetVariableOf).find(Boolean);
  if (missing) return { unset: missing };
  return required.some((value) => holdsUnsetVariable(call, value)) ? 'unknown' : undefined;
}

/** Waiting for a package at the top level mostly means waiting for a service, which may be down. */
export function judgePackagePromise(machine: Machine, promise: External, at: Span): void {
  const name = namesIn(promise).at(-1) ?? 'default';
  // With no name, only its address tells a request from a factory.
  const isRequest =
    name === 'default' && (promise.module === UNNAMED_LIBRARY.network || argumentsIn(promise).some(isAddress));
  if ((BUILDS.test(name) && !isRequest) || validatorOf(promise.module)) return;
  mayThrowUnverified(
    machine,
    `whether ${name} of the package "${promise.module}" succeeds, which loading waits for`,
    promise.at ?? at,
  );
}

function isAddress(value: Snapshot): boolean {
  const start = value.kind === 'text' ? value.parts[0] : value.kind === 'known' ? value.value : undefined;
  return typeof start === 'string' && /^https?:\/\//.test(start);
}
