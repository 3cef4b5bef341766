import assert from 'node:assert/strict';
import { definition, references } from '../../src/assist/names';
import { outline } from '../../src/assist/outline';
import { renamable, rename } from '../../src/assist/rename';
import { textOf } from '../../src/files/source-file';
import { ALONE } from '../../src/plugin/neighbourhood';
import { scaffold } from '../../src/templates';
import { applied, check, type Files, manifest, MODULE, pluginOf } from '../support/plugin';
import { hovered, rangesOf, unmark } from './marked';

const SKILL = 'skills/s.md';
function plugin(module: string, listed = '', body = '', others: Files = {}) {
  return pluginOf(module, {
    'plugin.json': manifest({ integrations: [MODULE], skills: [SKILL] }),
    [SKILL]: `---\ncontextSourceNames: [${listed}]\n---\n${body}\n`,
    ...others,
  });
}
const withSources = (list: string, above = '') => `${above}\nexport default { id: 'acme', contextSources: [${list}] };`;

function renamed(sample: Files, name: string, neighbours = ALONE) {
  const { subject, offset, files } = unmark(sample);
  const result = rename(subject, offset, name, neighbours)!;
  return 'refusal' in result
    ? result
    : { ...result, files: applied(files, { title: '', safe: true, changes: result.changes }) };
}

/** Each marked range is a reference, and a rename writes `piece` into exactly those, or the whole name outside code. */
function findsAndRenames(sample: Files, name: string, piece = name) {
  const { subject, offset, ranges } = unmark(sample);
  assert.deepEqual(rangesOf(references(subject, offset)), ranges);
  const expected = Object.entries(sample).map(([file, text]) => [
    file,
    text.replace(/«[^»]*»/g, file === SKILL ? name : piece).replace('‸', ''),
  ]);
  assert.deepEqual(renamed(sample, name).files, Object.fromEntries(expected));
}

describe('references and rename', () => {
  it('follow a source from a skill into a helper', () => {
    const helper =
      "export const a = { name: '«acme.a»', retrieve: (r) => r.enabledContextSources.includes('«acme.a»') && api('acme.a') };";
    const module = withSources("a, { name: 'acme.ab' }", "import { a } from './a.mjs';");
    const body = 'Use `«acme.a»`, or «acme.a». Not acme.ab, my.acme.a or acme.a.b.';
    findsAndRenames(plugin(module, '"«acme.‸a»", acme.ab', body, { 'integrations/a.mjs': helper }), 'acme.new');
  });

  it("follow a tool into a skill's instructions", () => {
    findsAndRenames(
      plugin("export default { id: 'acme', tools: [{ name: '«acme.fi‸nd»' }] };", '', 'Try «acme.find».'),
      'acme.look',
    );
  });

  it("leave addresses and paths in a skill's text alone", () => {
    const body = `Try «acme.find» ([«acme.find»](https://acme.find/help)), as https://wiki.example/tools?name=acme.find,
<https://acme.find>, docs/acme.find, acme.find/faq, acme.find:8080 and help@acme.find say.`;
    findsAndRenames(plugin("export default { id: 'acme', tools: [{ name: '«acme.fi‸nd»' }] };", '', body), 'acme.look');
  });

  it('take along the skills and artifact ids that start with an id, and no others', () => {
    const skills = { a: '«acme»', b: '«acme»-help', c: 'acmes', d: 'acme-eu-help', e: 'my-acme' };
    const paths = Object.keys(skills).map((name) => `skills/${name}.md`);
    const module = `export default { id: '«ac‸me»', contextSources: [{ name: 'recent',
  retrieve: () => [{ id: \`«acme»:\${1}\` }, { id: '«acme»:page:' + 2, text: 'acme: hello' }] }] };`;
    const files = pluginOf(module, {
      'plugin.json': manifest({ integrations: [MODULE, 'eu.mjs'], skills: paths }),
      'eu.mjs': "export default { id: 'acme-eu' };",
      ...Object.fromEntries(Object.values(skills).map((name, index) => [paths[index], `---\nname: ${name}\n---\n`])),
    });
    findsAndRenames(files, 'beta');
  });

  it('keep a tool and a source of one name apart', () => {
    const module =
      "export default { id: 'acme', tools: [{ name: 'acme.a' }], contextSources: [{ name: '«acme.‸a»' }] };";
    findsAndRenames(plugin(module, '«acme.a»', 'acme.a'), 'acme.b');
  });

  it('change only the own piece of a name that is put together', () => {
    const factory = 'const make = (kind) => ({ name: `acme.find_${kind}` });';
    findsAndRenames(
      plugin(withSources("make('«no‸tes»'), make('pages')", factory), '«acme.find_notes»'),
      'acme.find_memos',
      'memos',
    );
  });

  it('take the prefixes of names along with an id', () => {
    const module = `const ID = '«ac‸me»';
export default { id: ID, tools: [{ name: \`\${ID}.a\` }, { name: 'other.b' }],
  contextSources: [{ name: '«acme».c', retrieve: () => [{ source: '«acme»', url: 'https://acme.example' }] }] };`;
    findsAndRenames(plugin(module, '«acme».c', 'Ask acme with «acme».a.'), 'beta');
  });

  it("follow an id into the author's own credential reader, and point out the strings that they leave", () => {
    const module = `export default { id: '«ac‸me»', isConfigured: () => storedKey('«acme»') || all.some((c) => '«acme»' === c.provider) };
const host = subdomain('acme');`;
    findsAndRenames(plugin(module), 'beta');
    assert.match(renamed(plugin(module), 'beta').notice, /"acme" was left as it is at acme\.mjs:2\.$/);
  });

  it('leave a scaffold without findings, reading the key of its new id', () => {
    const files = Object.fromEntries(scaffold({ id: 'acme', name: 'Acme', authType: 'api_key' }));
    const result = renamed({ ...files, [MODULE]: files[MODULE].replace("id: 'acme'", "id: 'ac‸me'") }, 'beta');
    assert.deepEqual(check(result.files).findings, []);
    assert.match(result.files[MODULE], /provider === 'beta'/);
    assert.doesNotMatch(result.files[MODULE] + result.files['skills/acme.md'], /acme/);
    assert.match(result.notice, /stored credentials.*enablement/);
  });

  describe('refuse', () => {
    const two = plugin(withSources("{ name: 'acme.‸a' }, { name: 'acme.b' }"));
    const id = plugin("export default { id: '‸acme', tools: [{ name: 'acme.search' }] };");
    const table =
      "const T = { a: {}, b: {} }; T.a.optional = true;\nconst all = Object.keys(T).map((key) => ({ name: 'acme.' + key }));";
    const cases: [string, Files, string, RegExp][] = [
      ['a name with a quote', two, "it's", /cannot be the name/],
      ['an empty name', two, ' ', /cannot be the name/],
      ["a sibling's name", two, 'acme.b', /taken: this plugin/],
      ['a built-in name', two, 'slack.thread_search', /taken: Murph/],
      ['a built-in id', id, 'github', /taken: Murph has a connector/],
      ['a special id', id, 'granola', /Granola service/],
      ['an id that makes a name collide', id, 'web', /"web.search" is taken/],
      [
        'a change to a shared piece',
        plugin(withSources("m('‸a'), m('b')", "const m = (k) => ({ name: 'acme.' + k });")),
        'beta.a',
        /by hand/,
      ],
      ['a change that breaks other code', plugin(withSources('...all', table), 'acme.‸a'), 'acme.c', /by hand/],
      [
        'while a module does not parse',
        plugin(withSources("{ name: 'acme.‸a' b }")),
        'acme.c',
        /syntax error in acme.mjs/,
      ],
    ];
    for (const [title, sample, name, reason] of cases)
      it(title, () => assert.match(renamed(sample, name).refusal, reason));

    it("a neighbour's name", () => {
      assert.match(renamed(two, 'acme.c', { holders: () => ['/plugins/other'] }).refusal, /the plugin in "other"/);
    });
  });

  it("leave identifiers and other strings to JavaScript's rename", () => {
    const samples = [
      withSources('{ name: NA‸ME }', "const NAME = 'acme.a';"),
      withSources("{ na‸me: 'acme.a' }"),
      withSources("{ name: 'acme.a', description: 'ac‸me' }"),
      withSources("...Object.keys({ a‸b: 1, cd: 2 }).map((key) => ({ name: 'acme.' + key }))"),
    ];
    for (const module of samples) {
      const { subject, offset } = unmark(plugin(module));
      assert.equal(renamable(subject, offset), undefined, module);
    }
  });
});

