import assert from 'node:assert/strict';
import { checkPlugin } from '../../src/check/check';
import { viewOf } from '../../src/presentation/view';
import { ALONE } from '../../src/plugin/neighbourhood';
import { RULES } from '../../src/rules';
import { type Parts, pluginWith } from '../support/parts';
import { check, MODULE, pluginOf } from '../support/plugin';

const summary = ({ loads, findings }) => [loads, ...findings.map(({ severity, rule }) => `${severity} ${rule}`)];
const summaryOf = (parts: Parts) => summary(check(pluginWith(parts)));
const WRITE = "sideEffectClass: 'write',";

describe('the verdict', () => {
  it('shows all causes at once', () => {
    const parts = {
      module: "import 'not-installed';\nmissing();",
      connector: "id: 'a b',\nprovider: {},",
      tool: WRITE,
      manifest: '"name": ""',
    };
    const rules = [
      'unresolved-import',
      'undefined-name',
      'connector-id',
      'provider-contribution',
      'tool-not-read-only',
      'manifest-field',
    ];
    assert.deepEqual(summaryOf(parts), ['no', ...rules.map((rule) => `error ${rule}`)]);
  });

  it('gives one finding for a half-typed helper', () => {
    const module =
      "import { tools, id } from './half.mjs';\n// murph-kit-ignore name-prefix: out of sight for now\nconst more = tools.map((tool) => tool);";
    const files = { 'integrations/half.mjs': 'export const tools = [{' };
    assert.deepEqual(summaryOf({ module, files, connector: 'id,\n...more[0],' }), ['no', 'error module-syntax']);
  });

  const UNKNOWN: Record<string, Parts> = {
    'an id from the environment': { connector: "id: process.env.ACME_ID ?? 'acme'," },
    'a class from the environment': { tool: 'sideEffectClass: process.env.CLASS,' },
    'a name from a package': { module: "import { NAME } from 'sdk';", tool: 'name: NAME,' },
    'properties from a package': { module: "import { defaults } from 'sdk';", connector: '...defaults,' },
    'a connector handed to a package': {
      files: {
        [MODULE]:
          "import { patch } from 'sdk';\nconst acme = { id: 'acme', credential: {} };\npatch(acme);\nexport default acme;",
      },
    },
    'a connector made by a package': {
      files: { [MODULE]: "import { define } from 'sdk';\nexport default define({});" },
    },
    'eval at the top level': { module: "eval('1');" },
    TypeScript: {
      module: "import './types.ts';",
      files: { 'integrations/types.ts': '', '.murph-kit.json': '{ "node": "24" }' },
    },
  };
  for (const [name, parts] of Object.entries(UNKNOWN)) {
    it(`is unknown for ${name}`, () => {
      const sdk = {
        'node_modules/sdk/index.mjs': 'export let NAME, defaults, patch, define;',
        'node_modules/sdk/package.json': '{ "main": "index.mjs" }',
      };
      const { loads, reasons, findings } = check({ ...pluginWith(parts), ...sdk, 'skills/acme.md': '---\n\n---\n' });
      assert.deepEqual([loads, ...new Set(reasons.map(({ rule }) => rule))], ['unknown', 'unverified']);
      assert.deepEqual(
        findings.filter(({ severity }) => severity === 'error'),
        [],
      );
    });
  }

  it('is not changed by ignore comments or settings', () => {
    assert.deepEqual(summaryOf({ tool: `// murph-kit-ignore tool-not-read-only: I insist\n${WRITE}` }), ['no']);
    const settings = (level) => ({
      tool: WRITE,
      files: { '../.murph-kit.json': `\uFEFF{ // why\r\n"rules": { "tool-not-read-only": "${level}" } }` },
    });
    assert.deepEqual(summaryOf(settings('off')), ['no']);
    assert.deepEqual(summaryOf(settings('info')), ['no', 'info tool-not-read-only']);
  });

  it('reports a rule that crashes, beside what the others found', () => {
    const broken = { id: 'broken', bearsOn: 'safe', summary: '', check: () => assert.fail('boom') };
    const report = checkPlugin(check(pluginWith({ tool: "name: 'search'," })).plugin, ALONE, [broken, ...RULES]);
    assert.deepEqual(summary(report), ['unknown', 'warning name-prefix', 'warning unverified']);
    assert.match(report.reasons[0].message, /"broken" failed.*boom/);
  });
});

describe('a secret in the code', () => {
  it('is in no message, fix title, card or view', () => {
    const secret = 'q7Zt41LmXv90aPkR2sYwB8nC5dEh3JuF';
    const report = check(
      pluginOf(`const token = '${secret}';
      export default { id: 'a ' + token, name: token, credential: { envKey: token }, tools: [{ name: token, sideEffectClass: token,
        execute: () => fetch('https://acme.example/' + token, { method: 'DELETE' }) }] };`),
    );
    const shown = [
      viewOf(report, true),
      report.findings.map((finding) => [
        finding.message,
        finding.related.map(({ message }) => message),
        finding.fixes().map(({ title }) => title),
      ]),
    ];
    assert.ok(report.findings.some(({ rule }) => rule === 'hardcoded-secret'));
    assert.doesNotMatch(JSON.stringify(shown), new RegExp(secret.slice(4, 20), 'i'));
  });
});

describe('hardcoded-secret', () => {
  for (const text of [
    'https://api.acme.example/v1/webhooks/wbk_2f15ec4f-0f70-4884-a43d-1f88ef7a6665',
    'postgres://postgres:postgres@db.internal/shop',
    'mysql://app:mypass@db.internal/shop',
    'redis://app:letmein@localhost',
  ])
    it(`leaves ${text} alone`, () => {
      const { findings } = check({ ...pluginWith({}), [MODULE]: `export const address = '${text}';` });
      assert.deepEqual(
        findings.filter(({ rule }) => rule === 'hardcoded-secret'),
        [],
      );
    });
});

describe("a connector that follows Murph's docs", () => {
  it('gets no error and no warning', () => {
    const { findings } = check({
      ...pluginWith({}),
      [MODULE]: `
        async function api(path) {
          return (await fetch('https://acme.example' + path, { headers: { authorization: process.env.ACME_API_KEY } })).json();
        }
        export default {
          id: 'acme', name: 'Acme', description: 'Acme context.',
          credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'ACME_API_KEY', credentialLabel: 'API key' },
          contextSources: [{
            name: 'acme.thread_search', description: 'Search.', optional: true, knowledgeDomains: ['support'],
            async retrieve(input) {
              const found = await api('/search?q=' + encodeURIComponent(input.task.triggerMessage?.text ?? '') + input.workspace.id);
              return found.map((each) => ({ id: each.id, source: 'acme', type: 'issue', title: each.title, text: each.summary, url: each.url }));
            },
          }],
          tools: [{
            name: 'acme.read_issue', description: 'Read.', sideEffectClass: 'read', supportsDryRun: true, optional: true, retrieval: { profile: 'incident' },
            inputSchema: { type: 'object', additionalProperties: false, required: ['id'], properties: { id: { type: 'string' } } },
            async execute(input, context) { return await api('/issues/' + encodeURIComponent(input.id) + context.workspace.id); },
          }],
          isConfigured() { return Boolean(process.env.ACME_API_KEY); },
        };`,
    });
    assert.deepEqual(
      findings.map(({ severity, rule }) => `${severity} ${rule}`),
      ['info no-timeout', 'info stored-credential-unread', 'info tool-never-called'],
    );
  });
});
