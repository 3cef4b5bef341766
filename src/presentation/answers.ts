import type { Finding, Report } from '../check/report';
import type { Member } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { type Level, type Topic, worstFirst, worstLevel } from '../protocol/answers';
import type { MemberStatus, Ruling, UseView } from '../protocol/view';
import { countsOf, VERDICT_WORDS } from '../protocol/wording';
import { listOf } from '../text/words';

type UseOf = (member: Member) => UseView;

const UNVERIFIED = { level: 'unknown', word: 'Unverified' } as const;

/** Every finding, silenced or not, under the answer that it bears on, worst first. */
export function findingsByTopic({ findings, silenced }: Report): Record<Finding['bearsOn'], Finding[]> {
  const byTopic: Record<Finding['bearsOn'], Finding[]> = { loads: [], safe: [], used: [], none: [] };
  for (const finding of [...findings, ...silenced].sort(worstFirst)) byTopic[finding.bearsOn].push(finding);
  return byTopic;
}

/** The three answers. Each "Yes" needs knowledge: where part of the plugin was not followed, the answer says so. */
export function rulingsOn(
  report: Report,
  findings: Record<Topic, readonly Finding[]>,
  useOf: UseOf,
): Record<Topic, Ruling> {
  return {
    loads: loadRuling(report, findings.loads),
    safe: safetyRuling(report, findings.safe),
    used: useRuling(report, findings.used, useOf),
  };
}

function loadRuling({ loads }: Report, findings: readonly Finding[]): Ruling {
  const { short: label, long } = VERDICT_WORDS[loads];
  if (loads === 'no') return { level: 'no', word: 'No', text: `${long}.`, label };
  if (loads === 'unknown') return { ...UNVERIFIED, text: `${long}.`, label };
  return worstLevel(findings) === 'yes'
    ? { level: 'yes', word: 'Yes', text: `${long}.` }
    : { level: 'warning', word: 'With warnings', text: 'Murph accepts its files, but a warning bears on loading.' };
}

function safetyRuling({ loads, plugin, reasons }: Report, findings: readonly Finding[]): Ruling {
  const level = worstLevel(findings);
  if (level === 'no') return { level, word: 'No', text: 'It writes, or puts its host at risk.', label: 'unsafe' };
  if (level === 'warning')
    return { level, word: 'Perhaps not', text: 'It may write, or put its host at risk.', label: 'may be unsafe' };
  if (loads === 'no') return { ...UNVERIFIED, text: 'Not known until it loads.' };
  const unverified = { ...UNVERIFIED, label: 'safety unverified' };
  const doubts = findings.filter((finding) => finding.level === 'unknown');
  const isPartlyFollowed = !plugin.isWhole || reasons.some(({ rule }) => rule === 'unverified');
  if (isPartlyFollowed || doubts.some(({ silencer }) => !silencer))
    return { ...unverified, text: 'Part of what it does cannot be told without running it.' };
  if (doubts.length > 0) return { ...unverified, text: 'Findings were silenced, not mended.' };
  const hasChannel = plugin.modules.some(({ listed }) => listed.capability === 'channels');
  if (hasChannel) return { ...unverified, text: 'A channel is meant to write, so its calls are not judged.' };
  const isOnTrust = findings.some(({ silencer }) => silencer);
  return {
    level: 'yes',
    word: 'Yes',
    text: isOnTrust ? 'It only reads, if what was silenced is harmless.' : 'It only reads, and no hazard was found.',
  };
}

function useRuling({ loads, plugin }: Report, findings: readonly Finding[], useOf: UseOf): Ruling {
  if (loads === 'no') return { level: 'no', word: 'No', text: 'Not while Murph refuses it.' };
  const members = plugin.connectors.flatMap(membersOf);
  const those = (used: UseView['used']): Member[] => members.filter((member) => useOf(member).used === used);
  const [used, idle, untold] = [those('yes'), those('no'), those('unknown')];
  const level = worstLevel(findings);

  if (level === 'no') {
    const failing = new Set(findings.flatMap((finding) => (finding.level === 'no' ? finding.members : [])));
    const isPartial = failing.size > 0 && used.some((member) => !failing.has(member));
    const text = isPartial ? `Calls of ${share([...failing], members)} fail.` : 'It fails when Murph calls it.';
    return { level, word: isPartial ? 'Partly' : 'No', text, label: 'fails when called' };
  }
  const hasMoreToOffer =
    members.length === 0 && plugin.skills.length + plugin.modules.length > plugin.connectors.length;
  if (used.length + untold.length === 0 && !hasMoreToOffer && loads === 'yes') {
    const text = idle.length > 0 ? `Murph never calls ${share(idle, members)}.` : 'It has no tool, source or skill.';
    return { level: 'no', word: 'No', text, label: 'never used' };
  }
  // A comment on a tool that is never called says that the author means it so.
  const excused = new Set(
    findings.flatMap(({ rule, silencer, members }) => (silencer && isAboutIdling(rule) ? members : [])),
  );
  if (idle.some((member) => !excused.has(member)) && loads === 'yes')
    return {
      level: 'warning',
      word: 'Partly',
      text: `Murph never calls ${share(idle, members)}.`,
      label: 'partly used',
    };
  if (level === 'warning') return { level, word: 'With warnings', text: 'Part of it will not work as you meant.' };
  if (loads === 'unknown') return { ...UNVERIFIED, text: 'Only if it loads.' };
  if (level === 'unknown' || untold.length > 0) {
    const what = untold.length > 0 ? `Murph calls ${share(untold, members)}` : 'all of it works';
    return { ...UNVERIFIED, text: `Whether ${what} cannot be told.`, label: 'use unverified' };
  }
  const text = hasMoreToOffer ? 'It has only skills or a channel to offer.' : `Murph can call ${share(used, members)}.`;
  return { level: 'yes', word: 'Yes', text };
}

function isAboutIdling(rule: string): boolean {
  return rule === 'tool-never-called' || rule === 'source-never-run';
}

/** `8 of its 40 tools and its context source`. */
function share(some: readonly Member[], all: readonly Member[]): string {
  const parts = Object.entries({ tool: 'tool', source: 'context source' }).flatMap(([kind, noun]) => {
    const [count, total] = [some, all].map((members) => members.filter((each) => each.kind === kind).length);
    if (count === 0) return [];
    const whole = `its ${total === 1 ? noun : countsOf({ [noun]: total! })}`;
    return count === total ? whole : `${count} of ${whole}`;
  });
  return listOf(parts, 'and');
}

/** The worst that can be said of one tool or source, in a word or two. `findings` are those that concern it. */
export function statusOf({ loads }: Report, use: UseView, findings: readonly Finding[], writes: boolean): MemberStatus {
  const has = (topic: Topic, level: Level): boolean =>
    findings.some((finding) => finding.bearsOn === topic && finding.level === level);
  if (has('loads', 'no')) return { level: 'no', word: 'Refused' };
  if (has('safe', 'no')) return { level: 'no', word: writes ? 'Writes' : 'Unsafe' };
  if (has('used', 'no')) return { level: 'no', word: 'Fails' };
  if (has('safe', 'warning')) return { level: 'warning', word: writes ? 'May write' : 'May be unsafe' };
  if (use.used === 'no') return { level: 'warning', word: 'Never called' };
  const level = worstLevel(findings);
  if (level === 'warning') return { level, word: 'Warning' };
  if (loads === 'no') return { level: 'unknown', word: 'Not loaded' };
  return level !== 'yes' || use.used === 'unknown' || loads === 'unknown' ? UNVERIFIED : { level, word: 'Called' };
}
