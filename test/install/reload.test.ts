import assert from 'node:assert/strict';
import fs from 'node:fs';
import { fromNative } from '../../src/files/native-path';
import { localMurphUrl, MurphApi } from '../../src/install/api';
import { reload } from '../../src/install/reload';
import { useScratch } from '../cli/harness';
import { closedUrl, recorded, useMurph } from './murph';

describe('reloading', () => {
  const [murph, scratch] = [useMurph(), useScratch()];
  async function reloadOf(id: string, { url = murph.server.url, timeoutMs = 20_000 } = {}) {
    const home = fromNative(scratch('home'));
    const { verdict, cards, remarks } = await reload(
      new MurphApi(`${url}/`, timeoutMs),
      home,
      `${home}/plugins/context/${id}`,
    );
    return { verdict, cards, text: remarks.map(({ message }) => message).join('\n') };
  }

  it("gives Murph's verdict and the live card", async () => {
    assert.deepEqual(await reloadOf('acme'), {
      verdict: 'loaded',
      cards: [{ provider: 'acme', status: 'connected' }],
      text: 'Murph loaded it.\nThe Acme card says: Connected, stored key.',
    });
    assert.deepEqual(murph.server.lines(), [
      'GET /api/health',
      'POST /api/plugins/reload',
      'GET /api/integrations/status',
    ]);
  });

  for (const [id, verdict, text] of [
    ['envy', 'loaded', /Connected, by variable/],
    ['oa', 'loaded', /Not connected/],
    ['notes', 'loaded', /Reconnect required\. Local credential is missing/],
    ['pers', 'loaded', /shows no card for pers/],
    ['dup', 'failed', /refused the plugin: Tool already registered: dup\.a/],
    ['absent', 'not-listed', /another home/],
  ] as const) {
    it(`tells of ${id}: ${text.source}`, async () => {
      const result = await reloadOf(id);
      assert.equal(result.verdict, verdict);
      assert.match(result.text, text);
    });
  }

  it('does not take a copy in another home on this machine for ours', async () => {
    const root = scratch('other', 'plugins', 'context', 'acme');
    fs.mkdirSync(root, { recursive: true });
    murph.answers['POST /api/plugins/reload'].body = { ok: true, plugins: [{ id: 'acme', root, status: 'loaded' }] };
    assert.equal((await reloadOf('acme')).verdict, 'not-listed');
  });

  it('counts a Murph with no workspace as loaded', async () => {
    murph.answers['GET /api/integrations/status'] = recorded['GET /api/integrations/status (no chat workspace yet)'];
    const { verdict, text } = await reloadOf('acme');
    assert.deepEqual([verdict, /no chat workspace yet/.test(text)], ['loaded', true]);
  });

  it("masks the secrets in Murph's reason", async () => {
    const error = 'no answer from postgres://app:orchid@db/shop';
    murph.answers['POST /api/plugins/reload'] = { status: 500, body: { ok: false, error } };
    assert.match((await reloadOf('acme')).text, /postgres:\/\/app:••••@db\/shop/);
  });

  it('passes on why a reload failed', async () => {
    murph.answers['POST /api/plugins/reload'] = { status: 500, body: { ok: false, error: 'ingress broke' } };
    const { verdict, text } = await reloadOf('acme');
    assert.deepEqual([verdict, /500: ingress broke/.test(text)], ['error', true]);
    assert.doesNotMatch(text, /channel/);
  });

  for (const [name, answer, expected] of [
    ["a proxy's error page", (response) => response.writeHead(502).end('<html>'), /reload failed with status 502\./],
    ['a Murph that ends', (response) => response.destroy(), /stopped answering during the reload/],
  ] as const) {
    it(`tells of ${name} during the reload`, async () => {
      const usual = murph.server.answer;
      murph.server.answer = (request, response) =>
        request.method === 'POST' ? answer(response) : usual(request, response);
      const { verdict, text } = await reloadOf('acme');
      assert.equal(verdict, 'error');
      assert.match(text, expected);
    });
  }

  it('posts nothing to a server that is not Murph', async () => {
    for (const answer of [
      (r) => r.end('<html>'),
      (r) => r.end('null'),
      (r) => r.writeHead(302, { location: '/login' }).end(),
    ]) {
      murph.server.answer = (_request, response) => answer(response);
      assert.equal((await reloadOf('acme')).verdict, 'not-murph');
    }
    assert.deepEqual(murph.server.lines(), Array(3).fill('GET /api/health'));
  });

  it('tells a slow server from one that is down', async () => {
    murph.server.answer = () => true;
    assert.equal((await reloadOf('acme', { timeoutMs: 100 })).verdict, 'slow');
    const { verdict, text } = await reloadOf('acme', { url: await closedUrl() });
    assert.deepEqual([verdict, /not running at .*ECONNREFUSED/.test(text)], ['down', true]);
  });

  it('has the defaults of Murph', () => {
    const urls = [{}, { MURPH_PORT: '81' }, { MURPH_PORT: '81', MURPH_URL: 'https://murph.test' }].map(localMurphUrl);
    assert.deepEqual(urls, ['http://localhost:5173', 'http://localhost:81', 'https://murph.test']);
  });
});
