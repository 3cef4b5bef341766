import assert from 'node:assert/strict';
import { viewOf } from '../../src/presentation/view';
import { type Parts, pluginWith } from '../support/parts';
import { check } from '../support/plugin';

const connectorOf = (parts: Parts) => viewOf(check(pluginWith(parts)), true).detail.connectors[0];

describe('the panel says what Murph will use', () => {
  it('a search tool, with its gates and what it touches', () => {
    const [{ use, touches }] = connectorOf({ tool: "sessionModes: ['dry_run']," }).tools;
    assert.deepEqual(use, {
      used: 'yes',
      text: 'Called when Murph searches, with { query, limit: 5 }.',
      modes: 'dry_run',
      enablement: 'Only while the connector has a credential',
    });
    assert.ok(touches.reads.includes('GET acme.example/tickets'));
  });

  it('why a tool is never called', () => {
    const reason = (tool: string) => connectorOf({ tool }).tools[0].use.text;
    assert.match(reason('-retrievalEligible'), /^Never called, because .*retrievalEligible/);
    assert.match(
      reason("inputSchema: { required: ['id'], properties: { id: {}, query: {} } },"),
      /^Never called, because it requires "id"/,
    );
    assert.match(reason('-execute'), /^Every call fails/);
  });

  it('which skill runs a source, or why none does', () => {
    const use = (skill?: string) => connectorOf({ skill }).sources[0].use;
    assert.match(use().text, /^Run by the skill "acme"/);
    assert.equal(use('contextSourceNames: acme.thread_search\nsessionModes: [manual_review]').modes, 'manual_review');
    assert.match(use('priority: 1').text, /^Never run, because no skill lists it/);
    assert.match(
      use('contextSourceNames: [acme.thread_search, acme.typo]').text,
      /^Never run, because .* also lists "acme.typo"/,
    );
  });
});
