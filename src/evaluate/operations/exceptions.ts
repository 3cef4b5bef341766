import type { Span } from '../../files/source-file';
import { quote } from '../../text/words';
import { chainOf, type Completion, Thrown } from '../machine/control';
import { type Machine, UNSEEN_ERROR } from '../machine/machine';
import { join } from '../values/choice';
import { usualText } from '../values/text';
import { optionsOf, unknown, type Value } from '../values/value';

function caughtAs(value: Value): Thrown | undefined {
  return value.kind === 'object' ? value.caughtAs : undefined;
}

export function thrownBy(machine: Machine, value: Value, at: Span): Thrown {
  const rethrown = caughtAs(value);
  if (rethrown) return rethrown;
  // One of several errors is passed on, and the first that we saw thrown is still the cause.
  const cause = optionsOf(value).map(caughtAs).find(Boolean);
  if (cause) return new Thrown(value, cause.fault, cause.usual && machine.usual);
  const text = usualText((value.kind === 'object' && value.state.props.get('message')?.value) || value);
  return new Thrown(
    value,
    {
      kind: 'throw',
      message: text ? `The code throws ${quote(text)}` : 'The code throws',
      chain: chainOf(machine.stack, at),
    },
    machine.usual,
  );
}

/** What a `catch` receives. */
export function caughtValue({ thrown, mayThrowOpaquely }: Completion<unknown>): Value {
  for (const each of thrown)
    if (each.value.kind === 'object' && each.value.caughtAs !== each) each.value.alter({ caughtAs: each });
  return join([
    ...thrown.map((each) => each.value),
    ...(mayThrowOpaquely ? [unknown('object', undefined, { label: UNSEEN_ERROR })] : []),
  ]);
}
