// Code that may run any number of times is evaluated once, and its changes are then widened to stand for any number of runs.
// It is evaluated a second time only if it reads something that it changes, since only then can it take other branches.
import { Binding } from '../values/cells';
import { isSame, join, joinOptional, whenPresent } from '../values/choice';
import { isFollowed } from '../values/lineage';
import { type Contents, Obj } from '../values/object';
import { isNullish, numberOf, optionsOf, unknown, type Unknown, type Value } from '../values/value';
import type { Exit } from './control';
import type { Mark, Write } from './heap';
import type { Machine } from './machine';
import { runOptionally } from './paths';

/** A second turn sees the widened state; a third would show nothing new. */
export const MAX_UNCERTAIN_TURNS = 2;

/**
 * Forgets what depends on the number of turns since the mark: counters become unknown, and lists that grew become open.
 * Says whether another turn could go differently. `exits` are the paths that left during this turn.
 */
export function widen({ heap }: Machine, mark: Mark, exits: readonly Exit[] = []): boolean {
  const changes = heap.changesSince(mark).filter(({ cell }) => cell instanceof Binding || cell instanceof Obj);
  const needsAnotherTurn = changes.some((change) => affectsNextTurn(change, mark));
  for (const { cell, before } of changes) {
    if (cell instanceof Obj) widenContents(heap.edit(cell), before as Contents);
    else if (cell.stored) heap.set(cell, widenCounter(cell.stored as Value));
  }
  // A later turn takes the same exits, with what the earlier ones have left behind.
  for (const { state } of needsAnotherTurn ? [] : exits) {
    for (const { cell, before } of changes) {
      const atExit = state!.states.get(cell) ?? before;
      if (cell instanceof Obj || atExit === before)
        state!.states.set(cell, cell.merge(atExit as never, cell.stored as never));
    }
  }
  // The exits now share states with the heap, which must not change those in place.
  heap.mark();
  return needsAnotherTurn;
}

/** Whether the turn that began at the mark has read what this write changes. */
export function affectsNextTurn({ cell, before, readIn }: Write, turn: Mark): boolean {
  // A write to an object keeps the rest of it, so a read counts whether it came before or after.
  if (cell instanceof Obj) return cell.readIn >= turn.epoch;
  return readIn >= turn.epoch && !covers(before as Value | undefined, cell.stored as Value);
}

/** Whether a turn that began with `before` has already stood for one that begins with `after`. */
function covers(before: Value | undefined, after: Value): boolean {
  const earlier = before ? optionsOf(before) : [];
  const isCounter = before?.kind === 'unknown' && before.type === 'number';
  const hasBlank = earlier.some((option) => isPlainUnknown(option) && !option.type && option.present === undefined);
  return optionsOf(after).every(
    (option) =>
      (isCounter && (numberOf(option) !== undefined || (option.kind === 'unknown' && option.type !== 'string'))) ||
      (hasBlank && (isPlainUnknown(option) || isNullish(option))) ||
      earlier.some((each) => isSame(each, option)),
  );
}

function isPlainUnknown(value: Value): value is Unknown {
  return value.kind === 'unknown' && !isFollowed(value) && !value.json && !value.className;
}

export function widenCounter(value: Value): Value {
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
  const results: Value[] = [];
  for (let isDue = true; isDue && results.length < MAX_UNCERTAIN_TURNS;) {
    const mark = machine.heap.mark();
    results.push(runOptionally(machine, run));
    isDue = widen(machine, mark);
  }
  return join(results);
}
