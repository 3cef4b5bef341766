import { type Span, spanKey } from '../files/source-file';
import type { Fix } from '../fixes/fix';
import { inSources } from '../fixes/generated';
import { ignoreFix } from '../fixes/ignore';
import type { StatusEntry } from '../murph/status';
import { cardOf, hasCard } from '../plugin/cards';
import { ignoresAt } from '../plugin/ignores';
import { membersAt } from '../plugin/members-at';
import type { IgnoreComment, Plugin } from '../plugin/model';
import type { Neighbourhood } from '../plugin/neighbourhood';
import { redactor } from '../plugin/secrets';
import { readSettings } from '../plugin/settings';
import { RULES } from '../rules';
import type { Context, Problem, Rule } from '../rules/rule';
import { levelOf, type Silencer } from './level';
import { softenedInLibraries } from './library-findings';
import type { Finding, Report } from './report';

type Found = Problem & Required<Pick<Problem, 'rule' | 'bearsOn'>>;

const RULE_IDS = RULES.map((rule) => rule.id);
const SAFELY_FIXED = new Set(RULES.filter((rule) => rule.hasSafeFixes).map((rule) => rule.id));

export function checkPlugin(plugin: Plugin, neighbourhood: Neighbourhood, rules: readonly Rule[] = RULES): Report {
  const settings = readSettings(plugin.files, plugin.root);
  const context: Context = { ...neighbourhood, settings, ruleIds: RULE_IDS };
  const redact = redactor([...plugin.sources.values(), ...plugin.unlisted.map(({ file }) => file)]);
  const problems = distinct(rules.flatMap((rule) => guarded(plugin, rule, () => rule.check(plugin, context))));

  const used = new Set<IgnoreComment>();
  const silenced: Finding[] = [];
  const isHeard = (problem: Found): boolean => {
    const { rule, alsoSilencedBy, at, silencedAt = [at] } = problem;
    const named = alsoSilencedBy ? [rule, alsoSilencedBy] : [rule];
    const comments = silencedAt.flatMap((place) => named.flatMap((id) => ignoresAt(plugin.ignores, id, place)));
    for (const comment of comments) used.add(comment);
    const silencer = comments.length > 0 ? 'comment' : settings.levels.get(rule) === 'off' ? 'setting' : undefined;
    if (silencer) silenced.push(toFinding(problem, silencer));
    return !silencer;
  };
  const heard = problems.filter(isHeard).map((problem) => softenedInLibraries(plugin, problem));
  const reviews = rules
    .filter((rule) => rule.review)
    .flatMap((rule) => guarded(plugin, rule, () => rule.review!(plugin, context, used)))
    .filter(isHeard);

  function toFinding(problem: Found, silencer?: Silencer): Finding {
    const { rule, at, load, related = [], bearsOn } = problem;
    const chosen = settings.levels.get(rule);
    const fixes = (): Fix[] =>
      [...(problem.fixes?.() ?? []), ignoreFix(plugin, problem)]
        .flatMap((fix) => (fix && inSources(plugin, fix)) ?? [])
        .map((fix) => ({ ...fix, title: redact(fix.title) }));
    return {
      rule,
      at: plugin.builtFrom.locate(at),
      severity: chosen && chosen !== 'off' ? chosen : problem.severity,
      blocksLoad: load === 'refused',
      bearsOn: load ? 'loads' : bearsOn,
      level: levelOf(problem, silencer),
      silencer,
      message: redact(problem.message),
      related: related.map((each) => ({
        ...each,
        at: plugin.builtFrom.locate(each.at),
        message: redact(each.message),
      })),
      get members() {
        return problem.members ?? membersAt(plugin, at);
      },
      fixes,
      safeFix: () => (SAFELY_FIXED.has(rule) ? fixes().find(({ safe }) => safe) : undefined),
    };
  }
  const refusals = problems.filter(({ load }) => load === 'refused');
  const reasons = refusals.length > 0 ? refusals : problems.filter(({ load }) => load === 'unknown');
  let cards: StatusEntry[] | undefined;
  return {
    plugin,
    neighbourhood,
    loads: refusals.length > 0 ? 'no' : reasons.length > 0 ? 'unknown' : 'yes',
    get cards() {
      return (cards ??= plugin.connectors.filter(hasCard).map((connector) => masked(cardOf(connector), redact)));
    },
    findings: onceEach(
      plugin,
      [...heard, ...reviews].map((each) => toFinding(each)),
    ).sort(inOrder),
    silenced: onceEach(plugin, silenced).sort(inOrder),
    reasons: reasons.map((each) => toFinding(each)).sort(inOrder),
    redact,
  };
}

/** A rule that crashes must not pass for one that found nothing, nor hide what the others found. */
function guarded({ manifest }: Plugin, { id, bearsOn }: Rule, run: () => Iterable<Problem>): Found[] {
  try {
    const found: Found[] = [];
    for (const problem of run())
      found.push({ ...problem, rule: problem.rule ?? id, bearsOn: problem.bearsOn ?? bearsOn });
    return found;
  } catch (error) {
    const message = `The rule "${id}" failed, so its part of the check is missing: ${String(error)}. Please report this as a bug.`;
    return [
      { rule: 'unverified', bearsOn, severity: 'warning', load: 'unknown', at: manifest.file.lineSpan(0), message },
    ];
  }
}

/** Code that several tools share is reached once for each. If it fails both while loading and later, loading matters. */
function distinct(problems: readonly Found[]): Found[] {
  const refused = new Set(
    problems.filter(({ load }) => load === 'refused').map(({ rule, at }) => `${rule} ${spanKey(at)}`),
  );
  const kept = problems.filter(({ load, rule, at }) => load === 'refused' || !refused.has(`${rule} ${spanKey(at)}`));
  const byText = new Map<string, Found>();
  for (const problem of kept) {
    const key = `${problem.rule} ${spanKey(problem.at)} ${problem.message} ${problem.silencedAt?.map(spanKey)}`;
    if (!byText.has(key)) byText.set(key, problem);
  }
  return [...byText.values()];
}

/** A source can be seen by itself, and through each file that was built from it. One that only a map holds cannot be opened. */
function onceEach({ builtFrom: { sources } }: Plugin, findings: Finding[]): Finding[] {
  if (sources.length === 0) return findings;
  const shown = findings.filter(({ at }) => !sources.some(({ file, exists }) => file === at.file && !exists));
  return [...new Map(shown.map((each) => [`${each.rule} ${spanKey(each.at)} ${each.message}`, each])).values()];
}

function inOrder(first: Finding, second: Finding): number {
  const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
  const [a, b]: [Span, Span] = [first.at, second.at];
  return (
    compare(a.file.path, b.file.path) ||
    a.start - b.start ||
    compare(first.rule, second.rule) ||
    compare(first.message, second.message)
  );
}

function masked(card: StatusEntry, redact: Report['redact']): StatusEntry {
  return JSON.parse(JSON.stringify(card), (_key, value: unknown) =>
    typeof value === 'string' ? redact(value) : value,
  ) as StatusEntry;
}
