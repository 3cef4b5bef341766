import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../editor/harness/files';
import { useMurph } from '../install/murph';
import { connectorOf, KEY, toolOf } from '../run/harness';
import { pluginOf } from '../support/plugin';
import { bundle, PROJECT, useScratch, writePlugin } from './harness';

const HELPDESK = path.join(PROJECT, 'examples', 'helpdesk');

describe('murph-kit run and install', () => {
  const [murph, scratch] = [useMurph(), useScratch()];
  const { server } = murph;
  /** Not synchronous, since the server is in this process. */
  const murphKit = (args: string[], variables = {}) =>
    new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
      const env = { PATH: process.env.PATH, MURPH_HOME: scratch('home'), MURPH_URL: server.url, ...variables };
      execFile(process.execPath, [bundle('cli'), ...args], { cwd: scratch(), env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });

  it('runs the example with no account', async () => {
    const tool = await murphKit([
      'run',
      HELPDESK,
      'helpdesk.search_tickets',
      '--input',
      '{"query":"export"}',
      '--format',
      'json',
    ]);
    assert.equal(tool.status, 0);
    assert.match(JSON.parse(tool.stdout).calls[0].result.results[0].title, /export/i);
    const asked = await murphKit(['run', HELPDESK, '--ask', 'Why does the CSV export stop?']);
    assert.equal(asked.status, 0);
    assert.doesNotMatch(asked.stdout, /^! /m);
    assert.match(
      asked.stdout,
      /helpdesk-support[^]*helpdesk\.thread_search[^]*helpdesk\.search_articles[^]*✓ Finished .* on Node \d+/,
    );
  });

  it('takes from its environment only what the connector reads, and prints no secret', async () => {
    const body = `await fetch(base + '/search?k=' + encodeURIComponent(process.env.ACME_KEY));
      console.log('\\x1B[2J' + process.env.ACME_KEY);
      return Object.keys(process.env).filter((name) => /^(ACME|OTHER)/.test(name)).sort().join();`;
    writeFiles(scratch(), pluginOf(connectorOf({ tools: [toolOf(body)] })));
    const variables = { ACME_URL: server.url, ACME_KEY: KEY, OTHER_A: 'first', OTHER_B: 'second' };
    const { status, stdout } = await murphKit(['run', '.', 'acme.search', '--env', 'OTHER_B'], variables);
    assert.deepEqual([status, server.lines()], [0, [`GET /search?k=${encodeURIComponent(KEY)}`]]);
    assert.match(stdout, /"ACME_KEY,ACME_URL,OTHER_B"/);
    assert.ok(!stdout.includes('9f27c1') && !stdout.includes('\x1B'), stdout);
  });

  const PARSERS = {
    'node_modules/schemas/package.json': '{ "name": "schemas", "main": "index.mjs" }',
    'node_modules/schemas/index.mjs': `export const object = (shape) => ({ parse: (from) => Object.fromEntries(Object.keys(shape).map((key) => [key, from[key] ?? fail(key)])) });
      export const get = (name) => process.env[name] ?? fail(name);
      export const connect = () => get('SCHEMAS_HOST');
      const fail = (key) => { throw new Error(key + ' is required'); };`,
  };
  for (const value of [
    'schemas.object({ ACME_SITE: 1 }).parse(process.env).ACME_SITE',
    'Object.values(schemas.object({ ACME_SITE: 1 }).parse({ ...process.env }))[0]',
    "schemas.get('ACME_SITE')",
    "Object.entries(process.env).find(([name]) => name.startsWith('ACME_S') && name.startsWith('ACME_'))[1]",
  ]) {
    it(`passes on a variable that is read as ${value}`, async () => {
      const top = `import * as schemas from 'schemas';\nconst site = ${value};`;
      const tools = [toolOf('return [site, Object.keys(process.env).filter((name) => /^OTHER/.test(name))];')];
      writeFiles(scratch(), { ...pluginOf(connectorOf({ top, tools })), ...PARSERS });
      const { stdout } = await murphKit(['run', '.', 'acme.search', '--format', 'json'], {
        ACME_SITE: 'eu',
        OTHER_A: 'a',
      });
      assert.deepEqual(JSON.parse(stdout).calls[0].result, ['eu', []]);
    });
  }

  it('names a variable that a package looked for in vain, when the run fails', async () => {
    const module = connectorOf({ top: "import { connect } from 'schemas';", tools: [toolOf('return connect();')] });
    writeFiles(scratch(), { ...pluginOf(module), ...PARSERS });
    const { stdout } = await murphKit(['run', '.', 'acme.search'], { SCHEMAS_HOST: 'eu' });
    assert.match(stdout, /also looked for SCHEMAS_HOST, which this run was not given\. .* --env NAME/);
  });

  it('fails on a stopped write, and says how to allow it', async () => {
    writeFiles(
      scratch(),
      pluginOf(connectorOf({ tools: [toolOf(`await fetch(base + '/a/1', { method: 'DELETE' }); return 1;`)] })),
    );
    const run = (...args: string[]) => murphKit(['run', '.', 'acme.search', ...args], { ACME_URL: server.url });
    const { status, stdout } = await run();
    assert.deepEqual([status, server.lines()], [1, []]);
    assert.equal((await run('--allow', /--allow '(.*?)'/.exec(stdout)![1])).status, 0);
    assert.deepEqual(server.lines(), ['DELETE /a/1']);
  });

  for (const [args, message] of [
    [['nothing'], /no tool or context source "nothing"/],
    [[], /either the name/],
    [['helpdesk.search_tickets'], /input\.query is required/],
    [['helpdesk.search_tickets', '--input', '{'], /not valid JSON/],
    [['helpdesk.search_tickets', '--timeout', 'soon'], /--timeout takes/],
    [['helpdesk.search_tickets', '--env', 'NODE_OPTIONS'], /--env takes/],
  ] as const) {
    it(`cannot do its job with: ${args.join(' ') || 'no name'}`, async () => {
      const { status, stdout, stderr } = await murphKit(['run', HELPDESK, ...args]);
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, message);
    });
  }

  it('installs, and replaces an edited copy only when told to', async () => {
    writePlugin(scratch('acme'));
    const first = await murphKit(['install', 'acme']);
    assert.equal(first.status, 0);
    assert.match(first.stdout, /Installed in [^]*Murph loaded it[^]*Connected, stored key/);
    fs.writeFileSync(scratch('home', 'plugins', 'context', 'acme', 'mine.txt'), '');
    const second = await murphKit(['install', 'acme']);
    assert.deepEqual([second.status, /--replace/.test(second.stderr)], [1, true]);
    assert.equal(
      JSON.parse((await murphKit(['install', 'acme', '--replace', '--format', 'json'])).stdout).files,
      'replaced',
    );
  });

  it('prefers its options to the environment, and refuses a bad URL before it copies', async () => {
    writePlugin(scratch('acme'));
    assert.equal((await murphKit(['install', 'acme', '--url', 'murph'])).status, 2);
    assert.equal(
      (await murphKit(['install', 'acme', '--home', 'other', '--url', server.url], { MURPH_URL: 'none' })).status,
      0,
    );
    assert.deepEqual(fs.readdirSync(scratch()).sort(), ['acme', 'other']);
  });
});
