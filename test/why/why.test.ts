import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { readTurn } from '../../src/murph/turn-events';
import type { Explanation } from '../../src/protocol/why';
import { explain } from '../../src/why';
import { bundle, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { connectorOf, sourceOf, toolOf, withSkill } from '../run/harness';
import { check } from '../support/plugin';
import { CONNECTED, LOADED, PRESENT, StandIn, type Turn } from './stand-in';

const GIVES = `return [{ id: '1', source: 'tickets', type: 'issue', title: 'Export fails', text: request.context.thread.latestMessage }];`;
const SEARCH = 'return { results: [input.query, Boolean(process.env.ACME_KEY)] };';

function pluginOf({ header = undefined as string | undefined, extra = '', source = GIVES } = {}) {
  return withSkill(connectorOf({ tools: [toolOf(SEARCH, 'acme.search', extra)], sources: [sourceOf(source)] }), header);
}

describe('explaining replies', () => {
  let murph: StandIn;
  beforeEach(async () => (murph = await new StandIn().start()));
  afterEach(() => murph.stop());

  const explained = async (files = pluginOf(), options = {}) =>
    (await explain([check(files)], { url: murph.url, last: 10, values: {}, ...options })).explanation;
  const called = (call = {}) => [{ name: 'acme.search', query: 'export stop', titles: ['One'], ...call }];
  const FOUND = { ...PRESENT, artifacts: { tickets: ['Export  fails'] } };
  const DISCONNECTED = { ...CONNECTED, status: 'disconnected', source: undefined };

  interface Case {
    turn: Turn;
    murph?: Partial<StandIn>;
    plugin?: Parameters<typeof pluginOf>[0];
    causes: string[];
    says: RegExp;
    used?: string;
  }
  const CASES: Record<string, Case> = {
    'not installed': { turn: {}, murph: { plugins: [], cards: [] }, causes: ['not-loaded'], says: /does not list it/ },
    refused: {
      turn: {},
      murph: { plugins: [{ id: 'acme', status: 'failed', error: 'Tool already registered: acme.search' }], cards: [] },
      causes: ['not-loaded'],
      says: /refused it: Tool already registered/,
    },
    'not connected': {
      turn: {},
      murph: { cards: [DISCONNECTED] },
      causes: ['not-connected'],
      says: /Press Connect on its card, or set ACME_KEY/,
    },
    'not connected, with a tool that runs all the same': {
      turn: { tools: ['acme.search'], calls: called({ error: '401' }) },
      murph: { cards: [DISCONNECTED] },
      causes: ['not-connected', 'tool-failed'],
      says: /and failed: 401/,
    },
    'installed or connected only later': {
      turn: {},
      causes: ['absent-then'],
      says: /did not have acme or acme.search then/,
    },
    'removed only later': {
      turn: { ...FOUND, calls: called() },
      murph: { plugins: [], cards: [] },
      causes: ['source-gave', 'tool-called'],
      says: /gave 1 artifact/,
      used: 'yes',
    },
    'a stored key that the code cannot read': {
      turn: { ...PRESENT, calls: called({ error: 'No key' }) },
      murph: { cards: [{ ...CONNECTED, source: 'credentials' }] },
      causes: ['source-empty', 'tool-failed', 'key-unreadable'],
      says: /stored key that its code cannot read: it reads only ACME_KEY/,
    },
    'a stored key, in a turn that worked': {
      turn: { ...FOUND, calls: called() },
      murph: { cards: [{ ...CONNECTED, source: 'credentials' }] },
      causes: ['source-gave', 'tool-called'],
      says: /called with "export stop" and gave 1 result/,
      used: 'yes',
    },
    "a skill's channel": {
      turn: { tools: ['acme.search'], channel: 'discord' },
      plugin: { header: 'contextSourceNames: [acme.thread]\nchannelNames: [slack]' },
      causes: ['skill-not-selected', 'not-searched'],
      says: /channelNames leave out "discord"\. Add discord/,
    },
    "a skill's mode": {
      turn: { tools: ['acme.search'], mode: 'dry_run' },
      plugin: { header: 'contextSourceNames: [acme.thread]\nsessionModes: [manual_review]' },
      causes: ['skill-not-selected', 'not-searched'],
      says: /sessionModes leave out "dry_run"/,
    },
    "a skill's mode, where the session is gone": {
      turn: { tools: ['acme.search'] },
      murph: { overrides: { '/api/gateway/sessions/session0': [404, 'Not found'] } },
      plugin: { header: 'contextSourceNames: [acme.thread]\nsessionModes: [dry_run]' },
      causes: ['skill-not-selected', 'not-searched'],
      says: /or the session's mode was not dry_run/,
    },
    'a misspelt source in the skill': {
      turn: { tools: ['acme.search'] },
      plugin: { header: 'contextSourceNames: [acme.thread, acme.typo]' },
      causes: ['skill-not-selected', 'not-searched'],
      says: /lists "acme\.typo", which is not enabled\. No connector there has that source/,
    },
    'a source of a connector that is not connected': {
      turn: { tools: ['acme.search'] },
      murph: { cards: [CONNECTED, { ...DISCONNECTED, provider: 'github', contextSources: ['github.thread_search'] }] },
      plugin: { header: 'contextSourceNames: [acme.thread, github.thread_search]' },
      causes: ['skill-not-selected', 'not-searched'],
      says: /Connect github/,
    },
    'a source that no skill lists': {
      turn: { ...PRESENT, sources: [] },
      plugin: { header: 'priority: 1' },
      causes: ['skill-selected', 'source-not-listed', 'not-searched'],
      says: /no selected skill lists it/,
    },
    'a source that gave nothing, beside one that gave': {
      turn: {
        ...PRESENT,
        sources: ['acme.thread', 'wiki.thread'],
        artifacts: { pages: ['Other'] },
        calls: called({ titles: [] }),
      },
      causes: ['source-empty', 'tool-called'],
      says: /ran and gave nothing\. Murph hides whether[^]*gave no results/,
    },
    'artifacts that could be anyone’s': {
      turn: { ...PRESENT, sources: ['acme.thread', 'wiki.thread'], artifacts: { pages: ['Other'] } },
      plugin: { source: 'return (await fetch(base)).json();' },
      causes: ['source-unclear', 'not-searched'],
      says: /does not tell which artifacts/,
      used: 'unknown',
    },
    'artifacts of the only source that ran': {
      turn: { ...PRESENT, artifacts: { pages: ['A', 'B'] } },
      plugin: { source: 'return (await fetch(base)).json();' },
      causes: ['source-gave', 'not-searched'],
      says: /gave 2 artifacts: "A", "B"/,
      used: 'yes',
    },
    'an index hint': {
      turn: { ...PRESENT, hint: 'Fix the build' },
      causes: ['source-empty', 'index-hint'],
      says: /offered no search, because its index had a hint: "Fix the build" in github/,
    },
    "a query that is an artifact's title": {
      turn: { ...FOUND, calls: called({ query: 'Export fails' }) },
      causes: ['source-gave', 'tool-called'],
      says: /"Export fails", the title of an artifact from tickets, and gave 1 result\. To get the question/,
      used: 'yes',
    },
    "a tool's mode": {
      turn: { ...PRESENT, tools: [], calls: [] },
      plugin: { extra: "sessionModes: ['dry_run']," },
      causes: ['source-empty', 'tool-not-allowed'],
      says: /sessionModes leave out "manual_review"/,
    },
    'a tool that the search passed over': {
      turn: { ...PRESENT, calls: [] },
      causes: ['source-empty', 'tool-never-called'],
      says: /The model searched, but Murph did not call acme\.search/,
    },
    'a search that failed': {
      turn: { ...PRESENT, calls: [], searchFails: true },
      causes: ['source-empty', 'search-failed'],
      says: /title is no text/,
    },
    'a model that failed': {
      turn: { ...PRESENT, modelError: '529 Overloaded' },
      causes: ['source-empty', 'model-failed'],
      says: /529 Overloaded/,
      used: 'unknown',
    },
    'a turn that failed': {
      turn: { failure: "Cannot read properties of undefined (reading 'startsWith')" },
      causes: ['turn-failed'],
      says: /an artifact without "source"/,
    },
    'a turn that never ended': {
      turn: { isRunning: true },
      causes: ['turn-unfinished'],
      says: /never settles/,
      used: 'unknown',
    },
    'events that are gone': { turn: { events: [] }, causes: ['no-record'], says: /30 days/, used: 'unknown' },
    'events of another version': {
      turn: { events: [{ type: 'turn.began' }, null] },
      causes: ['no-record'],
      says: /another version/,
      used: 'unknown',
    },
  };
  for (const [title, { turn, plugin, causes, says, used = 'no', ...state }] of Object.entries(CASES)) {
    it(title, async () => {
      Object.assign(murph, { turns: [turn] }, state.murph);
      const [reply] = (await explained(pluginOf(plugin))).replies;
      assert.deepEqual([reply.notes.map(({ cause }) => cause), reply.used], [causes, used]);
      assert.match(reply.notes.map(({ message, remedy = '' }) => `${message} ${remedy}`).join('\n'), says);
    });
  }

  it('says how the plugin stands now', async () => {
    murph.cards = [{ ...CONNECTED, contextSources: [] }];
    const { notes } = (await explained(pluginOf({ extra: 'retrievalEligible: false,' }))).plugins[0];
    assert.deepEqual(
      notes.map(({ message }) => message),
      [
        'Murph has loaded acme.',
        "Murph's copy lacks acme.thread, which your files have.",
        'acme is connected through ACME_KEY.',
        'Murph never calls acme.search, because it does not have retrievalEligible: true.',
      ],
    );
  });

  it('masks credentials in what Murph recorded, known or not', async () => {
    const secrets = ['plainwordsonly', 'abcdefghij', '0a1b2c3d4e5f', 'hunter', '9z8y7x6w5v'];
    const error = `${secrets[0]}: GET /a?api_key=${secrets[1]}&q=refunds2024, Bearer ${secrets[2]}, db://me:${secrets[3]}@db, {"token":"${secrets[4]}"}`;
    murph.turns = [{ ...PRESENT, message: 'the key: customer retention', calls: called({ error }) }];
    const text = JSON.stringify(await explained(pluginOf(), { values: { ACME_KEY: secrets[0] } }));
    for (const secret of secrets) assert.ok(!text.includes(secret), secret);
    assert.match(text, /the key: customer retention.*q=refunds2024/);
  });

  it('gives up on a Murph that is slow', async () => {
    murph.overrides['/api/gateway/runs'] = null;
    await assert.rejects(explained(pluginOf(), { timeoutMs: 300 }), /did not answer within 0\.3 s/);
  });

  it('reads events of any shape', () => {
    const types = ['run.started', 'context.built', 'skill.selected', 'tool.requested', 'tool.completed', 'run.failed'];
    const keys = 'task skills availableTools artifactSources sourceIndexHints id name input error'.split(' ');
    const value = fc.oneof(fc.array(fc.jsonValue({ maxDepth: 1 })), fc.jsonValue({ maxDepth: 1 }));
    const payload = fc.record(Object.fromEntries(keys.map((key) => [key, value])));
    const events = fc.tuple(...types.map((type) => fc.record({ type: fc.constant(`agent.${type}`), payload })));
    const isRead = (given: unknown[]) =>
      readTurn(given).steps?.skills.every((name) => typeof name === 'string') ?? true;
    fc.assert(fc.property(events, isRead), { seed: 1, numRuns: 100 });
  });

  describe('on the command line', () => {
    const scratch = useScratch();
    const why = (...args: string[]) =>
      new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
        const env = { ...process.env, FORCE_COLOR: '0', MURPH_URL: murph.url, MURPH_HOME: scratch('home') };
        execFile(process.execPath, [bundle('cli'), 'why', ...args], { cwd: scratch(), env }, (error, stdout, stderr) =>
          resolve({ status: error?.code ?? 0, stdout, stderr }),
        );
      });

    it('tells of each message as text, sends only GETs, runs no code and stores nothing', async () => {
      writeFiles(scratch(), pluginOf({ source: `${GIVES} } }, { name: 'x', y: fs.writeFileSync('ran', ''), z() {` }));
      const before = fs.readdirSync(scratch(), { recursive: true });
      murph.turns = [{ ...FOUND, message: 'one\x1B[2J\n$(two)', calls: called() }, PRESENT, PRESENT, {}];
      const { status, stdout } = await why('--last', '3');
      assert.equal(status, 0);
      assert.match(stdout, /^"one\uFFFD\[2J \$\(two\)"\n {2}used · .*#support · manual_review · run0-e2b$/m);
      assert.equal(stdout.match(/The model did not search/g)?.length, 2);
      assert.equal(stdout.match(/→ The model is free not to/g)?.length, 1);
      assert.doesNotMatch(stdout, /did not have/);
      assert.deepEqual(
        murph.arrivals.filter((line) => !line.startsWith('GET /api/')),
        [],
      );
      assert.deepEqual(fs.readdirSync(scratch(), { recursive: true }), before);
    });

    it('runs a message again with its focus and mode', async () => {
      writeFiles(scratch(), pluginOf({ extra: "sessionModes: ['dry_run'], retrieval: { profile: 'work_item' }," }));
      murph.turns = [
        PRESENT,
        { ...PRESENT, message: "it's $(late)", focus: 'late refunds', mode: 'dry_run', calls: [] },
      ];
      const { model, calls } = JSON.parse((await why('--rerun', 'run1', '--format', 'json')).stdout);
      assert.deepEqual([model.artifacts[0].text, calls[1].input.query], ["it's $(late)", 'late refunds']);
      assert.match((await why('--rerun', 'run')).stderr, /2 replies have an id that starts so/);
      assert.match((await why('--rerun', 'x')).stderr, /none of Murph's last 100 turns/);
    });

    it('explains all that Murph lists, outside any plugin', async () => {
      murph.plugins = [LOADED, { id: 'wiki', status: 'failed', error: 'Bad manifest' }];
      murph.turns = [{ ...PRESENT, artifacts: { acme: ['One'] } }];
      const { status, stdout } = await why('--format', 'json');
      const { notes } = (JSON.parse(stdout) as Explanation).replies[0];
      assert.deepEqual(
        [status, notes.map(({ plugin, cause }) => `${plugin} ${cause}`)],
        [1, ['acme source-gave', 'acme not-searched', 'wiki not-loaded']],
      );
    });

    const STATES: [string, Partial<StandIn>, number, RegExp][] = [
      ['empty', {}, 0, /Murph has no turn on record/],
      [
        'without a workspace',
        { overrides: { '/api/integrations/status': [400, { error: 'workspace_required' }] } },
        0,
        /no chat workspace yet/,
      ],
      [
        'without its plugins route',
        { overrides: { '/api/plugins/status': [404, '<html>'] } },
        0,
        /did not list its plugins.*another version/,
      ],
      [
        'of another version',
        { overrides: { '/api/gateway/runs': [200, { items: [] }] } },
        2,
        /no list of its turns.*another version/,
      ],
      ['broken', { overrides: { '/api/gateway/runs': [500, { error: 'x' }] } }, 2, /status 500\)\. Its log/],
      ['some other server', { overrides: { '/api/health': [200, '<html>'] } }, 2, /is not Murph/],
    ];
    for (const [title, state, code, expected] of STATES) {
      it(`is clear about a Murph that is ${title}`, async () => {
        writeFiles(scratch(), pluginOf());
        Object.assign(murph, state);
        const { status, stdout, stderr } = await why();
        assert.match(stdout + stderr, expected);
        assert.equal(status, code);
      });
    }

    it('is clear about a Murph that is down, and about wrong options', async () => {
      assert.match((await why('--last', '0')).stderr, /--last takes a number/);
      assert.match((await why('--url', 'ftp://127.0.0.1')).stderr, /must start with http/);
      murph.stop();
      const { status, stderr } = await why();
      assert.deepEqual([status, /is not running at http:\/\/127\.0\.0\.1/.test(stderr)], [2, true]);
    });
  });
});
