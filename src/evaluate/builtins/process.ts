import type { Span } from '../../files/source-file';
import { recordCall } from '../foreign/calls';
import type { Exit } from '../hazards';
import { chainOf, Thrown } from '../machine/control';
import type { Machine } from '../machine/machine';
import { hasFeature } from '../machine/node-features';
import { versionAsFeature } from '../node/versions';
import { invoke } from '../operations/calls';
import { getProperty } from '../operations/properties';
import { noteChange } from '../operations/shared-state';
import { noteUse } from '../operations/uses';
import { argument, argumentsFrom, type Call, newNative } from '../values/callable';
import { join } from '../values/choice';
import { external, externalMember } from '../values/external';
import { newContents, Obj, slotsOf } from '../values/object';
import { makePreexisting, observe } from '../values/observations';
import { excused, numberOf, primitive, UNDEFINED, unknown, unsetVariable, type Value } from '../values/value';
import { callsUnknown } from './host';
import { forNames, type Members } from './members';
import { timer, TIMERS } from './promises';
import { unmodelledFunction } from './unmodelled';

function environment(machine: Machine): Value {
  const env = new Obj('Env', newContents(machine.builtIn('Object.prototype')), 0);
  env.lookUp = lookUpVariable;
  return env;
}

function lookUpVariable(machine: Machine, name: string | undefined, keyAt: Span): Value | undefined {
  if (name === 'hasOwnProperty' || name === 'toJSON') return undefined;
  machine.trace.reads.push({ path: ['env', name ?? '*'], keyAt, guarded: true, chain: chainOf(machine.stack, keyAt) });
  return name === undefined ? unknown(undefined, keyAt) : variableOf(machine.builtIn('process'), name, machine);
}

/** Each variable is either not set, which counts as usual, or some unknown text. */
function variableOf(process: Obj, name: string, { variables }: Machine): Value {
  let value = variables.get(name);
  if (!value) {
    value = makePreexisting(() =>
      join([unsetVariable(name), unknown('string', undefined, { label: name, path: ['env', name] })]),
    );
    variables.set(name, value);
  }
  observe(variableOf, process, name, value, 0);
  return value;
}

function exit({ machine, at }: Call, name: Exit['name']): Value {
  machine.trace.hazards.push({ kind: 'exit', name, chain: chainOf(machine.stack, at) });
  const { value, fault } = machine.error({ message: 'process.exit ends Murph itself' }, at);
  if (!machine.inHandler) machine.record(new Thrown(value, fault, machine.usual), machine.openPaths === 0);
  throw new Thrown(excused(at), fault, machine.usual);
}

function noteCall(call: Call, name: string): void {
  noteChange(call.machine, { action: 'call', owner: 'process', name }, argument(call, 0), call.at);
}

/** The script that Node was started with is Murph's, so a module's "if run directly" part does not run. */
function commandLine(machine: Machine): Value {
  return machine.newList({
    items: slotsOf([unknown('string'), primitive('/murph/server.js')]),
    rest: unknown('string'),
  });
}

function nodeVersion(machine: Machine): string {
  const version = machine.surroundings.nodeVersion;
  hasFeature(machine, versionAsFeature(version));
  return version;
}

function versionNumber({ machine, at }: Call): Value {
  return primitive(nodeVersion(machine), at);
}

function writeToLog(call: Call): Value {
  noteUse(call.machine, 'log', argument(call, 0), call.at);
  return callsUnknown(call);
}

export const PROCESS: Members = {
  env: { make: environment },
  version: { get: ({ machine, at }) => primitive(`v${nodeVersion(machine)}`, at) },
  versions: {
    make(machine) {
      const versions = machine.newObject(undefined, 'Object', { rest: unknown('string') });
      versions.state.props.set('node', { value: UNDEFINED, getter: newNative(machine, versionNumber) });
      for (const name of ['v8', 'uv', 'openssl', 'modules'])
        versions.state.props.set(name, { value: unknown('string') });
      return versions;
    },
  },
  argv: { make: commandLine },
  pid: { make: () => unknown('number', undefined, { label: 'pid', truth: true }) },
  exit: (call) => exit(call, 'exit'),
  abort: (call) => exit(call, 'abort'),
  kill(call) {
    const { machine, at } = call;
    const [target, signal] = [argument(call, 0), argument(call, 1)];
    // Signal 0 only asks whether the process is there.
    if (numberOf(signal) === 0) return callsUnknown(call);
    if (target === getProperty(machine, machine.builtIn('process'), 'pid', at))
      machine.trace.hazards.push({ kind: 'exit', name: 'kill', chain: chainOf(machine.stack, at) });
    else recordCall(externalMember(external('node:process', at), 'kill'), call);
    return callsUnknown(call);
  },
  ...forNames(
    ['chdir', 'umask', 'setuid', 'setgid', 'removeAllListeners', 'setUncaughtExceptionCaptureCallback'],
    (name) => (call) => {
      if (name !== 'umask' || call.args.items.length > 0) noteCall(call, name);
      return name === 'chdir' ? unmodelledFunction('process.chdir')(call) : callsUnknown(call);
    },
  ),
  getBuiltinModule: (call) => invoke(call.machine.surroundings.createRequire(UNDEFINED, call.at), call),
  nextTick: TIMERS.queueMicrotask!,
  ...forNames(['on', 'once', 'addListener'], () => (call) => {
    noteCall(call, 'on');
    // Its events come when the process is ending anyway.
    timer(1, 'package')({ ...call, args: argumentsFrom(call, 1) });
    return call.self;
  }),
  loadEnvFile(call) {
    const { machine, at } = call;
    noteCall(call, 'loadEnvFile');
    machine.mayMissFile(
      { message: "process.loadEnvFile throws if Murph's host has no such file", errorName: 'Error' },
      at,
    );
    return UNDEFINED;
  },
  ...forNames(['stdout', 'stderr'], () => ({
    make(machine) {
      const stream = machine.newRecord({ write: newNative(machine, writeToLog) });
      stream.state.proto = unknown('object');
      return stream;
    },
  })),
  cwd: ({ at }) => unknown('string', at, { label: 'cwd' }),
};
