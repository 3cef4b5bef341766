import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { contributes } from '../../package.json';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { fromNative } from '../../src/files/native-path';
import { AUTH_TYPES } from '../../src/murph/connector';
import { scaffold } from '../../src/templates';
import { snippetsByLanguage } from '../../src/templates/snippets';
import { PROJECT } from '../cli/harness';
import { check } from '../support/plugin';

const shipped = Object.fromEntries(
  contributes.snippets.map((each) => [
    each.language,
    Object.values(JSON.parse(fs.readFileSync(path.join(PROJECT, each.path), 'utf8'))),
  ]),
);
const bodies = new Map(
  Object.values(shipped).flatMap((list) => list.map(({ prefix, body }) => [prefix, body.join('\n')])),
);

/** The text left by an author who types `typed[sample]` at a stop, and takes the `pick`th of each choice. */
function expand(body, { typed = {}, pick = 0 }) {
  const values = {};
  // What the editor makes of this transform is tested in the editor.
  const plain = body.replace(/\$\{1\/.*?\/g\}/g, () => '${99:ACME}');
  return plain.replace(/\\([\\$}])|\$\{(\d+)(?::([^}]*)|\|([^|]*)\|)?\}|\$/g, (_, escaped, stop, sample, list) => {
    if (escaped) return escaped;
    assert.ok(stop, 'a $ must be escaped');
    const choices = list?.split(',');
    return (values[stop] ??= choices ? choices[pick % choices.length] : (typed[sample] ?? sample));
  });
}

/** `limits` are the notes on Murph 0.4.0 that no way of writing the plugin avoids. */
function assertClean({ loads, findings }, limits = []) {
  const faults = findings.filter(({ rule, severity }) => severity !== 'info' || !limits.includes(rule));
  assert.deepEqual([loads, ...faults.map(({ rule, message }) => `${rule}: ${message}`)], ['yes']);
}

describe('snippets', () => {
  it('are those that the templates give (npm run snippets)', () => assert.deepEqual(shipped, snippetsByLanguage()));

  const MANY_CHOICES = 12;
  for (let pick = 0; pick <= MANY_CHOICES; pick++) {
    it(`all expand to clean plugins with choice ${pick}`, () => {
      const used = new Set();
      const id = pick === 0 ? 'acme' : 'crm';
      const snippet = (name) => {
        used.add(`murph-${name}`);
        return expand(bodies.get(`murph-${name}`), {
          typed: { acme: id, ACME: id.toUpperCase(), Acme: name.startsWith('manifest') ? "Joe's" : `Joe's "CRM"` },
          pick,
        });
      };
      const plugin = (module) =>
        check({
          'plugin.json': snippet('manifest'),
          [`skills/${id}.md`]: snippet('skill'),
          [`integrations/${id}.mjs`]: module,
        });

      for (const authType of AUTH_TYPES) {
        const name = authType.replace('_', '-');
        const module = snippet(`connector-${name}`);
        assertClean(plugin(module));
        assertClean(plugin(module.replace(/credential: \{[^}]*\},/, snippet(`credential-${name}`))));
      }

      const assembled = `${snippet('credential-reader')}
        export default {
          id: '${id}', name: 'Name', description: 'Words.', ${snippet('credential-api-key')}
          isConfigured: () => Boolean(readCredential()),
          tools: [
            ${snippet('search-tool')}
            ${snippet('read-tool')}
            {
              name: '${id}.echo', description: 'Echo.', sideEffectClass: 'read', ${snippet('input-schema')}
              retrievalEligible: true, requiresWorkspaceEnablement: true,
              execute({ query, limit }) {
                const item = { id: limit, title: query, text: query };
                return ${snippet('artifact')};
              },
            },
          ],
          contextSources: [${snippet('context-source')}],
        };`;
      assertClean(plugin(assembled), ['tool-never-called']);
      assertClean(check({ 'plugin.json': snippet('manifest-channel'), [`channels/${id}.mjs`]: snippet('channel') }));
      assert.deepEqual(used, new Set(bodies.keys()));
    });
  }
});

describe('scaffolds', () => {
  for (const authType of AUTH_TYPES) {
    it(`are clean with ${authType}, whatever the id and name`, () => {
      for (const id of ['acme', '7', 'My.crm-2', 'github-code']) {
        const files = scaffold({ id, name: `O'Neil "#1" \\ \`\${x}\``, authType });
        assertClean(check(Object.fromEntries(files)));
      }
    });
  }
});

describe('examples', () => {
  const example = (name) => new Workspace(disk, {}).check(fromNative(path.join(PROJECT, 'examples', name)));

  it('helpdesk is clean', () => assertClean(example('helpdesk')));

  it('helpdesk answers with no account', async () => {
    const { default: connector } = await import('../../examples/helpdesk/integrations/helpdesk.mjs');
    delete process.env.HELPDESK_BASE_URL;
    const { results } = await connector.tools[0].execute({ query: 'refund', limit: 5 });
    assert.deepEqual(
      results.map(({ title }) => title),
      ['#4807 Refund for a double charge'],
    );
  });

  it('mistakes has each mistake that its comments tell of', () => {
    const { loads, findings } = example('mistakes');
    const told = `env-key-mismatch handler-argument input-mismatch tool-not-read-only retrieval-input write-side-effect
      handler-result is-configured skill-source skill-field stops-murph`.split(/\s+/);
    assert.equal(loads, 'no');
    assert.deepEqual(
      told.filter((id) => !findings.some(({ rule }) => rule === id)),
      [],
    );
  });
});
