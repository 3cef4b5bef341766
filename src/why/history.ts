import { type Answer, ApiFailure, type MurphApi } from '../install/api';
import { eventsRoute, NO_WORKSPACE, type PluginStatus, ROUTES, SERVICE_NAME, sessionRoute } from '../murph/api';
import type { StatusEntry } from '../murph/status';
import { readTurn, type RecordedTurn } from '../murph/turn-events';
import { info, warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';

export interface PastRun {
  readonly id: string;
  readonly startedAt?: string;
  readonly room?: string;
  readonly mode?: string;
  readonly isRunning: boolean;
  /** Missing when Murph has no events for it. */
  readonly turn?: RecordedTurn;
}

/** What Murph tells of itself. A list that it would not give is missing, and `problems` says why. */
export interface History {
  readonly plugins?: readonly PluginStatus[];
  readonly cards?: readonly StatusEntry[];
  readonly runs: readonly PastRun[];
  readonly problems: readonly Remark[];
}

const OTHER_VERSION = 'It may be another version than 0.4.0, which the kit knows.';

/** Sends only GETs. */
export async function readHistory(api: MurphApi, last: number): Promise<History> {
  const health = await api.ask('GET', ROUTES.health);
  if (health.body.service !== SERVICE_NAME) throw api.notMurph(ROUTES.health, health.status);
  const [plugins, cards, { status, body }] = await Promise.all([
    get(api, ROUTES.plugins),
    get(api, ROUTES.integrations),
    get(api, `${ROUTES.runs}?limit=${last}`),
  ]);
  const listed = objectsIn<Answer['body']>(body.runs)?.slice(0, last);
  if (!listed?.every(({ id }) => typeof id === 'string')) {
    const answer = `Murph at ${api.url} gave no list of its turns (status ${status}).`;
    throw new ApiFailure('error', `${answer} ${status >= 500 ? 'Its log may say why.' : OTHER_VERSION}`);
  }

  const sessions = new Set(listed.flatMap(({ sessionId }) => (typeof sessionId === 'string' ? sessionId : [])));
  const modes = new Map<unknown, string | undefined>(
    await Promise.all([...sessions].map(async (id) => [id, await modeOf(api, id)] as const)),
  );
  const runs = await Promise.all(listed.map((run) => readRun(api, run, modes.get(run.sessionId))));
  const history = {
    plugins: objectsIn<PluginStatus>(plugins.body.plugins),
    cards: objectsIn<StatusEntry>(cards.body.integrations),
  };
  const problems = [
    ...(history.plugins
      ? []
      : [warning(`Murph did not list its plugins (status ${plugins.status}). ${OTHER_VERSION}`)]),
    ...(history.cards ? [] : [withoutCards(cards)]),
  ];
  return { ...history, runs, problems };
}

function withoutCards({ status, body }: Answer): Remark {
  return body.error === NO_WORKSPACE
    ? info('Murph has no chat workspace yet, so it gets no messages. Connect Slack or Discord to it first.')
    : warning(`Murph did not list its integrations (status ${status}), so it is not known which are connected.`);
}

async function readRun(api: MurphApi, run: Answer['body'], mode: string | undefined): Promise<PastRun> {
  const id = run.id as string;
  const events = objectsIn((await get(api, eventsRoute(id))).body.events);
  const { label } = Object(run.channelDisplay) as { label?: unknown };
  return {
    id,
    startedAt: typeof run.startedAt === 'string' && Date.parse(run.startedAt) ? run.startedAt : undefined,
    room: [label, run.channelId].find((each) => typeof each === 'string'),
    mode,
    isRunning: run.status === 'running',
    turn: events?.length ? readTurn(events) : undefined,
  };
}

async function modeOf(api: MurphApi, session: string): Promise<string | undefined> {
  const { mode } = Object((await get(api, sessionRoute(session))).body.session) as { mode?: unknown };
  return typeof mode === 'string' ? mode : undefined;
}

/** The server has said that it is Murph, so an answer that is no JSON only means a route that it lacks. */
async function get(api: MurphApi, route: string): Promise<Answer> {
  try {
    return await api.ask('GET', route);
  } catch (error) {
    if (error instanceof ApiFailure && error.status !== undefined) return { status: error.status, body: {} };
    throw error;
  }
}

function objectsIn<Item>(list: unknown): Item[] | undefined {
  return Array.isArray(list) ? list.map(Object) : undefined;
}
