// What an interceptor in the style of axios changes about the requests of its client.
import { chainOf, type Completion } from '../machine/control';
import type { Step } from '../snapshot';
import { argument, type Call } from '../values/callable';
import { type External, optionsOf, type Value } from '../values/value';

/** The parts of a client's error that hold the request. */
const HOLDS_REQUEST = /^(config|request|response|headers|toJSON)$/;

function interceptorsIn(steps: readonly Step[]): number {
  return steps.findIndex((step) => step.kind === 'get' && step.name === 'interceptors');
}

export function isInterceptor(received: Value): received is External {
  return received.kind === 'external' && interceptorsIn(received.steps) >= 0;
}

/** Notes it if the callback handles the failures of a client's requests, and never passes on the error that it `received`. */
export function noteReplacedErrors(call: Call, callback: Value, received: External, ending: Completion<Value>): void {
  const { module, steps } = received;
  const index = interceptorsIn(steps);
  const side = steps[index + 1];
  if (side?.kind !== 'get' || side.name !== 'response' || callback !== argument(call, 1)) return;
  const rejections = (ending.result ? optionsOf(ending.result) : []).flatMap((result) =>
    result.kind === 'object' ? (result.completion?.thrown ?? []) : [],
  );
  if ([...ending.thrown, ...rejections].some(({ value }) => holdsRequest(value, received))) return;
  const { machine, at } = call;
  const client = steps.slice(0, index);
  machine.trace.hazards.push({ kind: 'replaced-errors', module, client, chain: chainOf(machine.stack, at) });
}

/** A new error may keep the old one in a property, such as `cause`. */
function holdsRequest(value: Value, received: External, isNested = false): boolean {
  return optionsOf(value).some((option) => {
    if (option.kind === 'object')
      return !isNested && [...option.state.props.values()].some((slot) => holdsRequest(slot.value, received, true));
    if (option.kind !== 'external' || !option.steps.includes(received.steps.at(-1)!)) return false;
    return option.steps
      .slice(received.steps.length)
      .every((step) => step.kind !== 'get' || HOLDS_REQUEST.test(step.name ?? ''));
  });
}
