import { argument, argumentsFrom, type Call, newNative } from '../values/callable';
import { join } from '../values/choice';
import { holding } from '../values/holding';
import { unknown, type Value } from '../values/value';
import { invoke } from './calls';
import { sequenceOf } from './iteration';

export function applyFunctionMethod(callee: Value, name: 'call' | 'apply' | 'bind', call: Call): Value {
  const { machine, at } = call;
  const self = argument(call, 0);
  const args = argumentsFrom(call, 1);
  if (name === 'call') return invoke(callee, { machine, self, args, at });
  if (name === 'apply') {
    const list = argument(call, 1);
    return invoke(callee, {
      machine,
      self,
      args: list.kind === 'primitive' ? { items: [] } : sequenceOf(machine, list, at),
      at,
    });
  }
  const bound = newNative(
    machine,
    holding([callee, self, args], (later) =>
      invoke(callee, {
        ...later,
        self,
        args: {
          items: [...args.items, ...later.args.items],
          rest: args.rest ? join([args.rest, later.args.rest ?? unknown()]) : later.args.rest,
        },
        newTarget: later.newTarget && callee,
      }),
    ),
    callee.at ?? at,
  );
  bound.boundTo = callee;
  return bound;
}
