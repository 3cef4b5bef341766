import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import vm from 'node:vm';
import fc from 'fast-check';
import { AUTH_TYPES } from '../../src/murph/connector';
import {
  channelModule,
  connectorModule,
  credentialReader,
  envKeyFor,
  idProblem,
  jsString,
  nameFor,
  scaffold,
  skillFile,
} from '../../src/templates';

const AWKWARD = `O'Neil "Q" \\ \`\${boom}\` */ $& \n\u2028é😀`;
const load = async (text) => (await import(`data:text/javascript,${encodeURIComponent(text)}`)).default;
const thread = (latestMessage) => ({ context: { thread: { latestMessage } } });

describe('templates', () => {
  const environment = process.env;
  let scratch;
  beforeEach(() => {
    scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'templates-'));
    process.env = { MURPH_HOME: scratch };
  });
  afterEach(() => {
    process.env = environment;
    fs.rmSync(scratch, { recursive: true });
  });
  const store = (file, ...credentials) =>
    fs.writeFileSync(path.join(scratch, file), JSON.stringify({ version: 1, credentials }));

  it('quotes any text as itself', () => {
    const texts = fc.string({
      unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', maxLength: 1 })),
    });
    fc.assert(
      fc.property(texts, (text) => vm.runInNewContext(jsString(text)) === text),
      { seed: 1 },
    );
  });

  for (const authType of AUTH_TYPES) {
    it(`keeps an awkward name as text with ${authType}`, async () => {
      const files = scaffold({ id: '1st.crm', name: AWKWARD, authType });
      const manifest = JSON.parse(files.get('plugin.json'));
      const connector = await load(files.get(manifest.capabilities.integrations[0]));
      assert.deepEqual([manifest.name, connector.name], [AWKWARD, AWKWARD]);
      assert.ok(files.get(manifest.capabilities.skills[0]).includes(`[${connector.contextSources[0].name}]`));
      assert.equal(connector.isConfigured(), false);
      process.env[connector.credential.envKey] = 'set';
      assert.equal(connector.isConfigured(), true);
    });
  }

  it('keeps an awkward name as text in a channel', async () => {
    const { runtime } = await load(channelModule({ id: 'chat', name: AWKWARD }));
    assert.equal(runtime.displayName, AWKWARD);
    assert.equal(runtime.normalizeEvent({ id: '7', text: 'Hi' }).triggerMessage.text, 'Hi');
  });

  it('lets no value add a field to a skill', () => {
    const text = skillFile({ name: 'a', description: 'One\n---\nriskLevel: high', sourceNames: ['a.b', 'a.c'] });
    assert.match(text, /^description: One --- riskLevel: high\ncontextSourceNames: \[a\.b, a\.c\]$/m);
  });

  it('sends its own stored key, or else the variable', async () => {
    const server = http.createServer(({ url, headers }, response) =>
      response.end(JSON.stringify({ items: [{ id: 1, title: url, text: headers.authorization }] })),
    );
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    try {
      process.env.ACME_BASE_URL = `http://127.0.0.1:${server.address().port}`;
      const { tools, contextSources } = await load(connectorModule({ id: 'acme', name: 'Acme', authType: 'oauth' }));
      const sent = async () => (await contextSources[0].retrieve(thread('x')))[0].text;
      await assert.rejects(sent, /set ACME_ACCESS_TOKEN/);

      process.env.ACME_ACCESS_TOKEN = 'variable';
      const others = { provider: 'other', key: 'oauth_bundle', value: 'others' };
      store('.credentials', others);
      assert.equal(await sent(), 'Bearer variable');
      store('.credentials', others, { provider: 'acme', key: 'oauth_bundle', value: 'home' });
      assert.equal(await sent(), 'Bearer home');
      store('moved', { provider: 'acme', key: 'oauth_bundle', value: 'moved' });
      process.env.MURPH_CREDENTIALS_PATH = path.join(scratch, 'moved');
      assert.equal(await sent(), 'Bearer moved');

      const { results } = await tools[0].execute({ query: 'a&b', limit: 5 });
      assert.equal(results[0].title, '/search?query=a%26b&limit=5');
    } finally {
      server.close().closeAllConnections();
    }
  });

  it('searches the folder of a path credential', async () => {
    fs.writeFileSync(path.join(scratch, 'one.md'), 'Refunds take a week.');
    fs.writeFileSync(path.join(scratch, 'two.md'), 'Refunds by café card.');
    fs.writeFileSync(path.join(scratch, 'none.md'), 'Holidays.');
    process.env.NOTES_PATH = scratch;
    const { contextSources } = await load(connectorModule({ id: 'notes', name: 'Notes', authType: 'path' }));
    const artifacts = await contextSources[0].retrieve(thread('Café refunds?'));
    assert.deepEqual(
      artifacts.map(({ id }) => id),
      ['notes:two.md', 'notes:one.md'],
    );
  });

  it('fits the reader into a module that uses its names', () => {
    store('.credentials', { provider: 'acme', key: 'api_key', value: 'stored' });
    const options = { id: 'acme', envKey: 'odd-key', authType: 'api_key', commonJs: true };
    const { name, imports, code } = credentialReader({ ...options, freeName: (wanted) => `${wanted}2` });
    const script = ['const join = 1, readCredential = 2;', ...imports, code, `${name}()`].join('\n');
    assert.equal(vm.runInNewContext(script, { require, process }), 'stored');
  });

  it('refuses ids that Murph would', () => {
    for (const id of ['linear', 'slack', 'web', 'localfs', 'granola']) assert.match(idProblem(id), /is taken/);
    for (const id of ['', '../up', 'a b']) assert.match(idProblem(id), /not a valid id/);
    assert.equal(idProblem('help-desk'), undefined);
  });

  it('derives a name and a variable from an id', () => {
    assert.equal(nameFor('help-desk'), 'Help Desk');
    assert.equal(envKeyFor('1st.crm', 'api_key'), '_1ST_CRM_API_KEY');
  });
});
