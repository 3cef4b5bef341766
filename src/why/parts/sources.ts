import { SOURCE_TIMEOUT_MS } from '../../murph/running';
import type { ArtifactGroup } from '../../murph/turn-events';
import type { Note } from '../../protocol/why';
import { countsOf, grouped } from '../../protocol/wording';
import { listOf } from '../../text/words';
import type { Subject, SubjectSource } from '../subject';
import { type Drafted, type Fate, RERUN } from './part';

export function sourceFates(subject: Subject, turn: Drafted): Fate[] {
  const { skills, connectors } = subject;
  const sources = connectors.flatMap((each) => each.sources);
  const ran = sources.filter(({ name }) => turn.sourcesRun.includes(name));
  const unlisted = sources.flatMap(({ name }): Fate[] => {
    if (turn.sourcesRun.includes(name)) return [];
    const listing = skills.filter(({ conditions }) => conditions?.contextSourceNames.includes(name) ?? true);
    // The note on that skill explains it.
    if (listing.some((skill) => !turn.skills.includes(skill.name))) return [];
    if (listing.some(({ conditions }) => conditions)) return [{ missing: name }];
    const message = `${name} did not run, because no selected skill lists it.`;
    return [
      { cause: 'source-not-listed', severity: 'warning', message, remedy: "Add it to a skill's contextSourceNames." },
    ];
  });
  return [...(ran.length > 0 ? [whatSourcesGave(subject, ran, turn)] : []), ...unlisted];
}

/** The record groups artifacts by their own `source` field, so a plugin's sources are told of together. */
function whatSourcesGave({ id, connectors }: Subject, ran: readonly SubjectSource[], turn: Drafted): Note {
  const names = listOf(
    ran.map(({ name }) => name),
    'and',
  );
  const others = turn.sourcesRun.filter((source) => !ran.some(({ name }) => name === source));
  const namesFor = (source: string): string[] => [source, source.split('.')[0]!];
  const theirs = new Set([...others.flatMap(namesFor), ...(turn.cards ?? []).map(({ provider }) => provider)]);
  const ours = new Set([
    id,
    ...connectors.map((each) => each.id),
    ...ran.flatMap(({ name, labels }) => labels ?? namesFor(name)),
  ]);
  const unclaimed = turn.artifacts.filter(({ label }) => !ours.has(label) && !theirs.has(label));
  const given = [...turn.artifacts.filter(({ label }) => ours.has(label)), ...(others.length === 0 ? unclaimed : [])];
  if (given.length > 0) return { cause: 'source-gave', severity: 'ok', message: `${names} gave ${describe(given)}.` };
  if (unclaimed.length > 0 && ran.some(({ labels }) => !labels)) {
    const message = `${names} ran, but the record does not tell which artifacts came from where.`;
    return { cause: 'source-unclear', severity: 'info', message, remedy: `Give each artifact source: '${id}'.` };
  }
  return {
    cause: 'source-empty',
    severity: 'warning',
    message: `${names} ran and gave nothing.`,
    remedy: `Murph hides whether it found nothing, threw, or took over ${grouped(SOURCE_TIMEOUT_MS)} ms. ${RERUN} to see which.`,
  };
}

function describe(groups: readonly ArtifactGroup[]): string {
  const count = groups.reduce((sum, group) => sum + group.count, 0);
  const titles = groups.flatMap((group) => group.titles).map((title) => JSON.stringify(title));
  return [countsOf({ artifact: count }), titles.join(', ')].filter(Boolean).join(': ');
}
