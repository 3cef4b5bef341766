// What happened to one plugin in one turn.
import { ALWAYS_ENABLED_SOURCE, SOURCE_TIMEOUT_MS } from '../murph/running';
import { FAILURE_TEXTS } from '../murph/search-result';
import { allows, type SkillConditions, skillObstacle } from '../murph/selection';
import type { StatusEntry } from '../murph/status';
import type { ArtifactGroup, RecordedCall, RecordedSteps } from '../murph/turn-events';
import { GET_THE_QUESTION } from '../protocol/turn-wording';
import type { Note } from '../protocol/why';
import { countsOf, grouped } from '../protocol/wording';
import { listOf } from '../text/words';
import type { PastRun } from './history';
import { keyUnreadable, neverCalled, notConnected, notLoaded, passedOver } from './standing';
import type { Subject, SubjectConnector, SubjectSource, SubjectTool } from './subject';

const RERUN = 'Run the message again here';
const USE_A_SOURCE = 'To have a part in every reply, give the plugin a context source and a skill that lists it.';

/** A turn that got as far as a draft. */
export interface Drafted extends RecordedSteps {
  readonly channel: string;
  readonly mode?: string;
  /** As they are now. */
  readonly cards?: readonly StatusEntry[];
}

/** Why the record of a turn says nothing about any plugin. */
export function withoutSteps({ turn, isRunning }: PastRun): Note {
  if (turn?.failure !== undefined) {
    const isArtifact = /reading '(source|startsWith)'|startsWith is not/.test(turn.failure);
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

  // What is missing for no reason of its own is put down to the plugin's standing, once.
  const missing: string[] = [];
  const notes = [
    ...skillNotes(subject, turn, missing),
    ...sourceNotes(subject, turn, missing),
    ...toolNotes(tools, turn, missing),
  ];
  const hasFound = notes.some(isFind);
  const hasRunInVain = !hasFound && notes.some(({ cause }) => /^(source-empty|tool-failed|tool-called)$/.test(cause));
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

function whyMissing(subject: Subject, names: readonly string[]): Note[] {
  const now = [notLoaded(subject) ?? subject.connectors.flatMap((each) => notConnected(each) ?? [])].flat();
  if (now.length > 0) return now;
  const message = `Murph did not have ${listOf(names, 'or')} then: the plugin was not loaded or not connected, or it has changed since.`;
  return [{ cause: 'absent-then', severity: 'warning', message, remedy: 'Send Murph a new message, and look again.' }];
}

function skillNotes({ skills, connectors }: Subject, turn: Drafted, missing: string[]): Note[] {
  return skills.flatMap(({ name, conditions }): Note[] => {
    if (turn.skills.includes(name)) {
      // A source that ran says as much.
      const isImplied = connectors.some(({ sources }) => sources.some((each) => turn.sourcesRun.includes(each.name)));
      return isImplied ? [] : [{ cause: 'skill-selected', severity: 'ok', message: `The skill ${name} was selected.` }];
    }
    const failed = conditions ? failedCondition(conditions, connectors, turn) : unknownCondition(connectors);
    if (!failed) missing.push(name);
    const message = `The skill ${name} was not selected, because ${failed?.reason}.`;
    return failed ? [{ cause: 'skill-not-selected', severity: 'warning', message, remedy: failed.remedy }] : [];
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

function sourceNotes(subject: Subject, turn: Drafted, missing: string[]): Note[] {
  const { skills, connectors } = subject;
  const sources = connectors.flatMap((each) => each.sources);
  const ran = sources.filter(({ name }) => turn.sourcesRun.includes(name));
  const unlisted = sources.flatMap(({ name }): Note[] => {
    if (turn.sourcesRun.includes(name)) return [];
    const listing = skills.filter(({ conditions }) => conditions?.contextSourceNames.includes(name) ?? true);
    // The note on that skill explains it.
    if (listing.some((skill) => !turn.skills.includes(skill.name))) return [];
    if (listing.some(({ conditions }) => conditions)) return missing.push(name) ? [] : [];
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

function toolNotes(tools: readonly SubjectTool[], turn: Drafted, missing: string[]): Note[] {
  const { mode, calls, availableTools } = turn;
  const waiting: string[] = [];
  const notes = tools.flatMap(({ name, obstacle, modes }): Note[] => {
    const made = calls.filter((call) => call.name === name);
    if (made.length > 0 || obstacle) return made.map((call) => callNote(call, turn));
    const isAvailable = availableTools.includes(name);
    if (isAvailable || !mode || allows(modes, mode)) {
      (isAvailable ? waiting : missing).push(name);
      return [];
    }
    const message = `${name} was left out, because its sessionModes leave out "${mode}".`;
    return [
      { cause: 'tool-not-allowed', severity: 'warning', message, remedy: `Add ${mode} to them, or remove them.` },
    ];
  });
  return waiting.length > 0 ? [...notes, whyNotCalled(listOf(waiting, 'or'), turn)] : notes;
}

function whyNotCalled(names: string, { modelError, search, hints: [hint] }: Drafted): Note {
  if (modelError !== undefined) {
    const message = `The model failed, and Murph dropped its record of the search: ${modelError}`;
    return { cause: 'model-failed', severity: 'error', message, remedy: "Check Murph's model provider and its key." };
  }
  if (search?.hasFailed) {
    const message = `The search failed before Murph could call ${names}.`;
    const remedy = `An artifact whose title is no text causes this. ${RERUN} to find it.`;
    return { cause: 'search-failed', severity: 'error', message, remedy };
  }
  if (search) return passedOver(`The model searched, but Murph did not call ${names}.`);
  if (hint) {
    const message = `Murph offered no search, because its index had a hint: ${JSON.stringify(hint.title)} in ${hint.provider}. So it did not call ${names}.`;
    const remedy = `That is usual where GitHub, Notion or Linear is connected. ${USE_A_SOURCE}`;
    return { cause: 'index-hint', severity: 'warning', message, remedy };
  }
  const message = `The model did not search, so Murph did not call ${names}.`;
  return { cause: 'not-searched', severity: 'warning', message, remedy: `The model is free not to. ${USE_A_SOURCE}` };
}

function callNote({ name, query, error, count }: RecordedCall, { artifacts }: Drafted): Note {
  const isTitle = (title: string): boolean => title.replace(/\s+/g, ' ').trim() === query;
  const lender = artifacts.find(({ titles }) => titles.some(isTitle));
  const asked = `${name} was called with ${JSON.stringify(query)}${lender ? `, the title of an artifact from ${lender.label},` : ''}`;
  const call = { tool: name, query, results: count, error };
  if (error !== undefined) {
    const remedy =
      error === FAILURE_TEXTS.noResult ? 'Murph says this when execute returns nothing.' : `${RERUN} for the stack.`;
    return { cause: 'tool-failed', severity: 'error', message: `${asked} and failed: ${error}`, remedy, call };
  }
  const outcome = count === undefined ? 'answered' : `gave ${countsOf({ result: count }) || 'no results'}`;
  return {
    cause: 'tool-called',
    severity: lender || count === 0 ? 'warning' : 'ok',
    message: `${asked} and ${outcome}.`,
    remedy: lender ? GET_THE_QUESTION.byProfile : count === 0 ? `${RERUN} to see its requests.` : undefined,
    call,
  };
}
