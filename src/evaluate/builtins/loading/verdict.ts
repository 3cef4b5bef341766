// While a module loads, a call of a built-in is taken not to throw only if its row says so, or it has been tried.
import type { Span } from '../../../files/source-file';
import type { Machine } from '../../machine/machine';
import { isOwner } from '../../node/record';
import { argument, argumentValues, type Call, type Native } from '../../values/callable';
import type { BuiltInOrigin, Trial } from '../../values/recipe';
import { boolean, isUndefined, type Unknown, type Value } from '../../values/value';
import { asInput, trialOf } from './arguments';
import { wrongArgument } from './parameters';
import { type BuiltInRow, modelledRowOf } from './table';
import { isOnOwnNode, runTrial } from './trial';

const STEPS_PER_TRIED_VALUE = 20;
const RESULT_TYPES = ['string', 'number', 'boolean', 'object'] as const;

export interface Judgement {
  /** The call certainly throws, and this stands in for its result. */
  readonly standIn?: Value;
  readonly type?: Unknown['type'];
  readonly origin?: BuiltInOrigin;
}

/** `createHash` for `node:crypto.createHash`, and `toISOString` for `Date.prototype.toISOString`. */
function shownName(name: string): string {
  return name === 'node:events' ? 'EventEmitter' : name.replace(/^(?:node:.*|.*\.prototype)\./, '');
}

export function judgeCall(name: string, row: BuiltInRow | undefined, call: Call, hasCallback = false): Judgement {
  const { machine, at } = call;
  const wrong = row?.takes && wrongArgument(shownName(name), row.takes, call);
  if (wrong) return { standIn: machine.failUsually(wrong.failure, at, wrong.isCertain) };
  if (row?.needsCallback && !hasCallback && !mayBeFunction(argumentValues(call).at(-1))) {
    const shown = shownName(name);
    return {
      standIn: machine.fail(
        { message: `${shown} of "node:fs" needs a callback; use ${shown}Sync or "node:fs/promises"` },
        at,
      ),
    };
  }
  if (row?.unless?.(call)) return {};
  if (row?.kind === 'pure') return tryCall(name, call);
  const lacksNew = /(?:^|\.)(?!Buffer$)[A-Z]\w+$/.test(name) && !call.newTarget && isUndefined(call.self);
  // Some of the modules' classes are plain functions.
  if (lacksNew && !name.startsWith('node:'))
    return { standIn: machine.fail({ message: `${name} is a class, so it needs "new"` }, at) };
  if (lacksNew) mayThrowUnverified(machine, `whether ${shownName(name)} can be called without "new"`, at);
  else if (!row?.isAsync) noteRisk(machine, name, row, at);
  return { type: row?.gives };
}

/** A model works out what a built-in gives. Where the table has a row for it too, that says which arguments it refuses. */
export function withArgumentsChecked(name: string, model: Native): Native {
  const row = modelledRowOf(name);
  if (!row) return model;
  const judged = (call: Call): Value | undefined =>
    row.isTest ? answerByTrial(name, call) : judgeCall(name, row, call).standIn;
  return (call) => (call.machine.inHandler ? undefined : judged(call)) ?? model(call);
}

function answerByTrial(name: string, call: Call): Value | undefined {
  const tested = argument(call, 0);
  const trial = tested.kind === 'unknown' && tested.builtIn?.trial ? trialOf(name, call) : undefined;
  const outcome = trial?.inputs === 'certain' ? runTrial(trial.recipe) : undefined;
  return outcome && 'result' in outcome ? boolean(Boolean(outcome.result)) : undefined;
}

/** Notes what may go wrong in a call whose arguments are in order. */
export function noteRisk(machine: Machine, name: string, row: BuiltInRow | undefined, at: Span): void {
  const shown = shownName(name);
  const failure = { message: `${shown} throws ${row?.when}`, errorName: 'Error' };
  if (!row) mayThrowUnverified(machine, `whether ${shown} throws here, as the kit knows too little of it`, at);
  else if (row.kind === 'unknown') mayThrowUnverified(machine, `whether ${shown} throws, as it does ${row.when}`, at);
  else if (row.kind === 'host') machine.mayThrow(machine.error(failure, at, false));
  else if (row.kind === 'file') machine.mayMissFile(failure, at);
}

/** It travels as an exception does, so that a `catch` around the call settles the matter. */
export function mayThrowUnverified(machine: Machine, message: string, at: Span): void {
  machine.mayThrow(machine.error({ kind: 'unverified', errorName: 'Error', message }, at, false));
}

function mayBeFunction(value: Value | undefined): boolean {
  if (value?.kind === 'object') return Boolean(value.callable ?? value.proxy);
  return value !== undefined && value.kind !== 'primitive' && value.kind !== 'text';
}

function tryCall(name: string, call: Call): Judgement {
  const trial = isOnOwnNode(name) ? trialOf(name, call) : undefined;
  if (!trial) return {};
  call.machine.step(trial.size * STEPS_PER_TRIED_VALUE);
  const outcome = runTrial(trial.recipe);
  if ('error' in outcome) return { standIn: reportFailure(trial, outcome.error, call) };
  const { result } = outcome;
  return {
    type: result === null ? undefined : RESULT_TYPES.find((type) => type === typeof result),
    origin: { prototype: prototypeOf(result), trial: asInput(trial, result) },
  };
}

function prototypeOf(result: unknown): string | undefined {
  const name = typeof result === 'object' ? result?.constructor?.name : undefined;
  if (name === undefined || name === 'Object' || name === 'Array') return undefined;
  return [`${name}.prototype`, `Intl.${name}.prototype`].find(isOwner);
}

function reportFailure({ recipe, inputs, variable }: Trial, error: Error, { machine, at }: Call): Value | undefined {
  const [shown, errorName] = [shownName(recipe.name), error.name.endsWith('Error') ? error.name : 'Error'];
  // Node's own message may repeat an argument, which may be a secret.
  if (/\bnew\b|not a constructor/.test(error.message) && error instanceof TypeError)
    return machine.fail({ message: `${shown} ${recipe.isNew ? 'takes no' : 'needs'} "new"` }, at);
  if (inputs === 'sample' && !variable) {
    // Where a variable is set, its value is the operator's to get right.
    if (machine.usual && !modelledRowOf(recipe.name))
      mayThrowUnverified(machine, `whether ${shown} accepts what it is given, which is not known`, at);
    return undefined;
  }
  const cause = variable
    ? `when ${variable} is not set`
    : `for ${recipe.args.length > 0 ? 'these arguments' : 'this value'}`;
  return machine.failUsually(
    { message: `${shown} throws a ${errorName} ${cause}`, errorName },
    at,
    inputs === 'certain',
  );
}
