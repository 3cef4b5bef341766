import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import {
  classifyCommand,
  classifyFile,
  classifyGraphql,
  classifyHttp,
  classifyShell,
  classifySql,
  coversRequest,
  labelOfOperation,
  type RequestDetail,
} from '../../src/effects';
import { HOLE } from '../../src/text/holes';

const SEEDED = { seed: 7, numRuns: 300 };
const API = 'https://acme.example.com';

function table(title: string, classify: (text: string) => { nature: string }, texts: Record<string, string[]>) {
  describe(title, () => {
    for (const [nature, list] of Object.entries(texts))
      for (const text of list) it(`${nature}: ${text}`, () => assert.equal(classify(text).nature, nature));
  });
}

table('SQL', classifySql, {
  read: [
    'SELECT "delete", `update`, [insert] FROM t FOR UPDATE',
    'select $body$; drop table t$body$ /* ; delete from t */',
    "SELECT 'it''s; DELETE FROM t'",
    "SELECT 'it\\'s; DELETE FROM t'",
    '(SELECT 1) UNION (SELECT 2)',
    'EXPLAIN DELETE FROM t',
    'SHOW CREATE TABLE t',
    'SELECT count(*) INTO @total FROM t',
    'COPY (SELECT 1) TO STDOUT',
    'PRAGMA table_info(t)',
    'MATCH (n) RETURN n',
    "SELECT date_add(a, 1), array_remove(b, 2), jsonb_set(c, '{a}', '1'), regexp_replace(d, 'a', ''), add_months(e, 1) FROM t",
    "SELECT replace(a, 'a', ''), find_in_set(a, b), make_interval(1), set_config('a', 'b', true) FROM generate_series(1, 3)",
    'WITH close_prices(day, price) AS (SELECT a, b FROM t) SELECT log(price), order_total(day) FROM close_prices',
  ],
  write: [
    "SELECT 'C:\\'; DELETE FROM t",
    'WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a',
    'EXPLAIN ANALYZE DELETE FROM t',
    "SELECT nextval('ids')",
    "SELECT send_sms('5550100', 'hello')",
    "SELECT cron.schedule('0 3 * * *', 'VACUUM')",
    "SELECT net.http_post('https://acme.example.com')",
    "SELECT * FROM pgmq.send('jobs', '{}')",
    'SELECT pg_stat_statements_reset()',
    "SELECT pg_drop_replication_slot('a')",
    'SELECT 1 DROP TABLE t',
    'REPLACE INTO t VALUES (1)',
    'REFRESH MATERIALIZED VIEW v',
    'COPY t FROM STDIN',
    'CALL archive_tickets()',
    'PRAGMA user_version = 2',
    'MATCH (n) SET n.seen = true',
  ],
  unknown: ['CALL nightly()', 'DO $$ BEGIN END $$'],
});

table('GraphQL', classifyGraphql, {
  read: ['query mutation { mutation }', '# mutation {\n{ a(text: """ } mutation { """) }', 'subscription { a }'],
  write: ['query A($x: In = { a: 1 }) { a } mutation B { b }', 'fragment F on T { a }\nmutation { b }'],
  unknown: ['', 'fragment F on T { a }'],
});

table('shell lines', classifyShell, {
  read: [
    'LC_ALL=C grep -c "a > b; rm c" notes.md 2>&1 >/dev/null',
    'for f in *.md; do wc -l "$f"; done # rm',
    'find . -name "*.md" -exec grep -l a {} +',
    'sed -n 1,5p a | sort | tee /dev/stderr',
    'git stash list && git config user.name && git branch --contains main',
    'tar -tzf a.tgz',
    'wget -qO- https://acme.example.com/tickets',
    'curl -sG https://acme.example.com/tickets -d q=a',
    'curl https://acme.example.com/search --json {}',
    'gh api graphql -f query="{ viewer { id } }"',
    'psql -c "select 1 from t"',
    'aws s3 ls',
  ],
  write: [
    'ls\nrm a',
    'echo `mkdir a`',
    'cat <(touch a)',
    'ls 2>>errors.log',
    'sudo -u bot env A=1 /bin/rm a',
    'find . -delete',
    'find . -exec rm {} ;',
    'git stash',
    'git config user.name bot',
    'git branch -D old',
    'curl -sXDELETE https://acme.example.com/tickets/1',
    'curl -o page.html https://acme.example.com',
    'wget https://acme.example.com/a.zip',
    'gh api repos/a/b/issues -f title=a',
    'kubectl -n prod delete pod a',
  ],
  unknown: ['python3 report.py', '$TOOL list', 'ls | sh', 'npm run report', 'constructor'],
});

