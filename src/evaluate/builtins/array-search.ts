import { withGuards } from '../machine/guards';
import type { Machine } from '../machine/machine';
import { decide, runOptionally } from '../machine/paths';
import { visitSequence } from '../operations/long-lists';
import { areEqual } from '../operations/operators';
import { gathered } from '../operations/treatments';
import { noteComparison } from '../operations/uses';
import { argument, type Call, type Native } from '../values/callable';
import { derive, mayBeAbsent, whenPresent } from '../values/choice';
import { holdsArgument, sourceOf } from '../values/lineage';
import { isExact, type Slot } from '../values/object';
import { agreed, boolean, primitive, truthOf, unknown, type Value } from '../values/value';
import { applyCallback, itemsOf, noteAsyncCallback } from './array-items';

/** The items that may be the first to pass a test, and whether one certainly does. */
interface Found {
  readonly found: Value[];
  readonly index: Value;
  readonly isCertain: boolean;
}

function search(call: Call, test: (item: Value, index: Value) => boolean | undefined, backwards = false): Found {
  const sequence = itemsOf(call);
  const found: Value[] = [];
  const isPlaceKnown = isExact(sequence);
  let index: Value = unknown('number');
  const mayGoOn = ({ value }: Slot, turn: number): boolean => {
    call.machine.step();
    const position = isPlaceKnown ? primitive(backwards ? sequence.items.length - 1 - turn : turn) : unknown('number');
    const passes = test(whenPresent(value), position);
    const isCertain = passes === true && !mayBeAbsent(value);
    if (isCertain && found.length === 0) index = position;
    if (passes !== false) found.push(whenPresent(value));
    return !isCertain;
  };
  const testRest = (rest: Value): void => {
    if (truthOf(runOptionally(call.machine, () => boolean(test(rest, unknown('number'))))) !== false) found.push(rest);
  };
  const ordered = backwards ? { ...sequence, items: sequence.items.toReversed() } : sequence;
  const isCertain = !visitSequence(call.machine, ordered, mayGoOn, testRest);
  return { found, index: found.length > 0 ? index : primitive(-1), isCertain };
}

/** `verdicts` holds what the callback gave for each item of which that is not known. */
export function searchByCallback(
  call: Call,
  wanted = true,
  backwards = false,
): Found & { verdicts: Map<Value, Value> } {
  const verdicts = new Map<Value, Value>();
  const test = (item: Value, index: Value): boolean | undefined => {
    const verdict = applyCallback(call, item, index);
    noteAsyncCallback(call, item, verdict, 'verdict');
    const truth = truthOf(verdict);
    if (truth === undefined) verdicts.set(item, verdict);
    return truth === undefined ? undefined : truth === wanted;
  };
  return { ...search(call, test, backwards), verdicts };
}

export function searchByValue(call: Call, wanted: Value, backwards = false): Found {
  if (sourceOf(wanted)?.[0] === 'file')
    for (const { value } of itemsOf(call).items) noteComparison(call.machine, wanted, value, call.at);
  return search(call, (item) => agreed(item, (option) => areEqual(option, wanted)), backwards);
}

function anyFound({ found, isCertain }: Found, whenFound = true): Value {
  return boolean(isCertain ? whenFound : found.length === 0 ? !whenFound : undefined);
}

export const includes: Native = (call) => derive(argument(call, 0), (wanted) => anyFound(searchByValue(call, wanted)));

export function quantifier(name: 'some' | 'every'): Native {
  return (call) => {
    const found = searchByCallback(call, name === 'some');
    return gathered(anyFound(found, name === 'some'), [...found.verdicts.values()], name);
  };
}

/** An item that a callback picked has passed that callback's guards. */
export function picked(machine: Machine, item: Value, verdict: Value | undefined): Value {
  if (!verdict || !holdsArgument(item)) return item;
  let passed = item;
  decide(
    machine,
    verdict,
    () => (passed = withGuards(item)),
    () => item,
  );
  return passed;
}
