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
    http.request(url, options, (response) => resolve(response.resume())).on('error', reject).end(body)),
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
            const { summary, allowances } = record.stopped[pick % record.stopped.length];
            const exact = allowances.filter(({ times }) => times);
            const { what, times } = exact[pick % exact.length];
            const shown = [...record.written, { summary, count: times as number }].flatMap((each) =>
              Array(each.count).fill(each.summary),
            );
            record = await sendAll(writes.flat(), [...record.written.map((each) => each.what), what], catches);
            assert.deepEqual(arrived().sort(), shown.sort());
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
    assert.equal(what, `once: PUT ${server.url}/a/••••`);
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
