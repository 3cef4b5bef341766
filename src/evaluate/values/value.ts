import type { Span } from '../../files/source-file';
import type { PromiseOrigin } from '../hazards';
import type { Thrown } from '../machine/control';
import type { Machine } from '../machine/machine';
import type { NodeFeature } from '../node/record';
import type { Insertion } from '../provenance';
import type { Snapshot, Step } from '../snapshot';
import type { Narrowing } from './cells';
import type { Lineage } from './lineage';
import type { Key, Obj } from './object';
import { clock, type Observable, observeOnce } from './observations';
import type { BuiltInOrigin } from './recipe';

/** A value while the evaluator runs. `snapshot.ts` describes the same kinds for the layers above. */
export type Value = Primitive | Text | Obj | External | Choice | Unknown;

export type Scalar = string | number | boolean | bigint | symbol | null | undefined;

export interface Primitive {
  readonly kind: 'primitive';
  readonly value: Scalar;
  readonly at?: Span;
  readonly pieces?: readonly Primitive[];
  /** It is `undefined` because this variable is not set. */
  readonly unsetVariable?: string;
  /** It is `undefined` because Node has no such member. */
  readonly lacks?: NodeFeature;
}

export interface Text {
  readonly kind: 'text';
  readonly parts: readonly (string | Value)[];
  /** How many values with a provenance it holds, at any depth. */
  readonly followed?: number;
  /** For each part that comes from a handler's argument, the places that put it into text, innermost first. */
  readonly insertions?: readonly (readonly Insertion[] | undefined)[];
  readonly at?: Span;
}

export interface External {
  readonly kind: 'external';
  readonly module: string;
  readonly steps: readonly Step[];
  readonly at?: Span;
  /** Functions of the author that were passed to the call that made it. */
  readonly wraps?: readonly Value[];
  /** Functions of the author in the options that it was made with, which any call of it may run. */
  readonly hooks?: readonly Value[];
  /** It went through `util.promisify`, and so brings its own callback. */
  readonly isPromisified?: boolean;
  /** It is known to be a promise, which can reject with these. */
  readonly rejection?: { readonly origin: PromiseOrigin; readonly thrown: readonly Thrown[] };
}

/** A value that a test can teach something about. */
interface Narrowable extends Observable {
  readonly at?: Span;
  narrowing?: Narrowing;
  readonly implies?: Implication;
}

/** Passes on what follows from a value being truthy or not: for `!x`, the opposite of `x`. */
export interface Implication<Held = unknown> {
  /** It closes over nothing, so that a summary can compare and copy the implication. */
  run(machine: Machine, truth: boolean, held: Held): void;
  readonly held: Held;
}

export interface Choice extends Narrowable {
  readonly kind: 'choice';
  /** Never nested. The first is the one on a host with no variables set. */
  readonly options: readonly Value[];
  /** The choice that this one was worked out from, with the result for each of its options. */
  readonly source?: { readonly choice: Choice; readonly results: readonly Value[] };
}

export interface Unknown extends Narrowable {
  readonly kind: 'unknown';
  readonly type?: 'string' | 'number' | 'boolean' | 'object';
  readonly className?: 'Response' | 'BigInt';
  readonly truth?: boolean;
  /** Known to be neither `null` nor `undefined`. */
  readonly present?: boolean;
  readonly label?: string;
  readonly path?: readonly string[];
  readonly excused?: boolean;
  /** For a value that was worked out from one with a `path`, how. */
  readonly lineage?: Lineage;
  readonly builtIn?: BuiltInOrigin;
  /** It is this value, as JSON. */
  readonly json?: Snapshot;
  /** It stands for every property that was copied from this symbolic argument. */
  readonly spreadOf?: Unknown;
  /** So that reading a property twice gives one value, which a test can narrow. */
  members?: Map<Key, Unknown>;
  /** For a narrower copy, the value that keeps the members of both. */
  readonly base?: Unknown;
}

export function primitive(value: Scalar, at?: Span, pieces?: readonly Primitive[]): Primitive {
  return { kind: 'primitive', value, at, pieces };
}

export function unsetVariable(name: string): Primitive {
  return { kind: 'primitive', value: undefined, unsetVariable: name };
}

export const UNDEFINED = primitive(undefined);
export const TRUE = primitive(true);
export const FALSE = primitive(false);

