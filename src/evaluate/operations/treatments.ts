import { passLookUp } from '../machine/guards';
import type { Machine } from '../machine/machine';
import { implying } from '../machine/narrowing';
import { isGuard, type Operand, type Operation } from '../provenance';
import { join } from '../values/choice';
import {
  followedIn,
  historyOf,
  holdsArgument,
  isFollowed,
  isFromArgument,
  lineageAfter,
  operation,
  provenanceOf,
  treated,
} from '../values/lineage';
import { choice, optionsOf, stringOf, type Text, type Unknown, unknown, type Value } from '../values/value';

/** Stands for the other unknown parts of a text. */
const SOME_WORD = 'x';
/** Each origin becomes an option of the result, and options multiply the paths to follow. */
const MAX_ORIGINS = 3;

/** A known argument as plain data, in a list of one. */
export function operandOf(value: Value): [Operand] | undefined {
  if (value.kind === 'object') return value.regExp && [{ source: value.regExp.source, flags: value.regExp.flags }];
  if (value.kind !== 'primitive' || typeof value.value === 'symbol' || typeof value.value === 'bigint')
    return undefined;
  return [value.value];
}

export function operandsOf(values: readonly Value[]): Operand[] | undefined {
  const operands = values.map(operandOf);
  return operands.every((each) => each !== undefined) ? operands.flat() : undefined;
}

/** For an operation that works character by character: the same text, with it done to each hole that has a provenance. */
export function treatHoles(value: Value, treatment: Operation): Value {
  if (!isFollowed(value)) return value;
  if (value.kind === 'choice') return choice(value.options.map((option) => treatHoles(option, treatment)));
  if (value.kind === 'text')
    return {
      ...value,
      parts: value.parts.map((part) => (typeof part === 'string' ? part : treatHoles(part, treatment))),
    };
  const hole = value as Unknown;
  const { label, excused, truth } = hole;
  return unknown('string', hole.at, { label, excused, truth, lineage: lineageAfter(hole, treatment) });
}

/** Each value with a provenance that the subject may be or hold, with the operations that make the subject of it. */
function originsOf(subject: Value): [Unknown, Operation[]][] {
  const origins = new Map<string, [Unknown, Operation[]]>();
  function search(value: Value, around: Operation[]): void {
    if (origins.size >= MAX_ORIGINS || !isFollowed(value)) return;
    if (value.kind === 'unknown') origins.set(historyOf(value), [value, around]);
    else if (value.kind === 'choice') for (const option of value.options) search(option, around);
    else if (value.kind === 'text') {
      const { parts } = value;
      for (const [index, part] of parts.entries()) {
        if (typeof part === 'string' || !isFollowed(part)) continue;
        const within = operation('within', outline(parts.slice(0, index)), outline(parts.slice(index + 1)));
        search(part, parts.length > 1 ? [within, ...around] : around);
      }
    }
  }
  search(subject, []);
  return [...origins.values()];
}

function outline(parts: Text['parts']): string {
  return parts.map((part) => (typeof part === 'string' ? part : SOME_WORD)).join('');
}

/** What an operation on a whole subject gave, with the unknown in it marked as made from that subject. */
export function madeFrom(result: Value, subject: Value, treatment: Operation): Value {
  if (result.kind === 'choice') {
    const options = result.options.map((option) => madeFrom(option, subject, treatment));
    return options.every((option, index) => option === result.options[index]) ? result : join(options);
  }
  if (result.kind !== 'unknown') return result;
  const isText = result.type !== 'boolean' && result.type !== 'number';
  const origins = originsOf(subject).filter(([value]) => isText || isFromArgument(value));
  return origins.length > 0
    ? join(origins.map(([value, before]) => treated(result, value, ...before, treatment)))
    : result;
}

const MIRRORED: Readonly<Record<string, string>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=', '===': '===' };

/** The result of a comparison, as a test of whichever side comes from a handler's argument. */
export function compared(result: Value, operator: string, left: Value, right: Value): Value {
  if (result.kind !== 'unknown') return result;
  if (!holdsArgument(left)) return holdsArgument(right) ? compared(result, MIRRORED[operator]!, right, left) : result;
  const constant = operandOf(right);
  if (constant) return madeFrom(result, left, operation(operator, ...constant));
  if (operator !== '===') return result;
  // As in `name === path.basename(name)`.
  const [own, other] = followedIn(right).some(isFromArgument) ? [left, right] : [];
  if (own?.kind === 'unknown' && other?.kind === 'unknown') {
    const [copy, original] = other.lineage?.parent ? [other, own] : [own, other];
    const treatments = copy.lineage?.treatments.filter((each): each is Operation => !isGuard(each)) ?? [];
    const [only] = treatments.length === 1 ? treatments : [];
    if (only) return treated(result, original, operation('isUnchangedBy', only.name, ...only.args));
  }
  return madeFrom(result, left, operation('isListed'));
}

/** The result of looking a key up in the author's own data. Where it is truthy, the key is one of the author's. */
export function ifFound(key: Value, result: Value): Value {
  return holdsArgument(key) ? implying(result, assumeFound, key) : result;
}

function assumeFound(machine: Machine, isFound: boolean, key: Value): void {
  if (isFound) passLookUp(machine, key);
}

/** The answer of `some` or `every`, given the tests that its callback made. */
export function gathered(result: Value, verdicts: readonly Value[], name: 'some' | 'every'): Value {
  if (result.kind !== 'unknown') return result;
  const tests = verdicts.flatMap(optionsOf).filter(isFromArgument);
  const isOfItem = (test: Unknown): boolean =>
    provenanceOf(test)!.treatments.some((each) => !isGuard(each) && each.name === 'each');
  const answers = tests.map((test) => (isOfItem(test) ? treated(result, test, operation(name)) : test));
  return answers.length > 0 ? join([result, ...answers]) : result;
}

/** The text that any number of such items make. */
export function joinedItems(result: Value, item: Value, separator: Value): Value {
  if (!isFollowed(item)) return result;
  if (item.kind === 'unknown') return treated(result, item, operation('joinItems', stringOf(separator) ?? ','));
  return join([result, ...optionsOf(item).filter(isFollowed)]);
}
