// A variable is evaluated as both set and unset, so a top level that checks its value seems able to throw. But the verdict
// is for a host with none of the connector's variables, and the value of one that is set is the operator's to get right.
import { textOf } from '../files/source-file';
import type { Machine } from './machine/machine';
import type { Fault, Trace } from './trace';
import { unknown, unsetVariable, type Value } from './values/value';

/** Murph's host may have these without anyone setting them for the connector. */
const HOST_VARIABLE = /^(?:\*|NODE_.*|MURPH_.*|HOME|PATH|USER|LANG|TZ|PWD|SHELL)$/;
/** Each costs one more load. */
const MAX_VARIABLES = 30;

/**
 * Takes out of a load's trace each `throw` that is reached only when a variable is set, and then only for some of its values.
 * `loadAgain` makes a new machine, has it prepared, and loads the same module on it.
 */
export function dropThrowsAtSetVariables(
  trace: Trace,
  loadAgain: (prepare: (machine: Machine) => void) => Trace,
): void {
  if (!trace.faults.some(isPossibleThrow)) return;
  const names = new Set(
    trace.reads.flatMap(({ path: [root, name] }) => (root === 'env' && name && !HOST_VARIABLE.test(name) ? name : [])),
  );
  if (names.size === 0 || names.size > MAX_VARIABLES) return;
  const loadWith = (set?: string): Trace =>
    loadAgain(({ variables }) => {
      for (const name of names) variables.set(name, name === set ? someText(name) : unsetVariable(name));
    });
  const { faults, gaps } = loadWith();
  // What goes wrong first hides what comes after it.
  if (faults.length > 0 || gaps.length > trace.gaps.length) return;
  // As in `if (key && !site) throw`, where connecting the plugin would keep it from loading.
  if ([...names].some((name) => loadWith(name).faults.some(({ certain }) => certain))) return;
  trace.faults.push(...trace.faults.splice(0).filter((fault) => !isPossibleThrow(fault)));
}

function someText(name: string): Value {
  return unknown('string', undefined, { label: name, path: ['env', name], truth: true });
}

function isPossibleThrow({ kind, certain, chain }: Fault): boolean {
  return kind === 'throw' && !certain && /^throw\b/.test(textOf(chain.at(-1)!));
}
