// How often polling code repeats is never known. So its state is widened before the first turn, which then stands for any.
// If that guess proves too narrow, the code still gets its second turn.
import type { Machine } from '../machine/machine';
import type { Scope } from '../machine/scope';
import { widenCounter } from '../machine/widening';
import type { Node } from '../syntax/parse';
import { loopStateOf } from '../syntax/polling';
import { join } from '../values/choice';
import { isInstance, type Sequence } from '../values/object';
import { numberOf, truthOf, unknown } from '../values/value';

/** Says whether the loop polls, and so has no known number of turns. */
export function widenIfPolling(machine: Machine, loop: Node, scope: Scope): boolean {
  if (!machine.inHandler || !loopStateOf(loop).isPolling) return false;
  const { counters, cursors, lists } = loopStateOf(loop);
  const hasCounted = widenCounters(machine, counters, scope);
  for (const name of cursors) {
    const binding = scope.find(name);
    if (binding?.state?.kind === 'primitive' && !truthOf(binding.state))
      machine.heap.set(binding, join([binding.state, unknown(undefined, undefined, { label: name })]));
  }
  for (const name of lists) {
    const list = scope.find(name)?.state;
    if (list && isInstance(list, 'Array')) machine.heap.edit(list).rest ??= unknown();
  }
  return hasCounted;
}

/** Says whether any of the variables held a known number. */
export function widenCounters({ heap }: Machine, names: Iterable<string>, scope: Scope): boolean {
  const counters = Array.from(names, (name) => scope.find(name)).filter(
    (binding) => numberOf(binding?.state) !== undefined,
  );
  for (const counter of counters) heap.set(counter!, widenCounter(counter!.state!));
  return counters.length > 0;
}

/** The loop polls once for each of a list of numbers, such as its delays. */
export function pollsOverNumbers(machine: Machine, loop: Node, { items, rest }: Sequence): boolean {
  const areNumbers = !rest && items.length > 1 && items.every(({ value }) => numberOf(value) !== undefined);
  return areNumbers && machine.inHandler && loopStateOf(loop).isPolling;
}
