import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { bundle, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { connectorOf, toolOf, useServer } from '../run/harness';
import { check, pluginOf } from '../support/plugin';

const REQUESTS = ['requests.txt', 'real-requests.txt']
  .flatMap((file) => fs.readFileSync(path.join(__dirname, file), 'utf8').split(/\r?\n/))
  .flatMap((line) => {
    const [, nature, method, url, body] = /^(read|write|unclear|unshown) (\S+) (\S+)(?: (.*))?$/.exec(line) ?? [];
    return nature ? [{ nature, method, url, body }] : [];
  });

describe('what check says of a request', () => {
  const FINDINGS = { read: /^$/, write: /^(write-side-effect|unverified)$/, unclear: /^unverified$/, unshown: /./ };
  for (const { nature, method, url, body } of REQUESTS) {
    it(`${nature}: ${method} ${url} ${body ?? ''}`, () => {
      const call = `return fetch(base + ${JSON.stringify(url)}, ${JSON.stringify({ method, body })});`;
      const rules = check(pluginOf(connectorOf({ tools: [toolOf(call)] }))).findings.map(({ rule }) => rule);
      assert.match(rules.filter((rule) => FINDINGS.write.test(rule)).join(), FINDINGS[nature]);
    });
  }
});

describe('the requests that murph-kit run lets through', () => {
  const [scratch, server] = [useScratch(), useServer()];

  /** Not synchronous, since the server is in this process. */
  function run(body: string, query = 'a') {
    writeFiles(scratch(), pluginOf(connectorOf({ tools: [toolOf(`${body}\nreturn {};`)] })));
    const args = [bundle('cli'), 'run', '.', 'acme.search', '--input', JSON.stringify({ query }), '--format', 'json'];
    const env = { PATH: process.env.PATH, MURPH_HOME: scratch('home'), ACME_URL: server.url, ACME_KEY: 'key' };
    return new Promise<string>((resolve) =>
      execFile(process.execPath, args, { cwd: scratch(), env }, (_, stdout) => resolve(JSON.parse(stdout).status)),
    );
  }

  const sendAll = (requests: object[]) =>
    run(`for (const { method, url, body } of ${JSON.stringify(requests)})
      await fetch(base + url, { method, body }).catch(() => {});`);

  it('are none of the writes', async () => {
    const status = await sendAll(REQUESTS.filter(({ nature }) => nature !== 'read'));
    assert.deepEqual([status, server.lines()], ['stopped', []]);
  });

  it('are all of the reads', async () => {
    const reads = REQUESTS.filter(({ nature }) => nature === 'read');
    const status = await sendAll(reads);
    assert.deepEqual([status, server.lines()], ['passed', reads.map(({ method, url }) => `${method} ${url}`)]);
  });

  it("include no POST that only a word from the tool's input would show to read", async () => {
    const status = await run("await fetch(base + '/forms/' + input.query, { method: 'POST', body: '{}' });", 'search');
    assert.deepEqual([status, server.lines()], ['stopped', []]);
  });

  it('include an unverified POST that is marked as a read, and not the next', async () => {
    const status = await run(`// murph-kit-ignore write-side-effect: it only looks
      await fetch(base + '/user_info', { method: 'POST' });
      await fetch(base + '/job_search', { method: 'POST' });`);
    assert.deepEqual([status, server.lines()], ['stopped', ['POST /user_info']]);
  });

  it('include a search for the word "search"', async () => {
    const status = await run(
      "await fetch(base + '/search', { method: 'POST', body: JSON.stringify(input) });",
      'search',
    );
    assert.deepEqual([status, server.lines()], ['passed', ['POST /search']]);
  });

  it('include a GET for a verb that a person looks up, but not one that orders it done to an item', async () => {
    const body =
      'await fetch(`${base}/meaning/${input.query}?full=1`); await fetch(`${base}/orders/7/${input.query}`);';
    assert.deepEqual([await run(body, 'cancel'), server.lines()], ['stopped', ['GET /meaning/cancel?full=1']]);
  });
});
