import assert from 'node:assert/strict';
import fc from 'fast-check';
import { CARD_STATES, type CardState, drawCard, drawConnect } from '../../src/murph/card';
import type { StatusEntry } from '../../src/murph/status';

const entryWith = (change: Partial<StatusEntry> = {}): StatusEntry => ({
  provider: 'acme',
  name: 'Acme',
  description: 'Acme tickets.',
  authType: 'api_key',
  envKey: 'ACME_KEY',
  status: 'disconnected',
  tools: ['acme.search', 'acme.read'],
  contextSources: ['acme.recent'],
  canDisconnect: false,
  metadata: {},
  ...change,
});

function drawn(state: CardState, change?: Partial<StatusEntry>) {
  const { dot, lines, buttons } = drawCard(entryWith(change), state);
  return [dot, ...lines.map(({ text, code = '' }) => text + code), ...buttons].join(' | ');
}

describe("Murph's card", () => {
  it('has the text of each state', () => {
    assert.equal(drawn('disconnected'), 'grey | API key | Adds 2 tools | Connect');
    assert.equal(drawn('stored'), 'green | Key: ****1234 | Validated just now | Disconnect');
    assert.equal(drawn('env'), 'green | Connected from server env | Env key: ACME_KEY');
    assert.equal(drawn('reconnect'), 'amber | Adds 2 tools | Connect | Disconnect');
  });

  it('names the way of connecting, and calls any other an API key', () => {
    assert.match(drawn('disconnected', { authType: 'oauth' }), /\| OAuth \|/);
    assert.match(drawn('disconnected', { authType: 'path' }), /\| Vault path \|/);
    assert.match(drawn('disconnected', { authType: 'basic' }), /\| API key \|/);
  });

  it('counts one tool, and none', () => {
    assert.equal(drawn('disconnected', { tools: ['a'] }), 'grey | API key | Adds 1 tool | Connect');
    assert.equal(drawn('disconnected', { tools: [] }), 'grey | API key | Connect');
    assert.equal(drawn('reconnect', { tools: [] }), 'amber | Acme tickets. | Connect | Disconnect');
  });

  it('connects by a link only for OAuth with an installPath', () => {
    const link = { kind: 'link', href: '/go?a=1?workspaceId=…' };
    assert.deepEqual(drawConnect(entryWith({ authType: 'oauth', installPath: '/go?a=1' })), link);
    assert.equal(drawConnect(entryWith({ authType: 'oauth' })).kind, 'dialog');
    assert.equal(drawConnect(entryWith({ installPath: '/go' })).kind, 'dialog');
  });

  it('asks for a password unless it is a path', () => {
    const key = drawConnect(entryWith());
    const path = drawConnect(entryWith({ authType: 'path', credentialLabel: 'Folder' }));
    assert.ok(key.kind === 'dialog' && path.kind === 'dialog');
    assert.deepEqual([key.title, key.label, key.field], ['Connect Acme', 'API key', 'password']);
    assert.deepEqual([path.label, path.field], ['Folder', 'text']);
    assert.match(key.hint, /ACME_KEY/);
  });

  it('is only text, whatever the author put in the fields', () => {
    const value = fc.option(fc.jsonValue(), { nil: undefined });
    const fields = fc.record({ name: value, description: value, credentialLabel: value, envKey: value });
    const states = fc.constantFrom(...(Object.keys(CARD_STATES) as CardState[]));
    fc.assert(
      fc.property(fields, states, (change, state) => {
        const entry = entryWith({ ...change, tools: [] });
        const { name, lines } = drawCard(entry, state);
        const texts = [name, ...lines.flatMap(Object.values), ...Object.values(drawConnect(entry))];
        assert.ok(texts.every((text) => typeof text === 'string'));
      }),
      { seed: 1 },
    );
  });
});
