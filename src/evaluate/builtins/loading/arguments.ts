import { isFunction } from '../../node/record';
import { toText } from '../../operations/conversion';
import { entriesOf } from '../../operations/enumeration';
import { argumentValues, type Call } from '../../values/callable';
import { whenPresent } from '../../values/choice';
import { isExact, type Obj } from '../../values/object';
import type { Recipe, Trial } from '../../values/recipe';
import { unsetVariableIn } from '../../values/text';
import { optionsOf, type Scalar, stringOf, type Unknown, type Value } from '../../values/value';

/** These keep a trial short, whatever the author wrote. Past one of them, a smaller value stands in. */
const MAX_LENGTH = 2048;
const MAX_VALUES = 64;
const MAX_DEPTH = 3;

const SAMPLES = { string: 'any text', number: 1, boolean: true };
/** What Intl says of the host, and takes back. */
const RESOLVED_OPTIONS: Readonly<Record<string, string>> = { timeZone: 'UTC', locale: 'en' };
/** Their numbers are never the size of something to allocate. */
const TAKES_ANY_NUMBER = /^(?:Date|Intl|Number|Math)\b|^(?:BigInt|isNaN|isFinite)$/;
/** Node 22 takes an offset as a time zone, and Node 20 does not. */
const ZONE_OFFSET = /^[+-]\d\d(?::?\d\d)?$/;
const INPUTS_BY_STRENGTH: readonly Trial['inputs'][] = ['certain', 'usual', 'sample'];

/** The call as it is on a host with no variables set. Nothing, if it is a method of an object that cannot be made again. */
export function trialOf(name: string, call: Call): Trial | undefined {
  const inputs = new Inputs(name, call);
  const isMethod = name.includes('.prototype.');
  const self = isMethod ? inputs.recipeOf(call.self) : classRecipe(call.self);
  if (isMethod && self!.kind !== 'call' && (self!.kind !== 'data' || self!.value == null)) return undefined;
  const args = argumentValues(call)
    .slice(0, MAX_VALUES)
    .map((value) => inputs.recipeOf(value));
  const recipe = { kind: 'call', name, isNew: call.newTarget !== undefined, self, args } as const;
  return { recipe, size: inputs.size, inputs: inputs.strength, variable: inputs.variable };
}

/** `Uint8Array.from` is inherited, and needs to know its class. */
function classRecipe(self: Value): Recipe | undefined {
  const name = self.kind === 'object' ? self.builtIn?.name : undefined;
  return name !== undefined && /^\w+\d\w*Array$/.test(name) && isFunction(name) ? { kind: 'class', name } : undefined;
}

class Inputs {
  strength: Trial['inputs'] = 'certain';
  variable: string | undefined;
  size = 1;

  constructor(
    private readonly name: string,
    private readonly call: Call,
  ) {}

  recipeOf(value: Value, depth = MAX_DEPTH): Recipe {
    if (++this.size > MAX_VALUES) return this.#sample('any');
    if (value.kind === 'choice') this.#weaken('usual');
    this.variable ??= unsetVariableIn(value);
    const usual = optionsOf(value)[0]!;
    switch (usual.kind) {
      case 'primitive':
        return this.#data(usual.value);
      case 'text':
        return this.#data(this.#textOf(usual));
      case 'object':
        return this.#object(usual, depth);
      case 'unknown':
        return this.#unknown(usual);
      default:
        return this.#sample('any');
    }
  }

  #weaken(strength: Trial['inputs']): void {
    if (INPUTS_BY_STRENGTH.indexOf(strength) > INPUTS_BY_STRENGTH.indexOf(this.strength)) this.strength = strength;
  }

  #sample(type: 'function' | 'any'): Recipe {
    this.#weaken('sample');
    return { kind: 'sample', type };
  }

  #standIn(value: Scalar): Recipe {
    this.#weaken('sample');
    return { kind: 'data', value };
  }

  #data(value: Scalar): Recipe {
    if (typeof value === 'string' && value.length > MAX_LENGTH) return this.#standIn(value.slice(0, MAX_LENGTH));
    if (typeof value === 'string' && ZONE_OFFSET.test(value) && /^(?:Intl|Date\.prototype)\./.test(this.name))
      return this.#standIn('UTC');
    if (isLargeNumber(value) && !TAKES_ANY_NUMBER.test(this.name))
      return this.#standIn(typeof value === 'string' ? String(MAX_LENGTH) : MAX_LENGTH);
    return { kind: 'data', value };
  }

  #textOf(value: Value): string {
    if (value.kind === 'primitive') return String(value.value);
    if (value.kind === 'text')
      return value.parts.map((part) => (typeof part === 'string' ? part : this.#textOf(part))).join('');
    this.#weaken(value.kind === 'choice' ? 'usual' : 'sample');
    if (value.kind === 'choice') return this.#textOf(value.options[0]!);
    return String(value.kind === 'unknown' && value.type === 'number' ? SAMPLES.number : SAMPLES.string);
  }

  #unknown({ type, builtIn, label }: Unknown): Recipe {
    if (!builtIn?.trial && label && Object.hasOwn(RESOLVED_OPTIONS, label))
      return this.#standIn(RESOLVED_OPTIONS[label]);
    const trial = builtIn?.trial;
    if (!trial || this.size + trial.size > MAX_VALUES || (trial.isLargeNumber && !TAKES_ANY_NUMBER.test(this.name)))
      return type && type !== 'object' ? this.#standIn(SAMPLES[type]) : this.#sample('any');
    this.size += trial.size;
    this.variable ??= trial.variable;
    this.#weaken(trial.inputs);
    return trial.recipe;
  }

  #object(object: Obj, depth: number): Recipe {
    if (object.callable) return this.#sample('function');
    if (object.className === 'URL' && this.name === 'Request')
      return this.recipeOf(toText(this.call.machine, object, this.call.at));
    if (depth === 0 || object.builtIn || !['Object', 'Array'].includes(object.className)) return this.#sample('any');
    const { items, rest } = entriesOf(this.call.machine, object, this.call.at);
    // What it inherits from a class of the author's is left out.
    const inherits = object.state.proto?.kind !== 'object' || !object.state.proto.builtIn;
    if (inherits || !isExact({ items, rest }) || items.length > MAX_VALUES / 2) this.#weaken('sample');
    const entries = items
      .slice(0, MAX_VALUES / 2)
      .map(({ key, value }) => [stringOf(key)!, this.recipeOf(whenPresent(value), depth - 1)] as const);
    return object.className === 'Array'
      ? { kind: 'array', items: entries.map(([, item]) => item) }
      : { kind: 'object', entries };
  }
}

/** Text such as "1e9", or a date, is taken as a size too. An impossible size only throws. */
function isLargeNumber(value: unknown): boolean {
  const size = typeof value === 'symbol' || (typeof value === 'object' && !value?.valueOf) ? 0 : Number(value);
  return size > MAX_LENGTH && Number.isFinite(size);
}

/** A trial whose result may be an input of later ones, unless that is too large. */
export function asInput(trial: Trial, result: unknown): Trial | undefined {
  const { length = 0, byteLength = 0 } = Object(result) as { length?: number; byteLength?: number };
  const isSmall = Math.max(length, byteLength) <= MAX_LENGTH * Float64Array.BYTES_PER_ELEMENT;
  return isSmall ? { ...trial, isLargeNumber: isLargeNumber(result) } : undefined;
}
