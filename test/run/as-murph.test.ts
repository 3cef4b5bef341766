import assert from 'node:assert/strict';
import { type ArgumentFacts, EXECUTE_CONTEXT, RETRIEVE_ARGUMENT } from '../../src/murph/arguments';
import { CannotRun } from '../../src/run/cannot-run';
import { runnablesOf } from '../../src/run/runnables';
import { check, MODULE, pluginOf } from '../support/plugin';
import { connectorOf, sourceOf, toolOf, useRunner, withSkill } from './harness';

const ARTIFACT = `{ id: '1', source: 'acme', type: 'issue', title: 'One', text: 'Text' }`;
const SOURCE = { target: { kind: 'source', name: 'acme.thread' }, message: 'status?' } as const;
const ASK = { target: { kind: 'ask' }, message: 'status?' } as const;

function assertShape(value, facts: ArgumentFacts, path: string) {
  for (const key of Object.keys(value))
    assert.ok(facts[key] && !facts[key].neverPassed, `${path}.${key} is not Murph's`);
  for (const [key, { optional, fields, type }] of Object.entries(facts)) {
    if (value[key] === undefined) assert.ok(optional, `${path}.${key} is missing`);
    else assert.equal(Array.isArray(value[key]) ? 'list' : typeof value[key], type, `${path}.${key}`);
    if (fields) for (const each of [value[key] ?? []].flat()) assertShape(each, fields, `${path}.${key}`);
  }
}

