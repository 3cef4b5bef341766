import assert from 'node:assert/strict';
import { viewOf } from '../../src/presentation/view';
import { type Parts, pluginWith } from '../support/parts';
import { check } from '../support/plugin';

const connectorOf = (parts: Parts) => viewOf(check(pluginWith(parts)), true).detail.connectors[0];

describe('the panel says what Murph will use', () => {
  it('a search tool, with its gates and what it touches', () => {
    const [tool] = connectorOf({ tool: "sessionModes: ['dry_run']," }).tools;
    const { query, frequency, ...use } = tool.use;
    assert.match(query, /^The title of the turn's first artifact/);
    assert.match(frequency, /GitHub, Notion or Linear is connected, tools seldom run/);
    assert.deepEqual(use, {
      used: 'yes',
      text: 'Called when Murph searches, with { query, limit: 5 }.',
      modes: 'dry_run',
      enablement: 'Only while the connector has a credential',
    });
    assert.ok(tool.touches.reads.includes('GET acme.example/tickets'));
  });

  it('which query a profile gets', () => {
    const query = (tool: string) => connectorOf({ tool }).tools[0].use.query;
    assert.match(query("retrieval: { profile: 'work_item' },"), /^The question's words/);
    assert.match(query("name: 'gmail.search',"), /^A version/);
    assert.match(query('retrieval: { profile: process.argv[2] },'), /^Not known/);
    assert.match(connectorOf({}).sources[0].use.frequency, /^For every message/);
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