describe('concrete values', () => {
  const post = (path: string, body?: string, headers?: Record<string, string>) =>
    classifyHttp({ method: 'POST', url: API + path, body, headers }).nature;

  it('reads a body in each wire form', () => {
    assert.equal(post('/', 'Action=DescribeInstances'), 'read');
    assert.equal(post('/', 'Action=TerminateInstances'), 'write');
    assert.equal(post('/soap', '<s:Envelope><s:Body><t:GetTicket/></s:Body></s:Envelope>'), 'read');
    assert.equal(post('/soap', '<s:Envelope><s:Body><t:CloseTicket/></s:Body></s:Envelope>'), 'write');
    assert.equal(post('/batch', '--b\r\n\r\nGET /a\r\n--b--'), 'read');
    assert.equal(post('/batch', '--b\r\n\r\nGET /a\r\n--b\r\n\r\nDELETE /b\r\n--b--'), 'write');
    assert.equal(post('/', 'SELECT 1 FROM t'), 'read');
    assert.equal(post('/graphql', '{"query":"query A{a} mutation B{b}","operationName":"A"}'), 'read');
  });

  it('takes what a person searches for as text', () => {
    assert.equal(post('/search', '{"query":"delete from my account"}'), 'read');
    assert.equal(classifyCommand(['grep', 'a; rm b > c']).nature, 'read');
  });

  it('judges a file function by its name and flags', () => {
    const { O_RDONLY, O_CREAT } = fs.constants;
    const natures = [['a'], ['a', O_RDONLY], ['a', O_CREAT], ['a', 'r+']].map(
      (args) => classifyFile('openSync', args).nature,
    );
    assert.deepEqual(natures, ['read', 'read', 'write', 'write']);
    assert.equal(classifyFile('writeFile', ['/tmp/a.json', Buffer.alloc(8)]).summary, 'writeFile a.json');
    assert.equal(classifyFile('writeFileSync', [1, 'console output']), undefined);
  });

  it('matches a request to the pattern of an effect', () => {
    const detail: RequestDetail = {
      channel: 'http',
      method: 'POST',
      host: 'acme.example.com',
      path: '/people/{id}/match',
    };
    const requests = [
      ['post', `${API}/people/7/match?a=1`],
      ['PUT', `${API}/people/7/match`],
      ['POST', `${API}/people/7/8/match`],
      ['POST', 'https://other.example.com/people/7/match'],
    ];
    assert.deepEqual(
      requests.map(([method, url]) => coversRequest(detail, method, url)),
      [true, false, false, false],
    );
  });
});

describe('the operations of a request', () => {
  const carried = (path: string, body: unknown) => {
    const { detail } = classifyHttp({ method: 'POST', url: API + path, body: JSON.stringify(body) });
    return (detail as RequestDetail).operations?.map((each) => `${each.nature}: ${labelOfOperation(each)}`);
  };
  const call = (method: string, params = {}) => ({ jsonrpc: '2.0', id: 1, method, params });

  it('are the root fields of GraphQL, whatever labels and aliases they go by', () => {
    const query = `mutation markRead($id: ID) @live { markRead(id: $id) { user { id } }
      markRead2: deleteProject @include(if: true) { id } ... on Mutation { wipe } ... @skip(if: false) { drop } ...More }
      fragment More on Mutation { ban { ...Inner } ...More } fragment Inner on User { name }`;
    assert.deepEqual(
      carried('/graphql', { query }),
      ['markRead', 'deleteProject', 'wipe', 'drop', 'ban'].map((name) => `write: mutation ${name}`),
    );
  });

  it('count a field as often as it is run', () => {
    assert.equal(carried('/graphql', { query: 'mutation { a: star(id: 1) b: star(id: 2) }' }).length, 2);
    const query = 'mutation { star(id: 0) ...F } fragment F on Mutation { a: star(id: 1) b: star(id: 2) }';
    assert.equal(carried('/graphql', { query }).length, 3);
  });

  it('include what cannot be read in a batch', () => {
    assert.deepEqual(carried('/graphql', [{ query: '{ me }' }, { extensions: { persistedQuery: {} } }]), [
      'read: query me',
      'unknown: query {…}',
    ]);
  });

  it('are the methods of JSON-RPC and the tools of MCP', () => {
    const calls = [call('tools/list'), call('tools/call', { name: 'create_doc' }), call('frobnicate')];
    assert.deepEqual(carried('/mcp', calls), [
      'read: method tools/list',
      'write: tool create_doc',
      'write: method frobnicate',
    ]);
  });

  it('are the requests of a batch', () => {
    const requests = [
      { method: 'GET', url: '/a' },
      { method: 'DELETE', url: '/b/1' },
    ];
    assert.deepEqual(carried('/batch', { requests }), ['read: GET /a', 'write: DELETE /b/1']);
  });
});

