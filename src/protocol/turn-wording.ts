// How the run panel and the command line tell the story of a turn.
import { RESULT_LIMIT, SOURCE_TIMEOUT_MS } from '../murph/running';
import { countResults, OWN_SEARCHES, type Share } from '../murph/search-result';
import type { Call, Remark } from './run';
import type { QueryOrigin, Turn } from './turn';
import { countsOf, grouped } from './wording';

export const STEP_TITLES = {
  skills: 'Skills chosen',
  sources: 'Sources asked',
  tools: 'Tools searched',
  model: 'What the model reads',
} as const;

export const NOTHING_WORDS = {
  skills: 'None.',
  sources: 'None. A source runs only if a chosen skill lists it.',
  tools: 'None.',
} as const;

export const OWN_RESULTS_FIRST = `Murph's own results (${OWN_SEARCHES}) come first and take some of this room.`;

/** Two ways for a tool to search for the question. A version or key in an artifact defeats the first. */
export const GET_THE_QUESTION = {
  byProfile: "To get the question, set retrieval: { profile: 'work_item' }.",
  byMessage: 'To get the question, search for context.task.triggerMessage.text.',
} as const;

const TERMS = { version: 'a version', key: 'a key' } as const;

/** Completes "The query is…". */
export function originWords({ from, source }: QueryOrigin): string {
  if (from === 'words') return "the question's words";
  if (from === 'title') return `the title of an artifact from ${source}`;
  return `${TERMS[from]} in ${source === undefined ? 'the question' : `an artifact from ${source}`}`;
}

/** `2 artifacts in 14 ms`. */
export function callFacts({ kind, ms, result, length, error, isGivenUp, isStopped }: Call, isRunning: boolean): string {
  if (ms === undefined) return isRunning ? 'running' : 'did not finish';
  if (isGivenUp) return `given up after ${grouped(SOURCE_TIMEOUT_MS)} ms`;
  if (isRunning) return `finished in ${grouped(ms)} ms`;
  if (isStopped) return 'stopped by the write guard';
  if (error || length === undefined) return `failed after ${grouped(ms)} ms`;
  const noun = kind === 'source' ? 'artifact' : 'result';
  const count = kind === 'source' && typeof result === 'object' ? [result].flat().length : countResults(result);
  return `${count === undefined ? 'answered' : countsOf({ [noun]: count }) || `no ${noun}s`} in ${grouped(ms)} ms`;
}

export function titlesIn(artifacts: unknown): string[] {
  return Array.isArray(artifacts)
    ? artifacts.map((artifact) => Object(artifact).title).filter((title) => typeof title === 'string')
    : [];
}

/** `, but cut out`, for a tool of which the model does not read all. */
export function lossOf({ kind, name }: Call, { shares }: Turn): string {
  const kept = shares.find((share) => kind === 'tool' && share.name === name)?.kept ?? 'whole';
  return { whole: '', short: ', but cut short', none: ', but cut out' }[kept];
}

/** For a call of a turn that is over. */
export function gravestIn(call: Call, turn: Turn): 'error' | 'warning' | undefined {
  const has = (wanted: Remark['severity']): boolean => call.flags.some(({ severity }) => severity === wanted);
  if (call.error || call.ms === undefined || has('error')) return 'error';
  return has('warning') || lossOf(call, turn) ? 'warning' : undefined;
}

export function artifactFacts(artifacts: unknown): string {
  if (!Array.isArray(artifacts)) return 'Artifacts too large or too deep to show, never cut.';
  if (artifacts.length === 0) return 'No artifacts.';
  const size = grouped(JSON.stringify(artifacts).length);
  return `${countsOf({ artifact: artifacts.length })} in its prompt: ${size} characters, never cut.`;
}

export function searchFacts({ length }: Turn, toolResult: string | null): string {
  if (toolResult === null) return 'No search results: none of these tools is offered for a search.';
  if (length === undefined) return 'An error, in place of the search results.';
  return length > RESULT_LIMIT
    ? `Search results: the first ${grouped(RESULT_LIMIT)} of ${grouped(length)} characters.`
    : `Search results: ${grouped(length)} of the ${grouped(RESULT_LIMIT)} characters allowed.`;
}

/** `2,510 characters, cut short after 1,390`. */
export function shareFacts({ start, length, kept }: Share): string {
  const fate = { whole: '', short: `, cut short after ${grouped(RESULT_LIMIT - start)}`, none: ', cut out' }[kept];
  return `${grouped(length)} characters${fate}`;
}

/** How many characters the whole bar stands for. A far longer text would leave no room for the part that is kept. */
export function barLength(length: number): number {
  return Math.min(Math.max(length, RESULT_LIMIT), 2 * RESULT_LIMIT);
}
