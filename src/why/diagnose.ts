// What happened to one plugin in one turn.
import type { Note } from '../protocol/why';
import { listOf } from '../text/words';
import type { PastRun } from './history';
import { type Drafted, RERUN } from './parts/part';
import { skillFates } from './parts/skills';
import { sourceFates } from './parts/sources';
import { toolFates } from './parts/tools';
import { keyUnreadable, neverCalled, notConnected, notLoaded } from './standing';
import type { Subject } from './subject';

/** Causes which mean that the plugin's code ran. */
const RAN: ReadonlySet<Note['cause']> = new Set(['source-empty', 'tool-failed', 'tool-called']);

/** Why the record of a turn says nothing about any plugin. */
export function withoutSteps({ turn, isRunning }: PastRun): Note {
  if (turn?.failure !== undefined) {
    const isArtifact = /reading '(source|id|startsWith)'|startsWith is not/.test(turn.failure);
    const remedy = isArtifact
      ? `Some context source gave no array of artifacts, or an artifact without "source". ${RERUN} to find it.`
      : "Murph's log may say more.";
    return { cause: 'turn-failed', severity: 'error', message: `The whole turn failed: ${turn.failure}`, remedy };
  }
  if (isRunning) {
    const message = 'This turn has not ended, and Murph writes its record only at the end.';
    const remedy = `If it stays so, Murph was stopped, an artifact lacks "source", or a tool never settles and holds up later replies. ${RERUN}.`;
    return { cause: 'turn-unfinished', severity: 'warning', message, remedy };
  }
  const message = turn
    ? 'This record is not in the form of Murph 0.4.0, so it cannot be explained. Murph may be another version.'
    : 'Murph gave no events for this turn. By default it keeps them for 30 days.';
  return { cause: 'no-record', severity: 'info', message };
}

export function diagnose(subject: Subject, turn: Drafted): Note[] {
  const { skills, connectors } = subject;
  const [tools, sources] = [connectors.flatMap((each) => each.tools), connectors.flatMap((each) => each.sources)];
  const among = (names: readonly string[], things: readonly { name: string }[]): boolean =>
    things.some(({ name }) => names.includes(name));
  const wasThere = among(turn.skills, skills) || among(turn.sourcesRun, sources) || among(turn.availableTools, tools);
  const unloaded = notLoaded(subject);
  if (unloaded && !wasThere) return [unloaded];

  const fates = [...skillFates(subject, turn), ...sourceFates(subject, turn), ...toolFates(subject, turn)];
  const notes = fates.filter((fate) => 'cause' in fate);
  const missing = fates.flatMap((fate) => ('missing' in fate ? fate.missing : []));
  const hasRunInVain = !notes.some(isFind) && notes.some(({ cause }) => RAN.has(cause));
  const all = [
    ...(missing.length > 0 ? whyMissing(subject, missing) : []),
    ...notes,
    ...(hasRunInVain ? connectors.flatMap((each) => keyUnreadable(each) ?? notConnected(each) ?? []) : []),
  ];
  const distinct = [...new Map(all.map((note) => [note.message, note])).values()];
  return distinct.length > 0 ? distinct : connectors.flatMap(neverCalled);
}

/** Whether the note tells of something that reached the model. */
export function isFind({ cause, call }: Note): boolean {
  return cause === 'source-gave' || (cause === 'tool-called' && call?.results !== 0);
}

/** What is missing for no reason of its own is put down to the plugin's standing, once. */
function whyMissing(subject: Subject, names: readonly string[]): Note[] {
  const now = [notLoaded(subject) ?? subject.connectors.flatMap((each) => notConnected(each) ?? [])].flat();
  if (now.length > 0) return now;
  const message = `Murph did not have ${listOf(names, 'or')} then: the plugin was not loaded or not connected, or it has changed since.`;
  return [{ cause: 'absent-then', severity: 'warning', message, remedy: 'Send Murph a new message, and look again.' }];
}