describe('go to definition', () => {
  const cases = {
    'from a skill': plugin(withSources("{ name: '«acme.a»' }"), 'acme.‸a'),
    'into a module that is half typed': plugin(withSources("{ name: '«acme.a»' retrieve"), 'acme.‸a'),
    'from a use of the id': plugin("export default { id: '«acme»', isConfigured: (c) => c.provider === 'ac‸me' };"),
    'from an input to its schema': plugin(
      'export default { tools: [{ inputSchema: { properties: { «q»: {} } }, execute: (i) => i.‸q }] };',
    ),
  };
  for (const [title, sample] of Object.entries(cases)) {
    it(title, () => {
      const { subject, offset, ranges } = unmark(sample);
      assert.deepEqual(rangesOf([definition(subject, offset)!.to]), ranges);
    });
  }

  it('comes with a hover that describes the source', () => {
    const sample = plugin(withSources("{ name: 'acme.a', description: 'The first.' }"), '«acme.‸a»');
    assert.match(hovered(sample)!, /^`acme.a` · context source\n\nThe first\./);
  });
});

describe('the outline', () => {
  function lines(sample: Files) {
    const line = ({ name, detail, nameAt }) => `${name} (${detail}) ${textOf(nameAt)}`;
    return outline(unmark(sample).subject).flatMap((entry) => [
      line(entry),
      ...entry.children.map((child) => `  ${line(child)}`),
    ]);
  }
  const module = `import { far } from './far.mjs';
const make = (name) => ({ name: 'acme.' + name });
const near = { name: 'acme.near' };
export default { id: 'acme', tools: [make('a'), make('b'), far, {}], contextSources: [near] };`;
  const far = "export const far = { name: 'acme.far' };";

  it("lists a module's own tools and sources in the order of its text", () => {
    assert.deepEqual(lines(pluginOf(`‸${module}`, { 'integrations/far.mjs': far })), [
      "acme.near (context source) 'acme.near'",
      "acme (connector) 'acme'",
      "  acme.a (tool) 'a'",
      "  acme.b (tool) 'b'",
      '  (no name) (tool) {}',
    ]);
  });

  it('covers a helper, also while it is half typed', () => {
    assert.deepEqual(lines(pluginOf(module, { 'integrations/far.mjs': `‸${far.slice(0, -2)}` })), [
      "acme.far (tool) 'acme.far'",
    ]);
  });
});
