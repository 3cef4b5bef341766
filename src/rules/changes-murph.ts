import { type Import, spanOf } from '../evaluate';
import type { Span } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { capitalised } from '../text/words';
import type { Problem, Rule } from './rule';
import { type Occurrence, occurrenceOf, problemsByCause, subjectsIn } from './support/causes';
import { hazardsOf, type HostedRun, hostedRunsOf } from './support/hosting/runs';
import {
  changeByAssignment,
  changeByCall,
  changeOfBuiltIn,
  CHANGING_IMPORTS,
  type SharedChange,
} from './support/hosting/shared-state';
import { namesOf } from './support/subjects';

const RULE = 'changes-murph';

export const changesMurph: Rule = {
  id: RULE,
  bearsOn: 'safe',
  summary: 'A plugin must not change what it shares with Murph: variables, the working folder, globals and built-ins.',
  check: (plugin) => [
    ...problemsByCause(
      hostedRunsOf(plugin).flatMap((run) => changesIn(plugin, run)),
      (group) => {
        const { does, advice, isGrave } = (group.find(({ change }) => change.isGrave) ?? group[0]!).change;
        const subjects = subjectsIn(group);
        const who = subjects.length > 1 ? `Each of ${namesOf(subjects)}` : capitalised(namesOf(subjects));
        return { severity: isGrave ? 'error' : 'warning', message: `${who} ${does}. ${advice}` };
      },
    ),
    ...bareImportsOf(plugin).flatMap(({ specifier, at }): Problem[] => {
      const change = CHANGING_IMPORTS.get(specifier);
      return change ? [{ severity: 'warning', at, message: `This import ${change.does}. ${change.advice}` }] : [];
    }),
  ],
};

/** They are read from the text, since a package that is not installed here is not among the plugin's imports. */
function bareImportsOf({ parses, imports }: Plugin): Pick<Import, 'specifier' | 'at'>[] {
  const written = [...parses.values()].flatMap((parsed) =>
    ('program' in parsed ? parsed.program.body : []).flatMap((node) =>
      node.type === 'ImportDeclaration' && node.specifiers.length === 0
        ? { specifier: String(node.source.value), at: spanOf(parsed.file, node.source) }
        : [],
    ),
  );
  return [...written, ...imports];
}

function changesIn(plugin: Plugin, { subject, trace }: HostedRun): (Occurrence & { change: SharedChange })[] {
  const found: (Occurrence & { change: SharedChange })[] = [];
  const add = (change: SharedChange | undefined, chain: readonly Span[]): void => {
    if (change) found.push({ ...occurrenceOf(plugin, RULE, subject, chain), change });
  };
  // Putting the old value back is part of the same mistake: other work runs in between.
  const changed = new Set<string>();
  for (const change of hazardsOf(trace, 'change')) {
    const [key, described] = [`${change.owner} ${change.name}`, changeOfBuiltIn(change)];
    if (change.action === 'call' || described?.isGrave || !changed.has(key)) add(described, change.chain);
    changed.add(key);
  }
  for (const assignment of hazardsOf(trace, 'assignment')) add(changeByAssignment(assignment), assignment.chain);
  for (const call of trace.calls) add(changeByCall(call), call.chain);
  return found;
}
