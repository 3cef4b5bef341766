import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { bundle, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { manifest, MODULE } from '../support/plugin';
import { PRESENT, StandIn } from '../why/stand-in';
import { connectorOf, toolOf, useServer } from './harness';
import { type Form, FORMS } from './secret-forms';

const GET = 'const get = async (path) => (await fetch(base + path)).text();';
/** No stretch of a secret that is this long may be shown. */
const TELLING = 8;

describe('the command line shows no secret, and hides no more than it must', () => {
  const [scratch, server] = [useScratch(), useServer()];
  let murph: StandIn;
  beforeEach(async () => (murph = await new StandIn().start()));
  afterEach(() => murph.stop());

  function murphKit(args: string[], variables: Form['env'] = {}) {
    const given = Object.entries(variables).map(([name, value]) => [name, value.replace('HOST', server.host)]);
    const env = { PATH: process.env.PATH, ACME_URL: server.url, MURPH_URL: murph.url, ...Object.fromEntries(given) };
    return new Promise<string>((resolve) =>
      execFile(process.execPath, [bundle('cli'), ...args], { cwd: scratch(), env }, (_error, stdout, stderr) =>
        resolve(stdout + stderr),
      ),
    );
  }

  async function outputOf({ env, replies = {}, tool, unrun, error }: Form) {
    const tools = [toolOf(`${tool ?? unrun ?? ''}\nreturn { results: [] };`)];
    writeFiles(scratch('acme'), { 'plugin.json': manifest(), [MODULE]: connectorOf({ top: GET, tools }) });
    if (unrun)
      return (await Promise.all(['touches', 'card', 'check'].map((each) => murphKit([each, 'acme'])))).join('');
    if (error) {
      murph.turns = [{ ...PRESENT, calls: [{ name: 'acme.search', query: 'export', error }] }];
      return murphKit(['why', 'acme']);
    }
    server.answer = ({ url }, response) => {
      const { status = 200, headers, body = '{}' } = replies[url!] ?? {};
      return response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
    };
    const shown = await murphKit(['run', 'acme', 'acme.search', '--record', 'form'], env);
    assert.match(shown, /Finished/);
    return shown + fs.readFileSync(scratch('acme', 'tests', 'form.murph.json'), 'utf8');
  }

  for (const form of FORMS)
    it(form.name, async () => {
      const output = await outputOf(form);
      const stretches = form.hidden.flatMap((secret) =>
        Array.from({ length: Math.max(1, secret.length - TELLING + 1) }, (_, at) => secret.slice(at, at + TELLING)),
      );
      const lines = output.split('\n').filter((line) => stretches.some((stretch) => line.includes(stretch)));
      assert.deepEqual(lines, [], `It leaks: ${lines.join('\n')}`);
      for (const text of form.readable ?? []) assert.ok(output.includes(text), `"${text}" is not in:\n${output}`);
    });
});
