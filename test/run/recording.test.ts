import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import zlib from 'node:zlib';
import fc from 'fast-check';
import { writeFiles } from '../editor/harness/files';
import { connectorOf, sourceOf, toolOf, withSkill } from './harness';
import { useRecordings } from './recordings';

const UNDICI = `const { default: undici } = await import('${pathToFileURL(require.resolve('undici'))}');`;
const VIA_HTTP = `const get = (url, options = {}) => new Promise((resolve, reject) => {
  const request = http.get(url, options, (response) => response.toArray().then((chunks) => resolve(Buffer.concat(chunks)), reject));
  request.on('error', reject).on('timeout', () => request.destroy(new Error('Too slow')));
});`;

describe('recording a run', () => {
  const { scratch, server, murphKit, write, record, replay, path, text, saved } = useRecordings();
  /** The replay must give what the live run gave, with nothing to warn of. */
  async function assertRoundTrip(options?: Parameters<typeof record>[0]) {
    const { result, stderr } = await record(options);
    assert.match(stderr, /^murph-kit: (saved|replaced) tests\/search\.murph\.json\.[^\n]*\n$/);
    assert.deepEqual(saved().expected.result, result);
    const { status, stdout } = await replay();
    assert.equal(status, 0, stdout);
    return result;
  }

  it('stores paging, a date and gzip readably, and replays them with no key and no server', async () => {
    server.answer = ({ url }, response) => {
      const page = url!.includes('page=2') ? { items: ['zwei ü'] } : { items: ['one'], next: 2 };
      response.setHeader('content-type', 'application/json').setHeader('content-encoding', 'gzip');
      return response.end(zlib.gzipSync(JSON.stringify(page, null, 2)));
    };
    write(`const items = [];
      for (let page = 1; page; ) {
        const query = new URLSearchParams({ q: input.query, since: new Date(Date.now() - 864e5).toISOString(), size: process.env.PAGE_SIZE, page });
        const reply = await (await fetch(base + '/tickets?' + query, { headers: { authorization: 'Bearer ' + process.env.ACME_KEY } })).json();
        items.push(...reply.items);
        page = reply.next;
      }
      return { items };`);
    const { status, stderr } = await record({ variables: { PAGE_SIZE: '5' } });
    assert.equal(status, 0);
    assert.equal(stderr.match(/real data/g)!.length, 1);
    const { version, run, variables, exchanges, expected } = saved();
    assert.deepEqual(
      [version, run, expected],
      [1, { tool: 'acme.search', input: { query: 'refund' } }, { result: { items: ['one', 'zwei ü'] } }],
    );
    assert.deepEqual([variables.PAGE_SIZE, variables.ACME_URL], ['5', server.url]);
    assert.deepEqual(
      exchanges.map(({ request }) => `GET ${request.url.slice(server.url.length)}`),
      server.lines(),
    );
    assert.deepEqual(
      [exchanges[1].request.headers, exchanges[1].response.json],
      [{ authorization: 'Bearer ••••' }, { items: ['zwei ü'] }],
    );
    assert.deepEqual(await replay(), { status: 0, stdout: '.\n  ✓ search\n\n✓ 1 passed\n', stderr: '' });
  });

  it('repeats the clock, the time zone and every source of randomness', async () => {
    write(`const crypto = await import('node:crypto');
      const start = [performance.now(), process.hrtime.bigint()];
      await fetch(base + '/a?nonce=' + Math.random());
      await (await import('node:timers/promises')).setTimeout(30);
      for (const end = Date.now() + 3; Date.now() < end; );
      return [new Date(), Date(), new Date().getHours(), new Intl.DateTimeFormat('en', { timeStyle: 'full' }).format(), context.task.receivedAt,
        performance.now() - start[0], String(process.hrtime.bigint() - start[1]), new Date() instanceof Date, Math.random(), crypto.randomUUID(),
        globalThis.crypto.randomUUID(), crypto.randomBytes(4).toString('hex'), crypto.randomInt(1e9), [...crypto.getRandomValues(new Uint16Array(2))]];`);
    const result = await assertRoundTrip({ args: ['--env', 'TZ'], variables: { TZ: 'Asia/Tokyo' } });
    assert.match(result[3], /Japan/);
    assert.match(result[9], /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
    assert.ok(result[5] >= 34 && Math.abs(Date.parse(result[0]) - Date.now()) < 60_000);
  });

  it('matches parallel requests in any order, and answers them in the recorded one', async () => {
    server.answer = ({ url }, response) => setTimeout(() => response.end(url), url === '/slow' ? 300 : 0);
    const body = (paths: string) => `const order = [];
      await Promise.all(${paths}.map(async (path) => order.push(await (await fetch(base + path)).text())));
      return order;`;
    write(body("['/slow', '/fast']"));
    assert.deepEqual(await assertRoundTrip(), ['/fast', '/slow']);
    write(body("['/fast', '/slow']"));
    assert.equal((await replay()).status, 0);
  });

  it('does not sit out a wait between retries, and lets no timeout fire early', async () => {
    server.answer = (_request, response) => server.arrivals.length === 1 && response.writeHead(503).end();
    const body = (wait: number) => `const statuses = [];
      while (statuses.at(-1) !== 200) {
        statuses.push((await fetch(base + '/a', { signal: AbortSignal.timeout(5000) })).status);
        await new Promise((resolve) => setTimeout(resolve, ${wait}));
      }
      return statuses;`;
    write(body(10));
    assert.deepEqual(await assertRoundTrip(), [503, 200]);
    write(body(90_000));
    assert.equal((await replay()).status, 0);
  });

  it('works for node:http, undici, redirects, forms, and bodies that JSON would change', async () => {
    const bodies = {
      '/br': zlib.brotliCompressSync('a\r\nb'),
      '/big': '{"id": 12345678901234567890}',
      '/bytes': Buffer.from([255, 0]),
      '/spaced': '{ "a" : 1 }',
    };
    server.answer = ({ url }, response) => {
      if (url === '/old') return response.writeHead(302, { location: '/big' }).end();
      if (url === '/br') response.setHeader('content-encoding', 'br');
      return response.end(bodies[url!]);
    };
    write(
      `const form = new FormData();
      form.set('query', input.query);
      await fetch(base + '/search', { method: 'POST', body: form });
      return [String((await import('node:zlib')).brotliDecompressSync(await get(base + '/br'))), [...await get(base + '/bytes')],
        await (await fetch(base + '/old')).text(), await (await undici.request(base + '/spaced')).body.text(), (await fetch(base, { method: 'HEAD' })).status];`,
      UNDICI + VIA_HTTP,
    );
    const result = await assertRoundTrip({ args: ['--allow', 'POST /search'] });
    assert.deepEqual(result, ['a\r\nb', [255, 0], bodies['/big'], bodies['/spaced'], 200]);
  });

  it('replays an https address for fetch and node:https', async () => {
    write(`const client = await import('node:' + new URL(base).protocol.slice(0, -1));
      return [(await fetch(base + '/a')).status, await new Promise((resolve) => client.get(base + '/b', (response) => resolve(response.resume().statusCode)))];`);
    await record();
    fs.writeFileSync(path(), text().replaceAll(server.url, 'https://acme.test'));
    assert.equal((await replay()).status, 0);
  });

  it('replays a service that dropped a connection or did not answer', async () => {
    server.answer = ({ url, socket }, response) =>
      url!.startsWith('/drop')
        ? socket.destroy()
        : url === '/half'
          ? response.write('{', () => socket.destroy()) || 1
          : 1;
    write(
      `const settled = await Promise.allSettled([fetch(base + '/drop'), get(base + '/drop?again'), fetch(base + '/half').then((reply) => reply.text()),
        fetch(base + '/hang', { signal: AbortSignal.timeout(700) }), get(base + '/hang?again', { timeout: 700 })]);
      return settled.map(({ reason }) => reason.message);`,
      VIA_HTTP,
    );
    assert.deepEqual(await assertRoundTrip(), [
      'fetch failed',
      'socket hang up',
      'terminated',
      'The operation was aborted due to timeout',
      'Too slow',
    ]);
  });

  it('keeps an error as what the test expects', async () => {
    write(`throw new Error('Acme answered ' + (await fetch(base)).status);`);
    assert.equal((await record()).status, 1);
    assert.deepEqual([saved().expected, (await replay()).status], [{ error: 'Error: Acme answered 200' }, 0]);
  });

  it('records a whole turn', async () => {
    const source = sourceOf(
      `await fetch(base + '/thread'); return [{ id: '1', source: 'acme', type: 'issue', title: 'Export fails', text: 'x' }];`,
    );
    writeFiles(
      scratch(),
      withSkill(
        connectorOf({
          sources: [source],
          tools: [toolOf(`return (await fetch(base + '/a?q=' + input.query)).json();`)],
        }),
      ),
    );
    await murphKit(['run', '.', '--ask', 'Why no export?', '--record', 'search'], { ACME_URL: server.url });
    assert.deepEqual([saved().run, saved().expected.calls[1].input.query], [{ ask: 'Why no export?' }, 'Export fails']);
    assert.equal((await replay()).status, 0);
  });

  it("names the plugin's folder so that the plugin can move", async () => {
    write(`return [fs.readFileSync(folder + '/a.md', 'utf8'), folder];`, '', { 'notes/a.md': 'text' });
    await record({ variables: { ACME_DIR: scratch('notes') } });
    assert.equal(saved().variables.ACME_DIR, '{plugin}/notes');
    for (const name of ['plugin.json', 'integrations', 'notes', 'tests']) {
      fs.mkdirSync(scratch('moved'), { recursive: true });
      fs.renameSync(scratch(name), scratch('moved', name));
    }
    assert.equal((await replay('moved')).status, 0);
  });

  describe('stores no secret', () => {
    const token = fc.oneof(
      ...['abcdef0123456789', 'ghjkmnpqrstv', 'AZaz09_-+/'].map((letters) =>
        fc.string({ minLength: 14, maxLength: 48, size: 'max', unit: fc.noBias(fc.constantFrom(...letters)) }),
      ),
    );
    const SENDINGS = [
      `[base + '/a', { authorization: 'Bearer ' + key }]`,
      `[base + '/a', { authorization: 'Basic ' + btoa('me:' + key) }]`,
      `[base + '/a/' + encodeURIComponent(key), { 'x-odd': Buffer.from(key).toString('hex') }]`,
      `[base + '/a?' + new URLSearchParams({ k: [...key].reverse().join('') })]`,
    ];

    it('be it the key, a minted token or a cookie, wherever it is sent or echoed', async function () {
      this.timeout(120_000 * Number(process.env.RUNS ?? 1));
      const secrets = fc.uniqueArray(token, { minLength: 5, maxLength: 5 });
      await fc.assert(
        fc.asyncProperty(secrets, fc.shuffledSubarray(SENDINGS, { minLength: 2 }), async (all, sendings) => {
          const [key, access, refresh, cookie, password] = all;
          server.answer = ({ url }, response) => {
            const echo = {
              echo: `got ${key}`,
              link: `/next?t=${encodeURIComponent(access)}`,
              packed: btoa(`me:${key}`),
            };
            response.setHeader('set-cookie', [`sid=${cookie}; HttpOnly`, 'a=b1']).setHeader('content-encoding', 'gzip');
            return response.end(
              zlib.gzipSync(
                JSON.stringify(url === '/oauth/token' ? { access_token: access, refresh_token: refresh } : echo),
              ),
            );
          };
          write(`const key = process.env.ACME_KEY;
            const login = await fetch(base + '/oauth/token', { method: 'POST', body: new URLSearchParams({ grant_type: 'client_credentials', client_secret: key }) });
            const [cookie, { access_token }] = [login.headers.getSetCookie()[0].split(';')[0], await login.json()];
            for (const [url, headers] of [${sendings}, [base + '/me', { cookie, 'x-odd': access_token }]]) await (await fetch(url, { headers })).text();
            return [new URL(process.env.DATABASE_URL).hostname, key, access_token, cookie];`);
          await record({
            variables: { ACME_KEY: key, DATABASE_URL: `postgres://app:${encodeURIComponent(password)}@db.test/main` },
          });
          for (const secret of all)
            for (const form of [
              secret,
              [...secret].reverse().join(''),
              encodeURIComponent(secret),
              Buffer.from(secret).toString('hex'),
              btoa(`me:${secret}`).slice(4),
            ])
              for (let at = 0; at + 12 <= form.length; at++)
                assert.ok(!text().includes(form.slice(at, at + 12)), text());
          assert.doesNotMatch(text(), /a=b1/);
          assert.deepEqual(saved().expected.result, ['db.test', '••••', '••••', 'sid=••••']);
          assert.equal((await replay()).status, 0);
          fs.rmSync(path());
        }),
        { seed: Number(process.env.SEED ?? 1), numRuns: 4 * Number(process.env.RUNS ?? 1), endOnFailure: true },
      );
    });

    it('nor an address that the author calls one', async () => {
      write(`return (await fetch(base + '/a')).json();`, '', {
        '.murph-kit.json': '{ "variables": { "ACME_URL": "secret" } }',
      });
      await assertRoundTrip();
      assert.doesNotMatch(text(), /127\.0/);
    });

    it('and still replays a connector that signs with a private key', async () => {
      const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
      const pem = String(privateKey.export({ format: 'pem', type: 'pkcs8' }));
      write(`const { client_email, private_key } = JSON.parse(process.env.ACME_KEY);
        const signature = (await import('node:crypto')).sign('sha256', Buffer.from(client_email), private_key).toString('base64url');
        return [client_email, (await fetch(base, { headers: { authorization: 'Bearer ' + signature } })).status];`);
      await assertRoundTrip({
        variables: { ACME_KEY: JSON.stringify({ client_email: 'bot@acme.test', private_key: pem }) },
      });
      for (const line of pem.split('\n').slice(1, -2)) assert.ok(!text().includes(line.slice(0, 12)));
    });

    it('and still replays one whose key file is in base64', async () => {
      const pem = String(
        generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'pem', type: 'sec1' }),
      );
      write(`return (await import('node:crypto')).createPrivateKey(atob(process.env.ACME_KEY)).asymmetricKeyType;`);
      assert.equal(await assertRoundTrip({ variables: { ACME_KEY: btoa(pem) } }), 'ec');
      assert.match(atob(saved().variables.ACME_KEY), /^-----BEGIN EC PRIVATE KEY-----\nredacted-ec-key\n-----END/);
    });

    it('and still replays one that checks the form of its key, or signs with it', async () => {
      write(`const key = process.env.ACME_KEY;
        if (!/^acme_live_[\\da-f]{16}$/.test(key)) throw new Error('That is no Acme key.');
        return (await fetch(base + '/a?h=' + (await import('node:crypto')).createHash('md5').update(key).digest('hex'))).json();`);
      await assertRoundTrip({ variables: { ACME_KEY: 'acme_live_9f27c1aa04b3e8d7' } });
      for (const piece of ['9f27c1', server.lines()[0].slice(-32)]) assert.ok(!text().includes(piece));
    });
  });

  describe('is refused', () => {
    const CONNECT = `await new Promise((resolve, reject) => net.connect(new URL(base).port, '127.0.0.1', function () { resolve(this.destroy()); }).on('error', reject)); return 1;`;
    for (const [what, body, args, status, message] of [
      ['for a socket', CONNECT, [], 1, /cannot replay this: a connection to 127/],
      ['for a socket that was allowed', CONNECT, ['--allow-writes'], 2, /cannot replay this: a connection to 127/],
      ['for a command', `return String(cp.execSync('git --version'));`, [], 2, /cannot replay this: git --version/],
      ['for a stopped write', `await fetch(base + '/a/1', { method: 'DELETE' });`, [], 1, /write guard stopped/],
      ['for a result that is never the same', `return process.pid;`, [], 2, /not replay the same way twice/],
      ['under a name that is a path', 'return 1;', ['--record', '../x'], 2, /takes a name, not a path/],
    ] as const) {
      it(what, async () => {
        write(body);
        const outcome = await record({ args: [...args] });
        assert.match(outcome.stderr, message);
        assert.deepEqual([outcome.status, fs.existsSync(scratch('tests'))], [status, false]);
      });
    }
  });
});
