import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { MODULE } from '../support/plugin';
import { connectorOf, toolOf, useRunner } from './harness';

const VIA_HTTP = `const send = (method, path, parts = [], options = {}) => new Promise((resolve, reject) => {
  const request = http.request(base + path, { method, ...options }, (response) => response.resume().on('end', () => resolve(response.statusCode)));
  request.on('error', reject);
  for (const part of parts.slice(0, -1)) request.write(part);
  request.end(parts.at(-1));
});`;

const UNDICI = `const { default: undici } = await import('${pathToFileURL(require.resolve('undici'))}');`;

describe('the write guard', () => {
  const { scratch, server, runFiles, runTool } = useRunner();
  const summaries = (record) => record.stopped.map(({ summary }) => summary.replace(server.url, ''));

  describe('on requests', () => {
    it('lets reads and search POSTs through whole, and lists them', async () => {
      const record = await runTool(`${VIA_HTTP}
        await fetch(base + '/tickets?q=a');
        await fetch(new Request(base + '/tickets/search', { method: 'POST', body: '{"query":"é"}', headers: { 'x-a': 'b' } }));
        await fetch(base + '/graphql', { method: 'POST', body: JSON.stringify({ query: '{ tickets { id } }' }) });
        await send('POST', '/search', ['{"query":', '"é"}']);
        await send('POST', '/search', ['{"query":"é"}']);
        return new Promise((resolve) => http.get(base + '/last', (response) => resolve(response.resume().statusCode)));`);
      assert.equal(record.status, 'passed');
      const lines = [
        'GET /tickets?q=a',
        'POST /tickets/search',
        'POST /graphql',
        'POST /search',
        'POST /search',
        'GET /last',
      ];
      assert.deepEqual(server.lines(), lines);
      const listed = record.requests.map(
        ({ method, url, status, by }) => `${method} ${url.replace(server.url, '')} ${status} ${by}`,
      );
      assert.deepEqual(
        listed,
        lines.map((line) => `${line} 200 acme.search`),
      );
      for (const index of [1, 3, 4]) assert.equal(server.arrivals[index].body, '{"query":"é"}');
      assert.equal(server.arrivals[1].headers['x-a'], 'b');
      assert.equal(server.arrivals[3].headers['transfer-encoding'], 'chunked');
      assert.equal(server.arrivals[4].headers['content-length'], '14');
    });

    it('stops every write, and fails the run though the errors are caught', async () => {
      const record = await runTool(`${VIA_HTTP}
        const mutation = JSON.stringify({ query: 'mutation { closeTicket(id: 1) { id } }' });
        const early = (path, options, act) => new Promise((_, reject) => act(http.request(base + path, options).on('error', reject)));
        const settled = await Promise.allSettled([
          fetch(base + '/a/1', { method: 'delete' }),
          fetch(new Request(base + '/tickets', { method: 'POST', body: '{"title":"x"}' })),
          fetch(base + '/graphql', { method: 'POST', body: new Blob([mutation]).stream(), duplex: 'half' }),
          send('PUT', '/b/1', ['x']),
          send('POST', '/v2/graphql', [mutation.slice(0, 14), mutation.slice(14)]),
          early('/c/1', { method: 'DELETE' }, (request) => request.flushHeaders()),
          early('/d/1', { method: 'PUT', headers: { expect: '100-continue' } }, (request) => request.on('continue', () => request.end('x'))),
          new Promise((_, reject) => new http.ClientRequest(base + '/e/1', { method: 'PATCH' }).on('error', reject).end()),
        ]);
        return settled.map(({ status }) => status);`);
      assert.deepEqual(server.lines(), []);
      assert.deepEqual(record.calls[0].result, Array(8).fill('rejected'));
      assert.equal(record.status, 'stopped');
      assert.equal(record.ok, false);
      assert.deepEqual(
        summaries(record)
          .map((summary) => summary.replace(/ \(.*/, ''))
          .sort(),
        [
          'DELETE /a/1',
          'DELETE /c/1',
          'PATCH /e/1',
          'POST /graphql',
          'POST /tickets',
          'POST /v2/graphql',
          'PUT /b/1',
          'PUT /d/1',
        ],
      );
      for (const { stack } of record.stopped) assert.equal(stack[0].file, MODULE);
    });

    it('serves clients that pipe, wait for the socket or for "continue", or queue for an agent', async () => {
      const record = await runTool(`${VIA_HTTP}
        const { Readable } = await import('node:stream');
        const post = (options, act) => new Promise((resolve, reject) =>
          act(http.request(base + '/search', { method: 'POST', agent: false, ...options }, (response) => resolve(response.resume().statusCode)).on('error', reject)));
        const agent = new http.Agent({ maxSockets: 1 });
        return Promise.all([
          post({}, (request) => Readable.from(Array(50).fill('q'.repeat(4000))).pipe(request)),
          post({}, (request) => request.once('socket', (socket) => socket.once('connect', () => request.end('q')))),
          post({ headers: { expect: '100-continue' } }, (request) => request.on('continue', () => request.end('qq'))),
          send('GET', '/one', [], { agent }),
          send('GET', '/two', [], { agent }),
        ]);`);
      assert.deepEqual(record.calls[0].result, Array(5).fill(200));
      assert.equal(record.status, 'passed');
      assert.deepEqual(
        server.arrivals.map(({ body }) => body.length).sort((a, b) => a - b),
        [0, 0, 1, 2, 200_000],
      );
    });

    it('guards node:https, and named imports, from the first import on', async () => {
      const top = `import { request } from 'node:https';
        await new Promise((resolve) => request(base.replace('http', 'https') + '/a/1', { method: 'DELETE' }).on('error', resolve).end());`;
      const record = await runFiles({ [MODULE]: connectorOf({ top, tools: [toolOf('return 1;')] }) });
      assert.deepEqual(summaries(record), [`DELETE https://${server.host}/a/1`]);
    });

    it('judges the requests of the undici package, also on a connection that fetch left open', async () => {
      const record = await runTool(`${UNDICI}
        const { Readable } = await import('node:stream');
        const graphql = (...pieces) => undici.request(base + '/graphql', { method: 'POST', body: Readable.from(pieces) });
        await (await fetch(base + '/first')).text();
        await (await undici.fetch(base + '/search', { method: 'POST', body: '{"q":1}' })).text();
        await (await graphql('{"query":', '"{ a }"}')).body.text();
        const settled = await Promise.allSettled([
          undici.request(base + '/a/1', { method: 'DELETE' }),
          undici.fetch(base + '/tickets', { method: 'POST', body: '{"title":"x"}' }),
          graphql('{"query":"muta', 'tion { close }"}'),
          new Promise((onopen, onerror) => Object.assign(new undici.WebSocket(base + '/live'), { onopen, onerror })),
        ]);
        return settled.map(({ status }) => status);`);
      assert.deepEqual(server.lines(), ['GET /first', 'POST /search', 'POST /graphql']);
      assert.deepEqual(
        server.arrivals.map(({ body }) => body),
        ['', '{"q":1}', '{"query":"{ a }"}'],
      );
      assert.deepEqual(
        record.requests.map(({ status }) => status),
        [200, 200, 200],
      );
      assert.deepEqual(record.calls[0].result, Array(4).fill('rejected'));
      assert.equal(record.stopped.length, 4);
    });

    it('reads a compressed body, and headers that are given as a list', async () => {
      const record = await runTool(`${VIA_HTTP}
        const { gzipSync } = await import('node:zlib');
        const packed = (query) => send('POST', '/graphql', [gzipSync(JSON.stringify({ query }))], { headers: { 'content-encoding': 'gzip' } });
        await packed('{ a }');
        const headers = ['Host', new URL(base).host, 'X-HTTP-Method-Override', 'DELETE'];
        await Promise.allSettled([packed('mutation { close }'), send('POST', '/search', ['{}'], { headers })]);
        return 1;`);
      assert.deepEqual(server.lines(), ['POST /graphql']);
      assert.deepEqual(
        record.stopped.map(({ nature }) => nature),
        ['write', 'write'],
      );
    });

    it("lets through the request of a package's call that a comment excuses, and not that of the next", async () => {
      const client = `export const tickets = { create: (base) => post(base + '/tickets'), close: (base) => post(base + '/close') };
        const post = async (url) => { await null; return await fetch(url, { method: 'POST' }); };`;
      const body = `// murph-kit-ignore write-side-effect: a draft only
        await tickets.create(base);
        await tickets.close(base);`;
      const record = await runFiles({
        'node_modules/acme-sdk/package.json': '{ "name": "acme-sdk", "main": "index.mjs" }',
        'node_modules/acme-sdk/index.mjs': client,
        [MODULE]: connectorOf({ top: "import { tickets } from 'acme-sdk';", tools: [toolOf(body)] }),
      });
      assert.deepEqual([server.lines(), summaries(record)], [['POST /tickets'], ['POST /close']]);
    });

    it('sees a write that is fired and forgotten', async () => {
      const record = await runTool(`setTimeout(() => fetch(base + '/a/1', { method: 'DELETE' }), 30); return 1;`);
      assert.deepEqual([record.status, summaries(record), server.lines()], ['stopped', ['DELETE /a/1'], []]);
    });

    it('follows redirects, and judges each hop', async () => {
      const targets = { '/old': [302, '/new'], '/search': [307, '/tickets'], '/a/search': [303, '/results'] };
      server.answer = ({ url }, response) =>
        targets[url] && response.writeHead(targets[url][0], { location: targets[url][1] }).end();
      const record = await runTool(`
        const { url, redirected } = await fetch(base + '/old');
        await fetch(base + '/a/search', { method: 'POST', body: '{}' });
        await fetch(base + '/search', { method: 'POST', body: '{"title":"x"}' }).catch(() => {});
        return [url, redirected, (await fetch(base + '/old', { redirect: 'manual' })).status];`);
      assert.deepEqual(record.calls[0].result, [`${server.url}/new`, true, 302]);
      assert.deepEqual(server.lines(), [
        'GET /old',
        'GET /new',
        'POST /a/search',
        'GET /results',
        'POST /search',
        'GET /old',
      ]);
      assert.deepEqual(summaries(record), ['POST /tickets']);
    });

    it('lets through only the method and path that a comment excuses', async () => {
      const record = await runTool(
        `
        // murph-kit-ignore write-side-effect: this only renders
        await fetch(base + '/reports/' + input.query, { method: 'PUT' });
        await fetch(base + '/reports/7', { method: 'DELETE' }).catch(() => {});
        await fetch(base + '/tickets/7', { method: 'PUT' }).catch(() => {});
        return 1;`,
        { input: { query: '7' } },
      );
      assert.deepEqual(server.lines(), ['PUT /reports/7']);
      assert.equal(record.requests[0].allowedBy, 'comment');
      assert.deepEqual(summaries(record), ['DELETE /reports/7', 'PUT /tickets/7']);
    });

    it('allows one request, a host, or everything', async () => {
      const body = `for (const path of ['/a/1', '/b/1']) await fetch(base + path, { method: 'DELETE' }).catch(() => {}); return 1;`;
      const [, request, host] = (await runTool(body)).stopped[0].allowances.map(({ what }) => what);
      const arrived = async (leave) => (await runTool(body, leave), server.arrivals.splice(0).map(({ line }) => line));
      assert.deepEqual(await arrived({ allow: [request] }), ['DELETE /a/1']);
      assert.deepEqual(await arrived({ allow: ['DELETE /b/*', 'PUT /a/1', '127.0.0.1:1'] }), ['DELETE /b/1']);
      assert.deepEqual(await arrived({ allow: [host] }), ['DELETE /a/1', 'DELETE /b/1']);
      assert.deepEqual(await arrived({ allowWrites: true }), ['DELETE /a/1', 'DELETE /b/1']);
    });
  });

  describe('on what it cannot judge', () => {
    const CONNECT = `new Promise((resolve, reject) => {
      const socket = net.connect(Number(new URL(base).port), '127.0.0.1', () => resolve(!!socket.destroy())).on('error', reject);
    })`;

    it("holds a driver's socket until its host is allowed", async () => {
      const record = await runTool(`return ${CONNECT};`);
      assert.deepEqual(
        [record.stopped[0].nature, summaries(record), server.connections],
        ['unknown', [`a connection to ${server.host}`], 0],
      );
      assert.equal((await runTool(`return ${CONNECT};`, { allow: [server.host] })).calls[0].result, true);
    });

    it('holds a socket that is opened in the callback of a read', async () => {
      const record = await runTool(
        `return new Promise((resolve) => http.get(base, (response) => response.resume().on('end', () => resolve(${CONNECT}))));`,
      );
      assert.deepEqual([record.status, server.connections], ['stopped', 1]);
    });

    it('holds TLS, HTTP/2, UDP, an upgrade and a worker', async () => {
      const record = await runTool(`
        const port = Number(new URL(base).port);
        const failure = (emitter) => new Promise((resolve) => emitter.on('error', () => resolve('held')));
        const thrown = async (act) => { try { await act(); } catch { return 'held'; } };
        return [
          await failure((await import('node:tls')).connect({ port, host: '127.0.0.1' })),
          await failure((await import('node:http2')).connect(base)),
          await thrown(async () => (await import('node:dgram')).createSocket('udp4').unref().send('x', port, '127.0.0.1')),
          await failure(http.get(base + '/live', { headers: { connection: 'upgrade', upgrade: 'websocket' } })),
          await thrown(async () => new (await import('node:worker_threads')).Worker('', { eval: true })),
        ];`);
      assert.deepEqual(record.calls[0].result, Array(5).fill('held'));
      assert.deepEqual(server.lines(), []);
    });
  });

  describe('on files', () => {
    it('stops each way of changing one, and lets reads be', async () => {
      fs.mkdirSync(scratch('out'));
      fs.writeFileSync(scratch('out', 'kept'), 'text');
      const { mode } = fs.statSync(scratch('out', 'kept'));
      const record = await runTool(`
        const { writeFile, open } = await import('node:fs/promises');
        const { promisify } = await import('node:util');
        const acts = [
          () => fs.writeFileSync(folder + '/a', 'x'), () => writeFile(folder + '/b', 'x'),
          () => promisify(fs.appendFile)(folder + '/kept', 'x'), () => fs.createWriteStream(folder + '/c'),
          () => fs.openSync(folder + '/d', 'w'), () => open(folder + '/kept', 'r+'), () => fs.mkdirSync(folder + '/e'),
          () => fs.promises.rm(folder + '/kept'), () => fs.renameSync(folder + '/kept', folder + '/f'),
          () => fs.cpSync(folder + '/kept', folder + '/g'), () => fs.readFileSync(folder + '/h', { flag: 'a+' }),
          () => process.report.writeReport(folder + '/i'),
          async () => { const handle = await open(folder + '/kept'); await handle.chmod(0o400).finally(() => handle.close()); },
        ];
        let stopped = 0;
        for (const act of acts) try { await act(); } catch { stopped++; }
        return [stopped, fs.readFileSync(folder + '/kept', 'utf8'), await promisify(fs.exists)(folder), fs.realpathSync.native(folder) === folder];`);
      assert.deepEqual(record.calls[0].result, [13, 'text', true, true]);
      assert.deepEqual(fs.readdirSync(scratch('out')), ['kept']);
      assert.equal(fs.statSync(scratch('out', 'kept')).mode, mode);
    });

    it('lets an excused or allowed file be written, and nothing more', async () => {
      const record = await runTool(
        `
        // murph-kit-ignore write-side-effect: only a cache
        await new Promise((resolve) => fs.createWriteStream(folder + '/cache').end('x', resolve));
        fs.appendFileSync(folder + '/log', 'y');
        fs.rmSync(folder + '/cache');`,
        { allow: [scratch('out', 'log')] },
      );
      assert.deepEqual(summaries(record), [`rm ${scratch('out', 'cache')}`]);
      assert.deepEqual(fs.readdirSync(scratch('out')).sort(), ['cache', 'log']);
    });
  });

  describe('on commands', () => {
    it('runs those that read, stops those that change, and holds the unfamiliar', async () => {
      const record = await runTool(`
        const { promisify } = await import('node:util');
        const acts = [
          () => cp.execSync('echo x > a', { cwd: folder }), () => promisify(cp.exec)('ls && mkdir b', { cwd: folder }),
          () => cp.spawnSync('touch', ['c'], { cwd: folder }), () => cp.spawn('acme-sync', [], { cwd: folder }),
        ];
        for (const act of acts) try { await act(); } catch {}
        return (await promisify(cp.execFile)('git', ['--version'])).stdout;`);
      assert.match(String(record.calls[0].result), /^git version/);
      assert.deepEqual(
        record.stopped.map(({ summary, nature }) => `${summary}: ${nature}`),
        ['echo x > a: write', 'ls && mkdir b: write', 'touch c: write', 'acme-sync: unknown'],
      );
      assert.deepEqual(fs.readdirSync(scratch('out')), []);
    });

    it('does not take a permission for one command to cover the rest of its line', async () => {
      const body = `cp.execSync('mkdir a', { cwd: folder }); cp.execSync('mkdir b && touch c', { cwd: folder });`;
      assert.deepEqual(summaries(await runTool(body, { allow: ['mkdir'] })), ['mkdir b && touch c']);
      assert.deepEqual(fs.readdirSync(scratch('out')), ['a']);
    });
  });
});
