import type { Hazard, Trace } from '../../../evaluate';
import type { Plugin } from '../../../plugin/model';
import { oncePer } from '../../../text/memoized';
import { type Subject, subjectsOf } from '../subjects';

export interface HostedRun {
  readonly subject: Subject;
  readonly trace: Trace;
}

/** All that runs in Murph's process. A channel may write, but it may no more end or change the process than a connector. */
export const hostedRunsOf = oncePer<Plugin, readonly HostedRun[]>((plugin) => [
  ...subjectsOf(plugin).map((subject) => ({ subject, trace: subject.run.trace })),
  ...plugin.modules
    .filter(({ listed }) => listed.capability !== 'integrations')
    .flatMap((run) => {
      const subject = { label: 'the channel', run };
      return [run.trace, ...run.channelTraces].map((trace) => ({ subject, trace }));
    }),
]);

export function hazardsOf<Kind extends Hazard['kind']>(trace: Trace, kind: Kind): Extract<Hazard, { kind: Kind }>[] {
  return trace.hazards.filter((hazard): hazard is Extract<Hazard, { kind: Kind }> => hazard.kind === kind);
}

/** Finds the rows of a table that are about a module. Every call of every check asks, so the answers are kept. */
export function rowsByModule<Row extends { readonly module: RegExp }>(
  rows: readonly Row[],
): (module: string) => readonly Row[] {
  const known = new Map<string, readonly Row[]>();
  return (module) => {
    if (!known.has(module))
      known.set(
        module,
        rows.filter((row) => row.module.test(module)),
      );
    return known.get(module)!;
  };
}
