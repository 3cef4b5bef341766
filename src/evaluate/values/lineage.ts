import {
  type Guard,
  isArgument,
  isGuard,
  type Operand,
  type Operation,
  type Provenance,
  type Test,
  type Treatment,
} from '../provenance';
import { narrowerOf, type Unknown, unknown, type Value } from './value';

/** A loop can treat a value without end. Past this length of its history, it is no longer followed. */
const MAX_KEY_LENGTH = 4_000;
/** Each `if (…) text += …` doubles the texts that a text may be. Past this many holes in them, it is no longer followed. */
const MAX_FOLLOWED_IN_TEXT = 256;
const MAX_WAYS = 16;

/** An unknown's provenance while the evaluator runs. It links to its parent, since a test of one tells about the other. */
export interface Lineage {
  readonly source: readonly string[];
  readonly parent?: Unknown;
  /** What was done since the parent. */
  readonly treatments: readonly Treatment[];
  /** The same value before any test narrowed it. */
  readonly original?: Unknown;
  /** Equal for values with the same source and history. */
  readonly key: string;
}

export function sourceOf(value: Value): readonly string[] | undefined {
  return value.kind === 'unknown' ? (value.lineage?.source ?? value.path) : undefined;
}

/** The value, or an option or a part of it, has a provenance. */
export function isFollowed(value: Value): boolean {
  if (value.kind === 'unknown') return value.lineage !== undefined || value.path !== undefined;
  if (value.kind === 'choice') return value.options.some(isFollowed);
  return value.kind === 'text' && isFewEnough(value.followed ?? 0);
}

export function countFollowed(values: readonly (string | Value)[]): number {
  let count = 0;
  for (const value of values) {
    if (typeof value === 'string') continue;
    if (value.kind === 'choice') count += countFollowed(value.options);
    else count += value.kind === 'text' ? (value.followed ?? 0) : Number(isFollowed(value));
  }
  return count;
}

export function isFewEnough(followed: number): boolean {
  return followed > 0 && followed <= MAX_FOLLOWED_IN_TEXT;
}

export function isFromArgument(value: Value): value is Unknown {
  const source = sourceOf(value);
  return source !== undefined && isArgument(source);
}

/** It is, or may be, or holds something from a handler's argument. */
export function holdsArgument(value: Value): boolean {
  if (value.kind === 'choice') return value.options.some(holdsArgument);
  return value.kind === 'text' ? value.insertions !== undefined : isFromArgument(value);
}

/** The options and parts of a value that have a provenance. */
export function followedIn(value: Value): Unknown[] {
  if (!isFollowed(value)) return [];
  if (value.kind === 'choice') return value.options.flatMap(followedIn);
  if (value.kind === 'text') return value.parts.flatMap((part) => (typeof part === 'string' ? [] : followedIn(part)));
  return value.kind === 'unknown' ? [value] : [];
}

export function operation(name: string, ...args: readonly Operand[]): Operation {
  return { name, args };
}

export function historyOf({ lineage, path }: Unknown): string {
  return lineage?.key ?? path!.join('.');
}

export function lineageOfSource(source: readonly string[]): Lineage {
  return { source, treatments: [], key: source.join('.') };
}

/** The lineage of what the operations make of a value, if that has a provenance. */
export function lineageAfter(parent: Value, ...treatments: readonly Operation[]): Lineage | undefined {
  const source = sourceOf(parent);
  if (!source || parent.kind !== 'unknown') return undefined;
  const key = historyOf(parent) + keyOf(treatments);
  return key.length > MAX_KEY_LENGTH ? undefined : { source, parent, treatments, key };
}

/** An argument's item is a source of its own, but a test of it, such as `text[0] === '-'`, tells about the whole. */
export function lineageOfItem(list: Unknown, key: string, source: readonly string[]): Lineage | undefined {
  const lineage = /^\d+$/.test(key) ? lineageAfter(list, operation('get', key)) : undefined;
  return lineage && { ...lineage, source };
}

/** `result`, marked as what the operations made of `parent`. */
export function treated(result: Value, parent: Value, ...operations: readonly Operation[]): Value {
  const lineage = result.kind === 'unknown' ? lineageAfter(parent, ...operations) : undefined;
  return lineage && result.kind === 'unknown' ? unknown(result.type, result.at, { ...result, lineage }) : result;
}

