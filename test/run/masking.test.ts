import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { kindOfName } from '../../src/plugin/variable-names';
import { PLACES, secretsInText } from '../../src/run/secrets/in-text';
import { secretsInRequest } from '../../src/run/secrets/in-traffic';
import { secretsInVariable } from '../../src/run/secrets/in-variables';
import { Masker } from '../../src/run/secrets/masker';

const base64 = (text: string) => Buffer.from(text).toString('base64');
const maskerOf = (...texts: string[]) => new Masker(texts.map((text) => ({ text, origin: 'KEY', isCredential: true })));
const maskerFor = (name: string, value: string) => new Masker(secretsInVariable(name, value, kindOfName(name)));
const textOf = (alphabet: string, minLength: number, maxLength: number) =>
  fc.string({ minLength, maxLength, size: 'max', unit: fc.noBias(fc.constantFrom(...alphabet)) });
const RUNS = { seed: Number(process.env.SEED ?? 5), numRuns: 400 * Number(process.env.RUNS ?? 1) };

const ESCAPES = [
  (text) => text,
  encodeURIComponent,
  encodeURI,
  (text) => new URLSearchParams({ k: text }).toString().slice(2),
  (text) => JSON.stringify(text).slice(1, -1),
  (text) => text.replace(/[^\w ]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  (text) => text.replaceAll('&', '&amp;').replaceAll('"', '&#34;').replaceAll('/', '&#x2F;'),
];
const ENCODINGS = [
  (text) => text,
  base64,
  (text) => Buffer.from(text).toString('base64url'),
  (text) => Buffer.from(text).toString('hex'),
  (text) => Buffer.from(text).toString('hex').toUpperCase(),
  (text) => inspect(Buffer.from(text)).replace(/^<Buffer |( \.\.\..*)?>$/g, ''),
];

/** Each takes a password, and gives a variable's name and value. */
const ADDRESSES: ((password: string) => [string, string])[] = [
  (p) => ['DATABASE_URL', `postgres://app:${p}@db.test:5432/main?sslmode=require`],
  (p) => ['DATABASE_URL', `"postgres://app:${p}@db.test/main"`],
  (p) => ['DATABASE_URL', `postgres://me@corp.test:${encodeURIComponent(p)}@db.test/main`],
  (p) => ['MONGO_URL', `mongodb://app:${p}@a.test:27017,db.test:27017/main?replicaSet=rs0`],
  (p) => ['REDIS_URL', `'rediss://:${p}@db.test:6380'`],
  (p) => ['REDIS_URLS', `redis://:first-one9@a.test,redis://:${p}@db.test`],
  (p) => ['ACME_URL', `https://app:${p}@db.test/api`],
  (p) => ['DB_URL', `jdbc:mysql://app:${p}@db.test/main`],
  (p) => ['DB_URL', `jdbc:postgresql://db.test/main?user=app&password=${p}&ssl=true`],
  (p) => ['DB_URL', `jdbc:sqlserver://db.test:1433;user=me@corp.test;password={${p}};encrypt=true`],
  (p) => ['DB_URL', `jdbc:oracle:thin:app/${p}@//db.test:1521/main`],
  (p) => ['DB_URL', `Server=db.test;User Id=app;Password=${p};Database=main`],
  (p) => ['DB_URL', `host=db.test user=app password='${p}' dbname=main`],
  (p) => ['DB_URL', `app:${p}@tcp(db.test:3306)/main`],
  (p) => ['BLOB_URL', `Endpoint=sb://db.test/;SharedAccessKeyName=root;SharedAccessKey=${p}`],
  (p) => ['ACME_URL', `https://db.test/api/search?code=${encodeURIComponent(p)}&page=1`],
  (p) => ['ACME_BUNDLE', JSON.stringify({ host: 'db.test', password: p })],
];

describe('masking', () => {
  const secrets = textOf('abcXYZ019 +/=&"\\é-_.$(%😀', 8, 150);
  const escapes = fc.array(fc.constantFrom(...ESCAPES), { maxLength: 2 });

  it('leaves nothing of a secret in any encoding, under any escapes', () => {
    fc.assert(
      fc.property(secrets, fc.constantFrom(...ENCODINGS), escapes, (secret, encode, layers) => {
        const text = layers.reduce((inner, escape) => escape(inner), encode(secret));
        assert.match(maskerOf(secret).mask(`<${text}>`), /^<(••••)+>$/);
      }),
      RUNS,
    );
  });

  it('finds a secret of any length in Basic auth', () => {
    fc.assert(
      fc.property(textOf('abcXYZ019', 1, 40), textOf('u', 0, 8), (secret, user) => {
        const encoded = base64(`${user}:${secret}`);
        assert.match(maskerOf(secret).mask(`Basic ${encoded}`), /^Basic [dXUV1T6Op]*••••$/);
      }),
      RUNS,
    );
  });

  it('hides any piece of a key, whatever it is made of', () => {
    const keys = fc.oneof(
      ...['ghjklmnpqrstvwxz', 'ghjklGHJKL', '0123456789', 'abcdef0189'].map((each) => textOf(each, 20, 60)),
    );
    fc.assert(
      fc.property(keys, fc.nat(12), fc.integer({ min: 8, max: 60 }), (key, from, length) => {
        assert.match(maskerOf(key).mask(`Bad key: ${key.slice(from, from + length)}...`), /^Bad key: (••••)+\.\.\.$/);
        assert.match(maskerOf(key).mask(`${key.slice(0, 6)}***${key.slice(-5)}`), /^••••\*\*\*••••$/);
      }),
      RUNS,
    );
  });

  it('hides the password in any address, under any escapes, and leaves the host', () => {
    const passwords = fc.tuple(textOf('QZJ', 1, 2), textOf('QZJ789#/@:?%!$&;+', 2, 24), textOf('QZ', 1, 2));
    fc.assert(
      fc.property(passwords, fc.constantFrom(...ADDRESSES), escapes, (pieces, addressOf, layers) => {
        const password = pieces.join('');
        const [name, value] = addressOf(password);
        const escaped = (text: string) => layers.reduce((inner, escape) => escape(inner), text);
        const masker = maskerFor(name, value);
        assert.doesNotMatch(masker.mask(escaped(value)), /[QZJ]/);
        if (password.length >= 6) assert.match(masker.mask(`<${password}>`), /^<(••••)+>$/);
        assert.equal(masker.mask('connect to db.test'), 'connect to db.test');
      }),
      RUNS,
    );
  });

  it('hides a token in the path or the query of an address', () => {
    const tokens = fc.oneof(textOf('ghjklGHJKL', 16, 40), textOf('aeiobcd', 16, 40), textOf('abcdef0189', 24, 40));
    const places = fc.constantFrom(
      'https://a.test/v2/$',
      'https://a.test/bot12:$/get',
      'https://a.test/x?subscription-key=$',
    );
    fc.assert(
      fc.property(tokens, places, (token, place) => {
        const address = place.replace('$', token);
        assert.match(maskerFor('ACME_URL', address).mask(`GET ${address}`), /^GET https:\/\/a\.test\/.*••••(\/get)?$/);
      }),
      RUNS,
    );
  });

  it('masks secrets that overlap, and a short one only as a word', () => {
    assert.equal(maskerOf('abcdefgh', 'efghijkl').mask('abcdefghijkl!'), '••••!');
    assert.equal(maskerOf('x').mask('text x'), 'text ••••');
  });

  it("leaves a key's label, and a word that a weak key shares with ordinary text", () => {
    const masker = maskerOf('acme_service_account_7f3Kq9Zr2mXw81LbT4vNc6Ye', 'helpdesk-test-password');
    assert.equal(masker.mask('Bad key: acme_service_account_7f3Kq9...'), 'Bad key: ••••...');
    const ordinary = 'GET /acme_service_accounts helpdesk.search: reset your password';
    assert.equal(masker.mask(ordinary), ordinary);
  });

  for (const [name, value] of [
    ['PAGE_SIZE', '5'],
    ['ACME_FANOUT', '30'],
    ['ACME_STATUSES', 'open,pending'],
    ['ACME_CATEGORIES', 'billing'],
    ['ACME_ROLE', 'reader'],
    ['ACME_HORIZON', '7d'],
    ['ACME_CUTOFF', '2026-01-01'],
    ['ACME_SANDBOXED', 'true'],
    ['JIRA_PROJECT_KEY', 'ENG'],
    ['JIRA_EMAIL', 'me@acme.test'],
    ['TOKEN_URL', 'https://login.acme.test:8443/oauth2/v2.0/token?api-version=2024-01-01'],
    ['ACME_URL', 'https://acme.test/users/me@acme.test/knowledge-base-articles'],
    ['ACME_API', 'https://acme.test/rest/api/3'],
    ['DB_URL', 'mongodb://h.test/app?authSource=admin&authMechanism=SCRAM-SHA-256'],
    ['DB_URL', 'jdbc:spark://h.test:443/default;AuthMech=3;auth=1'],
    ['REPO_URL', 'ssh://git@acme.test/acme/app.git'],
    ['TOKEN_URL', 'https://acme.test/oauth/token/refresh'],
    ['ACME_URL', 'https://acme.test/api/v2/webhooks'],
    ['NOTES_DIR', 'C:\\Users\\me@work\\notes'],
  ])
    it(`leaves ${name}=${value} readable`, () => assert.equal(maskerFor(name, value).mask(value), value));

  for (const [name, value, masked] of [
    ['ACME_URL', 'https://john.doe:12/ab@h.test/x', 'https://john.doe:••••@h.test/x'],
    ['DB_URL', 'postgres://app:1?a=b@h/db', 'postgres://app:••••@h/db'],
    ['DB_URL', 'Server=h;UID=app;PWD=z;b=q', 'Server=h;UID=app;PWD=••••'],
    ['DB_URL', 'app/tiger@h:1521/main', 'app/••••@h:1521/main'],
    ['ACME_URL', 'https://h.test/rest/1/s3cr3tt0k/?k=zzQQxxWW', 'https://h.test/rest/1/••••/?k=••••'],
    ['ACME_URL', 'https://h.test/my-secret-value/access_token', 'https://h.test/••••/access_token'],
    ['ACME_HEADER', 'Authorization: Bearer opensesame', 'Authorization: Bearer ••••'],
    ['AUTH_HEADER', 'x7Kq2mZ81LbT4vNc', '••••'],
  ])
    it(`shows ${name}=${value} as ${masked}`, () => assert.equal(maskerFor(name, value).mask(value), masked));

  it('takes only the body of a key file for the secret, padding and all', () => {
    const body = `${'Mx7/'.repeat(16)}\nQzK=`;
    const pem = `-----BEGIN PRIVATE KEY-----\n${body}\n-----END PRIVATE KEY-----`;
    const parts = secretsInVariable('ACME_KEY', pem, 'secret').filter(({ isCompound }) => !isCompound);
    assert.deepEqual(
      parts.map(({ text }) => text),
      [body],
    );
  });

  it('hides a secret address, but not every address on its host', () => {
    const masker = maskerFor('SLACK_WEBHOOK_URL', 'https://hooks.acme.test/services/abc');
    assert.equal(
      masker.mask('https://hooks.acme.test/services/abc https://hooks.acme.test/'),
      '•••• https://hooks.acme.test/',
    );
  });

  it("hides the token of an e-mail and token pair, but not the e-mail in a service's data", () => {
    const masker = maskerFor('JIRA_AUTH', 'me@acme.test:hunter2hunter2');
    assert.equal(masker.mask('me@acme.test hunter2hunter2'), 'me@acme.test ••••');
  });

  it('knows tokens by their place in a reply or a request, and leaves data alone', () => {
    const texts = (secrets) => secrets.map(({ text }) => text);
    const reply = { access_token: 'abcd', refresh_token: 'a/b', token_type: 'Bearer', key: 'ENG-1234567' };
    const data = { nextPageToken: 'Cg9x7Kq2mZ81LbT4', signature: 'Regards', sha: '9f27c1aa04b3e8d7c6f5', token: 'USD' };
    assert.deepEqual(texts(secretsInText(JSON.stringify({ ...reply, ...data }), '')), ['abcd', 'a/b']);
    assert.deepEqual(texts(secretsInText('access_token=abcd&scope=read', '')), ['abcd']);
    const url = new URL(
      'https://a.test/token/x7Kq2mZ81LbT4/9f27c1aa04b3e8d7?code=q9Zr2mXw81&key=ENG-1234567&q=refunds',
    );
    const headers = { authorization: `Basic ${base64('k9:X')}`, cookie: 'lang=en; sid=81LbT4vNc6Ye' };
    assert.deepEqual(
      texts(secretsInRequest(url, headers)).filter(Boolean).sort(),
      ['81LbT4vNc6Ye', base64('k9:X'), 'k9', 'q9Zr2mXw81', 'x7Kq2mZ81LbT4'].sort(),
    );
  });

  for (const {
    pattern,
    isSecret,
    example: [text, secret],
  } of PLACES)
    it(`finds the secret in ${JSON.stringify(text)}`, () => {
      const found = Array.from(text.matchAll(pattern), ({ groups }) => groups!);
      assert.deepEqual(
        found.filter(({ value, name }) => isSecret(value, name)).map(({ value }) => value),
        [secret],
      );
    });

  for (const text of [
    '{"errors":{"password":"is required"},"labels":{"password":"Password"},"bypass":"always","auth":"required"}',
    '{"key":"ENG-1","id":"1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs","nextPageToken":"Cg9x7Kq2mZ81LbT4vNc6Ye9Zr2m","charge":"ch_3MmlLrLkdIwHu7ix0snN0B15"}',
    'Reset it first.\nPassword: unchanged\nThe token expired yesterday, and the key point stands. Basic authentication is off.',
    'git log --author ann --max-count 20; docker run -u 1000:1000; mysql -p shop',
    'https://git.test/acme/app/hooks/12/deliveries?key=ENG-1234&page_token=x7Kq2mZ81LbT4 postgres://postgres:postgres@db',
    '[{"key":"priority","value":"x7Kq2mZ81LbT4"},{"name":"nextPageToken","value":"x7Kq2mZ81LbT4"}]',
  ])
    it(`finds no secret in ${JSON.stringify(text)}`, () => assert.deepEqual(secretsInText(text, ''), []));

  it('takes time in proportion to the text', () => {
    const start = process.cpuUsage();
    maskerOf('a'.repeat(500), 'x').mask(`${'a'.repeat(300_000)} ${'%25'.repeat(50_000)} ${'aaaaaaab'.repeat(30_000)}`);
    secretsInText(
      `${'token'.repeat(100_000)} ${'a="'.repeat(100_000)} ${'/hooks'.repeat(50_000)} ${'mysql -u '.repeat(30_000)}`,
      '',
    );
    assert.ok(process.cpuUsage(start).user < 5e6);
  });
});
