import type { Fault } from '../evaluate';
import { isSameSpan, textOf } from '../files/source-file';
import { headOf } from '../plugin/members';
import type { Plugin } from '../plugin/model';
import { hazardsOf, hostedRunsOf } from './support/hosting/runs';
import { faultsOf, problemOf } from './support/faults';
import type { Problem, Rule } from './rule';

export const loadThrows: Rule = {
  id: 'load-throws',
  bearsOn: 'loads',
  summary: "A module's top level must not throw, not even when a variable is missing.",
  check: (plugin) =>
    faultsOf(plugin, 'throw')
      .filter(({ fault }) => fault.certain || !isExit(plugin, fault))
      .map(({ fault }): Problem => {
        const problem = problemOf(fault, true);
        const message = fault.certain
          ? problem.message
          : `${problem.message} Do this when a tool is called instead, so that the card can still appear.`;
        const [first, last] = [fault.chain[0]!, fault.chain.at(-1)!];
        if (first === last || !textOf(last).startsWith('throw')) return { ...problem, message };
        // A helper that throws is doing its job. The call is what needs to change.
        return {
          ...problem,
          message,
          at: headOf(first),
          related: fault.chain
            .slice(1)
            .map((at) => ({ at: headOf(at), message: at === last ? 'Thrown here' : 'Through this call' })),
        };
      }),
};

/** An exit that only may happen is left to `stops-murph`. */
function isExit(plugin: Plugin, { chain }: Fault): boolean {
  const exits = hostedRunsOf(plugin).flatMap(({ trace }) => hazardsOf(trace, 'exit'));
  return exits.some((exit) => isSameSpan(exit.chain.at(-1)!, chain.at(-1)!));
}
