import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { disk } from '../../src/files/disk';
import { memoryFiles } from '../../src/files/memory';
import { fromNative } from '../../src/files/native-path';
import { findOwner, findPlugins, isMurphPlugin, isSearched } from '../../src/plugin/discover';

const BASICS = { id: 'acme', name: 'Acme', description: 'Tickets.' };
const MANIFEST = JSON.stringify({ ...BASICS, capabilities: { integrations: ['integrations/acme.mjs'] } });
const MODULE = { 'integrations/acme.mjs': 'export default {};' };

function recognizes([manifest, others = {}, root = '/work/acme']) {
  const texts = { 'plugin.json': typeof manifest === 'string' ? manifest : JSON.stringify(manifest), ...others };
  const files = memoryFiles(Object.fromEntries(Object.entries(texts).map(([name, text]) => [`${root}/${name}`, text])));
  return isMurphPlugin(files, root, '/srv/agent');
}

describe("telling Murph's plugins from others", () => {
  const murphs = {
    'a manifest whose files are missing': [MANIFEST],
    'a byte order mark and a comment': [`\uFEFF// Acme\n${MANIFEST}`],
    'a manifest in an array': [`[${MANIFEST}]`],
    'a manifest that is cut short': [MANIFEST.slice(0, -3)],
    'extra keys': [{ ...JSON.parse(MANIFEST), main: 'index.js', owner: 'ops' }],
    'a skill only': [{ capabilities: { skills: ['skills/acme.md'] } }],
    'a string for a list': [{ ...BASICS, capabilities: { channels: 'chat.mjs' } }],
    'empty lists': [{ ...BASICS, capabilities: { integrations: [] } }],
    'a path without an extension': [{ ...BASICS, capabilities: { integrations: ['src/acme'] } }],
    'a misspelt capability': [{ ...BASICS, capabilities: { integration: ['src/acme.mjs'] } }],
    'an empty file beside a connector': ['', MODULE],
    'endless nesting beside a connector': ['['.repeat(100_000), MODULE],
    'no capabilities beside a connector': [BASICS, MODULE],
    'a misspelt key beside a connector': [{ ...BASICS, capabilites: {} }, MODULE],
    'no capabilities beside a skill': [BASICS, { 'skills/acme.md': 'Use Acme.' }],
    "an odd key beside Murph's words": [{ main: 'a.mjs' }, { 'a.mjs': "({ sideEffectClass: 'read' })" }],
    'an empty file beside a channel': ['', { 'chat.mjs': '({ normalizeEvent, fetchThread, postReply })' }],
    'anything in the default home': [{ main: 'x' }, {}, '/home/ann/.murph/plugins/acme'],
    'anything in the given home': [{ main: 'x' }, {}, '/srv/agent/plugins/tools/acme'],
    'an empty file in a category': ['', {}, '/repo/plugins/context/acme'],
  };
  for (const [name, sample] of Object.entries(murphs)) it(`takes ${name}`, () => assert.ok(recognizes(sample)));

  const others = {
    Grafana: [{ type: 'panel', name: 'Clock', id: 'clock-panel', info: {} }],
    Mattermost: [{ ...BASICS, server: { executable: 'poll' } }, MODULE],
    Claude: [{ name: 'review', description: 'Reviews.' }, { 'skills/review/SKILL.md': '---\nname: review\n---\n' }],
    Copilot: [{ name: 'review', skills: ['skills/review.md'] }, { 'skills/review.md': 'Review.' }],
    uTools: [{ main: 'index.html', logo: 'logo.png', features: [] }, { 'preload.cjs': '' }],
    ChatGPT: [{ schema_version: 'v1', name_for_human: 'Todo', api: {} }],
    'capability flags': [{ ...BASICS, capabilities: { skills: true, tools: true } }],
    'capability names': [{ ...BASICS, capabilities: { channels: ['telegram'], skills: ['summarize'] } }],
    'a list of capabilities': [{ ...BASICS, capabilities: ['skills', 'integrations'] }],
    'an agent with skill folders': [{ ...BASICS, entry: 'a.py', capabilities: { skills: ['skills/a/SKILL.md'] } }],
    'a bare manifest': [BASICS, {}, '/repo/plugins/acme'],
    'an empty file on its own': [''],
    'a category of another product': [{ ...BASICS, main: 'main.py' }, {}, '/repo/plugins/tools/acme'],
  };
  for (const [name, sample] of Object.entries(others)) it(`leaves ${name}`, () => assert.ok(!recognizes(sample)));

  it('keeps a plugin while its manifest is typed', () => {
    for (let end = 0; end <= MANIFEST.length; end++) {
      const connector = { 'integrations/acme.mjs': "export default { credential: { credentialKind: 'api_key' } };" };
      assert.ok(recognizes([MANIFEST.slice(0, end), connector]), MANIFEST.slice(0, end));
    }
  });

  it('takes no arbitrary JSON', () => {
    fc.assert(
      fc.property(fc.json(), (text) => !recognizes([text])),
      { seed: 1 },
    );
  });
});

