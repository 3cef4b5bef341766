// Keeps the cost of a loop in step with its code and not with its data: once it has cost too much, the items that are left
// are merged into one, which stands for any of them.
import { LIMITS } from '../limits';
import type { Machine } from '../machine/machine';
import { join, joinOptional, whenPresent } from '../values/choice';
import { type Key, Obj, type Sequence, type Slot } from '../values/object';
import { ABSENT, optionsOf, type Primitive, unknown, type Value } from '../values/value';

/** A shorter list may be a table of routes, whose rows must not be mixed. */
const MIN_MERGED_ITEMS = 64;
const MAX_DISTINCT_VALUES = 12;
const MAX_DEPTH = 16;
const VALUES_PER_STEP = 16;

/** Whether a loop that began at that count of steps has had its share of exact turns. */
export function isLongLoop(machine: Machine, stepsAtStart: number): boolean {
  return machine.steps - stepsAtStart > (machine.inHandler ? LIMITS.exactHandlerLoopSteps : LIMITS.exactLoadLoopSteps);
}

/** Visits items in order while `visitItem` says to go on, and then the rest, if there is any. Says whether it got to the end. */
export function visitSequence(
  machine: Machine,
  { items, rest }: Sequence,
  visitItem: (slot: Slot, position: number) => boolean,
  visitRest: (rest: Value) => void,
): boolean {
  const { steps } = machine;
  let mayMerge = true;
  for (let position = 0; position < items.length; position++) {
    if (mayMerge && isLongLoop(machine, steps)) {
      mayMerge = false;
      const merger = new ItemMerger(machine);
      const merged = merger.mergeItems(items.slice(position));
      if (merged) {
        machine.heap.mark();
        visitRest(joinOptional(merged, rest)!);
        merger.passOnChanges();
        return true;
      }
    }
    if (!visitItem(items[position]!, position)) return false;
  }
  if (rest) visitRest(rest);
  return true;
}

export class ItemMerger {
  readonly #merged: { summary: Obj; contents: Obj['stored']; originals: readonly Obj[] }[] = [];

  constructor(private readonly machine: Machine) {}

  /** One value for all the items. Nothing if they are few, or hold anything but plain data, which has to be followed. */
  mergeItems(items: readonly Slot[]): Value | undefined {
    if (items.length < MIN_MERGED_ITEMS) return undefined;
    return this.#merge(
      items.map(({ value }) => whenPresent(value)),
      0,
    );
  }

  /** What was done to a merged object may have been done to any of those that it stands for. */
  passOnChanges(): void {
    for (const { summary, contents, originals } of this.#merged) {
      if (summary.stored === contents) continue;
      const changed = [...summary.stored.props].filter(([key, slot]) => slot !== contents.props.get(key));
      for (const original of originals) {
        const target = this.machine.heap.edit(original);
        target.rest = joinOptional(target.rest, summary.stored.rest);
        for (const [key, slot] of changed)
          target.props.set(key, { ...slot, value: join([slot.value, target.props.get(key)?.value ?? ABSENT]) });
      }
    }
  }

  #merge(values: readonly Value[], depth: number): Value | undefined {
    this.machine.step(values.length / VALUES_PER_STEP);
    const primitives: Primitive[] = [];
    const uncertain: Value[] = [];
    const objects = { Object: new Set<Obj>(), Array: new Set<Obj>() };
    for (const value of values) {
      for (const option of optionsOf(value)) {
        if (option.kind === 'primitive') primitives.push(option);
        else if (option.kind !== 'object') uncertain.push(option);
        else if (isPlainData(option) && depth < MAX_DEPTH) objects[option.className].add(option);
        else return undefined;
      }
    }
    const summaries = [objects.Object, objects.Array]
      .filter(({ size }) => size > 0)
      .map((originals) => this.#mergeObjects([...originals], depth + 1));
    if (!summaries.every((summary) => summary !== undefined)) return undefined;
    return join([...summaries, ...mergePrimitives(primitives), ...uncertain]);
  }

  #mergeObjects(originals: readonly Obj[], depth: number): Obj | undefined {
    const first = originals[0]!;
    if (originals.length === 1) return first;
    const columns = new Map<Key | number, Value[]>();
    const add = (key: Key | number, value: Value): void =>
      void (columns.get(key)?.push(value) ?? columns.set(key, [value]));
    const others: Value[] = [];
    // Lists of one length are tuples, such as entries, whose positions mean different things.
    const areTuples = originals.every(({ state }) => state.items?.length === first.state.items?.length);
    for (const { state } of originals) {
      state.props.forEach(({ value }, key) => add(key, value));
      state.items?.forEach(({ value }, position) =>
        areTuples ? add(position, value) : others.push(whenPresent(value)),
      );
      if (state.rest) others.push(state.rest);
    }

    const summary = this.machine.newObject(first.at, first.className, { items: first.state.items && [] });
    const contents = summary.stored;
    for (const [key, column] of columns) {
      const value = this.#merge(column.length < originals.length ? [...column, ABSENT] : column, depth);
      if (!value) return undefined;
      if (typeof key === 'number') contents.items![key] = { value };
      else contents.props.set(key, { value });
    }
    if (others.length > 0 && !(contents.rest = this.#merge(others, depth))) return undefined;
    this.#merged.push({ summary, contents, originals });
    return summary;
  }
}

/** Whether an object holds, at any depth, nothing that has to be followed: no code and nothing unknown. */
export function isKnownData(machine: Machine, root: Obj): boolean {
  const found = new Set([root]);
  for (const object of found) {
    if (!isPlainData(object) || object.state.rest) return false;
    const slots = [...object.state.props.values(), ...(object.state.items ?? [])];
    machine.step(slots.length / VALUES_PER_STEP);
    for (const { value } of slots) {
      if (value.kind === 'object') found.add(value);
      else if (value.kind !== 'primitive') return false;
    }
  }
  return true;
}

function isPlainData(object: Obj): object is Obj & { className: 'Object' | 'Array' } {
  const { className, builtIn, state } = object;
  if ((className !== 'Object' && className !== 'Array') || builtIn) return false;
  if (state.proto && (state.proto.kind !== 'object' || !state.proto.builtIn)) return false;
  for (const { getter } of state.props.values()) if (getter) return false;
  return true;
}

/** A few distinct values are kept, and many become an unknown of their type. Missing ones come last, as the unusual case. */
function mergePrimitives(primitives: readonly Primitive[]): Value[] {
  const distinct = [...new Map(primitives.map((each) => [each === ABSENT ? ABSENT : each.value, each])).values()];
  const ofType = (type: 'string' | 'number'): Value[] => {
    const values = distinct.filter(({ value }) => typeof value === type);
    return values.length > MAX_DISTINCT_VALUES ? [unknown(type, values[0]!.at)] : values;
  };
  const others = distinct.filter(({ value }) => typeof value !== 'string' && typeof value !== 'number');
  return [
    ...ofType('string'),
    ...ofType('number'),
    ...others.sort((a, b) => Number(a.value == null) - Number(b.value == null)),
  ];
}
