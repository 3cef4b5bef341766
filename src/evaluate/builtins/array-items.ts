import { contains, isSameSpan } from '../../files/source-file';
import { checkCount } from '../limits';
import type { Machine } from '../machine/machine';
import { arrayLikeItems } from '../operations/array-likes';
import { isOwnPromise, noteUnawaited } from '../machine/unawaited';
import { callWith } from '../operations/calls';
import { argument, type Call } from '../values/callable';
import { joinOptional } from '../values/choice';
import type { Obj, Sequence } from '../values/object';
import { UNDEFINED, type Value } from '../values/value';

/** A copy, so that a callback may change the list. */
export function itemsOf({ machine, self, at }: Call): Sequence {
  return arrayLikeItems(machine, self, at);
}

export function liveItems(call: Call): Sequence {
  const { items, rest } = call.self.kind === 'object' ? call.self.state : { items: undefined, rest: undefined };
  return items ? { items, rest } : itemsOf(call);
}

export function append(machine: Machine, list: Obj, { items, rest }: Sequence): Value {
  const contents = machine.heap.edit(list);
  checkCount(contents.items!.length + items.length);
  machine.step(items.length / 4);
  for (const item of items) contents.items!.push(item);
  contents.rest = joinOptional(contents.rest, rest);
  return UNDEFINED;
}

export function applyCallback(call: Call, item: Value, index: Value): Value {
  return callWith(call.machine, argument(call, 0), [item, index, call.self], call.at, argument(call, 1));
}

/** For a method that does not wait for its callback. The items of a stream or a cursor come from one that may. */
export function noteAsyncCallback(call: Call, item: Value, result: Value, use: 'verdict' | 'forEach'): void {
  if (!isOwnPromise(result) || !result.at) return;
  const callbackAt = argument(call, 0).at;
  const isMadeByCallback = isSameSpan(result.at, call.at) || (callbackAt && contains(callbackAt, result.at));
  const mayBeStreamed = item.kind === 'external' && !item.steps.some(({ kind }) => kind === 'await');
  const message = use === 'verdict' ? 'every item passes' : 'nothing waits for it';
  if (isMadeByCallback && !mayBeStreamed) noteUnawaited(call.machine, result, message, call.at, use);
}

export function newIterator({ machine, at }: Call, sequence: Sequence): Value {
  return machine.newList(sequence, at, 'Iterator');
}
