import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { bundle, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { manifest, MODULE } from '../support/plugin';
import { PRESENT, StandIn } from '../why/stand-in';
import { connectorOf, toolOf, useServer } from './harness';
import { type Form, FORMS, PLAIN_FORMS } from './secret-forms';

const GET = 'const get = async (path) => (await fetch(base + path)).text();';
/** No stretch of a secret that is this long may be shown. */
const TELLING = 8;

const stretchesOf = (secret: string) =>
  Array.from({ length: Math.max(1, secret.length - TELLING + 1) }, (_, at) => secret.slice(at, at + TELLING));

/** Whether one form could hide or show a text on the other's behalf, or take its variable or its path. */
function disturbs({ hidden, readable = [], env, replies }: Form, other: Form) {
  const own = [...hidden.flatMap(stretchesOf), ...readable, ...Object.keys({ ...env, ...replies })];
  const text = JSON.stringify({ ...other, name: '' });
  return own.some((each) => text.includes(JSON.stringify(each).slice(1, -1)));
}

/** A recorded run takes several processes, so forms that cannot disturb each other share one. */
function inBatches(forms: Form[]) {
  const batches: Form[][] = [];
  for (const form of forms) {
    const batch = batches.find((others) =>
      others.every((other) => form.tool && other.tool && !disturbs(form, other) && !disturbs(other, form)),
    );
    if (batch) batch.push(form);
    else batches.push([form]);
  }
  return batches;
}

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

  async function outputOf(forms: Form[]) {
    const tools = forms.flatMap(({ tool, unrun }) => tool ?? unrun ?? []).map((code) => `{ ${code} }\n`);
    const module = connectorOf({ top: GET, tools: [toolOf(`${tools.join('')}return { results: [] };`)] });
    writeFiles(scratch('acme'), { 'plugin.json': manifest(), [MODULE]: module });
    if (forms[0].unrun)
      return (await Promise.all(['touches', 'card', 'check'].map((each) => murphKit([each, 'acme'])))).join('');
    if (forms[0].error) {
      murph.turns = [{ ...PRESENT, calls: [{ name: 'acme.search', query: 'export', error: forms[0].error }] }];
      return murphKit(['why', 'acme']);
    }
    const replies: Form['replies'] = Object.assign({}, ...forms.map((form) => form.replies));
    server.answer = ({ url }, response) => {
      const { status = 200, headers, body = '{}' } = replies[url!] ?? {};
      return response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
    };
    const variables = Object.assign({}, ...forms.map((form) => form.env));
    const shown = await murphKit(['run', 'acme', 'acme.search', '--record', 'form'], variables);
    assert.match(shown, /Finished[^]*murph-kit: saved/);
    return shown + fs.readFileSync(scratch('acme', 'tests', 'form.murph.json'), 'utf8');
  }

  for (const forms of [FORMS, PLAIN_FORMS].flatMap(inBatches))
    it(forms[0].name + (forms.length > 1 ? `, and ${forms.length - 1} more` : ''), async () => {
      const output = await outputOf(forms);
      const faults = forms.flatMap(({ name, hidden, readable = [] }) => [
        ...output
          .split('\n')
          .filter((line) => hidden.flatMap(stretchesOf).some((stretch) => line.includes(stretch)))
          .map((line) => `${name} leaks: ${line}`),
        ...readable.filter((text) => !output.includes(text)).map((text) => `${name} hides: ${text}`),
      ]);
      assert.deepEqual(faults, [], `${faults.join('\n')}\n${output}`);
    });
});
