import { gravest, tellingWords } from '../effects';
import { knownString, valueOf } from '../evaluate';
import { type Span, spanKey } from '../files/source-file';
import { type Fix, suggestion } from '../fixes/fix';
import { insertIgnore } from '../fixes/ignore';
import { labelOf, removeMember } from '../fixes/members';
import { calledNames, literalIn, settles } from '../plugin/anchors';
import { effectsOf, type PlacedEffect, worthNaming, WRITE_RULE } from '../plugin/effects';
import type { Member, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { capitalised, listOf, quote } from '../text/words';
import type { Problem, Rule } from './rule';
import { type Description, type Occurrence, problemsByCause, subjectsIn } from './support/causes';
import { type Override, unfollowedOverrides } from './support/overrides';
import { namesOf, type Subject, subjectsOf } from './support/subjects';

const MAX_NAMED = 3;

/** The effects of one call in one handler that are not reads. */
interface Write extends Occurrence {
  readonly effect: PlacedEffect;
  readonly summaries: readonly string[];
}

export const writeSideEffect: Rule = {
  id: WRITE_RULE,
  bearsOn: 'safe',
  summary: "Tools, context sources, `isConfigured` and a connector's top level must only read.",
  check(plugin) {
    const writes = subjectsOf(plugin).flatMap((subject) =>
      groupsOf(effectsOf(plugin, subject.run)).map((group) => writeOf(plugin, subject, group)),
    );
    return [
      ...problemsByCause(writes, (group) => describe(plugin, group, writes)),
      ...plugin.connectors.flatMap(membersOf).flatMap(neverFinishes),
      ...unfollowedOverrides(plugin).map(onlyPackageCalls),
    ];
  },
};

/** Code after a certain throw is never reached, and its silence must not pass for a clean result. */
function neverFinishes(member: Member): Problem[] {
  const { handler } = member;
  if (!handler || handler.result || handler.trace.faults.length > 0 || handler.trace.gaps.length > 0) return [];
  const message = `Could not follow ${labelOf(member)} to its end: it seems always to throw or never to return. So what it would do after that is not known.`;
  return [{ rule: 'unverified', severity: 'info', at: handler.field.keyAt ?? member.nameAt, message }];
}

function onlyPackageCalls({ name, module, at }: Override): Problem {
  const message = `No handler is seen to call the method ${quote(name)}, but the package ${quote(module)} may. So whether it writes is not known. Remove it if it is unused.`;
  return { rule: 'unverified', alsoSilencedBy: WRITE_RULE, severity: 'info', at, message };
}

function isDeclaredToWrite({ object }: Member): boolean {
  return (knownString(valueOf(object, 'sideEffectClass')) ?? 'read') !== 'read';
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

function writeOf(plugin: Plugin, subject: Subject, group: readonly PlacedEffect[]): Write {
  const effect = gravest(group)!;
  const { nature, certain, chain, anchor, excusedAt, summary } = effect;
  const alike = worthNaming(group).filter((each) => each.nature === nature && each.certain === certain);
  return {
    subject,
    chain,
    anchor,
    excusedAt,
    cause: causeOf(plugin, effect),
    kind: `${nature} ${certain}`,
    aloneAt: anchor,
    ending: `${summary} happens here`,
    effect,
    summaries: alike.map((each) => each.summary),
  };
}

/** The text that makes a call a write: the method that a helper gives it, else the deepest call that settles what it does. */
function causeOf(plugin: Plugin, effect: PlacedEffect): Span {
  const { chain, anchor, detail } = effect;
  const own = chain.slice(Math.max(0, chain.indexOf(anchor)));
  const settling = own.findLast((_, index) => settles(plugin, own.slice(index), tellingWords(effect)));
  const method = detail.channel === 'http' && effect.certain ? detail.method : undefined;
  // A POST is a write for what it says, and a helper that is named after its method only does as it is asked.
  const isAskedFor = (name: string): boolean => method!.toLowerCase().startsWith(name.toLowerCase());
  if (!method || ['GET', 'POST'].includes(method) || calledNames(plugin, own).some(isAskedFor))
    return settling ?? anchor;
  return own.map((call) => literalIn(plugin, call, method)).find(Boolean) ?? settling ?? anchor;
}

function describe(plugin: Plugin, group: readonly Write[], all: readonly Write[]): Description {
  const { nature, certain, reason } = group[0]!.effect;
  const subjects = subjectsIn(group);
  const who = namesOf(subjects);
  const [writes, seems] = subjects.length > 1 ? ['write', 'seem'] : ['writes', 'seems'];
  const summaries = [...new Set(group.flatMap((write) => write.summaries))];
  const more = summaries.length > MAX_NAMED ? [`${summaries.length - MAX_NAMED} more`] : [];
  const what = listOf([...summaries.slice(0, MAX_NAMED), ...more], 'and');
  if (nature === 'unknown')
    return {
      rule: 'unverified',
      alsoSilencedBy: WRITE_RULE,
      severity: 'info',
      message: `Could not tell whether ${who} ${writes} with ${what}: ${reason}.`,
    };
  const consequence = consequenceFor(subjects);
  return {
    severity: certain ? 'error' : 'warning',
    message: certain
      ? `${capitalised(who)} ${writes}: ${what}. ${consequence}. Remove the write.`
      : `${capitalised(who)} ${seems} to write: ${what}, as ${reason}. ${consequence}. Remove the write, or mark the call as a read if it changes nothing.`,
    fixes: () => group.flatMap((write) => fixesFor(plugin, write, all, subjects.length > 1)),
  };
}

function consequenceFor(subjects: readonly Subject[]): string {
  const [{ run, member }] = subjects as [Subject];
  if (!('role' in run)) return 'Murph runs it at every start and reload';
  if (!member) return 'Murph takes it to be a plain check';
  if (isDeclaredToWrite(member)) return "A plugin's tools may only read";
  const them = subjects.length > 1 ? 'them' : 'it';
  return `Murph takes ${them} to be read-only and calls ${them} unattended`;
}

function fixesFor(
  plugin: Plugin,
  { subject, anchor }: Write,
  all: readonly Write[],
  isOneOfMany: boolean,
): (Fix | undefined)[] {
  const { connector, member, label } = subject;
  // A comment covers its whole line, and none is the remedy for a certain write.
  const lineOf = (at: Span): string => {
    const { file, start } = plugin.builtFrom.locate(at);
    return `${file.path}:${file.positionAt(start).line}`;
  };
  const hidesCertainWrite = all.some(
    ({ effect, cause, chain }) =>
      effect.nature === 'write' &&
      effect.certain &&
      [effect.anchor, cause, ...chain].some((at) => lineOf(at) === lineOf(anchor)),
  );
  return [
    connector && member && removeMember(plugin, connector, member),
    suggestion(
      isOneOfMany ? `Mark the call in ${label} as a read, and say why` : 'Mark this call as a read, and say why',
      hidesCertainWrite ? undefined : insertIgnore(plugin, WRITE_RULE, anchor),
    ),
  ];
}
