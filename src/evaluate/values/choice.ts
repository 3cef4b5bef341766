import { isSameExternal } from './external';
import { ABSENT, type Choice, choice, optionsOf, UNDEFINED, unknownFrom, type Value } from './value';

/** Beyond these, more options cost time and tell nothing. Objects get more room, since they may hold code to follow. */
const MAX_PLAIN_OPTIONS = 16;
const MAX_OPTIONS = 64;

/** One of `values`, in their order. */
export function join(values: readonly Value[], source?: Choice['source']): Value {
  const first = values[0] ?? UNDEFINED;
  if (values.every((value) => value === first)) return first;
  const options: Value[] = [];
  let overflow: Value[] | undefined;
  for (const value of values) {
    for (const option of optionsOf(value)) {
      if (options.some((other) => isSame(other, option))) continue;
      const room = option === ABSENT ? Infinity : option.kind === 'object' ? MAX_OPTIONS : MAX_PLAIN_OPTIONS;
      if (options.length < room) options.push(option);
      else (overflow ??= []).push(option);
    }
  }
  if (overflow && !options.some(isBlank)) options.push(unknownFrom(overflow));
  return options.length === 1 ? options[0]! : choice(options, source);
}

function isBlank(value: Value): boolean {
  return value.kind === 'unknown' && !value.type && !value.path && value.truth === undefined;
}

export function isSame(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (left.kind === 'primitive' && right.kind === 'primitive') {
    return Object.is(left.value, right.value) && left !== ABSENT && right !== ABSENT;
  }
  if (left.kind === 'unknown' && right.kind === 'unknown') {
    return (
      left.type === right.type &&
      left.className === right.className &&
      left.label === right.label &&
      left.path === right.path &&
      left.lineage?.key === right.lineage?.key &&
      left.builtIn?.prototype === right.builtIn?.prototype &&
      left.builtIn?.trial === right.builtIn?.trial &&
      left.json === right.json &&
      left.spreadOf === right.spreadOf &&
      left.truth === right.truth &&
      left.present === right.present &&
      !left.excused === !right.excused
    );
  }
  if (left.kind === 'external' && right.kind === 'external') return isSameExternal(left, right);
  if (left.kind !== 'text' || right.kind !== 'text' || left.parts.length !== right.parts.length) return false;
  return left.parts.every((part, index) => {
    const other = right.parts[index]!;
    return typeof part === 'string' || typeof other === 'string' ? part === other : isSame(part, other);
  });
}

/** Applies an operation with no side effects to each option. A test of the result then narrows the input too. */
export function derive(value: Value, operation: (option: Value) => Value): Value {
  if (value.kind !== 'choice') return operation(value);
  const results = value.options.map(operation);
  return join(results, { choice: value, results });
}

export function mayBeAbsent(value: Value): boolean {
  return value.kind === 'choice' && value.options.includes(ABSENT);
}

/** The value on the paths where it is there. */
export function whenPresent(value: Value): Value {
  return mayBeAbsent(value) ? join(optionsOf(value).filter((option) => option !== ABSENT)) : value;
}

/** The value with `fallback` on the paths where it is not there. */
export function orWhenAbsent(value: Value, fallback: () => Value): Value {
  return mayBeAbsent(value) ? join(optionsOf(value).map((option) => (option === ABSENT ? fallback() : option))) : value;
}

export function joinOptional(left: Value | undefined, right: Value | undefined): Value | undefined {
  return left && right ? join([left, right]) : (left ?? right);
}
