import { Binding } from '../values/cells';
import { join, joinOptional, whenPresent } from '../values/choice';
import { type Contents, Obj } from '../values/object';
import { numberOf, optionsOf, unknown, type Value } from '../values/value';
import type { Mark } from './heap';
import type { Machine } from './machine';
import { runOptionally } from './paths';

/**
 * After one turn of a loop that may take any number, forgets what depends on that number: counters become unknown,
 * and lists that grew become open. Says whether anything changed, since another turn may then take other branches.
 */
export function widen(machine: Machine, mark: Mark): boolean {
  let changed = false;
  for (const [cell, before] of machine.heap.statesAt(mark.length)) {
    if (cell.createdIn >= mark.epoch || cell.state === before) continue;
    if (cell instanceof Binding && cell.state) {
      changed = true;
      machine.heap.set(cell, widenCounter(cell.state));
    } else if (cell instanceof Obj) {
      // A generator cannot look at what it has yielded.
      changed ||= cell.className !== 'Iterator';
      widenContents(machine.heap.edit(cell), before as Contents);
    }
  }
  return changed;
}

/** Makes the state after one call stand for the state after any number. Says whether the call left anything behind. */
export function widenAcrossCalls(machine: Machine, mark: Mark): boolean {
  const left = [...machine.heap.statesAt(mark.length)].some(
    ([cell, before]) =>
      cell.createdIn < mark.epoch && cell.state !== before && (cell instanceof Binding || cell instanceof Obj),
  );
  if (left) widen(machine, mark);
  return left;
}

function widenCounter(value: Value): Value {
  const options = optionsOf(value);
  const others = options.filter((option) => numberOf(option) === undefined);
  return others.length === options.length ? value : join([...others, unknown('number', value.at)]);
}

function widenContents(contents: Contents, before: Contents): void {
  for (const [key, slot] of contents.props) {
    if (slot !== before.props.get(key) && before.props.has(key))
      contents.props.set(key, { ...slot, value: widenCounter(slot.value) });
  }
  const added = contents.items?.splice(before.items?.length ?? 0) ?? [];
  if (added.length > 0) contents.rest = joinOptional(contents.rest, join(added.map((item) => whenPresent(item.value))));
}

/** Runs code that may happen any number of times. */
export function repeatedly(machine: Machine, run: () => Value): Value {
  const mark = machine.heap.mark();
  const result = runOptionally(machine, run);
  return widen(machine, mark) ? join([result, rerun(machine, run)]) : result;
}

function rerun(machine: Machine, run: () => Value): Value {
  const mark = machine.heap.mark();
  const result = runOptionally(machine, run);
  widen(machine, mark);
  return result;
}
