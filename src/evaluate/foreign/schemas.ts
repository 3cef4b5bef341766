import { passLookUp } from '../machine/guards';
import type { Machine } from '../machine/machine';
import { assume, implying, IS_TRUTHY } from '../machine/narrowing';
import { isSymbolic, memberOf } from '../machine/symbolic';
import { callWith } from '../operations/calls';
import { newRegExp } from '../operations/instances';
import { getProperty } from '../operations/properties';
import { takeSnapshot } from '../operations/snapshots';
import type { Snapshot } from '../snapshot';
import { argumentValues, type Call } from '../values/callable';
import { holdsArgument } from '../values/lineage';
import { type External, unknown, type Value } from '../values/value';
import { fieldSchemasOf, letsTextThrough, namesIn, onlyPatternOf } from './schema-reading';
import { schemaOfMethod, validatorOf } from './validators';

/** What a schema shows of the texts that pass it. */
interface Checked {
  /** These are taken to be safe. */
  readonly narrowed: Value[];
  /** These came out true. */
  readonly tests: Value[];
}

/** A schema gives back the text that it was given, so that text is still a handler's argument. Nothing for any other call. */
export function parsedBySchema(callee: External, call: Call, result: External): Value | undefined {
  const { machine, at } = call;
  const values = argumentValues(call);
  const validator = validatorOf(callee.module);
  const name = validator && namesIn(callee).at(-1);
  if (!name || !values.some(mayHoldArgument)) return undefined;
  const [isThrowing, field] = [validator.throwing.includes(name), validator.reporting?.[name]];
  if (!isThrowing && !field) return undefined;
  const given = values.find(({ kind }) => kind === 'external');
  const schema = schemaOfMethod(callee) ?? (given && takeSnapshot(machine, given, at));

  /** An object with these properties, whose others are the package's. */
  function recordOf(properties: Record<string, Value>): Value {
    const record = machine.newRecord(properties, at);
    record.state.proto = result;
    return record;
  }

  const checked: Checked = { narrowed: [], tests: [] };
  function textsKept(own: Snapshot, data: Value): Value | undefined {
    if (!mayHoldArgument(data)) return undefined;
    if (letsTextThrough(own)) return data;
    const pattern = onlyPatternOf(own);
    if (pattern) {
      const regExp = newRegExp(machine, pattern.source, pattern.flags, at);
      checked.tests.push(callWith(machine, getProperty(machine, regExp, 'test', at), [data], at, regExp));
      return data;
    }
    const fields = fieldSchemasOf(own);
    if (!fields) checked.narrowed.push(data);
    const texts = fields?.flatMap(([key, inner]): [string, Value][] => {
      const member = isSymbolic(data)
        ? memberOf(data, key, at)
        : data.kind === 'object' && data.state.props.get(key)?.value;
      const kept = member && textsKept(inner, member);
      return kept ? [[key, kept]] : [];
    });
    return texts && recordOf(Object.fromEntries(texts));
  }

  const parsed = schema && textsKept(schema, values.find(mayHoldArgument)!);
  if (!field) {
    assumeChecked(machine, true, { checked, isPass: true });
    return parsed;
  }
  const verdict = (isPass: boolean): Value => implying(unknown(undefined, at), assumeChecked, { checked, isPass });
  return recordOf({ ...(parsed && { [field]: parsed }), success: verdict(true), error: verdict(false) });
}

/** Once the check has passed, what it narrows is safe even where the code goes on to use what it gave the check. */
function assumeChecked(
  machine: Machine,
  truth: boolean,
  { checked, isPass }: { checked: Checked; isPass: boolean },
): void {
  if (truth !== isPass) return;
  for (const each of checked.narrowed) passLookUp(machine, each);
  for (const test of checked.tests) assume(machine, test, IS_TRUTHY, true);
}

/** As `input` does, or `{ query: input.query }`. */
function mayHoldArgument(value: Value): boolean {
  if (value.kind !== 'object') return holdsArgument(value);
  return !value.callable && !value.builtIn && [...value.state.props.values()].some((slot) => holdsArgument(slot.value));
}