/** The same, for a test. Only those of a handler's argument are followed, since no test makes a secret safe to show. */
export function asTest(result: Value, subject: Value, ...operations: readonly Operation[]): Value {
  return isFromArgument(subject) ? treated(result, subject, ...operations) : result;
}

export function guardOf(ways: Guard['ways']): Guard {
  return { ways, key: ` (${ways.map((tests) => tests.map(({ key }) => key).join('&')).join('|')})` };
}

/** The test of what these operations make of a value, as a test of the value itself. */
export function testAfter(earlier: readonly Operation[], { operations, truth, key }: Test): Test {
  return { operations: [...earlier, ...operations], truth, key: keyOf(earlier) + key };
}

function keyOf(operations: readonly Operation[]): string {
  let key = '';
  for (const { name, args } of operations) {
    key += ` ${name}`;
    for (const operand of args) key += `\0${typeof operand === 'object' ? JSON.stringify(operand) : operand}`;
  }
  return key;
}

/** The lineage of a narrower copy of the value. */
export function lineageOfCopy(value: Unknown): Lineage | undefined {
  const source = sourceOf(value);
  if (!source || !isArgument(source) || value.lineage?.original) return value.lineage;
  return { source, treatments: [], key: historyOf(value), ...value.lineage, original: value };
}

/** The same value, known to have passed a guard. */
export function guarded(value: Unknown, guard: Guard): Unknown {
  const key = historyOf(value);
  if (key.length > MAX_KEY_LENGTH) return value;
  if (value.lineage?.treatments.some((each) => isGuard(each) && each.key === guard.key)) return value;
  const lineage = lineageOfCopy(value)!;
  return unknown(value.type, value.at, {
    ...value,
    base: value.base ?? value,
    lineage: { ...lineage, treatments: [...lineage.treatments, guard], key: key + guard.key },
  });
}

/** What two paths that each guarded one value both know of it: that it passed the guards of one or of the other. */
export function eitherGuarded(first: Value | undefined, second: Value | undefined): Unknown | undefined {
  if (first?.kind !== 'unknown' || second?.kind !== 'unknown') return undefined;
  const original = first.lineage?.original;
  if (!original || original !== second.lineage?.original) return undefined;
  const [left, right] = [first, second].map(({ lineage }) => lineage!.treatments.filter(isGuard)) as [Guard[], Guard[]];
  const shared = left.filter((guard) => right.includes(guard));
  const ways = [left, right].flatMap((guards) => waysThrough(guards.filter((guard) => !shared.includes(guard))));
  const result = (tellsNothing(ways) ? shared : [...shared, guardOf(ways)]).reduce(guarded, original);
  return result === original ? undefined : result;
}

/** Of several guards in a row, one that has many ways is left out, so that ways do not multiply. */
function waysThrough(guards: readonly Guard[]): Guard['ways'] {
  return guards.length === 1 ? guards[0]!.ways : [guards.flatMap(({ ways }) => (ways.length === 1 ? ways[0]! : []))];
}

/** As after `if (test) … else …`. */
function tellsNothing(ways: Guard['ways']): boolean {
  const single = ways.flatMap((tests) => (tests.length === 1 ? tests : []));
  return (
    ways.length > MAX_WAYS ||
    ways.some((tests) => tests.length === 0) ||
    single.some((one) => single.some((other) => one.truth !== other.truth && one.operations[0] === other.operations[0]))
  );
}

/** The value with all that the current path has shown of it, short of its being a constant. */
export function latest(value: Unknown): Unknown {
  const narrower = narrowerOf(value);
  return narrower?.kind === 'unknown' ? latest(narrower) : value;
}

/** The whole history, with the guards that its ancestors have passed by now. */
export function provenanceOf(value: Unknown): Provenance | undefined {
  const { lineage, path, at } = value;
  if (!lineage?.parent || lineage.source !== sourceOf(lineage.parent)) {
    const source = lineage?.source ?? path;
    return source && { source, treatments: lineage?.treatments.filter(isGuard) ?? [], readAt: at };
  }
  const inherited = provenanceOf(latest(lineage.parent));
  return inherited && { ...inherited, treatments: [...inherited.treatments, ...lineage.treatments] };
}
