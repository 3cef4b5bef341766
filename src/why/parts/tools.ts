import { FAILURE_TEXTS } from '../../murph/search-result';
import { allows } from '../../murph/selection';
import type { RecordedCall } from '../../murph/turn-events';
import { GET_THE_QUESTION } from '../../protocol/turn-wording';
import type { Note } from '../../protocol/why';
import { countsOf } from '../../protocol/wording';
import { listOf } from '../../text/words';
import { notConnected, passedOver } from '../standing';
import type { Subject, SubjectTool } from '../subject';
import { type Drafted, type Fate, RERUN } from './part';

export function toolFates({ connectors }: Subject, turn: Drafted): Fate[] {
  const tools = connectors.flatMap((each) => each.tools);
  const calls = turn.calls.filter((call) => tools.some(({ name }) => name === call.name));
  // A tool that no search ever calls is told of once, with the plugin's standing.
  const uncalled = tools.filter(({ name, obstacle }) => !obstacle && !calls.some((call) => call.name === name));
  const available = uncalled.map(({ name }) => name).filter((name) => turn.availableTools.includes(name));
  const hasSource = connectors.some(({ sources }) => sources.length > 0);
  return [
    ...calls.map((call) => callNote(call, turn)),
    ...uncalled.flatMap((tool) =>
      available.includes(tool.name) ? [] : whyUnavailable(tool, turn, connectors.some(notConnected)),
    ),
    ...(available.length > 0 ? [whyNotCalled(listOf(available, 'or'), turn, hasSource)] : []),
  ];
}

function whyUnavailable({ name, modes }: SubjectTool, { mode }: Drafted, isDisconnected: boolean): Fate {
  const note = { cause: 'tool-not-allowed', severity: 'warning' } as const;
  if (mode && !allows(modes, mode)) {
    const message = `${name} was left out, because its sessionModes leave out "${mode}".`;
    return { ...note, message, remedy: `Add ${mode} to them, or remove them.` };
  }
  if (isDisconnected || modes?.length === 0 || (mode && modes)) return { missing: name };
  const message = `${name} was left out: it was not loaded or connected then, or its sessionModes left out the session's mode.`;
  return { ...note, message, remedy: 'Without sessionModes it runs in every mode.' };
}

function whyNotCalled(names: string, { modelError, search, hints: [hint] }: Drafted, hasSource: boolean): Note {
  const instead = hasSource
    ? "Put what every reply needs into the plugin's context source, which needs no search."
    : 'To have a part in every reply, give the plugin a context source and a skill that lists it.';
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
    const remedy = `That is usual where GitHub, Notion or Linear is connected. ${instead}`;
    return { cause: 'index-hint', severity: 'warning', message, remedy };
  }
  const message = `The model did not search, so Murph did not call ${names}.`;
  return { cause: 'not-searched', severity: 'warning', message, remedy: `The model is free not to. ${instead}` };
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
