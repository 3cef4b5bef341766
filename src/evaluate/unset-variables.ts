// The verdict is for a host with none of the connector's variables, and the value of one that is set is the operator's to get
// right. A load takes each variable as both set and unset, which blurs both points. So the module is loaded again without them.
import { textOf } from '../files/source-file';
import { listOf } from '../text/words';
import type { Machine } from './machine/machine';
import type { Fault, Trace } from './trace';
import { unknown, unsetVariable, type Value } from './values/value';

/** Murph's host may have these without anyone setting them for the connector. */
const HOST_VARIABLE = /^(?:\*|NODE_.*|MURPH_.*|HOME|PATH|USER|LANG|TZ|PWD|SHELL)$/;
/** Each costs one more load. */
const MAX_VARIABLES = 30;
const MAX_NAMED = 3;

/** Makes a new machine, has it prepared, and loads the same module on it. */
type LoadAgain = (prepare: (machine: Machine) => void) => Trace;

/**
 * Adds to a load's trace what throws only with no variable set, such as the first item of a list that is then empty. Takes out
 * each `throw` that is reached only when a variable is set, and then only for some of its values.
 */
export function settleVariables(trace: Trace, loadAgain: LoadAgain): void {
  const names = new Set(
    trace.reads.flatMap(({ path: [root, name] }) => (root === 'env' && name && !HOST_VARIABLE.test(name) ? name : [])),
  );
  if (names.size === 0 || (trace.faults.length > 0 && !trace.faults.some(isPossibleThrow))) return;
  const loadWith = (set?: string): Trace =>
    loadAgain(({ variables }) => {
      for (const name of names) variables.set(name, name === set ? someText(name) : unsetVariable(name));
    });
  const { faults, gaps } = loadWith();
  if (trace.faults.length === 0) {
    trace.faults.push(...faults.filter(({ kind }) => kind === 'throw').map((fault) => whenUnset(fault, [...names])));
    return;
  }
  // What goes wrong first hides what comes after it.
  if (faults.length > 0 || gaps.length > trace.gaps.length || names.size > MAX_VARIABLES) return;
  // As in `if (key && !site) throw`, where connecting the plugin would keep it from loading.
  if ([...names].some((name) => loadWith(name).faults.some(({ certain }) => certain))) return;
  trace.faults.push(...trace.faults.splice(0).filter((fault) => !isPossibleThrow(fault)));
}

function whenUnset(fault: Fault, names: readonly string[]): Fault {
  const unset =
    names.length > MAX_NAMED ? 'its variables are' : `${listOf(names, 'and')} ${names.length > 1 ? 'are' : 'is'}`;
  const isExplained = names.some((name) => fault.message.includes(name));
  const message = isExplained ? fault.message : `${fault.message.replace(/\.$/, '')} when ${unset} not set`;
  return { ...fault, message, certain: false };
}

function someText(name: string): Value {
  return unknown('string', undefined, { label: name, path: ['env', name], truth: true });
}

function isPossibleThrow({ kind, certain, chain }: Fault): boolean {
  return kind === 'throw' && !certain && /^throw\b/.test(textOf(chain.at(-1)!));
}
