import { isSymbolic, memberOf } from '../machine/symbolic';
import type { Snapshot, Step } from '../snapshot';
import { argument, type Call } from '../values/callable';
import { holdsArgument } from '../values/lineage';
import type { External, Value } from '../values/value';

const SCHEMA_PACKAGES = /^(zod|yup)(\/|$)/;
const PARSES = new Set(['parse', 'parseAsync', 'validate', 'validateSync', 'cast']);
const PARSES_SAFELY = new Set(['safeParse', 'safeParseAsync']);
/** Methods of a schema that leave any character in a text. Any other, such as `regex` or `uuid`, is taken to make it safe. */
const LETS_TEXT_THROUGH = new Set(
  'z coerce string min max nonempty trim toLowerCase toUpperCase optional nullable nullish required default describe strict passthrough'.split(
    ' ',
  ),
);

/** A schema gives back the text that it was given, so that text is still a handler's argument. Nothing for any other call. */
export function parsedBySchema({ module, steps }: External, call: Call, result: External): Value | undefined {
  const last = steps.at(-1);
  const name = last?.kind === 'get' ? (last.name ?? '') : '';
  if (!SCHEMA_PACKAGES.test(module) || !(PARSES.has(name) || PARSES_SAFELY.has(name))) return undefined;
  const parsed = textsKept(steps.slice(0, -1), argument(call, 0), call, result);
  return parsed && PARSES_SAFELY.has(name) ? recordOver(result, { data: parsed }, call) : parsed;
}

function textsKept(schema: readonly Step[], given: Value, call: Call, result: External): Value | undefined {
  if (!holdsArgument(given)) return undefined;
  const names = schema.flatMap((step) => (step.kind === 'get' ? (step.name ?? '*') : []));
  if (!names.every((name) => LETS_TEXT_THROUGH.has(name) || name === 'object')) return undefined;
  if (names.includes('string')) return given;
  const shape = shapeOf(schema);
  if (shape?.kind !== 'fields' || !isSymbolic(given)) return undefined;
  const texts = [...shape.fields].flatMap(([key, { value }]): [string, Value][] => {
    const kept = value.kind === 'reference' && textsKept(value.steps, memberOf(given, key, call.at), call, result);
    return kept ? [[key, kept]] : [];
  });
  return recordOver(result, Object.fromEntries(texts), call);
}

/** The argument of `object(…)`. */
function shapeOf(schema: readonly Step[]): Snapshot | undefined {
  const made = schema[schema.findIndex((step) => step.kind === 'get' && step.name === 'object') + 1];
  return made?.kind === 'call' ? made.args[0] : undefined;
}

/** An object with these properties, whose others are the package's. */
function recordOver(result: External, properties: Record<string, Value>, { machine, at }: Call): Value {
  const record = machine.newRecord(properties, at);
  record.state.proto = result;
  return record;
}
