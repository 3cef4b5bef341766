import { type Fields, isExcused, type List, optionsOf } from '../evaluate';
import { headOf, LIST_KEYS } from '../plugin/members';
import type { Connector } from '../plugin/model';
import { membersOf, runsOf } from '../plugin/traces';
import { callsLeadingTo, faultsOf } from './support/faults';
import { connectorAt, untoldVerdict } from './support/judge';
import type { Problem, Rule } from './rule';

export const unverified: Rule = {
  id: 'unverified',
  bearsOn: 'safe',
  summary: 'Something could not be told without running the code. It is reported as neither fine nor wrong.',
  *check(plugin) {
    for (const { trace, isLoading } of runsOf(plugin)) {
      for (const { reason, chain } of trace.gaps) {
        const consequence = isLoading ? 'whether Murph loads the plugin' : 'what this does';
        const message = `Could not follow ${reason}. So ${consequence} is not known.`;
        yield {
          severity: 'info',
          load: isLoading ? 'unknown' : undefined,
          at: headOf(chain.at(-1)!),
          related: callsLeadingTo(chain),
          message,
        };
      }
    }
    for (const { fault } of faultsOf(plugin, 'unverified')) {
      const problem = untoldVerdict(fault.message, headOf(fault.chain.at(-1)!));
      yield {
        ...problem,
        related: callsLeadingTo(fault.chain),
        message: `${problem.message} Catch the error, or do this when a tool is called.`,
      };
    }
    for (const connector of plugin.connectors) yield* uncertainObjects(connector, plugin.isWhole);
  },
};

function* uncertainObjects(connector: Connector, isWhole: boolean): Iterable<Problem> {
  const { object } = connector;
  const lists = Object.values(LIST_KEYS).flatMap((key) => optionsOf(object.fields.get(key)?.value ?? object));
  const parts = [object, ...lists, ...membersOf(connector).map((member) => member.object)].filter(
    (each): each is Fields | List => 'escapedAt' in each,
  );
  for (const { escapedAt } of parts) {
    if (escapedAt)
      yield untoldVerdict('what this call of a package does to the connector that it is given', headOf(escapedAt));
  }
  // Where something failed to load, that is why the object is incomplete.
  const isExplained = !isWhole || [...object.fields.values()].some((field) => isExcused(field.value));
  if (object.open && !isExplained)
    yield untoldVerdict('which other properties the connector has', connectorAt(connector));
}
