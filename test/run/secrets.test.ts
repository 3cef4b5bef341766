import assert from 'node:assert/strict';
import zlib from 'node:zlib';
import { writeFiles } from '../editor/harness/files';
import { MODULE } from '../support/plugin';
import { connectorOf, KEY, sourceOf, toolOf, useRunner, withSkill } from './harness';

const base64 = (text: string) => Buffer.from(text).toString('base64');

describe("a run's credentials", () => {
  const { scratch, server, runFiles, runTool } = useRunner();

  it('reach the service, and nothing that is shown', async () => {
    const record = await runTool(`
      const key = process.env.ACME_KEY;
      const headers = { authorization: 'Basic ' + Buffer.from('me:' + key).toString('base64') };
      await fetch(base + '/search?' + new URLSearchParams({ k: key }), { headers });
      console.log(headers, key);
      for (const letter of key) process.stdout.write(letter);
      await fetch(base + '/a/' + encodeURIComponent(key), { method: 'DELETE' }).catch(() => {});
      setTimeout(() => { throw new Error('Bad key ' + key); });
      return { [key]: [key, JSON.stringify({ key }), Buffer.from(key)] };`);
    assert.equal(server.arrivals[0].headers.authorization, `Basic ${base64(`me:${KEY}`)}`);
    const shown = JSON.stringify(record);
    for (const piece of ['9f27c1', 'k3y', base64(`me:${KEY}`).slice(6, 20)]) assert.ok(!shown.includes(piece), shown);
    assert.deepEqual(record.calls[0].result, { '••••': ['••••', '{"key":"••••"}', '••••'] });
    assert.equal(record.requests[0].url, `${server.url}/search?k=••••`);
  });

  it('include a token that is obtained on the way', async () => {
    server.answer = (_request, response) => response.end('fresh-7d1e99ab02');
    const record = await runTool(`
      const token = await (await fetch(base + '/session')).text();
      console.log(token);
      await fetch(base + '/me', { headers: { authorization: 'Bearer ' + token } });
      return token;`);
    assert.deepEqual([record.console[0].text, record.calls[0].result], ['••••\n', '••••']);
  });

  it("are left in the kit's own sentences if they are plain words, but not in what those quote", async () => {
    const values = { ACME_KEY: 'it', ACME_TOKEN: 'to', ACME_SECRET: 'no' };
    const body = `await fetch(base + '/notes/7/pin', { method: 'PUT' }); throw new Error('Bad ' + process.env.ACME_KEY);`;
    const [{ allowances }] = (await runTool(body, {}, { values })).stopped;
    assert.ok(allowances.some(({ label }) => label === 'Allow every write to this host'));
    const [call] = (await runTool(body, { allow: [allowances[0].what] }, { values })).calls;
    assert.deepEqual(
      [call.error.message, call.flags[0].message],
      ['Error: Bad ••••', 'Murph would record a failed call and draft without it.'],
    );
    const source = sourceOf(`return [{ id: 'a', source: 'a', title: 'a', text: 'a', type: process.env.ACME_KEY }];`);
    const request = { target: { kind: 'named', name: 'acme.thread' }, message: 'a' } as const;
    const { calls } = await runFiles(withSkill(connectorOf({ sources: [source] })), request, {
      values: { ACME_KEY: 'one' },
    });
    assert.equal(calls[0].flags[0].message, `Artifact 1 has the type "••••", which is not one of Murph's.`);
  });

  it('include a session id, an app id and a token that is the whole of its reply', async () => {
    const replies = { '/login': '{"sessionId":"sessAbc123Xyz789"}', '/auth/token': '"bare7Yh2Uj5Ik8Ol"' };
    server.answer = ({ url }, response) => response.end(replies[url] ?? '9f27c1aa04b3e8d7');
    const record = await runTool(
      `
      for (const path of ['/login', '/auth/token', '/head?appid=' + input.query])
        console.log(await (await fetch(base + path)).text());
      return 1;`,
      { input: { query: 'ws2Ed5Rf8Tg1Yh4' } },
    );
    assert.equal(record.console.map(({ text }) => text).join(''), '{"sessionId":"••••"}\n"••••"\n9f27c1aa04b3e8d7\n');
    assert.equal(record.requests[2].url, `${server.url}/head?appid=••••`);
  });

  it('do not include the words of a search', async () => {
    const record = await runTool(`await fetch(base + '/search?keywords=reimbursements'); return 'reimbursements';`);
    assert.equal(record.calls[0].result, 'reimbursements');
  });

  for (const [client, read] of Object.entries({
    fetch: `(await fetch(base + '/session')).text()`,
    'node:http': `new Promise((resolve) => http.get(base + '/session', async (response) =>
      resolve(String((await import('node:zlib')).gunzipSync(Buffer.concat(await response.toArray()))))))`,
  })) {
    it(`include the tokens of an OAuth reply that ${client} got, though they are never used`, async () => {
      const reply = JSON.stringify({ access_token: 'firsttoken', refresh_token: 'secondtoken', scope: 'read' });
      server.answer = (_request, response) => response.setHeader('content-encoding', 'gzip').end(zlib.gzipSync(reply));
      const record = await runTool(`console.log(Object.values(JSON.parse(await ${read})).join()); return 1;`);
      assert.equal(record.console[0].text, '••••,••••,read\n');
    });
  }

  it('leave plain settings, and what the kit itself says, readable', async () => {
    const values = { PAGE_SIZE: '5', ACME_PIN: '1' };
    const { calls } = await runTool(`return { id: Number(process.env.PAGE_SIZE) };`, {}, { values });
    assert.deepEqual(calls[0].result, { id: 5 });
    const { problems } = await runTool(`await new Promise(() => {});`, { timeoutMs: 1000 }, { values });
    assert.match(problems[0].message, /timed out after 1,000 ms/);
  });

  it('are of the kind that the author says', async () => {
    const files = {
      [MODULE]: connectorOf({ tools: [toolOf('return [process.env.ACME_REALM, process.env.ACME_REGION];')] }),
    };
    const values = { ACME_REALM: 'northwind', ACME_REGION: 'classified' };
    const first = await runFiles(files, {}, { values });
    assert.deepEqual([first.status, first.calls[0].result], ['passed', ['••••', 'classified']]);
    const settings = JSON.stringify({ variables: { ACME_REALM: 'setting', ACME_REGION: 'secret' } });
    const second = await runFiles({ ...files, '.murph-kit.json': settings }, {}, { values });
    assert.deepEqual(second.calls[0].result, ['northwind', '••••']);
  });

  describe('that Murph would hand to the model', () => {
    const leaks = ({ calls }) =>
      calls[0].flags.map(({ message }) => message.split('.')[0]).filter((text) => /credential/.test(text));

    it('fail the run, in a result or an error, in any encoding', async () => {
      const returned =
        await runTool(`const authorization = 'Basic ' + Buffer.from('me:' + process.env.ACME_KEY).toString('base64');
        await fetch(base, { headers: { authorization } }); return { authorization };`);
      assert.deepEqual(
        [returned.status, leaks(returned)],
        ['failed', ['The result holds a credential, from ACME_KEY']],
      );
      const thrown = await runTool(`throw new Error('GET /?k=' + encodeURIComponent(process.env.ACME_KEY));`);
      assert.deepEqual(leaks(thrown), ["The error's message holds a credential, from ACME_KEY"]);
    });

    it('are not the examples in an article that the service returns', async () => {
      const article =
        'Send {"access_token": "2YotnFZFEjr1zCsicMWpAA"}, with accessToken=response.token and password=process.env.PW';
      server.answer = (_request, response) => response.end(JSON.stringify({ article }));
      const { status, calls } = await runTool(`return (await fetch(base)).json();`);
      assert.deepEqual([status, calls[0].result], ['passed', { article: article.replace(/2Y\w+/, '••••') }]);
    });

    it('are not its last four characters, the console, or what a source throws', async () => {
      const record = await runTool(`console.log(process.env.ACME_KEY); return [base, process.env.ACME_KEY.slice(-4)];`);
      assert.equal(record.status, 'passed');
      const source = withSkill(connectorOf({ sources: [sourceOf('throw new Error(process.env.ACME_KEY);')] }));
      assert.deepEqual(leaks(await runFiles(source, { target: { kind: 'named', name: 'acme.thread' } })), []);
    });
  });

  it('are all that it gets of the environment, and its Murph home is empty', async () => {
    writeFiles(scratch('real'), { '.credentials': '{"credentials":[{"value":"production"}]}' });
    const environment = {
      PATH: process.env.PATH,
      OTHER_TOKEN: 'other',
      NO_PROXY: 'localhost',
      MURPH_HOME: scratch('real'),
      HOME: scratch('real'),
    };
    const { calls } = await runTool(
      `
      const { homedir } = await import('node:os');
      const stores = [process.env.MURPH_CREDENTIALS_PATH, process.env.MURPH_HOME + '/.credentials', homedir() + '/.murph/.credentials'];
      return [process.env.ACME_KEY && Object.keys(process.env), stores.map((store) => JSON.parse(fs.readFileSync(store)).credentials)];`,
      {},
      { environment, values: { NODE_OPTIONS: '--no-warnings', MURPH_HOME: scratch('real') } },
    );
    const [names, stores] = calls[0].result as string[][];
    assert.deepEqual(
      ['ACME_KEY', 'NO_PROXY', 'OTHER_TOKEN', 'NODE_OPTIONS'].filter((name) => names.includes(name)),
      ['ACME_KEY', 'NO_PROXY'],
    );
    assert.deepEqual(stores, [[], [], []]);
  });

  it("are in the scratch store for a connector that reads only Murph's store", async () => {
    const { calls } = await runTool(
      `return JSON.parse(fs.readFileSync(process.env.MURPH_CREDENTIALS_PATH)).credentials;`,
    );
    assert.deepEqual(calls[0].result, [{ provider: 'acme', key: 'api_key', value: '••••' }]);
  });
});
