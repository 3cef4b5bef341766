import assert from 'node:assert/strict';
import { SKILL_FIELDS } from '../../src/murph/fields';
import { BUILT_IN_NAMES } from '../../src/murph/names';
import { pluginOf } from '../support/plugin';
import { accepted, hovered, labels } from './marked';

const MODULE =
  "export default { id: 'acme', contextSources: [{ name: 'acme.a', description: 'The first.' }, { name: 'acme.b' }] };";
const skill = (text: string, module = MODULE) => pluginOf(module, { 'skills/s.md': text });
const fenced = (lines: string) => `---\n${lines}\n---\nText.\n`;
const KEYS = Object.keys(SKILL_FIELDS);

describe("help in a skill's header", () => {
  const offered: [string, string[]][] = [
    [fenced('name: a\n‸'), KEYS.slice(1)],
    [fenced('na‸me: a'), KEYS],
    [fenced('name: a\n‸').replaceAll('\n', '\r\n'), KEYS.slice(1)],
    ['---\nname: a\n‸\n\nText.', KEYS.slice(1)],
    [fenced('riskLevel: ‸'), ['low', 'medium', 'high']],
    [fenced('channelNames: [slack, ‸]'), ['discord']],
    [fenced("contextSourceNames: ['acme.a', 'acme.‸"), ['acme.b', ...BUILT_IN_NAMES.source]],
    [fenced('riskLevel: low ‸'), []],
    [fenced('channelNames: [slack] ‸'), []],
    [fenced('description: Uses ‸'), []],
    [`${fenced('name: a')}‸`, []],
    ['---\nname: a\n\n‸', []],
    ['‸', []],
  ];
  for (const [text, expected] of offered)
    it(`completes ${JSON.stringify(text)}`, () => assert.deepEqual(labels(skill(text)), expected));

  it('knows the sources of a module that is half typed', () => {
    assert.equal(labels(skill(fenced('contextSourceNames: [‸]'), MODULE.slice(0, -4)))[1], 'acme.b');
  });

  it('writes lists inline', () => {
    assert.equal(
      accepted(skill(fenced('con‸')), 'contextSourceNames'),
      fenced('contextSourceNames: [<acme.a|acme.b>]'),
    );
    assert.equal(
      accepted(skill(fenced('contextSourceNames: [acme.‸x]')), 'acme.b'),
      fenced('contextSourceNames: [acme.b]'),
    );
    assert.equal(accepted(skill(fenced('riskLevel:‸')), 'low'), fenced('riskLevel: low'));
  });

  it('explains every key, a value and a source', () => {
    for (const [key, { doc }] of Object.entries(SKILL_FIELDS))
      assert.ok(hovered(skill(fenced(`«‸${key}»: a`)))?.includes(doc));
    assert.match(hovered(skill(fenced('riskLevel: «hi‸gh»')))!, /no reply on any topic/);
    assert.match(hovered(skill(fenced('contextSourceNames: [«memory.lin‸ked_artifacts»]')))!, /Murph's own/);
    assert.equal(hovered(skill(fenced('description: Some te‸xt'))), undefined);
  });

  it('leaves other Markdown alone', () => {
    assert.deepEqual(labels(pluginOf(MODULE, { 'docs/page.md': fenced('‸') })), []);
  });
});
