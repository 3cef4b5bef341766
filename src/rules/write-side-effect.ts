import { gravest } from '../effects';
import { knownString, valueOf } from '../evaluate';
import { spanKey } from '../files/source-file';
import { type Fix, suggestion } from '../fixes/fix';
import { insertIgnore } from '../fixes/ignore';
import { labelOf, removeMember } from '../fixes/members';
import { effectsOf, type PlacedEffect, worthNaming, WRITE_RULE } from '../plugin/effects';
import type { Member, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { capitalised, listOf } from '../text/words';
import type { Problem, Related, Rule } from './rule';

const MAX_NAMED = 3;

/** Code that Murph runs, and takes to be read-only. */
interface Subject {
  readonly label: string;
  readonly consequence: string;
  readonly effects: readonly PlacedEffect[];
  readonly remove?: () => Fix | undefined;
}

export const writeSideEffect: Rule = {
  id: WRITE_RULE,
  summary: "Tools, context sources, `isConfigured` and a connector's top level must only read.",
  check: (plugin) => [
    ...subjectsOf(plugin).flatMap((subject) =>
      groupsOf(subject.effects).map((group) => problemOf(plugin, subject, group)),
    ),
    ...plugin.connectors.flatMap(membersOf).flatMap(neverFinishes),
  ],
};

/** Code after a certain throw is never reached, and its silence must not pass for a clean result. */
function neverFinishes(member: Member): Problem[] {
  const { handler } = member;
  if (!handler || handler.result || handler.trace.faults.length > 0 || handler.trace.gaps.length > 0) return [];
  const message = `Could not follow ${labelOf(member)} to its end: it seems always to throw or never to return. So what it would do after that is not known.`;
  return [{ rule: 'unverified', severity: 'info', at: handler.field.keyAt ?? member.nameAt, message }];
}

function isDeclaredToWrite({ object }: Member): boolean {
  return (knownString(valueOf(object, 'sideEffectClass')) ?? 'read') !== 'read';
}

function subjectsOf(plugin: Plugin): Subject[] {
  const modules = plugin.modules.filter(({ listed }) => listed.capability === 'integrations');
  return [
    ...modules.map((module) => ({
      label: "the connector's top level",
      consequence: 'Murph runs it at every start and reload',
      effects: effectsOf(plugin, module),
    })),
    ...plugin.connectors.flatMap((connector): Subject[] => [
      ...membersOf(connector).map((member) => ({
        label: labelOf(member),
        consequence: isDeclaredToWrite(member)
          ? "A plugin's tools may only read"
          : 'Murph takes it to be read-only and calls it unattended',
        effects: effectsOf(plugin, member),
        remove: () => removeMember(plugin, connector, member),
      })),
      {
        label: "the connector's isConfigured",
        consequence: 'Murph takes it to be a plain check',
        effects: connector.isConfigured ? effectsOf(plugin, connector.isConfigured) : [],
      },
    ]),
  ];
}

/** One call gets one finding, but for those of its effects that a comment excuses separately. */
function groupsOf(effects: readonly PlacedEffect[]): PlacedEffect[][] {
  const groups = new Map<string, PlacedEffect[]>();
  for (const effect of effects.filter(({ nature }) => nature !== 'read')) {
    const key = [effect.anchor, ...effect.excusedAt].map(spanKey).join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(effect);
  }
  return [...groups.values()];
}

function problemOf(plugin: Plugin, { label, consequence, remove }: Subject, group: readonly PlacedEffect[]): Problem {
  const effect = gravest(group)!;
  const alike = worthNaming(group).filter(
    ({ nature, certain }) => nature === effect.nature && certain === effect.certain,
  );
  const summaries = [...new Set(alike.map(({ summary }) => summary))];
  const more = summaries.length > MAX_NAMED ? [`${summaries.length - MAX_NAMED} more`] : [];
  const what = listOf([...summaries.slice(0, MAX_NAMED), ...more], 'and');
  const placed = { at: effect.anchor, related: stepsTo(effect), alsoSilencedAt: effect.excusedAt };
  if (effect.nature === 'unknown')
    return {
      ...placed,
      rule: 'unverified',
      severity: 'info',
      message: `Could not tell whether ${label} writes with ${what}: ${effect.reason}.`,
    };
  return {
    ...placed,
    severity: effect.certain ? 'error' : 'warning',
    message: effect.certain
      ? `${capitalised(label)} writes: ${what}. ${consequence}. Remove the write.`
      : `${capitalised(label)} seems to write: ${what}, as ${effect.reason}. ${consequence}. Remove the write, or mark the call as a read if it changes nothing.`,
    fixes: () => [
      remove?.(),
      suggestion(
        'Mark this call as a read',
        insertIgnore(plugin, WRITE_RULE, effect.anchor, 'this call changes nothing'),
      ),
    ],
  };
}

function stepsTo({ chain, anchor, summary }: PlacedEffect): Related[] {
  const steps = chain.slice(chain.indexOf(anchor) + 1);
  return steps.map((at, index) => ({
    at,
    message: index < steps.length - 1 ? 'Through this call' : `${summary} happens here`,
  }));
}
