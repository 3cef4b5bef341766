import { type Guard, isGuard, type Operation, type Test } from '../provenance';
import { type Cell, Narrowing, narrowingOf } from '../values/cells';
import {
  eitherGuarded,
  followedIn,
  guarded,
  guardOf,
  historyOf,
  holdsArgument,
  testAfter,
  isFromArgument,
  latest,
  operation,
} from '../values/lineage';
import { choice, narrowerOf, type Unknown, type Value } from '../values/value';
import type { Exit } from './control';
import type { Machine } from './machine';

const GATHERERS = new Set(['joinItems', 'some', 'every']);
/** Whether these give something truthy tells what is in the text, as any boolean does. */
const FINDERS = new Set(['match', 'exec', '||', '&&']);

/** Records that a test of a handler's argument came out this way, on each value that led to the test. */
export function passGuard(machine: Machine, test: Value, truth: boolean): void {
  if (!isFromArgument(test) || !test.lineage?.parent) return;
  const last = ownOperations(test).at(-1);
  const { parent } = test.lineage;
  if (last?.name === '!') passGuard(machine, parent, !truth);
  // Harmful text comes in every length, though our samples do not.
  else if (isTest(test) && ownOperations(parent).at(-1)?.name !== 'lengthOfText')
    guardAncestors(machine, parent, ownOperations(test), truth);
}

/** Whether the value's truth tells something of a handler's argument. */
export function isTest(value: Value): value is Unknown {
  if (!isFromArgument(value) || !value.lineage?.parent) return false;
  return value.type === 'boolean' || FINDERS.has(ownOperations(value).at(-1)?.name ?? '');
}

/** Records that the value was found among the author's own data. */
export function passLookUp(machine: Machine, key: Value): void {
  for (const each of followedIn(key).filter(isFromArgument))
    guardAncestors(machine, each, [operation('isListed')], true);
}

/** Records that all of a list's items passed the guards that this one did, as after a loop that throws at a bad one. */
export function passForEveryItem(machine: Machine, item: Value): void {
  if (!isFromArgument(item) || !item.lineage?.parent || ownOperations(item).at(-1)?.name !== 'each') return;
  for (const { ways } of item.lineage.treatments.filter(isGuard)) {
    for (const { operations, truth } of ways.length === 1 ? ways[0]! : []) {
      const ofAll = [...ownOperations(item), ...operations, operation(truth ? 'every' : 'some')];
      guardAncestors(machine, item.lineage.parent, ofAll, truth);
    }
  }
}

export function ownOperations({ lineage }: Unknown): Operation[] {
  return lineage?.treatments.filter((treatment): treatment is Operation => !isGuard(treatment)) ?? [];
}

function guardAncestors(machine: Machine, subject: Unknown, operations: readonly Operation[], truth: boolean): void {
  let test: Test = { operations: [], truth, key: String(truth) };
  let earlier = operations;
  let ungathered = 0;
  for (let value: Unknown | undefined = subject; value; value = value.lineage?.parent) {
    for (const { name } of earlier) ungathered += name === 'each' ? 1 : GATHERERS.has(name) ? -1 : 0;
    // A test of one item says nothing of the whole list.
    if (ungathered > 0) return;
    test = testAfter(earlier, test);
    addGuards(machine, value, [guardOf([[test]])]);
    earlier = ownOperations(value);
  }
}

/** `value` may be a copy that a finished branch narrowed, as in `text && test(text)`, so its original gets them too. */
function addGuards(machine: Machine, value: Unknown, guards: readonly Guard[]): void {
  const original = value.lineage?.original ?? value;
  const current = latest(original);
  machine.step(guards.length);
  for (const before of new Set([current, latest(value)])) {
    const after = guards.reduce(guarded, before);
    if (after === before || narrowerOf(before)) continue;
    // Paths are merged cell by cell, so the original's cell holds all its guards.
    for (const each of before === current ? [original, before] : [before]) machine.heap.set(narrowingOf(each), after);
  }
}

/** The value with the guards that its options and parts have passed, which it then keeps beyond the current branch. */
export function withGuards(value: Value): Value {
  if (value.kind === 'unknown') {
    const now = latest(value);
    return now !== value && now.lineage && historyOf(now) !== historyOf(value) ? now : value;
  }
  if (value.kind === 'text' && value.insertions) {
    const parts = value.parts.map((part) => (typeof part === 'string' ? part : withGuards(part)));
    return parts.every((part, index) => part === value.parts[index]) ? value : { ...value, parts };
  }
  if (value.kind !== 'choice' || !holdsArgument(value)) return value;
  const options = value.options.map(withGuards);
  if (options.every((option, index) => option === value.options[index])) return value;
  const copy = choice(options, value.source, value.implies);
  // Asked so that a call which goes on with the copy is known to depend on the original.
  narrowerOf(value);
  copy.narrowing = narrowingOf(value);
  return copy;
}

/** The guards that were passed on the way to a function's exit, by the value that passed them. */
export function guardsAt({ state }: Exit): Unknown[] {
  const found: Unknown[] = [];
  state?.states.forEach((narrower, cell: Cell) => {
    const value = cell instanceof Narrowing ? (narrower as Value | undefined) : undefined;
    if (
      value?.kind === 'unknown' &&
      value.lineage?.original?.narrowing === cell &&
      value.lineage.treatments.some(isGuard)
    )
      found.push(value);
  });
  return found;
}

/** Records that a function left by one of several exits, each with the guards that `guardsAt` gave for it. */
export function passEither(machine: Machine, [first = [], ...others]: readonly (readonly Unknown[])[]): void {
  for (const value of first) {
    const { original } = value.lineage!;
    const merged = others.reduce<Unknown | undefined>(
      (known, values) =>
        eitherGuarded(
          known,
          values.find(({ lineage }) => lineage!.original === original),
        ),
      value,
    );
    if (merged) addGuards(machine, original!, merged.lineage!.treatments.filter(isGuard));
  }
}