describe('finding plugins', () => {
  const at = (...roots) => Object.fromEntries(roots.map((root) => [`${root}/plugin.json`, MANIFEST]));
  const roots = ['a', 'a/inner', 'dist/b', 'node_modules/c', 'pkg/dist/d', 'pkg/tmp/e', 'lib/dist/f', 'lib/g'];
  const files = memoryFiles({
    ...at(...roots.map((root) => `/repo/${root}`)),
    '/.gitignore': 'a\n',
    '/repo/.git/HEAD': '',
    '/repo/.gitignore': 'dist/\r\n',
    '/repo/pkg/.gitignore': 'tmp\n!dist\n',
    '/repo/a/vendor/plugin.json': '{ "type": "panel" }',
  });

  it('follows .gitignore and skips node_modules', () => {
    assert.deepEqual(findPlugins(files, '/repo'), ['/repo/a', '/repo/a/inner', '/repo/lib/g', '/repo/pkg/dist/d']);
  });

  it('tells of a single folder what the search would', () => {
    const searched = roots.map((root) => `/repo/${root}`).filter((root) => isSearched(files, '/repo', root));
    assert.deepEqual(searched.sort(), findPlugins(files, '/repo'));
  });

  it("follows the repository's .gitignore from a folder inside it", () => {
    assert.deepEqual(findPlugins(files, '/repo/lib'), ['/repo/lib/g']);
  });

  it('searches an ignored folder that is asked for', () => {
    assert.deepEqual(findPlugins(files, '/repo/dist'), ['/repo/dist/b']);
    assert.deepEqual(findPlugins(files, '/repo/node_modules/c'), ['/repo/node_modules/c']);
  });

  it("gives a file to the nearest plugin, past another product's", () => {
    assert.equal(findOwner(files, '/repo/a/inner/lib/new.mjs'), '/repo/a/inner');
    assert.equal(findOwner(files, '/repo/a/vendor/index.js'), '/repo/a');
    assert.equal(findOwner(files, '/repo/index.js'), undefined);
  });

  it('finds each plugin once among links and loops', () => {
    const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'discover-'));
    try {
      for (const root of ['work/real', 'outside', 'unrelated']) {
        fs.mkdirSync(path.join(scratch, root), { recursive: true });
        fs.writeFileSync(path.join(scratch, root, 'plugin.json'), MANIFEST);
      }
      const links = {
        'work/alias': 'work/real',
        'work/out': 'outside',
        'outside/back': 'outside',
        'work/real/up': '.',
      };
      for (const [link, target] of Object.entries(links)) {
        fs.symlinkSync(path.join(scratch, target), path.join(scratch, link), 'junction');
      }
      const work = fromNative(path.join(scratch, 'work'));
      assert.deepEqual(findPlugins(disk, work), [`${work}/out`, `${work}/real`]);
    } finally {
      fs.rmSync(scratch, { recursive: true });
    }
  });
});
