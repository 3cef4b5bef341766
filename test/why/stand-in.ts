// A stand-in for Murph 0.4.0 that has taken some turns. It answers in the shapes of a recorded server.
import http from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Call {
  name: string;
  query: string;
  titles?: string[];
  error?: string;
}

export interface Turn {
  message?: string;
  channel?: string;
  mode?: string;
  skills?: string[];
  sources?: string[];
  tools?: string[];
  /** Titles, by the artifacts' `source`. */
  artifacts?: Record<string, string[]>;
  hint?: string;
  /** Without calls, the model did not search. */
  calls?: Call[];
  focus?: string;
  searchFails?: boolean;
  modelError?: string;
  failure?: string;
  isRunning?: boolean;
  /** In place of those that the rest would make. */
  events?: unknown[];
}

export const LOADED = {
  id: 'acme',
  root: '/data/plugins/context/acme',
  status: 'loaded',
  capabilities: { channels: [], skills: ['acme'], integrations: ['acme'] },
};

export const CONNECTED = {
  provider: 'acme',
  authType: 'api_key',
  status: 'connected',
  source: 'env',
  envKey: 'ACME_KEY',
  tools: ['acme.search'],
  contextSources: ['acme.thread'],
};

/** A turn in which the plugin was there, its source gave nothing, and the model did not search. */
export const PRESENT: Turn = { skills: ['acme'], sources: ['acme.thread'], tools: ['acme.search'] };

function searchEvents({ calls, message, focus = message, searchFails }: Turn): [string, object][] {
  if (!calls) return [];
  const search = { id: 'call_1', name: 'runtime.retrieve_all' };
  const own: Call = { name: 'slack.search', query: 'any', error: 'Slack user search token is missing.' };
  const each = ({ name, query, titles = [], error }: Call): [string, object][] => {
    const call = { id: `auto-retrieval:${name}`, name };
    const outcome = error ? { ok: false, error } : { ok: true, outputSummary: { resultCount: titles.length, titles } };
    return [
      ['tool.requested', { ...call, input: { query, limit: 5 } }],
      ['tool.completed', { ...call, ...outcome }],
    ];
  };
  return [
    ['tool.requested', { ...search, input: { requestFocus: focus } }],
    ...(searchFails ? [] : [own, ...calls].flatMap(each)),
    ['tool.completed', { ...search, ok: !searchFails }],
  ];
}

function eventsOf(turn: Turn) {
  const { message = 'Why does the export stop?', channel = 'slack', skills = [], sources = [], tools = [] } = turn;
  // Each tool that answered is listed among the artifacts too.
  const answered = turn.calls && !turn.searchFails ? [...turn.calls, { name: 'runtime.retrieve_all', error: '' }] : [];
  const groups = [
    ...Object.entries(turn.artifacts ?? {}),
    ...answered.filter(({ error }) => !error).map(({ name }) => [name, [`${name} result`]] as const),
  ];
  const hints = turn.hint ? [{ provider: 'github', title: turn.hint, readTool: 'github.read_issue' }] : [];
  const context = {
    contextSources: { explicit: sources, optional: ['memory.linked_artifacts'] },
    artifactSources: groups.map(([name, titles]) => ({ name, artifacts: titles.length, titles: titles.slice(0, 5) })),
    sourceIndexHints: hints,
  };
  const drafted: [string, object][] = [
    ['context.built', context],
    ['skill.selected', { skills, availableTools: ['slack.search', 'github.read_issue', ...tools] }],
    ...(turn.modelError ? [['model.failed', { error: turn.modelError }] as [string, object]] : []),
    ...searchEvents({ ...turn, message }),
    ['run.completed', {}],
  ];
  const events: [string, object][] = [
    ['run.started', { task: { thread: { provider: channel }, triggerMessage: { text: message } } }],
    ...(turn.failure ? [['run.failed', { error: turn.failure }] as [string, object]] : turn.isRunning ? [] : drafted),
  ];
  return events.map(([type, payload], index) => ({ sequence: index + 1, type: `agent.${type}`, payload }));
}

export class StandIn {
  url = '';
  arrivals: string[] = [];
  plugins: object[] = [LOADED];
  cards: object[] = [CONNECTED];
  /** The newest first. */
  turns: Turn[] = [];
  /** By path. `null` never answers, and a string is sent as it is. */
  overrides: Record<string, [status: number, body: unknown] | null> = {};

  readonly #server = http.createServer(({ method, url }, response) => {
    this.arrivals.push(`${method} ${url}`);
    const address = new URL(url!, this.url);
    const override = this.overrides[address.pathname];
    if (override === null) return;
    const found = this.#answer(address);
    const [status, body] = override ?? (found ? [200, found] : [404, { ok: false, error: 'not_found' }]);
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  });

  async start() {
    await new Promise<void>((resolve) => this.#server.listen(0, '127.0.0.1', resolve));
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  #answer({ pathname, searchParams }: URL) {
    const runs = this.turns.map(({ failure, isRunning }, index) => ({
      id: `run${index}-e2b9-4345`,
      sessionId: `session${index}`,
      channelId: 'C1',
      status: failure ? 'failed' : isRunning ? 'running' : 'completed',
      startedAt: new Date(Date.UTC(2026, 0, 15, 12, -index)).toISOString(),
      channelDisplay: { label: '#support' },
    }));
    const perTurn = this.turns.flatMap((turn, index) => [
      [`/api/gateway/runs/${runs[index].id}/events`, { events: turn.events ?? eventsOf(turn) }],
      [`/api/gateway/sessions/session${index}`, { session: { mode: turn.mode ?? 'manual_review' } }],
    ]);
    return {
      '/api/health': { ok: true, service: 'murph' },
      '/api/plugins/status': { ok: true, plugins: this.plugins },
      '/api/integrations/status': { ok: true, integrations: this.cards },
      '/api/gateway/runs': { runs: runs.slice(0, Number(searchParams.get('limit') ?? 50)) },
      ...Object.fromEntries(perTurn),
    }[pathname];
  }
}
