import { chainOf, Thrown } from '../machine/control';
import type { Machine } from '../machine/machine';
import { NODE_VERSION } from '../node/runtime';
import { invoke } from '../operations/calls';
import { argumentsFrom, type Call } from '../values/callable';
import { join } from '../values/choice';
import { holding } from '../values/holding';
import { newContents, Obj } from '../values/object';
import { excused, primitive, UNDEFINED, unknown, type Value } from '../values/value';
import { forNames, type Members } from './members';
import { timer, TIMERS } from './promises';

/** Each variable is either not set, which counts as usual, or some unknown text. */
function environment(machine: Machine): Value {
  const env = new Obj('Env', newContents(machine.builtIn('Object.prototype')), 0);
  const variables = new Map<string, Value>();
  env.lookUp = holding([variables], (name, keyAt) => {
    if (name === 'hasOwnProperty' || name === 'toJSON') return undefined;
    const path = ['env', name ?? '*'];
    machine.trace.reads.push({ path, keyAt, guarded: true, chain: chainOf(machine.stack, keyAt) });
    if (name === undefined) return unknown(undefined, keyAt);
    if (!variables.has(name)) {
      variables.set(
        name,
        join([
          { kind: 'primitive', value: undefined, unsetVariable: name },
          unknown('string', undefined, { label: name, path }),
        ]),
      );
    }
    return variables.get(name);
  });
  return env;
}

function exit({ machine, at }: Call): Value {
  const { value, fault } = machine.error({ message: 'process.exit ends Murph itself' }, at);
  if (!machine.inHandler) machine.record(new Thrown(value, fault, machine.usual), machine.openPaths === 0);
  throw new Thrown(excused(at), fault, machine.usual);
}

export const PROCESS: Members = {
  env: { make: environment },
  version: { make: () => primitive(NODE_VERSION) },
  versions: {
    make(machine) {
      const versions = machine.newRecord({ node: primitive(NODE_VERSION.slice(1)) });
      versions.state.rest = unknown('string');
      return versions;
    },
  },
  exit,
  abort: exit,
  getBuiltinModule: (call) => invoke(call.machine.surroundings.createRequire(UNDEFINED, call.at), call),
  nextTick: TIMERS.queueMicrotask!,
  ...forNames(['on', 'once', 'addListener'], () => (call) => {
    timer(1)({ ...call, args: argumentsFrom(call, 1) });
    return call.self;
  }),
  loadEnvFile({ machine, at }) {
    machine.mayMissFile(
      { message: "process.loadEnvFile throws if Murph's host has no such file", errorName: 'Error' },
      at,
    );
    return UNDEFINED;
  },
  cwd: ({ at }) => unknown('string', at, { label: 'cwd' }),
};
