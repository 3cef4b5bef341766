import assert from 'node:assert/strict';
import { followMoves, links } from '../../src/assist/paths';
import { MANIFEST_FIELDS } from '../../src/murph/fields';
import { applied, filesAt, ROOT } from '../support/plugin';
import { accepted, hovered, labels, rangesOf, unmark } from './marked';

const OTHERS = {
  'integrations/a.mjs': '',
  'integrations/b é.mjs': '',
  'integrations/a.test.mjs': '',
  'lib/help.js': '',
  'node_modules/x/index.js': '',
  'skills/s.md': '',
  'README.md': '',
};
const sample = (text: string) => ({ 'plugin.json': text, ...OTHERS });

describe('help in the manifest', () => {
  const REST = ['name', 'description', 'capabilities', 'version'];
  const offered: [string, string[]][] = [
    ['{ "id": "a", ‸ }', REST],
    ['{ "‸"\n "id": "a" }', REST],
    ['{ "id": "a"\n "na‸\n', REST],
    ['{ "id": "a", na‸', REST],
    ['{ "capabilities": { "skills": [], ‸', ['integrations', 'channels']],
    ['{ "capabilities": { "skills": ["‸"] } }', ['skills/s.md']],
    ['{ "capabilities": { "integrations": ["./integrations/a.mjs", ‸] } }', ['integrations/b é.mjs', 'lib/help.js']],
    ['{ "capabilities": { "skills": ["skills/s‸.md"] } }', ['skills/s.md']],
    ['{ "id": "‸" }', []],
    ['{ "id": "a"‸ }', []],
    ['{ "other": { ‸ } }', []],
    ['{ "constructor": { ‸ } }', []],
    ['{ // ‸\n }', []],
    ['{}‸', []],
  ];
  for (const [text, expected] of offered)
    it(`completes ${JSON.stringify(text)}`, () => assert.deepEqual(labels(sample(text)), expected));

  it('writes the commas and quotes that are needed', () => {
    assert.equal(
      accepted(sample('{ "id": "a"\n "n‸"\n "version": "1" }'), 'name'),
      '{ "id": "a",\n "name": "‸",\n "version": "1" }',
    );
    assert.equal(accepted(sample('{ "na‸m": "A" }'), 'name'), '{ "name": "A" }');
    assert.equal(
      accepted(sample('{ "capabilities": {‸} }'), 'skills'),
      '{ "capabilities": {"skills": ["skills/s.md"]} }',
    );
    assert.equal(
      accepted(sample('{ "capabilities": { "skills": ["sk‸] } }'), 'skills/s.md'),
      '{ "capabilities": { "skills": ["skills/s.md"] } }',
    );
  });

  it('explains every key', () => {
    for (const [key, { doc }] of Object.entries(MANIFEST_FIELDS))
      assert.ok(hovered(sample(`{ «"‸${key}"»: 1 }`))?.includes(doc));
    for (const [key, { doc }] of Object.entries(MANIFEST_FIELDS.capabilities.fields))
      assert.ok(hovered(sample(`{ "capabilities": { «"${key}‸"»: [] } }`))?.includes(doc));
    assert.equal(hovered(sample('{ "author": { "na‸me": "A" } }')), undefined);
  });

  it("leaves alone another product's manifest inside the plugin", () => {
    assert.deepEqual(labels({ ...sample('{}'), '.other/plugin.json': '{‸}' }), []);
  });

  it('links the paths that lead to a file', () => {
    const { subject, ranges } = unmark(
      sample('‸{ "capabilities": { "skills": ["«./skills/s.md»", "gone.md", "lib"] } }'),
    );
    assert.deepEqual(rangesOf(links(subject).map(({ at }) => at)), ranges);
    assert.equal(links(subject)[0].path, `${ROOT}/skills/s.md`);
  });

  describe('when files move', () => {
    const listing = (...paths: string[]) => JSON.stringify({ capabilities: { integrations: paths } });
    const files = sample(listing('./integrations/a.mjs', 'integrations/b é.mjs'));
    function after(from: string, to: string) {
      const changes = followMoves(filesAt(files), ROOT, [{ from: ROOT + from, to: ROOT + to }]);
      return applied(files, { title: '', safe: true, changes })['plugin.json'];
    }

    it('follows a file', () =>
      assert.equal(after('/integrations/a.mjs', '/"x".mjs'), listing('./"x".mjs', 'integrations/b é.mjs')));
    it('follows a folder', () => assert.equal(after('/integrations', '/src'), listing('./src/a.mjs', 'src/b é.mjs')));
    it('changes nothing for a like-named folder, the whole plugin, or a file that leaves it', () => {
      for (const [from, to] of [
        ['/integ', '/x'],
        ['', '-2'],
        ['/integrations/a.mjs', '-2/a.mjs'],
      ])
        assert.equal(after(from, to), files['plugin.json']);
    });
  });
});