describe('running as Murph would', () => {
  const { runFiles, runTool } = useRunner();
  const runSource = (body: string, request = {}) =>
    runFiles(withSkill(connectorOf({ sources: [sourceOf(body)] })), { ...SOURCE, ...request });
  const flagsOf = (record) =>
    record.calls.flatMap(({ flags }) => flags.map(({ severity, message }) => `${severity}: ${message}`)).join('\n');

  it("passes arguments in Murph's shapes, with the descriptor as `this`", async () => {
    const [name, input, context] = (await runTool('return [this.name, input, context];', { message: 'hi' })).calls[0]
      .result as object[];
    assert.deepEqual([name, input], ['acme.search', { query: 'hi', limit: 5 }]);
    assertShape(context, EXECUTE_CONTEXT, 'context');
    const [request] = (await runSource('return [request];')).calls[0].result as { context }[];
    assertShape(request, RETRIEVE_ARGUMENT, 'request');
    assert.deepEqual(
      [request.context.thread.latestMessage, request.context.skills[0].instructions],
      ['status?', 'Cite Acme.'],
    );
  });

  it('checks the input against the real schema, and calls nothing if it does not fit', async () => {
    const record = await runTool('return 1;', { input: { query: 7 } });
    assert.deepEqual([record.status, record.calls], ['invalid', []]);
    assert.match(record.problems[0].message, /input\.query must be string/);
  });

  it('suggests a name that exists', async () => {
    const record = await runTool('return 1;', { target: { kind: 'named', name: 'acme.serach' } });
    assert.match(record.problems[0].message, /Did you mean "acme\.search"/);
  });

  it('runs isConfigured without awaiting it', async () => {
    const runWith = (extra) =>
      runFiles({ [MODULE]: connectorOf({ extra }) }, { target: { kind: 'named', name: 'isConfigured' } });
    assert.equal((await runWith('isConfigured: () => Boolean(process.env.ACME_KEY),')).calls[0].result, true);
    assert.match(flagsOf(await runWith('isConfigured: async () => false,')), /gave a promise/);
  });

  it('gives an error with its cause and the frames in the plugin', async () => {
    const record = await runFiles({
      'lib/a (b).mjs': `export function fail() {\n  throw new Error('No luck', { cause: 'why' });\n}`,
      [MODULE]: connectorOf({ top: `import { fail } from '../lib/a (b).mjs';`, tools: [toolOf('fail();')] }),
    });
    const { message, stack } = record.calls[0].error!;
    assert.equal(message, "Error: No luck\nCaused by 'why'");
    assert.deepEqual(
      stack.map(({ file, line }) => `${file}:${line}`),
      ['lib/a (b).mjs:2', `${MODULE}:15`],
    );
  });

  it('fails a plugin that does not load, or that Murph refuses', async () => {
    const broken = await runFiles({
      [MODULE]: connectorOf({ top: `if (process.env.ACME_KEY) throw new Error('Boom');` }),
    });
    assert.ok(broken.problems.some(({ message }) => /failed to load.*\nError: Boom/.test(message)));
    const refused = await runFiles({
      [MODULE]: connectorOf({ tools: [toolOf('return 1;').replace("'read'", "'write'")] }),
    });
    assert.deepEqual([refused.status, refused.calls[0].result], ['failed', 1]);
    assert.match(refused.problems[0].message, /^Murph refuses this plugin/);
  });

  it('uses the chosen Node, and refuses what is none', async () => {
    const { runtime } = await runTool('return 1;', {}, { node: process.execPath });
    assert.deepEqual(runtime, { version: process.versions.node, origin: 'setting' });
    assert.equal((await runTool('return 1;', {}, { environment: {} })).runtime.origin, 'own');
    await assert.rejects(runTool('return 1;', {}, { node: __filename }), CannotRun);
  });

  describe('flags what Murph would swallow:', () => {
    const CASES = {
      'a result of undefined': [() => runTool(''), false, /^error: It gave undefined/],
      'a result that is cut': [
        () => runTool(`return 'x'.repeat(3999);`),
        true,
        /^warning: Its JSON is 4,001 characters/,
      ],
      'nothing, at the limit': [() => runTool(`return 'x'.repeat(3998);`), true, /^$/],
      'a result that is no JSON': [() => runTool('return 1n;'), false, /failed call/],
      'a source that throws': [() => runSource(`throw new Error('x');`), false, /count this source as empty/],
      'a slow source': [
        () => runSource(`await new Promise((done) => setTimeout(done, 3050)); return [];`),
        false,
        /more than 3,000 ms/,
      ],
      'an object for artifacts': [() => runSource('return { results: [] };'), false, /not an array/],
      'an artifact with no source': [
        () => runSource(`return [{ ...${ARTIFACT}, source: undefined }];`),
        false,
        /^error: Artifact 1 has no "source"/,
      ],
      'an unknown type': [
        () => runSource(`return [${ARTIFACT}, { ...${ARTIFACT}, type: 'ticket' }];`),
        true,
        /^warning: Artifact 2 has the type "ticket"/,
      ],
    } as const;
    for (const [name, [act, ok, flags]] of Object.entries(CASES)) {
      it(name, async () => {
        const record = await act();
        assert.match(flagsOf(record), flags);
        assert.equal(record.ok, ok);
      });
    }
  });

  describe('applies its gates', () => {
    const files = withSkill(
      connectorOf({
        tools: [
          toolOf(`return 'x'.repeat(2500);`, 'acme.search', 'requiresWorkspaceEnablement: true,'),
          toolOf(`return input.query.repeat(300);`, 'acme.always'),
          toolOf('return 1;', 'acme.dry', `sessionModes: ['dry_run'],`),
          toolOf('return 1;', 'acme.read', 'retrievalEligible: false,'),
        ],
        sources: [sourceOf(`return [${ARTIFACT}];`), sourceOf('return [];', 'acme.unlisted')],
      }),
      'contextSourceNames: [acme.thread]\nsessionModes: [manual_review]',
    );
    const names = (list) => list.map(({ name }) => name);

    it('to one handler', async () => {
      const status = async (name, request = {}) =>
        (await runFiles(files, { target: { kind: 'named', name }, ...request })).status;
      assert.equal(await status('acme.dry'), 'skipped');
      assert.equal(await status('acme.dry', { mode: 'dry_run' }), 'passed');
      assert.equal(await status('acme.search', { disabled: true }), 'skipped');
      assert.equal(await status('acme.thread', { mode: 'dry_run' }), 'skipped');
    });

    it('but still tries what Murph never calls, and says so', async () => {
      const record = await runFiles(files, { target: { kind: 'source', name: 'acme.unlisted' } });
      assert.equal(record.status, 'passed');
      assert.ok(record.problems.some(({ message }) => /never calls this, because no skill/.test(message)));
    });

    it('when asked as Murph', async () => {
      const record = await runFiles(files, ASK);
      assert.deepEqual([record.ok, record.skills], [true, ['acme']]);
      assert.deepEqual(names(record.calls), ['acme.thread', 'acme.search', 'acme.always']);
      assert.deepEqual(record.calls[1].input, { query: 'One', limit: 5 });
      assert.deepEqual(names(record.skipped), ['acme.unlisted', 'acme.dry', 'acme.read']);
      const problems = record.problems.map(({ message }) => message).join('\n');
      assert.match(problems, /Murph skipped acme\.dry and acme\.read\./);
      assert.match(problems, /Murph asked acme\.search and acme\.always for "One", which is the title/);

      const disabled = await runFiles(files, { ...ASK, disabled: true });
      assert.deepEqual([disabled.skills, names(disabled.calls)], [[], ['acme.always']]);
      assert.equal(disabled.skipped[0].reason, 'it lists "acme.thread", which is not enabled');
    });
  });
});

describe('what can be run', () => {
  it('has a control for each input, and the variables that the code reads', () => {
    const inputSchema = `inputSchema: { required: ['q'], properties: {
      q: { type: 'string' }, n: { type: ['integer', 'null'], default: 3 }, on: { type: 'boolean' }, state: { enum: ['a', 2] }, tags: { type: 'array' } } },`;
    const tools = [toolOf('return [process.env.ACME_SECRET, process.env.HOME];', 'acme.search', inputSchema)];
    const { handlers, variables } = runnablesOf(check(pluginOf(connectorOf({ tools }))));
    assert.deepEqual(handlers[0].fields, [
      { name: 'q', type: 'string', required: true },
      { name: 'n', type: 'number', required: false, default: 3 },
      { name: 'on', type: 'boolean', required: false },
      { name: 'state', type: 'choice', required: false, choices: ['a', 2] },
      { name: 'tags', type: 'json', required: false },
    ]);
    assert.deepEqual(
      variables.map(({ name, isSecret }) => `${name} ${isSecret}`),
      ['ACME_KEY true', 'ACME_URL false', 'ACME_DIR false', 'ACME_SECRET true'],
    );
  });
});
