import { invoke } from '../operations/calls';
import { getProperty } from '../operations/properties';
import { argument, argumentsFrom, type Call } from '../values/callable';
import { derive, join } from '../values/choice';
import { type External, isNullish, optionsOf, presenceOf, stringOf, UNDEFINED, type Value } from '../values/value';

const LOOKUP = /^(?:lodash(?:-es)?|es-toolkit\/compat)[./](get|invoke)(?:\.js)?$/;

/** Lodash's `get` and `invoke` with a known path, by which wrappers pick an SDK's method: `get(client, 'chat.delete')`. */
export function lookUpPath({ module, steps }: External, call: Call): Value | undefined {
  if (steps.length > 1) return undefined;
  const name = LOOKUP.exec(steps[0]?.kind === 'get' ? `${module}.${steps[0].name}` : module)?.[1];
  const paths = optionsOf(argument(call, 1)).map(stringOf);
  if (!name || !paths.every((path) => path !== undefined)) return undefined;
  const { machine, at } = call;
  const step = (owner: Value, key: string): Value =>
    derive(owner, (option) => (isNullish(option) ? UNDEFINED : getProperty(machine, option, key, at)));
  return join(
    paths.map((path) => {
      const keys = path.match(/[^.[\]]+/g) ?? [''];
      const self = keys.slice(0, -1).reduce(step, argument(call, 0));
      const found = step(self, keys.at(-1)!);
      if (name === 'invoke') return invoke(found, { machine, self, args: argumentsFrom(call, 2), at });
      return presenceOf(found) || call.args.items.length < 3 ? found : join([found, argument(call, 2)]);
    }),
  );
}
