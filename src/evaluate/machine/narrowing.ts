import { narrowingOf } from '../values/cells';
import { join } from '../values/choice';
import { lineageOfCopy } from '../values/lineage';
import {
  type Choice,
  choice,
  type Implication,
  narrowerOf,
  optionsOf,
  presenceOf,
  truthOf,
  type Unknown,
  unknown,
  type Value,
} from '../values/value';
import { passGuard } from './guards';
import type { Machine } from './machine';

/** What a condition asks of a value, and what the answer teaches about an unknown one. */
export interface Predicate {
  answer(value: Value): boolean | undefined;
  learn(value: Unknown, answer: boolean): Unknown;
}

export const IS_TRUTHY: Predicate = {
  answer: truthOf,
  learn: (value, truth) => refined(value, truth, value.present, value.implies),
};
export const IS_PRESENT: Predicate = {
  answer: presenceOf,
  learn: (value, present) => refined(value, present ? value.truth : false, present, value.implies),
};

/** The same unknown, with more known of it. */
function refined(
  value: Unknown,
  truth: boolean | undefined,
  present: boolean | undefined,
  implies: Unknown['implies'],
): Unknown {
  const { type, at, label, path, excused, json } = value;
  return unknown(type, at, {
    truth,
    present,
    label,
    path,
    excused,
    lineage: lineageOfCopy(value),
    json,
    base: value.base ?? value,
    implies,
  });
}

/** The value as far as the current path's tests have narrowed it. */
export function narrowed(value: Value): Value {
  const narrower = value.kind === 'choice' || value.kind === 'unknown' ? narrowerOf(value) : undefined;
  return narrower ? narrowed(narrower) : value;
}

export function assume(machine: Machine, tested: Value, predicate: Predicate, answer: boolean): void {
  const value = narrowed(tested);
  if (value.kind !== 'choice' && value.kind !== 'unknown') return;
  // Of `a || b`, only one may hold. Taking both to hold gives the code the benefit of the doubt.
  for (const option of optionsOf(value)) {
    if (option.kind !== 'unknown' || !option.lineage) continue;
    if (predicate === IS_TRUTHY ? truthOf(option) !== !answer : !option.type) passGuard(machine, option, answer);
  }
  if (predicate === IS_TRUTHY) value.implies?.run(machine, answer, value.implies.held);
  // Last, since this may narrow what the value was worked out from to a constant, which implies nothing.
  narrow(
    machine,
    value,
    (option) => predicate.answer(option) !== !answer,
    (option) =>
      option.kind === 'unknown' && predicate.answer(option) === undefined ? predicate.learn(option, answer) : option,
  );
}

/** From here on, on this path, the value is one of the options that `keep` accepts. */
export function narrow(
  machine: Machine,
  value: Value,
  keep: (option: Value) => boolean,
  refine = (option: Value): Value => option,
): void {
  const target = narrowed(value);
  if (target.kind !== 'choice' && target.kind !== 'unknown') return;
  const options = optionsOf(target);
  const kept = options.filter(keep).map(refine);
  if (kept.length > 0 && (kept.length < options.length || kept.some((option, index) => option !== options[index]))) {
    machine.heap.set(narrowingOf(target), join(kept));
  }
  if (target.kind === 'choice' && target.source) narrowSource(machine, target.source, keep);
}

function narrowSource(
  machine: Machine,
  { choice: origin, results }: NonNullable<Choice['source']>,
  keep: (option: Value) => boolean,
): void {
  const ruledOut = origin.options.filter((_, index) => !optionsOf(results[index]!).some(keep));
  if (ruledOut.length > 0) narrow(machine, origin, (option) => !ruledOut.includes(option));
}

/** The value, such that a test of it has these consequences for what it was worked out from. */
export function implying<Held>(value: Value, run: Implication<Held>['run'], held: Held): Value {
  const implies = { run, held };
  if (value.kind === 'unknown') return refined(value, value.truth, value.present, implies);
  return value.kind === 'choice' ? choice(value.options, value.source, implies) : value;
}
