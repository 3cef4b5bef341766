import { fieldsOf, isOpaque, knownString, knownStrings, truthOf, valueOf } from '../evaluate';
import { BUILT_IN_NAMES } from '../murph/names';
import { describeQuery, profileOf, SOURCES_ALWAYS_RUN, TOOLS_SELDOM_RUN } from '../murph/query';
import { SEARCH_LIMIT } from '../murph/running';
import { explainObstacle } from '../murph/selection';
import type { Member, Plugin, Skill } from '../plugin/model';
import { skillList } from '../plugin/skill';
import { searchUse, skillsBySource } from '../plugin/usage';
import type { UseView } from '../protocol/view';
import { listOf, quote } from '../text/words';
import type { Report } from '../check/report';

const EVERY_MODE = 'All';
const WHILE_CONNECTED = 'Only while the connector has a credential';

/** Gives, for each tool and source of a plugin, whether and when Murph uses it. The texts are not yet masked. */
export function usesIn(report: Report): (member: Member) => UseView {
  const { plugin, neighbourhood } = report;
  const skillsFor = skillsBySource(plugin, neighbourhood);
  return (member) => {
    if (member.kind === 'tool') return toolUse(member);
    if (member.name === undefined) return { used: 'unknown', text: 'Not known, because its name is not.' };
    const { own, elsewhere } = skillsFor(member.name);
    return sourceUse(
      report,
      member,
      plugin.skills.filter(({ name }) => own.includes(name)),
      elsewhere,
    );
  };
}

function toolUse(tool: Member): UseView {
  const use = searchUse(tool);
  if (typeof use !== 'string') return { used: 'no', text: `Never called, because ${explainObstacle(use)}.` };
  if (use === 'unknown')
    return { used: 'unknown', text: 'Not known, because its schema or its retrievalEligible is not.' };
  if (lacksHandler(tool, 'execute'))
    return { used: 'no', text: 'Every call fails, because it has no execute function.' };
  const [modes, flag] = [valueOf(tool.object, 'sessionModes'), valueOf(tool.object, 'requiresWorkspaceEnablement')];
  const isGated = flag ? truthOf(flag) : false;
  return {
    used: 'yes',
    text: `Called when Murph searches, with { query, limit: ${SEARCH_LIMIT} }.`,
    query: queryOf(tool),
    frequency: `If the model searches. ${TOOLS_SELDOM_RUN}`,
    modes: modes?.kind === 'list' ? (knownStrings(modes)?.join(', ') ?? 'Not known') || EVERY_MODE : EVERY_MODE,
    enablement:
      isGated === undefined ? 'Not known' : isGated ? WHILE_CONNECTED : 'None needed: it runs even while disconnected',
  };
}

function queryOf({ name, object }: Member): string {
  const retrieval = valueOf(object, 'retrieval');
  const profile = valueOf(fieldsOf(retrieval), 'profile');
  const isKnown = profile
    ? profile.kind === 'known'
    : !(retrieval ? isOpaque(retrieval) || fieldsOf(retrieval)?.open : object.open);
  return isKnown ? describeQuery(profileOf(name, knownString(profile))) : 'Not known, because its profile is not.';
}

function lacksHandler({ handler, object }: Member, key: string): boolean {
  return !handler && !object.open && valueOf(object, key)?.kind !== 'unknown';
}

function sourceUse(report: Report, source: Member, skills: readonly Skill[], elsewhere: readonly string[]): UseView {
  if (skills.length + elsewhere.length === 0) {
    return report.plugin.isWhole
      ? { used: 'no', text: 'Never run, because no skill lists it in contextSourceNames.' }
      : { used: 'unknown', text: 'Not known while part of the plugin cannot be read.' };
  }
  const working = skills.filter((skill) => !missingSource(report, skill));
  if (working.length + elsewhere.length === 0) {
    return {
      used: 'no',
      text: `Never run, because the skill ${quote(skills[0]!.name)} also lists ${quote(missingSource(report, skills[0]!)!)}, which no source here is named.`,
    };
  }
  if (lacksHandler(source, 'retrieve'))
    return { used: 'no', text: 'Adds nothing, because it has no retrieve function.' };
  const names = [
    ...working.map(({ name }) => `the skill ${quote(name)}`),
    ...elsewhere.map((name) => `a skill in ${quote(name)}`),
  ];
  const modes = working.map((skill) => skillList(skill, 'sessionModes'));
  return {
    used: 'yes',
    text: `Run by ${listOf(names, 'and')}, before Murph drafts a reply.`,
    query: 'The message, exactly as it was typed in chat.',
    frequency: SOURCES_ALWAYS_RUN,
    modes:
      elsewhere.length > 0
        ? undefined
        : modes.some((list) => list.length === 0)
          ? EVERY_MODE
          : [...new Set(modes.flat())].join(', '),
    enablement: WHILE_CONNECTED,
  };
}

/** A name that switches the skill off. */
function missingSource({ plugin, neighbourhood }: Report, skill: Skill): string | undefined {
  return skillList(skill, 'contextSourceNames').find(
    (name) => !isSource(plugin, name) && neighbourhood.holders('source', name).length === 0,
  );
}

function isSource({ connectors }: Plugin, name: string): boolean {
  return (
    BUILT_IN_NAMES.source.has(name) || connectors.some(({ sources }) => sources.some((source) => source.name === name))
  );
}
