import type { Span } from '../../files/source-file';
import type { Thrown } from '../machine/control';
import type { Machine } from '../machine/machine';
import { type External, optionsOf, type Value } from '../values/value';
import { errorOf } from './credentials';
import { calledName, failingOf } from './failing-calls';
import { asRisk, listenTo, MISSING_FILE, newOrigin, noteRejects, risk } from './rejections';

/** These give a promise of the work that they run. */
const RUNS_WORK = /^(p-(limit|map|retry|queue|all)|async-(retry|mutex)|bottleneck|exponential-backoff)$/;

function thrownByPromise(value: Value): Thrown[] {
  const promise = value.kind === 'object' ? value.completion : value.kind === 'external' ? value.rejection : undefined;
  return promise?.thrown.map(({ fault }) => asRisk(fault)) ?? [];
}

function riskOf(machine: Machine, call: External, at: Span): Thrown {
  const { module, steps } = call;
  const name = calledName(steps);
  const what = name ? `${name} of "${module}"` : `"${module}"`;
  const subject = module.startsWith('node:fs') ? MISSING_FILE : undefined;
  return risk(machine, `The call of ${what} can fail`, at, subject, errorOf(call, at));
}

function isGivenFunction({ steps }: External): boolean {
  const last = steps.at(-1);
  return last?.kind === 'call' && last.args.some(({ kind }) => kind === 'function');
}

/** The result of a call into a package or Node, with how it can reject. `returned` is by the functions that it was given. */
export function withRejection(
  machine: Machine,
  result: External,
  isPromisified: boolean | undefined,
  returned: readonly Value[],
  at: Span,
): External {
  if (result.steps.at(-1)?.kind !== 'call') return result;
  const how = isPromisified ? 'rejects' : failingOf(result.module, result.steps);
  if (how === 'throws') machine.mayThrow(riskOf(machine, result, at));
  const passedOn = RUNS_WORK.test(result.module) ? returned.flatMap(optionsOf).flatMap(thrownByPromise) : [];
  const thrown =
    (how === 'rejects' || how === 'may-reject') && !isGivenFunction(result) ? [riskOf(machine, result, at)] : passedOn;
  if (thrown.length === 0) return result;
  const origin = newOrigin(machine, 'call', at);
  if (how !== 'may-reject') noteRejects(machine, origin, thrown);
  return { ...result, rejection: { origin, thrown } };
}

/** What comes of waiting for a call's result. One that was given a function is taken to fail only as that function does. */
export function rejectionsOf(machine: Machine, value: External, at: Span): readonly Thrown[] {
  listenTo(machine, value);
  if (value.rejection) return value.rejection.thrown;
  const isSafe =
    value.steps.at(-1)?.kind !== 'call' || isGivenFunction(value) || failingOf(value.module, value.steps) === 'never';
  return isSafe ? [] : [riskOf(machine, value, value.at ?? at)];
}
