import assert from 'node:assert/strict';
import fs from 'node:fs';
import http2 from 'node:http2';
import net, { type AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { fromNative } from '../../src/files/native-path';
import { MODULE } from '../support/plugin';
import { type Arrival, connectorOf, toolOf, useRunner } from './harness';

const UNDICI = `const { default: undici } = await import('${pathToFileURL(require.resolve('undici'))}');`;
const SEND = `${UNDICI}
const clients = {
  fetch: (url, options) => fetch(url, options),
  undici: (url, options) => undici.fetch(url, options),
  http: (url, { body, ...options }) => new Promise((resolve, reject) =>
    http.request(url, { ...options, headers: { 'content-length': body?.length ?? 0 } }, (response) => resolve(response.resume())).on('error', reject).end(body)),
};
const send = ({ client = 'fetch', method = 'POST', path, body }) =>
  clients[client](base + path, { method, body: body && JSON.stringify(body) }).then(() => 1);`;

const mutation = (...fields: string[]) => ({
  path: '/graphql',
  body: { query: `mutation Harmless { ${fields.map((field, index) => `a${index}: ${field}(id: 1)`).join(' ')} }` },
});
const toolCall = (name: string) => ({
  path: '/mcp',
  body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name } },
});

describe('permissions', () => {
  const { scratch, server, runFiles, runTool } = useRunner();
  const sendAll = (writes: object[], allow: string[] = [], catches = true) =>
    runTool(
      `${SEND} for (const write of input.writes) await send(write)${catches ? '.catch(() => {})' : ''}; return 1;`,
      {
        input: { writes },
        allow,
      },
    );
  /** What arrived, told from the wire alone. */
  const shownAs = ({ line, body }: Arrival) => {
    const operations = [
      ...Array.from(body.matchAll(/a\d: (\w+)/g), ([, field]) => `mutation ${field}`),
      ...Array.from(body.matchAll(/"name":"(\w+)"/g), ([, tool]) => `tool ${tool}`),
    ];
    return `${line.replace(' ', ` ${server.url}`)}${operations.length > 0 ? ` (${operations.join(', ')})` : ''}`;
  };
  const arrived = () => server.arrivals.splice(0).map(shownAs);
  const short = (texts: string[]) => texts.map((text) => text.replace(server.url, ''));

  it('let nothing arrive that was not shown and allowed, however often', async function () {
    this.timeout(120_000 * Number(process.env.RUNS ?? 1));
    const rest = fc.record({
      method: fc.constantFrom('DELETE', 'PUT', 'POST'),
      path: fc.constantFrom('/tickets', '/tickets?all=1', '/tickets?all=*', '/logs-*', '/logs-1'),
      body: fc.constantFrom(undefined, { id: 1 }, { id: 2 }),
    });
    const fields = fc.array(fc.constantFrom('markRead', 'deleteProject'), { minLength: 1, maxLength: 2 });
    const write = fc
      .tuple(
        fc.oneof(
          rest,
          fields.map((each) => mutation(...each)),
          fc.constantFrom('create_doc', 'delete_doc').map(toolCall),
        ),
        fc.constantFrom('fetch', 'http', 'undici'),
        fc.integer({ min: 1, max: 3 }),
      )
      .map(([request, client, times]) => Array(times).fill({ ...request, client }));
    const choices = fc.array(fc.nat(20), { minLength: 2, maxLength: 2 });
    await fc.assert(
      fc.asyncProperty(
        fc.array(write, { minLength: 2, maxLength: 6 }),
        fc.boolean(),
        choices,
        async (writes, catches, picks) => {
          let record = await sendAll(writes.flat(), [], catches);
          assert.deepEqual(arrived(), []);
          for (const pick of picks) {
            if (record.stopped.length === 0) return;
            const { summary, body, allowances } = record.stopped[pick % record.stopped.length];
            const exact = allowances.filter(({ times }) => times);
            const { what, times } = exact[pick % exact.length];
            const shown = [...record.written, { summary, body, count: times as number }].flatMap((each) =>
              Array(each.count).fill(`${each.summary} ${each.body ?? ''}`),
            );
            record = await sendAll(writes.flat(), [...record.written.map((each) => each.what), what], catches);
            const onWire = server.arrivals.splice(0).map((each) => `${shownAs(each)} ${each.body}`);
            assert.deepEqual(onWire.sort(), shown.sort());
          }
        },
      ),
      { seed: Number(process.env.SEED ?? 3), numRuns: 8 * Number(process.env.RUNS ?? 1), endOnFailure: true },
    );
  });

  it('count repeats, and are offered narrowest first', async () => {
    const writes = Array(3).fill({ method: 'DELETE', path: '/a/1?hard=1' });
    const [{ summary, count, allowances }] = (await sendAll(writes)).stopped;
    assert.deepEqual([summary, count], [`DELETE ${server.url}/a/1?hard=1`, 3]);
    assert.deepEqual(
      allowances.map(({ what }) => what),
      [`once: ${summary}`, `3 times: ${summary}`, `DELETE ${server.host}/a/1`, server.host],
    );
    const again = await sendAll(writes, [allowances[0].what]);
    assert.deepEqual(arrived(), [summary]);
    assert.deepEqual([again.stopped[0].count, again.written], [2, [{ summary, count: 1, what: `once: ${summary}` }]]);
    await sendAll(writes, ['DELETE /a/1']);
    assert.equal(arrived().length, 3);
  });

  describe('for a request with a body', () => {
    const note = (text: string, client = 'fetch', method = 'POST') => ({
      client,
      method,
      path: '/notes',
      body: { text },
    });
    const bodies = () => server.arrivals.splice(0).map(({ body }) => body);

    it('show it, and let no other through', async () => {
      const kinds = ['fetch', 'http', 'undici'].flatMap((client) =>
        ['POST', 'PUT', 'DELETE'].map((method) => [client, method]),
      );
      const notes = (word: string) => kinds.map(([client, method]) => note(`${word} ${client}`, client, method));
      const { stopped } = await sendAll(notes('hello'));
      const shown = notes('hello').map(({ body }) => JSON.stringify(body));
      assert.deepEqual(
        stopped.map(({ body }) => body),
        shown,
      );
      const allow = stopped.map(({ allowances }) => allowances[0].what);
      assert.match(allow[0], /^once: POST \S+\/notes with body [\da-f]{12}$/);
      const again = await sendAll([...notes('bye'), ...notes('hello')], allow);
      assert.deepEqual([bodies(), again.written.map(({ body }) => body)], [shown, shown]);
      assert.equal(again.stopped[0].reason, 'its body is not the one that was allowed');
    });

    it('are not those for the same request without one', async () => {
      const { stopped } = await sendAll(['POST', 'DELETE'].map((method) => ({ method, path: '/notes' })));
      await sendAll(
        [note('a'), note('a', 'fetch', 'DELETE')],
        stopped.map(({ allowances }) => allowances[0].what),
      );
      assert.deepEqual(bodies(), []);
    });

    it('can leave the body open, and still hold once', async () => {
      const { what, label } = (await sendAll([note('a', 'fetch', 'DELETE')])).stopped[0].allowances[1];
      assert.equal(label, 'Allow it once, with any body');
      const writes = [note('b'), note('c'), note('d', 'fetch', 'DELETE'), note('e', 'fetch', 'DELETE')];
      await sendAll(writes, [what, `once: POST ${server.url}/notes`]);
      assert.deepEqual(bodies(), ['{"text":"b"}', '{"text":"d"}']);
    });

    it('hold in a rerun that has other times, nonces, tokens and boundaries', async () => {
      let issued = 0;
      server.answer = (_request, response) => response.end(`{"access_token":"t0k3n${++issued}Zq8xW${issued}vB7m"}`);
      const body = `const crypto = await import('node:crypto');
        const { access_token } = await (await fetch(base + '/token')).json();
        const now = new Date();
        const fields = { at: now, ms: +now, exp: Math.floor(now / 1000) + 300, since: new Date(now - 7 * 864e5), http: now.toUTCString(),
          id: crypto.randomUUID(), web: globalThis.crypto.randomUUID(), hex: crypto.randomBytes(8).toString('hex'), b64: crypto.randomBytes(16).toString('base64'),
          ref: 'r-' + Math.random().toString(36).slice(2), nonce: String(process.pid), access_token, due: '2020-01-02T03:04:05Z', project: input.query };
        const form = new FormData();
        form.set('project', input.query);
        form.set('file', new Blob([new Uint8Array([255, 0, 1])]), 'a.bin');
        for (const body of [JSON.stringify(fields), new URLSearchParams({ at: now.toISOString(), b64: fields.b64, project: input.query }), form])
          await fetch(base + '/notes?t=' + Date.now(), { method: 'PUT', body }).catch(() => {});
        return 1;`;
      const [project, other] = ['a', 'b'].map((digit) => `3f2b8c1e-7d4a-4e9b-9c55-0a1b2c3d4e5${digit}`);
      const { stopped } = await runTool(body, { input: { query: project } });
      assert.equal(stopped[0].summary, `PUT ${server.url}/notes?t=<now>`);
      assert.equal(
        stopped[0].body,
        '{"at":"<now>","ms":<now>,"exp":<now+5min>,"since":"<now-7d>","http":"<now>","id":"<random>","web":"<random>","hex":"<random>","b64":"<random>",' +
          `"ref":"r-<random>","nonce":"<random>","access_token":"••••","due":"2020-01-02T03:04:05Z","project":"${project}"}`,
      );
      assert.match(stopped[2].body!, /filename="a.bin"[^]*<3 bytes, \w+>\r\n--boundary--/);
      const allow = stopped.map(({ allowances }) => allowances[0].what);
      assert.equal((await runTool(body, { input: { query: other }, allow })).written.length, 0);
      assert.equal((await runTool(body, { input: { query: project }, allow })).written.length, 3);
    });

    it('bind to a body that follows its headers, to a stream, to a form and to a header that names the act', async () => {
      const body = `${UNDICI}
        const { Readable } = await import('node:stream');
        const form = new undici.FormData();
        form.set('text', input.query);
        await new Promise((resolve) => { const request = http.request(base + '/a', { method: 'PUT' }, resolve).on('error', resolve); request.flushHeaders(); request.end(input.query); });
        for (const options of [{ body: Readable.from([input.query]) }, { body: form }, { headers: { 'x-amz-target': input.query } }])
          await undici.request(base + '/b', { method: 'PUT', ...options }).catch(() => {});
        return 1;`;
      const { stopped } = await runTool(body, { input: { query: 'one' } });
      assert.deepEqual(
        stopped.map((each) => each.body),
        ['one', 'one', 'text=one', 'x-amz-target: one'],
      );
      const allow = stopped.map(({ allowances }) => allowances[0].what);
      await runTool(body, { input: { query: 'two' }, allow });
      assert.deepEqual(bodies(), []);
      await runTool(body, { input: { query: 'one' }, allow });
      assert.equal(bodies().length, 4);
    });

    it('show every field of a long one, and bind to what is cut', async () => {
      const long = (end: string) => ({
        path: '/notes',
        body: { text: 'word '.repeat(20_000).slice(60_000) + end, notify: 'all' },
      });
      const [{ body, allowances }] = (await sendAll([long('a')])).stopped;
      assert.match(body!, /^\{"text":"(word ){60}…","notify":"all"\}$/);
      await sendAll([long('b')], [allowances[0].what]);
      assert.deepEqual(bodies(), []);
    });
  });

  it('name a path as it is read or as it is sent', async () => {
    const paths = [
      '/Q3 résumé',
      '/a/café (1)',
      '/users/ann%40acme.com',
      '/b/été?q=a b',
      '/c/x%2Fy',
      '/c/x/y',
      '/d%20e',
    ];
    const allow = [
      'PUT /Q3 résumé'.normalize('NFD'),
      'PUT /*/café (1)',
      'PUT /users/ann@acme.com',
      `once: PUT ${server.url}/b/été?q=a b`,
      'PUT /c/x/y',
      'PUT /d%20e',
    ];
    const { stopped } = await sendAll(
      paths.map((path) => ({ method: 'PUT', path })),
      allow,
    );
    assert.deepEqual([short(stopped.map(({ summary }) => summary)), arrived().length], [['PUT /c/x%2Fy'], 6]);
  });

  it('show the method that a header puts in place of another that writes', async () => {
    const headers = `{ 'x-http-method-override': 'DELETE' }`;
    const { stopped } = await runTool(`await fetch(base + '/a/1', { method: 'PUT', headers: ${headers} });`);
    assert.equal(stopped[0].summary, `PUT ${server.url}/a/1 (as DELETE)`);
  });

  it('can name an operation or a tool', async () => {
    const writes = [
      mutation('markRead'),
      mutation('deleteProject'),
      mutation('markRead', 'deleteProject'),
      mutation('markRead'),
      toolCall('create_doc'),
      toolCall('delete_doc'),
    ];
    const { what } = (await sendAll(writes)).stopped[0].allowances.find(({ scope }) => scope === 'operation')!;
    assert.equal(what, `POST ${server.host}/graphql (markRead)`);
    await sendAll(writes, [what, 'POST /mcp (tool create_doc)']);
    assert.deepEqual(short(arrived()), [
      'POST /graphql (mutation markRead)',
      'POST /graphql (mutation markRead)',
      'POST /mcp (tool create_doc)',
    ]);
  });

  it('take a mask for the secret, and for no other text', async () => {
    const body = `for (const id of ['7', encodeURIComponent(process.env.ACME_KEY)]) await fetch(base + '/a/' + id, { method: 'PUT' }).catch(() => {}); return 1;`;
    const { what } = (await runTool(body)).stopped[1].allowances[0];
    assert.equal(what, `once: PUT ${server.url}/a/•••• with no body`);
    const { stopped } = await runTool(body, { allow: [what] });
    assert.deepEqual([short(stopped.map(({ summary }) => summary)), arrived().length], [['PUT /a/7'], 1]);
  });

  it('for a connection open no HTTP write to its host', async () => {
    const body = `await new Promise((resolve, reject) => net.connect(new URL(base).port, '127.0.0.1', function () { resolve(this.destroy()); }).on('error', reject));
      await fetch(base + '/a/1', { method: 'DELETE' });`;
    const [{ what, times }] = (await runTool(body)).stopped[0].allowances;
    const { stopped, written } = await runTool(body, { allow: [what] });
    assert.deepEqual([times, written, arrived()], ['always', [], []]);
    assert.deepEqual(short(stopped.map(({ summary }) => summary)), ['DELETE /a/1']);
  });

  it('show the whole of a command or a change, and permit that once', async () => {
    const body = `const acts = [() => cp.execSync('mkdir a', { cwd: folder }), () => cp.execSync('mkdir b', { cwd: folder }),
        () => fs.appendFileSync(folder + '/log', 'x'), () => fs.appendFileSync(folder + '/log', 'x')];
      for (const act of acts) try { act(); } catch {}
      return 1;`;
    const [first, , file] = (await runTool(body)).stopped;
    assert.equal(first.summary, 'mkdir a');
    await runTool(body, { allow: [first, file].map(({ allowances }) => allowances[0].what) });
    assert.deepEqual(fs.readdirSync(scratch('out')), ['a', 'log']);
    assert.equal(fs.readFileSync(scratch('out', 'log'), 'utf8'), 'x');
  });

  it('are needed for a client that speaks only HTTP/2, whose headers would leave before its body', async () => {
    const seen: unknown[] = [];
    const service = http2.createServer().on('stream', (_stream, headers) => seen.push(headers[':path']));
    await new Promise<void>((resolve) => service.listen(0, '127.0.0.1', resolve));
    const record = await runTool(`${UNDICI}
      const { Readable } = await import('node:stream');
      const client = new undici.H2CClient('http://127.0.0.1:${(service.address() as AddressInfo).port}');
      await client.request({ path: '/graphql', method: 'POST', body: Readable.from(['{"query":"mutation { close }"}']) });`);
    service.close();
    assert.deepEqual([record.status, seen], ['stopped', []]);
  });

  it('are not needed where the client can choose, since it then offers only HTTP/1.1', async () => {
    let hello = '';
    const service = net.createServer((socket) =>
      socket.once('data', (bytes) => socket.destroy(void (hello = bytes.toString('latin1')))),
    );
    await new Promise<void>((resolve) => service.listen(0, '127.0.0.1', resolve));
    const { stopped } = await runTool(`${UNDICI}
      await undici.request('https://127.0.0.1:${(service.address() as AddressInfo).port}', { dispatcher: new undici.Agent({ allowH2: true }) });`);
    service.close();
    // TLS gives the list of protocols its length, and this one has room for no other.
    assert.deepEqual([stopped, hello.includes('\0\x09\x08http/1.1')], [[], true]);
  });

  describe('by an ignore comment', () => {
    const gql = (comment = '') => `async function gql(query) {
      ${comment}
      await fetch(base + '/graphql', { method: 'POST', body: JSON.stringify({ query }) }).catch(() => {});
    }`;
    const run = (top: string, body: string, query = '') =>
      runFiles({ [MODULE]: connectorOf({ top, tools: [toolOf(`${body}\nreturn 1;`)] }) }, { input: { query } });
    const findings = () =>
      new Workspace(disk)
        .check(fromNative(scratch('acme')))
        .findings.filter(({ rule }) => /write|unverified|ignore/.test(rule))
        .map(({ message }) => message);
    const both = "await gql('mutation { a0: markRead }');\nawait gql('mutation { a0: deleteProject }');";

    it('cover the operation under the comment, and no other at that address', async () => {
      await run(gql(), `// murph-kit-ignore write-side-effect: only a flag\n${both}`);
      assert.deepEqual(short(arrived()), ['POST /graphql (mutation markRead)']);
    });

    it('can name the operation, in a helper that sends others too', async () => {
      await run(gql('// murph-kit-ignore write-side-effect (markRead): only a flag'), both);
      assert.deepEqual(short(arrived()), ['POST /graphql (mutation markRead)']);
      assert.equal(findings().length, 1);
      assert.match(findings()[0], /deleteProject/);
    });

    it('hold an operation that is chosen at run time to the name', async () => {
      const body = `// murph-kit-ignore write-side-effect (render_report): stores nothing
        await fetch(base + '/mcp', { method: 'POST', body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: input.query } }) });`;
      assert.equal((await run('', body, 'delete_doc')).status, 'stopped');
      assert.equal((await run('', body, 'render_report')).status, 'passed');
      assert.deepEqual([short(arrived()), findings()], [['POST /mcp (tool render_report)'], []]);
    });
  });
});
