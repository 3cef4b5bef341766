import { join } from '../values/choice';
import { optionsOf, UNDEFINED, type Value } from '../values/value';
import { type Exit, Thrown } from './control';
import type { Capture } from './heap';
import type { Machine } from './machine';
import { assume, narrowed, IS_TRUTHY, narrow, type Predicate } from './narrowing';

/**
 * Runs each of several paths from the current state, and merges those that come through. The first is the usual one.
 * A path gives `undefined` if it has left by a jump. If all of them throw, so does this.
 */
export function explore<Result>(machine: Machine, paths: readonly (() => Result | undefined)[]): Result[] {
  const { heap, frame, usual } = machine;
  const mark = heap.mark();
  const exitsBefore = frame.exits.length;
  const results: Result[] = [];
  const states: Capture[] = [];
  const thrown: Thrown[] = [];
  machine.openPaths++;
  frame.splits++;
  for (const [index, path] of paths.entries()) {
    machine.usual = usual && index === 0;
    try {
      const result = path();
      if (result !== undefined) {
        results.push(result);
        states.push(heap.capture(mark.length));
      }
    } catch (error) {
      if (!(error instanceof Thrown)) throw error;
      thrown.push(error);
    }
    heap.rewind(mark);
  }
  machine.openPaths--;
  frame.splits--;
  machine.usual = usual && !frame.exits.slice(exitsBefore).some((exit) => exit.usual);
  const certain = thrown.length === paths.length ? thrown[0] : undefined;
  if (certain && !machine.inHandler) throw certain;
  for (const each of thrown) if (each !== certain) machine.mayThrow(each);
  if (certain) throw certain;
  heap.join(mark.length, states);
  return results;
}

/** Runs the side that the answer selects, or both if it cannot be told. */
export function decide<Result>(
  machine: Machine,
  tested: Value,
  yes: () => Result | undefined,
  no: () => Result | undefined,
  predicate: Predicate = IS_TRUTHY,
): Result[] {
  const value = narrowed(tested);
  const answer = predicate.answer(value);
  if (answer !== undefined) {
    const result = answer ? yes() : no();
    return result === undefined ? [] : [result];
  }
  const usually = predicate.answer(optionsOf(value)[0]!) ?? true;
  const side = (assumed: boolean) => (): Result | undefined => {
    assume(machine, value, predicate, assumed);
    return assumed ? yes() : no();
  };
  return explore(machine, [side(usually), side(!usually)]);
}

export function choose(
  machine: Machine,
  tested: Value,
  yes: () => Value,
  no: () => Value,
  predicate?: Predicate,
): Value {
  return join(decide(machine, tested, yes, no, predicate));
}

/** Applies an operation that may have side effects to each option, on a path of its own. */
export function forEachOption(machine: Machine, value: Value, operation: (option: Value) => Value): Value {
  if (value.kind !== 'choice') return operation(value);
  const results = explore(
    machine,
    value.options.map((option) => () => {
      narrow(machine, value, (other) => other === option);
      return operation(option);
    }),
  );
  return join(results, results.length === value.options.length ? { choice: value, results } : undefined);
}

/** Runs code that may or may not happen. */
export function runOptionally(machine: Machine, run: () => Value, usually = true): Value {
  let result: Value = UNDEFINED;
  const paths = [(): Value => (result = run()), (): Value => UNDEFINED];
  explore(machine, usually ? paths : paths.reverse());
  return result;
}

/** Ends the current path with a jump. It goes on when its target calls `mergeExits`. */
export function addExit(
  machine: Machine,
  kind: Exit['kind'],
  value: Value,
  label?: string,
  othersFollow = false,
): void {
  const { frame } = machine;
  const isOnlyPath = !othersFollow && frame.splits === 0 && frame.exits.length === 0;
  frame.exits.push({
    kind,
    label,
    value,
    usual: machine.usual,
    state: isOnlyPath ? undefined : machine.heap.capture(frame.start),
  });
  machine.openPaths++;
}

/**
 * Merges the current path, if it is still `flowing`, with the exits since `from` that `accepts` takes.
 * Returns those exits, the usual one first.
 */
export function mergeExits(machine: Machine, from: number, flowing: boolean, accepts: (exit: Exit) => boolean): Exit[] {
  const { frame, heap } = machine;
  if (frame.exits.length <= from) return [];
  const waiting = frame.exits.splice(from);
  const only = waiting[0]!;
  // Most functions return once, with no other path open.
  if (waiting.length === 1 && !only.state && accepts(only)) {
    machine.openPaths--;
    machine.usual = only.usual || (flowing && machine.usual);
    return waiting;
  }
  const arrived = waiting.filter(accepts).sort((a, b) => Number(b.usual) - Number(a.usual));
  frame.exits.push(...waiting.filter((exit) => !accepts(exit)));
  machine.openPaths -= arrived.length;
  const states = arrived.flatMap((exit) => exit.state ?? []);
  if (states.length > 0) {
    if (flowing) states.splice(machine.usual ? 0 : states.length, 0, heap.capture(frame.start));
    heap.join(frame.start, states);
  }
  if (arrived[0]) machine.usual = arrived[0].usual || (flowing && machine.usual);
  return arrived;
}

/** Runs statements. If they throw while paths that left them are waiting, then only this path has thrown. */
export function runOnThisPath(machine: Machine, run: () => boolean, exitsBefore = machine.frame.exits.length): boolean {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof Thrown) || machine.frame.exits.length === exitsBefore) throw error;
    machine.mayThrow(error);
    return false;
  }
}
