import { ALWAYS_ENABLED_SOURCE } from '../../murph/running';
import { allows, type SkillConditions, skillObstacle } from '../../murph/selection';
import type { StatusEntry } from '../../murph/status';
import { listOf } from '../../text/words';
import { notConnected } from '../standing';
import type { Subject, SubjectConnector } from '../subject';
import type { Drafted, Fate } from './part';

export function skillFates({ skills, connectors }: Subject, turn: Drafted): Fate[] {
  return skills.flatMap(({ name, conditions }): Fate[] => {
    if (turn.skills.includes(name)) {
      // A source that ran says as much.
      const isImplied = connectors.some(({ sources }) => sources.some((each) => turn.sourcesRun.includes(each.name)));
      return isImplied ? [] : [{ cause: 'skill-selected', severity: 'ok', message: `The skill ${name} was selected.` }];
    }
    const failed = conditions ? failedCondition(conditions, connectors, turn) : unknownCondition(connectors);
    if (!failed) return [{ missing: name }];
    const message = `The skill ${name} was not selected, because ${failed.reason}.`;
    return [{ cause: 'skill-not-selected', severity: 'warning', message, remedy: failed.remedy }];
  });
}

interface FailedCondition {
  readonly reason: string;
  readonly remedy: string;
}

/** The plugin's own sources count as enabled here, since "not connected" says that better. */
function failedCondition(
  conditions: SkillConditions,
  connectors: readonly SubjectConnector[],
  { channel, mode, cards, sourcesRun }: Drafted,
): FailedCondition | undefined {
  const { channelNames, sessionModes, contextSourceNames } = conditions;
  const cardOf = (source: string): StatusEntry | undefined =>
    cards?.find(({ contextSources }) => Array.isArray(contextSources) && contextSources.includes(source));
  const isEnabled = (source: string): boolean =>
    !cards ||
    [ALWAYS_ENABLED_SOURCE, `${channel}.thread_search`, ...sourcesRun].includes(source) ||
    connectors.some(({ sources }) => sources.some(({ name }) => name === source)) ||
    cardOf(source)?.status === 'connected';
  const reason = skillObstacle(
    { ...conditions, ...(!mode && { sessionModes: [] }) },
    { channel, mode: mode ?? '', isEnabled },
  );
  if (!reason) return connectors.some(notConnected) ? undefined : unknownMode(sessionModes, mode);
  if (!allows(channelNames, channel)) return { reason, remedy: `Add ${channel} to them, or remove the line.` };
  if (mode && !allows(sessionModes, mode)) return { reason, remedy: `Add ${mode} to them, or remove the line.` };
  const card = cardOf(contextSourceNames.find((source) => !isEnabled(source))!);
  const remedy = card ? `Connect ${card.provider}` : 'No connector there has that source. Correct the name';
  return { reason, remedy: `${remedy}, or take it out of contextSourceNames.` };
}

function unknownMode(modes: readonly string[], mode: string | undefined): FailedCondition | undefined {
  if (mode || modes.length === 0) return undefined;
  const reason = `it was not loaded or connected then, or the session's mode was not ${listOf(modes, 'or')}`;
  return { reason, remedy: 'Remove its sessionModes to have it in every mode.' };
}

function unknownCondition(connectors: readonly SubjectConnector[]): FailedCondition | undefined {
  if (connectors.some(notConnected)) return undefined;
  const reason = 'it was not loaded then, or its channelNames, sessionModes or contextSourceNames did not fit';
  return { reason, remedy: "Only the skill's file can tell which. Explain the plugin from its folder." };
}
