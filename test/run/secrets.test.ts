import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { isSecretVariable, Masker, secretsOf } from '../../src/run/mask';
import { writeFiles } from '../editor/harness/files';
import { KEY, useRunner } from './harness';

const base64 = (text: string) => Buffer.from(text).toString('base64');

function maskerOf(...secrets: string[]) {
  const masker = new Masker();
  for (const secret of secrets) masker.add(secret);
  return masker;
}

describe('masking', () => {
  const secrets = fc.string({ minLength: 8, maxLength: 150, unit: fc.constantFrom(...'abcXYZ019 +/=&"\\é-_.$(😀') });

  it('leaves nothing of a secret in any encoding', () => {
    const encoders = [
      (text) => text,
      encodeURIComponent,
      encodeURI,
      (text) => encodeURIComponent(encodeURIComponent(text)),
      (text) => new URLSearchParams({ k: text }).toString().slice(2),
      (text) => JSON.stringify(text).slice(1, -1),
      (text) => Buffer.from(text).toString('base64url'),
      (text) => Buffer.from(text).toString('hex'),
      (text) => Buffer.from(text).toString('hex').toUpperCase(),
      (text) => inspect(Buffer.from(text)).replace(/^<Buffer |( \.\.\..*)?>$/g, ''),
      (text) => text.replace(/[^\w ]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
      (text) => text.replaceAll('&', '&amp;').replaceAll('"', '&#34;').replaceAll('/', '&#x2F;'),
    ];
    fc.assert(
      fc.property(secrets, fc.constantFrom(...encoders), (secret, encode) => {
        assert.match(maskerOf(secret).text(`<${encode(secret)}>`), /^<••••\\*>$/);
      }),
      { seed: 5, numRuns: 300 },
    );
  });

  it('finds it at any offset in base64', () => {
    fc.assert(
      fc.property(secrets, fc.nat(5), fc.nat(5), (secret, before, after) => {
        const masked = maskerOf(secret).text(base64('u'.repeat(before) + secret + ':'.repeat(after)));
        assert.ok(masked.replace(/[•=]/g, '').length <= ((before + after) * 4) / 3 + 3, masked);
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  it('masks secrets that overlap, and a short one only as a word', () => {
    assert.equal(maskerOf('abcdefgh', 'efghijkl').text('abcdefghijkl!'), '••••!');
    assert.equal(maskerOf('x').text('text x'), 'text ••••');
  });

  it('masks the start of a token that a service quotes, but not its ordinary prefix', () => {
    const masker = maskerOf('acme_service_account_7f3Kq9Zr2mXw81LbT4vNc6Ye');
    assert.equal(masker.text('Bad key: acme_service_account_7f3Kq9Zr2mXw81LbT...'), 'Bad key: acme_service••••bT...');
    assert.equal(masker.text('GET /acme_service_accounts'), 'GET /acme_service_accounts');
  });

  it('leaves addresses readable, but for the credentials in them', () => {
    const found = (name, value) => secretsOf(value, isSecretVariable(name));
    assert.deepEqual(found('ACME_URL', 'https://acme.test/api').filter(Boolean), []);
    for (const name of ['JIRA_PROJECT', 'JIRA_PROJECT_KEY']) assert.deepEqual(found(name, 'ENG'), []);
    assert.deepEqual(found('ACME_PROJECT_API_KEY', 'ENG'), ['ENG']);
    assert.deepEqual(found('DATABASE_URL', 'postgres://app:p%40ss+word@db/main?token=abc'), ['p@ss+word', 'abc']);
    assert.ok(found('ACME_BUNDLE', '{"access_token":"abcdefghij"}').includes('abcdefghij'));
    assert.ok(found('SLACK_WEBHOOK_URL', 'https://acme.test/x').includes('https://acme.test/x'));
  });
});

describe("a run's credentials", () => {
  const { scratch, server, runTool } = useRunner();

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

  it('do not include the words of a search', async () => {
    const record = await runTool(`await fetch(base + '/search?keywords=reimbursements'); return 'reimbursements';`);
    assert.equal(record.calls[0].result, 'reimbursements');
  });

  it('can be allowed past the guard by what was shown', async () => {
    const body = `await fetch(base + '/a/' + encodeURIComponent(process.env.ACME_KEY), { method: 'PUT' }); return 1;`;
    const { what } = (await runTool(body)).stopped[0].allowances[0];
    assert.equal(what, `PUT ${server.host}/a/••••`);
    assert.equal((await runTool(body, { allow: [what] })).status, 'passed');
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
