// Building an SDK's client is taken not to throw, unless its row says that it refuses to be built without its key.
import { GeneratedFile } from '../../../files/generated-file';
import { getProperty } from '../../operations/properties';
import { argument, type Call } from '../../values/callable';
import { unsetVariableIn } from '../../values/text';
import { type External, isNullish, optionsOf, stringOf, type Value } from '../../values/value';
import { CLIENT_ROWS, type ClientRow } from './rows/clients';

const ROWS_BY_MODULE = new Map(CLIENT_ROWS.flatMap((row) => row.modules.split(' ').map((module) => [module, row])));
const MARKED_MODULES = [...ROWS_BY_MODULE].filter(([, { mark }]) => mark);

/** The package of such a client, if this text is from its code. */
export function clientIn(text: string): string | undefined {
  return MARKED_MODULES.find(([, { mark }]) => text.includes(mark!))?.[0];
}

/** `majorOf` gives the installed version of a package, or NaN. */
export function judgeClient({ module, steps }: External, call: Call, majorOf: (name: string) => number): void {
  const { machine, at } = call;
  const row = ROWS_BY_MODULE.get(module);
  if (!row || !machine.usual) return;
  const name = steps.map((step) => (step.kind === 'get' && step.name) || '?').join('.') || 'default';
  const variable = row.exports.split(' ').includes(name) && missingVariable(row, call);
  if (!variable) return;
  // A bundle does not say which version it holds.
  const major = majorOf(module);
  if (Number.isNaN(major) ? !(at.file instanceof GeneratedFile) : major < (row.since ?? 0)) return;
  const message = `The client of "${module}" throws when ${variable} is not set`;
  machine.mayThrow(machine.error({ message, errorName: 'Error' }, at));
}

function missingVariable({ needs, takesEmpty, variable }: ClientRow, call: Call): string | undefined {
  const isMissing = (value: Value): boolean => {
    const usual = optionsOf(value)[0]!;
    return isNullish(usual) || (!takesEmpty && stringOf(usual) === '');
  };
  return needs
    .split(' ')
    .map((need) => need.split('|').map((path) => valueAt(path, call)))
    .filter((values) => values.every((value) => value && isMissing(value)))
    .map((values) => values.map((value) => variableIn(value!)).find(Boolean) ?? variable)
    .find(Boolean);
}

/** Nothing, if something on the way is given in another form, such as an address in place of options. */
function valueAt(path: string, call: Call): Value | undefined {
  const [position, ...keys] = path.split('.');
  let value = argument(call, Number(position));
  for (const key of keys) {
    if (isNullish(optionsOf(value)[0]!)) return value;
    if (value.kind !== 'object') return undefined;
    value = getProperty(call.machine, value, key, call.at);
  }
  return value;
}

/** Also the variable of `process.env.ACME_KEY ?? ''`. */
function variableIn(value: Value): string | undefined {
  const set = optionsOf(value).find((option) => option.kind === 'unknown' && option.path?.[0] === 'env');
  return unsetVariableIn(value) ?? (set?.kind === 'unknown' ? set.path![1] : undefined);
}