/** As an option of a property or an item: on that path it is not there at all. */
export const ABSENT = primitive(undefined);

const NOTHING: Partial<Unknown> = {};

/** Every unknown is made here, with every field, so that they all have one shape for the engine. */
export function unknown(type?: Unknown['type'], at?: Span, known = NOTHING): Unknown {
  const { className, truth, present, label, path, excused, lineage, builtIn, json, spreadOf, base, implies } = known;
  return {
    kind: 'unknown',
    type,
    at,
    className,
    truth,
    present,
    label,
    path,
    excused,
    lineage,
    builtIn,
    json,
    spreadOf,
    base,
    implies,
    members: undefined,
    narrowing: undefined,
    createdIn: clock.epoch,
    observedIn: clock.epoch,
  };
}

/** Stands in after a fault that has been reported, so that one mistake gives one finding. */
export function excused(at?: Span): Unknown {
  return unknown(undefined, at, { excused: true });
}

/** An unknown worked out from others, which keeps their name and their excuse. */
export function unknownFrom(inputs: readonly Value[], type?: Unknown['type'], at?: Span): Unknown {
  const result = unknown(type, at) as { -readonly [Key in keyof Unknown]: Unknown[Key] };
  for (const input of inputs) {
    for (const option of optionsOf(input)) {
      if (option.kind !== 'unknown') continue;
      result.label ??= option.label;
      result.excused ||= option.excused;
    }
  }
  return result;
}

export function choice(options: readonly Value[], source?: Choice['source'], implies?: Choice['implies']): Choice {
  return {
    kind: 'choice',
    options,
    source,
    implies,
    narrowing: undefined,
    at: options.find((option) => option.at)?.at,
    createdIn: clock.epoch,
    observedIn: clock.epoch,
  };
}

/** What the last test on the current path has made of the value. */
export function narrowerOf(value: Choice | Unknown): Value | undefined {
  const narrower = value.narrowing?.stored;
  observeOnce(narrowerOf, value, narrower);
  return narrower;
}

export function boolean(value: boolean | undefined): Value {
  return value === undefined ? unknown('boolean') : value ? TRUE : FALSE;
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === 'choice' ? value.options : [value];
}

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === 'primitive' && typeof value.value === 'string' ? value.value : undefined;
}

export function numberOf(value: Value | undefined): number | undefined {
  return value?.kind === 'primitive' && typeof value.value === 'number' ? value.value : undefined;
}

export function isUndefined(value: Value): boolean {
  return value.kind === 'primitive' && value.value === undefined;
}

export function isNullish(value: Value): boolean {
  return value.kind === 'primitive' && value.value == null;
}

export function isStringLike(value: Value): boolean {
  return optionsOf(value).every(
    (option) =>
      option.kind === 'text' ||
      stringOf(option) !== undefined ||
      (option.kind === 'unknown' && option.type === 'string'),
  );
}

/** The answer that all options give, or nothing. */
export function agreed(value: Value, ask: (option: Value) => boolean | undefined): boolean | undefined {
  if (value.kind !== 'choice') return ask(value);
  const first = ask(value.options[0]!);
  return value.options.every((option) => ask(option) === first) ? first : undefined;
}

export function truthOf(value: Value): boolean | undefined {
  switch (value.kind) {
    case 'primitive':
      return Boolean(value.value);
    case 'object':
      return true;
    case 'text':
      return value.parts.some((part) => typeof part === 'string') || undefined;
    case 'external':
      return isExternalObject(value) || undefined;
    case 'choice':
      return agreed(value, truthOf);
    case 'unknown':
      return value.type === 'object' || value.truth;
  }
}

/** Whether it is neither `null` nor `undefined`. */
export function presenceOf(value: Value): boolean | undefined {
  if (value.kind === 'choice') return agreed(value, presenceOf);
  if (value.kind === 'primitive') return value.value != null;
  if (value.kind === 'unknown') return value.type || value.truth ? true : value.present;
  return value.kind !== 'external' || isExternalObject(value) || undefined;
}

/** A module, one of its exports or an instance. What a call returns could be anything. */
export function isExternalObject({ steps }: External): boolean {
  return steps.length === 0 || steps.at(-1)!.kind === 'new' || (steps.length === 1 && steps[0]!.kind === 'get');
}
