import assert from 'node:assert/strict';
import path from 'node:path';
import { fromNative } from '../../src/files/native-path';
import type { RunRecord } from '../../src/protocol/run';
import { together } from '../../src/run/lineup';
import { run } from '../../src/run/run';
import { bundle, murphKit, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import type { Files } from '../support/plugin';
import { artifacts, ECHO, pluginAt, skill, WORK_ITEM } from './plugins';

const QUESTION = 'Why are refund webhooks retrying';
const TITLE = 'PAY-1 Checkout latency spike in EU (1)';
const LONG = `return 'x'.repeat(2500);`;

describe('Ask as Murph', () => {
  const scratch = useScratch();
  function ask(files: Files, args: string[] = [], env = {}) {
    writeFiles(scratch(), files);
    return murphKit(scratch(), ['run', '.', '--ask', QUESTION, ...args], env);
  }
  const turn = (files: Files, args: string[] = [], env = {}): RunRecord =>
    JSON.parse(ask(files, [...args, '--format', 'json'], env).stdout);
  const said = ({ problems }: RunRecord) =>
    problems.map(({ severity, message }) => `${severity}: ${message}`).join('\n');
  const called = ({ calls }: RunRecord) => calls.map(({ name }) => name);

  it('tells the story, with each query, its origin and the cut', () => {
    const { stdout, status } = ask({
      ...pluginAt('alpha', { source: artifacts(TITLE), tool: LONG, toolExtra: WORK_ITEM }),
      ...pluginAt('jira', { tool: LONG }),
      ...pluginAt('wiki', { tool: ECHO }),
    });
    const story = stdout.replace(/\d+ ms/g, 'N ms').split('\n');
    assert.deepEqual(story.slice(0, story.indexOf('  Add --raw for the exact text.')), [
      "Plugins, in Murph's order: alpha, jira, wiki",
      '',
      '1 Skills chosen',
      '  alpha',
      '',
      '2 Sources asked',
      '  ✓ alpha.thread 1 artifact in N ms',
      `    "${TITLE}"`,
      '',
      '3 Tools searched',
      '  ✓ alpha.search answered in N ms',
      `    "Why refund webhooks retrying" ← the question's words`,
      '  ! jira.search answered in N ms, but cut short',
      `    "${TITLE}" ← the title of an artifact from alpha.thread`,
      '  ! wiki.search 1 result in N ms, but cut out',
      `    "${TITLE}" ← the title of an artifact from alpha.thread`,
      '',
      '4 What the model reads',
      '  1 artifact in its prompt: 106 characters, never cut.',
      '  Search results: the first 4,000 of 5,354 characters.',
      '  ·█████████████████████████████▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒┃▒▒▒▒▒▒▒▒▒▒▒▒▒▒█',
      '  0                                 cut at 4,000',
      '  █ alpha.search  2,580 characters',
      '  ▒ jira.search   2,578 characters, cut short after 1,357',
      '  █ wiki.search   130 characters, cut out',
      "  Murph's own results (Slack, GitHub, Notion, Linear) come first and take some of this room.",
    ]);
    assert.match(stdout, /! Murph asked jira\.search and wiki\.search for "PAY-1 .*profile: 'work_item'/);
    assert.match(stdout, /! The model reads only the start of jira\.search, and nothing of wiki\.search/);
    assert.equal(status, 0);
  });

  it('makes the queries from --focus, gives the sources the message, and prints the exact text with --raw', () => {
    const source = `return [{ id: '1', source: 'a', type: 'issue', title: '', text: context.thread.latestMessage }];`;
    const { stdout } = ask(pluginAt('a', { source, tool: ECHO }), ['--focus', 'the late refunds', '--raw']);
    assert.ok(stdout.includes(`"title":"","text":"${QUESTION}"}]\n`));
    assert.match(
      stdout,
      /^ {2}\{"requestFocus":"the late refunds",.*"output":\{"results":\["late refunds"\]\}\}\]\}$/m,
    );
    assert.match(murphKit(scratch(), ['run', 'a', 'a.search', '--focus', 'x']).stderr, /go with --ask/);
  });

  it("asks the scaffold's tool the question", () => {
    murphKit(scratch(), ['new', 'notes', '--auth', 'path']);
    writeFiles(scratch('vault'), { 'Refunds.md': 'Refund webhooks retry for a day.' });
    const { calls, model } = turn({}, [], { NOTES_PATH: scratch('vault') });
    assert.equal((model!.artifacts as unknown[]).length, 1);
    assert.deepEqual(calls[1].input, { query: 'Why refund webhooks retrying', limit: 5 });
  });

  it('gives up a source after 3 s and goes on, showing each call as it finishes', async () => {
    writeFiles(scratch(), {
      ...pluginAt('hangs', { source: 'await new Promise(() => {});', tool: ECHO }),
      ...pluginAt('quick', { source: artifacts('Quick') }),
    });
    const roots = ['quick', 'hangs'].map((name) => fromNative(scratch(name)));
    const seen = new Set<string>();
    const onProgress = ({ calls }: RunRecord) => seen.add(calls.map(({ ms }) => ms !== undefined).join());
    const options = {
      script: path.join(path.dirname(bundle('cli')), 'runner.js'),
      values: {},
      environment: {},
      onProgress,
    };
    const record = await run(
      together(roots, fromNative(scratch())),
      { target: { kind: 'ask' }, message: QUESTION },
      options,
    );
    assert.ok(seen.has('false,true'));
    assert.deepEqual(called(record), ['hangs.thread', 'quick.thread', 'hangs.search']);
    assert.deepEqual([record.calls[0].isGivenUp, record.calls[2].result], [true, { results: ['Quick'] }]);
    assert.doesNotMatch(said(record), /timed out/);
  });

  it('blames a tool for a timeout only if one is still running', () => {
    const never = 'await new Promise(() => {});';
    assert.match(
      said(turn(pluginAt('a', { tool: never }), ['--timeout', '2000'])),
      /timed out.*no time limit for a tool/,
    );
    assert.match(
      said(turn(pluginAt('a', { source: never }), ['--timeout', '2000'])),
      /timed out after 2,000 ms and was ended\.$/m,
    );
  });

  it('says when nothing was found, and when the named plugin had a tool skipped', () => {
    assert.match(
      said(turn(pluginAt('a', { tool: 'return { tickets: [] };', source: 'return [];' }))),
      /warning: No source or tool found/,
    );
    assert.doesNotMatch(said(turn(pluginAt('a', { tool: 'return { count: 3 };' }))), /warning/);
    const record = turn(pluginAt('a', { tool: ECHO, toolExtra: "sessionModes: ['dry_run']," }));
    assert.match(said(record), /warning: Murph skipped a\.search\./);
    assert.deepEqual(record.model, { artifacts: [], toolResult: null });
  });

  it("loads a home in Murph's order, with its own skills and Murph's", () => {
    const obsidian = `contextSources: [{ name: 'obsidian.thread_search', description: 'Vault.', retrieve: () => [] }],`;
    const record = turn({
      ...pluginAt('plugins/tools/a', { tool: ECHO, extra: obsidian }),
      ...pluginAt('plugins/context/b', { tool: ECHO, source: 'return [];', header: 'priority:' }),
      ...pluginAt('plugins/Z', { tool: ECHO }),
      ...pluginAt('backups/old', { tool: ECHO }),
      'skills/b.md': skill('b', 'priority: 500'),
      'skills/mine.md': skill('mine', 'contextSourceNames: [b.thread]'),
    });
    assert.deepEqual(record.skills, ['obsidian-vault', 'mine', 'b']);
    assert.deepEqual(called(record), ['b.thread', 'obsidian.thread_search', 'Z.search', 'b.search', 'a.search']);
  });

  it('goes on without the plugins that Murph refuses, but keeps the skill of one that it refuses over a name', () => {
    const record = turn({
      ...pluginAt('a', { tool: ECHO }),
      ...pluginAt('clash', { tool: ECHO, toolExtra: "name: 'a.search',", header: 'priority: 1' }),
      ...pluginAt('throws', { tool: ECHO, extra: 'x: process.pid > 0 && JSON.parse(process.title),' }),
      ...pluginAt('writes', { tool: ECHO, toolExtra: "sideEffectClass: 'write'," }),
    });
    assert.deepEqual(
      [record.status, record.turn!.plugins, record.skills, called(record)],
      ['failed', ['a'], ['clash'], ['a.search']],
    );
    assert.match(
      said(record),
      /refuses writes, so it took no part[^]*refuses clash, because the tool "a\.search"[^]*would refuse throws/,
    );
  });

  it('leaves out the sources of a connector for another distribution', () => {
    const record = turn(pluginAt('a', { tool: ECHO, source: artifacts('One'), extra: "distributions: ['personal']," }));
    assert.deepEqual(called(record), ['a.search']);
    assert.match(record.skipped[1].reason, /distributions leave out "team"/);
  });

  it("gives the model Murph's words for each failure", () => {
    const { model } = turn({
      ...pluginAt('a', { tool: "throw 'no Error';" }),
      ...pluginAt('b', { tool: ECHO }),
      ...pluginAt('c', { tool: 'return 1n;' }),
    });
    assert.deepEqual(
      JSON.parse(model!.toolResult!).results.map(({ error }) => error),
      ['Tool execution failed', undefined, 'Do not know how to serialize a BigInt'],
    );
  });

  it('ends where Murph throws: before the model for no artifacts array, and in the search for a title that is no text', () => {
    const ended = turn(pluginAt('a', { tool: ECHO, source: 'return { results: [] };' }));
    assert.deepEqual([ended.model, called(ended), ended.skipped[0].name], [undefined, ['a.thread'], 'a.search']);
    assert.match(said(ended), /error: .*no reply is drafted/);
    const failed = turn(pluginAt('a', { tool: ECHO, source: artifacts(7) }));
    assert.deepEqual([failed.model!.toolResult, called(failed)], ['value?.replace is not a function', ['a.thread']]);
  });

  it("masks any plugin's key in what the model reads, also where the cut falls inside it", () => {
    const key = 'a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6';
    const source = `return [{ id: '1', source: 'b', type: 'issue', title: process.env.B_KEY, text: '' }];`;
    const files = {
      ...pluginAt('a', { tool: `return 'x'.repeat(3862) + input.query;` }),
      ...pluginAt('b', { source }),
    };
    const record = turn(files, [], { B_KEY: key });
    assert.match(record.model!.toolResult!, /x••••"\}$/);
    assert.doesNotMatch(JSON.stringify(record), /a1b|o5p6/);
  });
});
