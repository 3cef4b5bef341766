import { argument, argumentsFrom, type Call, newBoundNative } from '../values/callable';
import { join } from '../values/choice';
import type { Sequence } from '../values/object';
import { unknown, type Value } from '../values/value';
import { arrayLikeItems, optionalItems } from './array-likes';
import { invoke } from './calls';

export function applyFunctionMethod(callee: Value, name: 'call' | 'apply' | 'bind', call: Call): Value {
  const { machine, at } = call;
  const self = argument(call, 0);
  const args = argumentsFrom(call, 1);
  if (name === 'call') return invoke(callee, { machine, self, args, at });
  if (name === 'apply')
    return invoke(callee, { machine, self, args: optionalItems(machine, argument(call, 1), at, arrayLikeItems), at });
  const bound = newBoundNative(machine, callBound, { callee, self, args }, callee.at ?? at);
  bound.boundTo = callee;
  return bound;
}

function callBound(later: Call, { callee, self, args }: { callee: Value; self: Value; args: Sequence }): Value {
  return invoke(callee, {
    ...later,
    self,
    args: {
      items: [...args.items, ...later.args.items],
      rest: args.rest ? join([args.rest, later.args.rest ?? unknown()]) : later.args.rest,
    },
    newTarget: later.newTarget && callee,
  });
}
