import { argumentValues, type Call, type Native, newNative } from '../values/callable';
import { entriesOf } from '../operations/enumeration';
import { holding } from '../values/holding';
import { isExact } from '../values/object';
import { unsetVariableIn, usualText } from '../values/text';
import { optionsOf, stringOf, unknown, type Value } from '../values/value';
import { callsUnknown } from './host';
import { forNames, type Members } from './members';

const STEPS_PER_TRIAL = 500;
const MAX_TEXT_LENGTH = 200;
const NOT_KNOWN = Symbol('not known');

/** Arguments as they are on a host with no variables set. */
class UsualArguments {
  /** They are the same on any host. */
  areCertain = true;
  variable: string | undefined;
  readonly data: unknown[];

  constructor(private readonly call: Call) {
    this.data = call.args.rest ? [NOT_KNOWN] : argumentValues(call).map((value) => this.#dataOf(value, 1));
  }

  #dataOf(value: Value, depth: number): unknown {
    this.areCertain &&= value.kind === 'primitive' || value.kind === 'object';
    this.variable ??= unsetVariableIn(value);
    const usual = optionsOf(value)[0]!;
    if (usual.kind !== 'object') {
      const text = usualText(usual);
      // Node 22 takes an offset as a time zone, and Node 20 does not.
      if (text === undefined || text.length > MAX_TEXT_LENGTH || /^[+-]\d\d:?/.test(text)) return NOT_KNOWN;
      return usual.kind === 'primitive' ? usual.value : text;
    }
    if (depth === 0 || !['Object', 'Array'].includes(usual.className) || usual.builtIn) return NOT_KNOWN;
    const entries = entriesOf(this.call.machine, usual, this.call.at);
    const pairs = entries.items.map((slot) => [stringOf(slot.key), this.#dataOf(slot.value, depth - 1)]);
    if (!isExact(entries) || pairs.some(([, item]) => item === NOT_KNOWN)) return NOT_KNOWN;
    return usual.className === 'Array' ? pairs.map(([, item]) => item) : Object.fromEntries(pairs);
  }
}

function throwing(
  { machine, at }: Call,
  what: string,
  errorName: string,
  areCertain: boolean,
  variable?: string,
): Value {
  const failure = { message: variable ? `${what} when ${variable} is not set` : what, errorName };
  return machine.failUsually(failure, at, areCertain) ?? unknown(undefined, at);
}

/**
 * A standard function with no side effects, whose result does not matter to us. While a module loads, it is tried on our own
 * Node, to see whether it takes its arguments.
 */
export function tried(name: string, host: object): Native {
  return (call) => {
    const { machine, newTarget, at } = call;
    const result = callsUnknown(call);
    const usual = machine.inHandler ? undefined : new UsualArguments(call);
    if (!usual || usual.data.includes(NOT_KNOWN)) return result;
    const { data, areCertain, variable } = usual;
    machine.step(STEPS_PER_TRIAL);
    let made: unknown;
    try {
      made = newTarget
        ? Reflect.construct(host as typeof Object, data)
        : Reflect.apply(host as typeof Object, undefined, data);
    } catch (error) {
      const { name: errorName, message } = error as Error;
      // Node's own message may repeat the argument, which may be a secret.
      const cause = /\bnew\b/.test(message)
        ? 'needs "new"'
        : /not a constructor/.test(message)
          ? 'takes no "new"'
          : undefined;
      throwing(
        call,
        `${name} ${cause ?? `throws a ${errorName} for these arguments`}`,
        errorName,
        areCertain || !!cause,
        cause ? undefined : variable,
      );
      return result;
    }
    if (!(made instanceof Date) || !Number.isNaN(made.getTime())) return result;
    const toISOString: Native = (later) => throwing(later, 'The date is not valid', 'RangeError', areCertain, variable);
    const date = machine.newRecord(
      { toISOString: newNative(machine, holding([areCertain, variable], toISOString)) },
      at,
    );
    date.state.proto = result;
    return date;
  };
}

const INTL_CLASSES = [
  'Collator',
  'DateTimeFormat',
  'DisplayNames',
  'ListFormat',
  'Locale',
  'NumberFormat',
  'PluralRules',
  'RelativeTimeFormat',
  'Segmenter',
] as const;

export const INTL: Members = forNames(INTL_CLASSES, (name) => {
  const run = tried(`Intl.${name}`, Intl[name]);
  return {
    make(machine) {
      const type = newNative(machine, run);
      type.state.proto = unknown('object');
      return type;
    },
  };
});
