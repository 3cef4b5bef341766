import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from '../cli/harness';
import { useRecordings } from './recordings';

const SEARCH = `fetch(base + '/tickets?q=' + input.query, { headers: { authorization: 'Bearer ' + process.env.ACME_KEY } })`;
const GOOD = `return { results: (await (await ${SEARCH}).json()).items };`;

describe('murph-kit test', () => {
  const { scratch, server, murphKit, write, record, replay, path, text, saved } = useRecordings();
  const results = async (...args: string[]) => JSON.parse((await replay('--format', 'json', ...args)).stdout).tests;
  /** As `run --record` writes it, which its own tests show. */
  function store(name = 'search', change = {}) {
    const recording = {
      version: 1,
      run: { tool: 'acme.search', input: { query: 'refund' } },
      clock: '2026-01-05T09:00:00.000Z',
      timeZone: 'UTC',
      seed: '1',
      variables: { ACME_KEY: 'redacted-a1b2c3d4e5f6', ACME_URL: server.url },
      exchanges: [
        {
          request: { method: 'GET', url: `${server.url}/tickets?q=refund`, headers: { authorization: 'Bearer ••••' } },
          response: { status: 200, ms: 30, json: { items: ['<7> & 8'] } },
        },
      ],
      expected: { result: { results: ['<7> & 8'] } },
      ...change,
    };
    fs.mkdirSync(scratch('tests'), { recursive: true });
    fs.writeFileSync(path(name), `${JSON.stringify(recording, null, 2)}\n`);
  }

  it('passes on the example, drills included', async () => {
    const { status, stdout } = await replay(join(PROJECT, 'examples'), '--drills');
    assert.equal(status, 0);
    assert.match(stdout, /with no answer\n\n✓ 8 passed\n$/);
  });

  it('exits with 2 if it finds no test', async () => {
    write(GOOD);
    const { status, stderr } = await replay();
    assert.deepEqual([status, /found no test/.test(stderr)], [2, true]);
  });

  it('fails with a diff on a new result, and accepts it with --update', async () => {
    store();
    fs.writeFileSync(path(), `\uFEFF${text().replaceAll('\n', '\r\n')}`);
    write(GOOD.replace('results:', 'found:'));
    const { status, stdout } = await replay();
    assert.equal(status, 1);
    assert.match(
      stdout,
      /✗ search\n +The result differs[^]*- +"results": \[\n +\+ +"found": \[[^]*in tests\/search\.murph\.json:36\n/,
    );
    assert.match((await replay('--update')).stdout, /✓ 1 updated/);
    assert.deepEqual([saved().expected.result, /[^\r]\n/.test(text())], [{ found: ['<7> & 8'] }, false]);
    assert.equal((await replay()).status, 0);
  });

  for (const [what, body, message] of [
    [
      'a request with no recording',
      GOOD.replace('?q=', '?query='),
      /has no GET \S+\?query=refund\. The nearest is GET \S+\?q=refund\./,
    ],
    ['one whose error is caught', `await fetch(base + '/x').catch(() => {}); ${GOOD}`, /has no GET \S+\/x\./],
    ['a request that is made twice', `await ${SEARCH}; ${GOOD}`, /made more often than it was recorded/],
    ['one that is no longer made', `return { results: ['<7> & 8'] };`, /recorded request was not made/],
    ['a new write', `await fetch(base + '/tickets/7', { method: 'DELETE' }).catch(() => {}); ${GOOD}`, /has no DELETE/],
    [
      'a socket',
      `net.connect(new URL(base).port, '127.0.0.1').on('error', () => {}); ${GOOD}`,
      /cannot replay this: a connection/,
    ],
    [
      'a write to a file',
      `try { fs.writeFileSync(new URL('x', import.meta.url), ''); } catch {} ${GOOD}`,
      /cannot replay this: writeFile/,
    ],
    ['a crash', `setTimeout(() => { throw new Error('Late'); }, 500); ${GOOD}`, /would crash Murph/],
  ] as const) {
    it(`fails on ${what}, which --update does not accept`, async () => {
      store();
      write(body);
      const [before, [{ status, failures }]] = [text(), await results('--update')];
      assert.deepEqual([status, text()], ['failed', before]);
      assert.match(failures[0].message, message);
    });
  }

  it('says only that a call did not end, and not that its result differs', async () => {
    store();
    write(`await ${SEARCH}; await new Promise(() => {});`);
    const [{ failures }] = await results();
    assert.deepEqual(
      failures.map(({ message }) => message),
      ['acme.search never settles.'],
    );
  });

  it('fails when the key is no longer sent', async () => {
    store();
    write(GOOD.replace('authorization', 'accept').replace("'Bearer ' + process.env.ACME_KEY", "'*/*'"));
    assert.match((await replay()).stdout, /The headers of GET[^]*- +"authorization": "Bearer ••••"/);
  });

  it('says what is wrong with a recording, and goes on to the others', async () => {
    write(GOOD);
    store('a', { version: 2 });
    store('b', { exchanges: [{ request: { method: 'GET' } }] });
    store('d');
    fs.writeFileSync(path('c'), '{');
    const messages = (await results()).map(({ failures }) => failures[0]?.message);
    assert.match(
      messages.join('\n'),
      /version 2.*Update the kit\.\n.*exchanges\/0\/request must have required property 'url'\.\n.*not valid JSON.*\n$/,
    );
    assert.deepEqual(
      (await results('tests/d.murph.json')).map(({ name }) => name),
      ['d'],
    );
  });

  it('writes JUnit XML in which text stays text', async () => {
    store();
    write(`console.log('\\0]]>'); ${GOOD.replace('.items', '.items.length')}`);
    const { stdout } = await replay('--format', 'junit');
    assert.match(
      stdout,
      /^<\?xml[^]*<testsuite name="\." tests="1" failures="1"[^]*<testcase classname="\." name="search" file="tests\/search\.murph\.json"/,
    );
    assert.match(
      stdout,
      /<failure message="The result differs[^<]*&#60;7&#62; &#38; 8[^<]*<\/failure>\n +<system-out>\uFFFD\]\]&#62;/,
    );
  });

  it("lets no test's state reach the next, over 100 recordings", async () => {
    const counter = 'let count = 0; export const next = () => count++;';
    write(
      `const state = [own++, next(), common.next(), data.count++, globalThis.cache, process.env.SEEN, [].extra, fs.extra, process.listenerCount('ping'), fs.readdirSync('.').length];
      globalThis.cache = process.env.SEEN = Array.prototype.extra = fs.extra = 'x';
      process.on('ping', () => {});
      setInterval(() => { throw new Error('From an earlier test'); }, 5000);
      // murph-kit-ignore write-side-effect: a cache
      fs.writeFileSync('cache', '');
      await ${SEARCH};
      const real = fetch;
      globalThis.fetch = () => real(base + '/other');
      return state;`,
      `import { next } from 'counter'; import common from './common.cjs'; import data from './data.json' with { type: 'json' }; let own = 0;`,
      {
        'node_modules/counter/package.json': '{ "name": "counter", "main": "index.mjs" }',
        'node_modules/counter/index.mjs': counter,
        'integrations/common.cjs': 'let count = 0; exports.next = () => count++;',
        'integrations/data.json': '{ "count": 0 }',
      },
    );
    for (let index = 0; index < 100; index++)
      store(`t${index}`, { expected: { result: [0, 0, 0, 0, null, null, null, null, 0, 1] } });
    const { stdout } = await replay();
    assert.ok(stdout.endsWith('\n✓ 100 passed\n'), stdout);
  });

  it('goes on after a test that ends the process', async () => {
    write(`if (input.query === 'exit') process.exit(); ${GOOD}`);
    for (const name of ['a', 'c']) store(name);
    store('b', { run: { tool: 'acme.search', input: { query: 'exit' } } });
    assert.deepEqual(
      (await results()).map(({ status }) => status),
      ['passed', 'failed', 'passed'],
    );
  });

  describe('--drills', () => {
    const TIMED = SEARCH.replace('{ headers', '{ signal: AbortSignal.timeout(30_000), headers');
    const CAREFUL = `const reply = await ${TIMED}; if (!reply.ok) throw new Error('Acme answered ' + reply.status); return { results: (await reply.json()).items };`;
    const ALL = [
      'HTTP 401',
      'HTTP 429',
      'HTTP 500',
      'an HTML page',
      'an empty body',
      'a dropped connection',
      'no answer',
    ];
    async function drilled(body: string) {
      store();
      write(body);
      const [own, ...drills] = await results('--drills');
      assert.deepEqual([own.status, drills.map(({ drill }) => drill)], ['passed', ALL]);
      const said = (pattern: RegExp, key: string) =>
        drills.filter((each) => pattern.test(JSON.stringify(each[key]))).map(({ drill }) => drill);
      return {
        failing: (pattern = /message/) => said(pattern, 'failures'),
        warning: (pattern = /\w/) => said(pattern, 'warnings'),
      };
    }

    it('is quiet on a connector that throws, or that says what went wrong', async () => {
      for (const body of [
        CAREFUL,
        `try { ${CAREFUL} } catch (error) { return { results: [], error: error.message }; }`,
      ]) {
        const { failing, warning } = await drilled(body);
        assert.deepEqual([failing(), warning()], [[], []]);
      }
    });

    it('fails one that never settles, for want of a deadline or of a limit to its retries', async () => {
      assert.deepEqual((await drilled(GOOD)).failing(/never settles/), ['no answer']);
      const retrying = `for (;;) { const reply = await ${TIMED}; if (reply.status !== 429) return { results: (await reply.json()).items };
        await new Promise((resolve) => setTimeout(resolve, 1000 * reply.headers.get('retry-after'))); }`;
      assert.deepEqual((await drilled(retrying)).failing(/never settles/), ['HTTP 429']);
    });

    it("fails one that would end Murph's process", async () => {
      const body = `const work = (async () => { ${CAREFUL} })(); work.then(() => {}); return work;`;
      assert.deepEqual((await drilled(body)).failing(/would crash Murph/), ALL);
    });

    it('fails one that gives away its key', async () => {
      const body = CAREFUL.replace('reply.status', "reply.status + ' for ' + btoa(process.env.ACME_KEY)");
      assert.deepEqual((await drilled(body)).failing(/holds a credential, from ACME_KEY/), ALL.slice(0, 3));
    });

    it('warns where an error passes for "no results"', async () => {
      const { failing, warning } = await drilled(
        `try { ${CAREFUL} } catch { return { query: input.query, results: [] }; }`,
      );
      assert.deepEqual([failing(), warning(/no results/)], [[], ALL]);
    });

    it('also lets the service fail after the login', async () => {
      server.answer = ({ url }, response) =>
        url === '/oauth/token' && response.end('{"access_token":"7f3Kq9Zr2mXw81LbT4"}');
      write(`const signal = AbortSignal.timeout(9000);
        const { access_token } = await (await fetch(base + '/oauth/token', { signal })).json();
        const url = base + '/tickets?access_token=' + access_token;
        if (!(await fetch(url, { signal })).ok) throw new Error('Could not get ' + url);
        return 1;`);
      await record();
      const { status, stdout } = await murphKit(['test', '--drills']);
      assert.equal(status, 1);
      assert.match(
        stdout,
        /✗ with HTTP 401\n.*credential, from the "access_token" of a reply.*\n +The service failed from GET \S+\/tickets/,
      );
    });
  });
});