describe('properties', () => {
  const word = fc.constantFrom(
    ...'search query list report Reports get find count status delete send cancel reset-password'.split(' '),
  );

  it('lets no name of a repository, a table or an index show that a POST reads', () => {
    fc.assert(
      fc.property(word, (name) => {
        const posts = {
          [`/repos/acme/${name}/issues`]: { title: 'a' },
          [`/repos/${name}/${name}/forks`]: {},
          [`/projects/${name}/pipeline`]: { ref: 'main' },
          [`/${name}/_doc`]: { query: 'a' },
          [`/${name}-logs/_doc`]: { query: 'a' },
          [`/v0/app1/${name}`]: { records: [{ fields: { Note: 'a' } }] },
        };
        for (const [path, body] of Object.entries(posts))
          assert.equal(
            classifyHttp({ method: 'POST', url: API + path, body: JSON.stringify(body) }).nature,
            'write',
            path,
          );
        assert.equal(classifyHttp({ method: 'POST', url: `${API}/tables/${name}`, chosen: [name] }).nature, 'write');
      }),
      SEEDED,
    );
  });

  it('takes no word that a person looks up for an order', () => {
    const place = fc.constantFrom('/search', '/articles', '/wiki/en', '/users', '/repos/acme', '/recipes');
    fc.assert(
      fc.property(place, word, (path, name) => {
        assert.equal(classifyHttp({ method: 'GET', url: `${API}${path}/${name}?limit=5&q=${name}` }).nature, 'read');
        assert.equal(classifyHttp({ method: 'GET', url: `${API}/${name}`, chosen: [name] }).nature, 'read');
      }),
      SEEDED,
    );
  });

  it('shows no secret from a URL, a header or a command', () => {
    const secrets = fc
      .uint8Array({ minLength: 18, maxLength: 36 })
      .map((bytes) => bytes.map((byte, index) => byte * 31 + index * 97));
    const encoded = fc
      .tuple(secrets, fc.constantFrom('hex', 'base64url'))
      .map(([bytes, form]) => Buffer.from(bytes).toString(form as 'hex'));
    fc.assert(
      fc.property(encoded, (secret) => {
        const url = `https://me:${secret}@acme.example.com/hooks/${secret}/bot1:${secret}/send?key=${secret}`;
        const effects = [
          classifyHttp({ method: 'POST', url, headers: { authorization: secret } }),
          classifyShell(`curl -u me:${secret} -X PUT '${url}'`),
        ];
        assert.ok(!JSON.stringify(effects).includes(secret.slice(4, 16)), JSON.stringify(effects));
      }),
      SEEDED,
    );
  });

  it('is not swayed by what is quoted', () => {
    const pieces = fc.constantFrom(
      '; DELETE FROM t',
      '} mutation {',
      '; rm a',
      '> b',
      "'",
      '"',
      '--',
      '#',
      '\n',
      '$(rm a)',
    );
    fc.assert(
      fc.property(
        fc.array(pieces).map((each) => each.join(' ')),
        (text) => {
          assert.equal(classifySql(`SELECT '${text.replaceAll("'", "''")}'`).nature, 'read');
          assert.equal(classifySql(`SELECT '${text.replaceAll("'", "''")}'; DROP TABLE t`).nature, 'write');
          assert.equal(classifyGraphql(`{ a(text: ${JSON.stringify(text)}) }`).nature, 'read');
          assert.equal(classifyShell(`grep '${text.replaceAll("'", "'\\''")}'`).nature, 'read');
        },
      ),
      SEEDED,
    );
  });

  it('has an answer for any text', () => {
    const unit = fc.constantFrom(...'()[]{}"\'`$\\/<>|&;:=?#%- \na1', 'select ', 'git ', 'curl ', 'sh -c ', HOLE);
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
        const effects = [
          classifySql(text),
          classifyGraphql(text),
          classifyShell(text),
          classifyHttp({ method: 'POST', url: text, body: text }),
        ];
        for (const { nature } of effects) assert.match(nature, /^(read|write|unknown)$/);
      }),
      SEEDED,
    );
  });
});
