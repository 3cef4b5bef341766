import assert from 'node:assert/strict';
import fc from 'fast-check';
import { viewOf } from '../../src/presentation/view';
import { CONNECTOR, type Files, HELPER, pluginFiles } from '../editor/harness/files';
import { check, ROOT } from '../support/plugin';

const SOUND = pluginFiles('notes');

function edited(path: string, text: string, replacement: string): Files {
  assert.ok(SOUND[path].includes(text));
  return { ...SOUND, [path]: SOUND[path].replace(text, () => replacement) };
}

const detailOf = (files: Files) => viewOf(check(files), true).detail!;

describe('the view of a plugin', () => {
  it('gives the status bar its answers, with no detail', () => {
    const { answers, ...view } = viewOf(check(edited(HELPER, "'read'", "'write'")), false);
    assert.deepEqual(view, { root: ROOT, name: 'Plugin notes', loads: 'no', errors: 1, warnings: 0 });
    assert.deepEqual(
      answers.loads.findings.map(({ rule, file, at }) => [rule, file, at.range.start]),
      [['tool-not-read-only', HELPER, { line: 3, character: 19 }]],
    );
  });

  it('places each value where it is written', () => {
    const [{ tools, card }] = detailOf(SOUND).connectors;
    const range = { start: { line: 1, character: 8 }, end: { line: 1, character: 22 } };
    assert.deepEqual(tools[0].name, { text: 'notes.search', at: { path: `${ROOT}/${HELPER}`, range } });
    assert.deepEqual(card?.tools, ['notes.search']);
  });

  it("lists a tool's inputs", () => {
    const [{ tools }] = detailOf(edited(HELPER, "{ type: 'number' }", '{ enum: [5, 10] }')).connectors;
    assert.deepEqual(
      tools[0].inputs.map(({ name, type, required, description }) => [name, type, required, description]),
      [
        ['query', 'string', true, 'Words to look for.'],
        ['limit', '5 | 10', false, undefined],
      ],
    );
  });

  it('gives no text for a value that it cannot know', () => {
    const files = edited(CONNECTOR, "'Team notes.'", 'new Date().toISOString()');
    const { description } = detailOf(files).connectors[0];
    assert.ok(description);
    assert.equal(description.text, undefined);
  });

  it('marks a tool that the card leaves out', () => {
    const [{ tools, card }] = detailOf(edited(CONNECTOR, '[search]', 'process.env.BETA ? [search] : []')).connectors;
    assert.deepEqual([tools.map(({ isRare }) => isRare), card?.tools], [[true], []]);
  });

  it('has no card for a connector that Murph hides', () => {
    const { connectors } = detailOf(edited(CONNECTOR, '  tools:', "  distributions: ['personal'],\n  tools:"));
    assert.deepEqual(
      connectors.map(({ card }) => card),
      [undefined],
    );
  });

  it('calls the syntax broken only when that hides something', () => {
    assert.equal(detailOf(edited(HELPER, 'name:', ')name:')).syntaxBroken, true);
    assert.equal(detailOf(edited('plugin.json', '"capabilities"', '"capa')).syntaxBroken, true);
    assert.equal(detailOf(edited('plugin.json', '{', '\uFEFF{ // a comment')).syntaxBroken, false);
  });

  it('leaves out credential keys that Murph does not read', () => {
    const view = viewOf(check(edited(CONNECTOR, 'authType:', "value: 'hunter two', authType:")), true);
    assert.doesNotMatch(JSON.stringify(view), /hunter/);
  });

  it('masks a secret in whichever string it stands', () => {
    const secret = ['ghp', 'q7Zr2LmX9vB4nT8cK1dW5sY3hF6jP0aGuE2i'].join('_');
    for (const path of ['plugin.json', CONNECTOR, HELPER]) {
      for (const { 0: text, index } of SOUND[path].matchAll(/'[^'\n]+'|"[^"\n]+"|\blimit(?=:)/g)) {
        const source = `${SOUND[path].slice(0, index)}"${secret}"${SOUND[path].slice(index + text.length)}`;
        const view = viewOf(check({ ...SOUND, [path]: source }), true);
        assert.ok(!JSON.stringify(view).includes(secret), `in place of ${text}`);
      }
    }
  });

  it('can be sent as JSON, whatever stands in place of a value', () => {
    const places = [CONNECTOR, HELPER].flatMap((path) =>
      Array.from(SOUND[path].matchAll(/(?<=: )(?:'[^'\n]+'|\[[^[\]\n]*\])/g), ([text]) => [path, text]),
    );
    const value = fc.oneof(fc.json(), fc.constantFrom('1n', 'undefined', '() => {}', 'process.env.X', 'new Set([1])'));
    fc.assert(
      fc.property(fc.constantFrom(...places), value, ([path, text], replacement) => {
        const { connectors } = JSON.parse(JSON.stringify(detailOf(edited(path, text, replacement))));
        assert.equal(connectors.length, 1);
      }),
      { seed: 1 },
    );
  });
});
