import type { Span } from '../../files/source-file';
import { quote } from '../../text/words';
import type { Bundle, BundledVariable, Need } from '../bundles/bundle';
import type { Failure, Machine } from '../machine/machine';
import type { Scope } from '../machine/scope';
import { builtInModule } from '../node/record';
import { callWith, invoke } from '../operations/calls';
import { setMember } from '../operations/mutation';
import { getProperty } from '../operations/properties';
import { argument, type Call, newBoundNative } from '../values/callable';
import { external, externalMember } from '../values/external';
import { excused, primitive, stringOf, UNDEFINED, type Value } from '../values/value';
import { newClosure } from '../walk/functions';
import { isDeclared } from '../walk/variables';

const DYNAMIC_REQUIRE = 'Dynamic require of';
const REQUIRE_BANNER = `import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);`;

/** Runs the author's part of a bundle, in which each library stands as an installed package would. */
export function runBundle(machine: Machine, bundle: Bundle, scope: Scope, runOwnCode: () => void): void {
  for (const [name, variable] of bundle.variables) scope.bindings.get(name)!.state = valueOf(machine, variable, scope);
  runOwnCode();
  // By now a banner has defined what it defines.
  meet(machine, bundle.needs, scope);
}

function valueOf(machine: Machine, variable: BundledVariable, scope: Scope): Value {
  switch (variable.kind) {
    case 'import':
      return variable.path.reduce(externalMember, external(variable.specifier, variable.at));
    case 'interop':
      return newBoundNative(machine, callInterop, newClosure(machine, variable.code, scope));
    default:
      return newBoundNative(machine, callStandIn, { variable, scope });
  }
}

function callInterop(call: Call, helper: Value): Value {
  return isForeign(argument(call, 0)) ? argument(call, 0) : invoke(helper, call);
}

/** A function of the bundler's or of a library's, whose code was cut out. */
type StandIn = Exclude<BundledVariable, { kind: 'import' | 'interop' }>;

function callStandIn(call: Call, { variable, scope }: { variable: StandIn; scope: Scope }): Value {
  const { machine } = call;
  switch (variable.kind) {
    case 'loader':
      meet(machine, variable.needs, scope, call.at);
      return external(variable.specifier, call.at);
    case 'factory': {
      const at = machine.statement ?? call.at;
      meet(machine, variable.needs, scope, at);
      setMember(machine, argument(call, 0), primitive('exports'), { value: external(variable.specifier, at), at });
      return UNDEFINED;
    }
    case 'unexpected':
      return machine.gap('a module of the bundle whose key is worked out as it runs', call.at);
    case 'require': {
      const real = scope.find('require')?.state;
      if (isDeclared(machine, 'require', scope))
        return invoke(real ?? getProperty(machine, machine.builtIn('globalThis'), 'require', call.at), call);
      const subject = stringOf(argument(call, 0)) ?? '…';
      meet(machine, [{ kind: 'require', subject, isCertain: true, at: call.at }], scope);
      return excused(call.at);
    }
  }
}

/** A package or one of Node's modules is its own namespace here. */
function isForeign(value: Value): boolean {
  return value.kind === 'external' || value.kind === 'unknown';
}

/** Reports the first need that is not met. One change to the build mends all of its kind. */
function meet(machine: Machine, needs: readonly Need[], scope: Scope, calledAt?: Span): void {
  for (const need of needs.toSorted((first, second) => Number(second.isCertain) - Number(first.isCertain))) {
    const at = calledAt ?? need.at;
    const failure = failureOf(machine, need, scope);
    if (failure) {
      if (isDynamicRequire(failure) && machine.trace.faults.some(isDynamicRequire)) return;
      // In a handler, only an import is a fault.
      const thrown = machine.error({ ...failure, kind: machine.inHandler ? 'import' : 'throw' }, at);
      if (need.isCertain) machine.raise(thrown);
      else machine.mayThrow(thrown);
      return;
    }
    if (need.kind === 'host')
      machine.gap(
        `bundled code that ${need.subject} as it loads. A source map would tell whether it is yours`,
        need.at,
      );
    if (!need.isCertain || need.kind === 'host' || need.kind === 'name' || builtInModule(need.subject)) continue;
    if (need.kind === 'file')
      machine.gap(`${subjectOf(need)}: it reads a file as it loads, and a bundle holds only code`, at);
    else callWith(machine, machine.surroundings.createRequire(UNDEFINED, at), [primitive(need.subject, at)], at);
  }
}

function failureOf(machine: Machine, need: Need, scope: Scope): Failure | undefined {
  const { kind, subject } = need;
  if (kind === 'require' && !isDeclared(machine, 'require', scope)) {
    return {
      errorName: 'Error',
      message: `${DYNAMIC_REQUIRE} ${quote(subject)} is not supported: ${subjectOf(need)} calls require, which an ES module does not have. Build with --banner:js="${REQUIRE_BANNER}"`,
    };
  }
  if (kind !== 'name' || isDeclared(machine, subject, scope)) return undefined;
  return {
    errorName: 'ReferenceError',
    message: `${subject} is not defined: ${subjectOf(need)} uses it, and an ES module does not have it. Leave the package out with --external:${need.library ?? 'NAME'}, and install it in the plugin's folder`,
  };
}

function subjectOf({ library }: Need): string {
  return library ? `the bundled package ${quote(library)}` : 'bundled code';
}

function isDynamicRequire({ message }: { message: string }): boolean {
  return message.startsWith(DYNAMIC_REQUIRE);
}
