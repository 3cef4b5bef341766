import type { Report } from '../check/report';
import { MurphApi } from '../install/api';
import { SESSION_MODES } from '../murph/connector';
import type { RunRequest } from '../protocol/run';
import type { Explanation, Note, Reply } from '../protocol/why';
import type { Values } from '../run/environment';
import { diagnose, isFind, withoutSteps } from './diagnose';
import { type History, type PastRun, readHistory } from './history';
import { maskFor } from './mask';
import { standingOf } from './standing';
import { type Subject, subjectsOf } from './subject';

const TIMEOUT_MS = 10_000;
/** Causes that leave open whether the plugin found anything. */
const UNCLEAR: ReadonlySet<Note['cause']> = new Set(['source-unclear', 'model-failed']);

export interface ExplainOptions {
  readonly url: string;
  readonly last: number;
  /** The plugins' variables, which are only masked. */
  readonly values: Values;
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
}

/** What is needed to take a recorded turn again. It is not masked, so it is not for showing. */
export type PastMessage = Pick<RunRequest, 'focus' | 'mode'> & { readonly message: string };

export interface Explained {
  readonly explanation: Explanation;
  /** By the id of the reply. */
  readonly questions: ReadonlyMap<string, PastMessage>;
}

/** Explains Murph's last turns for these plugins or, given none, for all that it lists. No plugin's code is run. */
export async function explain(reports: readonly Report[], options: ExplainOptions): Promise<Explained> {
  const api = new MurphApi(options.url, options.timeoutMs ?? TIMEOUT_MS, options.signal);
  const history = await readHistory(api, options.last);
  const subjects = subjectsOf(reports, history);
  const explanation: Explanation = {
    url: api.url,
    plugins: subjects.map((subject) => ({ id: subject.id, notes: standingOf(subject) })),
    replies: history.runs.map((run) => replyOf(run, subjects, history)),
    problems: history.problems,
  };
  const mask = maskFor(reports, options.values);
  const masking = (key: string, value: unknown): unknown =>
    /^(message|focus|remedy|room|query|error)$/.test(key) && typeof value === 'string' ? mask(value) : value;
  return {
    explanation: JSON.parse(JSON.stringify(explanation), masking) as Explanation,
    questions: new Map(history.runs.flatMap(questionOf)),
  };
}

function replyOf(run: PastRun, subjects: readonly Subject[], { cards }: History): Reply {
  const { id, startedAt, room, mode, turn } = run;
  const heading = { id, startedAt, room, mode, message: turn?.message };
  if (!turn?.steps) return { ...heading, used: turn?.failure ? 'no' : 'unknown', notes: [withoutSteps(run)] };
  const drafted = { ...turn.steps, channel: turn.channel, mode, cards };
  const notes = subjects.flatMap((subject) =>
    diagnose(subject, drafted).map((note) => ({ plugin: subject.id, ...note })),
  );
  const used = notes.some(isFind) ? 'yes' : notes.some(({ cause }) => UNCLEAR.has(cause)) ? 'unknown' : 'no';
  return { ...heading, focus: turn.steps.search?.focus, used, notes };
}

function questionOf({ id, mode, turn }: PastRun): [string, PastMessage][] {
  if (!turn?.message) return [];
  const known = SESSION_MODES.find((each) => each === mode);
  return [[id, { message: turn.message, focus: turn.steps?.search?.focus, mode: known }]];
}
