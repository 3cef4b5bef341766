import type { Span } from '../../files/source-file';
import { callExternal, callUnknown } from '../foreign/calls';
import { failureOfUsing } from '../machine/node-features';
import { forEachOption } from '../machine/paths';
import { callWith, invoke, nameOf } from '../operations/calls';
import { getProperty, withoutNullish } from '../operations/properties';
import { forEachTableRow } from '../operations/table-rows';
import type { Call, Closure, NativeCallable } from '../values/callable';
import { isCallable, type Obj } from '../values/object';
import { UNDEFINED, type Value } from '../values/value';
import { instantiate } from './classes';
import { runClosure } from './functions';

/** Makes a call in the way that the kind of callee needs. Other code reaches this through `invoke`. */
export function dispatchCall(callee: Value, call: Call, name?: Span): Value {
  const { machine, at } = call;
  machine.step();
  switch (callee.kind) {
    case 'choice':
      return forEachOption(
        machine,
        withoutNullish(machine, callee, () => notCallable(call, name), at),
        (option) => invoke(option, call.newTarget === callee ? { ...call, newTarget: option } : call, name),
      );
    case 'external':
      return forEachTableRow(call, () => callExternal(callee, call));
    case 'unknown':
      return callUnknown(callee, call);
    case 'object':
      if (callee.proxy) return invokeProxy(callee.proxy, call, name);
      if (!callee.callable) break;
      if (callee.callable.kind === 'native') return runNative(callee.callable, call);
      if (call.newTarget)
        return isConstructor(callee)
          ? instantiate(callee, call)
          : machine.fail({ message: notCallable(call, name) }, at);
      if (callee.callable.kind === 'closure') return runFunction(callee, callee.callable, call);
      return machine.fail({ message: `${nameOf(name)} is a class, so it needs "new"` }, at);
  }
  return machine.fail(failureOfUsing(machine, callee, notCallable(call, name)), at);
}

function runNative({ run, held }: NativeCallable, call: Call): Value {
  return forEachTableRow(call, () => run(call, held));
}

function runFunction({ takenFrom }: Obj, closure: Closure, call: Call): Value {
  // A method that has lost its object crashes, unless something binds it. That must not hide what it would do.
  const owned = takenFrom && call.self === UNDEFINED && call.machine.inHandler ? { ...call, self: takenFrom } : call;
  return forEachTableRow(
    call,
    () => call.machine.summaries?.call(closure, owned, runClosure) ?? runClosure(closure, owned),
  );
}

function notCallable({ newTarget }: Call, name: Span | undefined): string {
  return `${nameOf(name)} is not a ${newTarget ? 'constructor' : 'function'}`;
}

function isConstructor(callee: Obj): boolean {
  return callee.state.props.has('prototype');
}

function invokeProxy({ target, traps }: NonNullable<Obj['proxy']>, call: Call, name?: Span): Value {
  const { machine, at } = call;
  const trap = getProperty(machine, traps, call.newTarget ? 'construct' : 'apply', at);
  if (!isCallable(trap)) return invoke(target, call, name);
  const args = machine.newList(call.args, at);
  return callWith(machine, trap, call.newTarget ? [target, args] : [target, call.self, args], at, traps);
}
