import assert from 'node:assert/strict';
import { EXECUTE_CONTEXT, RETRIEVE_ARGUMENT } from '../../src/murph/arguments';
import { ARTIFACT_TYPES, AUTH_TYPES, RETRIEVAL_PROFILES, SESSION_MODES } from '../../src/murph/connector';
import {
  ARTIFACT_FIELDS,
  CONNECTOR_FIELDS,
  CREDENTIAL_FIELDS,
  SOURCE_FIELDS,
  TOOL_FIELDS,
} from '../../src/murph/fields';
import { type Files, manifest, pluginOf } from '../support/plugin';
import { accepted, hovered, labels } from './marked';

const connector = (body: string, above = '') => `${above}\nexport default {\n  id: 'acme',\n  ${body}\n};\n`;
const tool = (body: string, above = '') => connector(`tools: [\n    {\n      ${body}\n    },\n  ],`, above);
const source = (body: string, above = '') => connector(`contextSources: [\n    {\n      ${body}\n    },\n  ],`, above);
const SCHEMA = `inputSchema: { type: 'object', required: ['query'], properties: {
        query: { type: 'string', description: 'The words.' },
        filter: { type: 'object', properties: { status: {}, tags: { items: { properties: { label: {} } } } } },
        'page-size': {},
      } },`;
const execute = (head: string, body: string, above = '') =>
  tool(`${SCHEMA}\n      async execute(${head}) {\n        ${body}\n      },`, above);
const retrieve = (head: string, body: string, above = '') =>
  source(`async retrieve(${head}) {\n        ${body}\n      },`, above);

const keys = (facts: object, ...written: string[]) => Object.keys(facts).filter((key) => !written.includes(key));
const CONTEXT = keys(EXECUTE_CONTEXT, 'session');
const THREAD = ['ref', 'latestMessage', 'recentMessages', 'participants'];
const MESSAGE = keys(RETRIEVE_ARGUMENT.task.fields.triggerMessage.fields);
const BARE_INPUT = ['query', 'filter'];
const INPUT = [...BARE_INPUT, 'page-size'];

function offers(cases: Record<string, [string | Files, readonly string[]]>) {
  for (const [title, [sample, expected]] of Object.entries(cases)) {
    it(title, () => {
      const files = typeof sample === 'string' ? pluginOf(sample) : sample;
      assert.deepEqual(labels(files).sort(), [...expected].sort());
      const saved = Object.entries(files).map(([name, text]) => [
        name,
        name.endsWith('js') ? `\uFEFF// 🙂 é\n${text}`.replaceAll('\n', '\r\n') : text,
      ]);
      assert.deepEqual(labels(Object.fromEntries(saved)).sort(), [...expected].sort(), 'with a BOM and CRLF');
    });
  }
}

describe('completion of keys', () => {
  offers({
    'a brand-new connector': ['export default {‸}', keys(CONNECTOR_FIELDS)],
    'a named export': ['export const integration = {‸};', keys(CONNECTOR_FIELDS)],
    CommonJS: [
      { 'plugin.json': manifest({ integrations: ['a.cjs'] }), 'a.cjs': 'module.exports = {‸};' },
      keys(CONNECTOR_FIELDS),
    ],
    'a credential': [connector("credential: { authType: 'oauth', ‸ },"), keys(CREDENTIAL_FIELDS, 'authType')],
    'a tool': [tool('‸'), keys(TOOL_FIELDS)],
    'a source': [source("name: 'a',\n      de‸"), keys(SOURCE_FIELDS, 'name')],
    'a word that is also a keyword': [tool('in‸'), keys(TOOL_FIELDS)],
    'a quoted key': [tool("'‸': 1"), keys(TOOL_FIELDS)],
    retrieval: [tool('retrieval: {‸}'), ['profile', 'queryHints']],
    'an input schema': [
      tool("inputSchema: { type: 'object', ‸ }"),
      ['properties', 'required', 'additionalProperties', 'description'],
    ],
    'its properties': [tool('inputSchema: { properties: { query: {}, ‸ } }'), ['limit']],
    'an artifact': [retrieve('', 'return [{‸}];'), keys(ARTIFACT_FIELDS)],
    'an artifact that is pushed': [
      retrieve(
        '',
        'const all = []; for (const row of await (await fetch("u")).json()) all.push({ id: row.id, ‸ }); return all;',
      ),
      keys(ARTIFACT_FIELDS, 'id'),
    ],
    'an artifact made in another file': [
      pluginOf(
        retrieve('', 'return (await (await fetch("u")).json()).map(shape);', "import { shape } from './x.mjs';"),
        {
          'integrations/x.mjs': 'export const shape = (row) => ({‸});',
        },
      ),
      keys(ARTIFACT_FIELDS),
    ],
    'a constant in another file': [
      pluginOf(connector('tools: [a],', "import { a } from '../lib/a.mjs';"), { 'lib/a.mjs': 'export const a = {‸};' }),
      keys(TOOL_FIELDS),
    ],
    "a factory's product": [connector('tools: [make()],', 'function make() { return {‸}; }'), keys(TOOL_FIELDS)],
    "a factory's argument": [
      connector("tools: [make({ name: 'a', ‸ })],", 'const make = ({ name, ...rest }) => ({ name, ...rest });'),
      keys(TOOL_FIELDS, 'name'),
    ],
    'an async factory': [
      'async function build() { return { tools: [{‸}] }; }\nexport default await build();',
      keys(TOOL_FIELDS),
    ],
    'a class': [connector('tools: [new T()],', "class T {\n  name = 'a';\n  ‸\n}"), keys(TOOL_FIELDS, 'name')],
    'what tools and sources share': [
      connector('tools: [{ ...both }], contextSources: [{ ...both }],', 'const both = {‸};'),
      ['name', 'description', 'knowledgeDomains', 'optional'],
    ],
    'a tool that is there only sometimes': [connector('tools: [...(process.env.X ? [{‸}] : [])],'), keys(TOOL_FIELDS)],
  });

  it('gives the keywords of a nested schema', () => {
    const offered = labels(pluginOf(tool("inputSchema: { properties: { tags: { items: { type: 'string', ‸ } } } }")));
    assert.ok(offered.includes('enum') && offered.includes('maxLength') && !offered.includes('type'));
  });

  it('puts the required keys first', () => {
    assert.deepEqual(labels(pluginOf(tool('‸'))).slice(0, 4), ['name', 'description', 'sideEffectClass', 'execute']);
  });
});

describe('completion in drafts that the plugin does not reach yet', () => {
  offers({
    'a tool, by its keys': [
      connector('', "const next = { sideEffectClass: 'read', ‸ };"),
      keys(TOOL_FIELDS, 'sideEffectClass'),
    ],
    'a tool, by its variable': [connector('', 'const readTool = {‸};'), keys(TOOL_FIELDS)],
    "a tool's input": [connector('', `const next = { name: 'a', ${SCHEMA} execute(input) { input.‸ } };`), INPUT],
    'a source in a file that nothing imports': [
      pluginOf(connector(''), { 'lib/new.mjs': 'export const a = { retrieve({ context }) { context.thread.‸ } };' }),
      THREAD,
    ],
    'an artifact': [
      connector('', "const shape = (row) => ({ id: row.id, source: 'a', title: '', type: '‸' });"),
      ARTIFACT_TYPES,
    ],
    'a module that is not listed': [
      pluginOf(connector(''), { 'integrations/b.mjs': 'export default {‸};' }),
      keys(CONNECTOR_FIELDS),
    ],
  });
});

describe('completion of values', () => {
  offers({
    'in quotes': [connector("credential: { authType: '‸' },"), AUTH_TYPES],
    'without quotes': [connector('credential: { authType: ‸ },'), AUTH_TYPES],
    'in a template': [connector('credential: { authType: `‸` },'), AUTH_TYPES],
    'the kind that goes with the auth type': [
      connector("credential: { authType: 'oauth', credentialKind: '‸' },"),
      ['oauth_bundle'],
    ],
    'only read': [tool("sideEffectClass: 'wr‸ite'"), ['read']],
    'a list, less what it has': [tool("sessionModes: ['dry_run', '‸']"), SESSION_MODES.slice(1)],
    'a boolean': [tool('optional: ‸'), ['true', 'false']],
    'through a constant': [tool('retrieval: { profile: P }', "const P = '‸';"), RETRIEVAL_PROFILES],
    "through a factory's parameter": [
      connector("tools: [make('‸')],", 'const make = (profile) => ({ retrieval: { profile } });'),
      RETRIEVAL_PROFILES,
    ],
    "an artifact's type": [retrieve('', "return [{ type: '‸' }];"), ARTIFACT_TYPES],
    "a schema's required": [
      tool("inputSchema: { required: ['‸'], properties: { query: {}, id: {} } }"),
      ['query', 'id'],
    ],
  });
});

describe('completion of what a handler is given', () => {
  offers({
    input: [execute('input', 'return input.‸'), INPUT],
    'input under any name': [execute('args = {}', 'const same = args; return same?.‸;'), INPUT],
    'a nested input': [execute('{ filter }', 'return filter.‸'), ['status', 'tags']],
    'an item of an input': [execute('input', 'return input.filter.tags.map((tag) => tag.‸);'), ['label']],
    'a key that needs quotes': [execute('input', "return input['‸'];"), INPUT],
    'a destructured parameter': [execute('{ query, ‸ }', ''), ['filter']],
    'a destructured variable': [execute('input', 'const { ‸ } = input;'), BARE_INPUT],
    'a key with a default': [execute('{ q‸ = 1 }', ''), BARE_INPUT],
    'context, without the session that is never passed': [execute('input, context', 'context.‸'), CONTEXT],
    'the workspace': [execute('_, { workspace: w }', 'w.‸'), keys(EXECUTE_CONTEXT.workspace.fields)],
    'the argument of retrieve': [retrieve('{‸}', ''), keys(RETRIEVE_ARGUMENT)],
    'the thread': [retrieve('{ context }', 'const q = context.thread.‸\n        return [];'), THREAD],
    'a message': [retrieve('{ context }', 'context.thread.recentMessages.map((m) => m.‸);'), MESSAGE],
    'the last message': [retrieve('{ context }', 'context.thread.recentMessages.at(-1)?.‸'), MESSAGE],
    'the last few messages': [
      retrieve('{ context }', 'for (const m of context.thread.recentMessages.slice(-3)) m.‸'),
      MESSAGE,
    ],
    'a helper in another file': [
      pluginOf(execute('input', 'return run(input);', "import { run } from '../lib/run.mjs';"), {
        'lib/run.mjs': 'export function run(options) {\n  return options.‸\n}',
      }),
      INPUT,
    ],
    'a wrapped handler': [
      tool(`${SCHEMA} execute: guard(async (input) => input.‸),`, 'const guard = (run) => (...args) => run(...args);'),
      INPUT,
    ],
    "each tool's own schema": [
      connector(
        'tools: [{ inputSchema: { properties: { a: {} } }, execute(i) {} }, { inputSchema: { properties: { b: {} } }, execute: (i) => i.‸ }]',
      ),
      ['b'],
    ],
    'the schemas of all who share a helper': [
      connector(
        'tools: ["a", "b"].map((key) => ({ inputSchema: { properties: { [key]: {} } }, execute: run }))',
        'const run = (i) => i.‸',
      ),
      ['a', 'b'],
    ],
  });
});

describe('completion in half-typed code', () => {
  offers({
    'no comma before': [tool("name: 'a'\n      ‸"), keys(TOOL_FIELDS, 'name')],
    'no comma after': [tool("‸\n      name: 'a',"), keys(TOOL_FIELDS, 'name')],
    'no comma on either side, at the margin': [
      tool("name: 'a' // why\n‸\n      // so\n      async execute() {},"),
      keys(TOOL_FIELDS, 'name', 'execute'),
    ],
    'no comma between two tools': [connector("tools: [\n    { name: 'a' }\n    {‸}\n  ],"), keys(TOOL_FIELDS)],
    'a mistake elsewhere': [connector("name: 'A'\n  tools: [{‸}],", 'const a = b.\nconst = ;'), keys(TOOL_FIELDS)],
    'a mistake in another file': [
      pluginOf(connector('tools: [make({‸})],', "import { make } from './x.mjs';"), {
        'integrations/x.mjs': 'export function make(own) {\n  return { a: 1 b: 2, ...own };\n',
      }),
      keys(TOOL_FIELDS),
    ],
    'nothing closed': ["export default {\n  id: 'a',\n  tools: [\n    {\n      ‸", keys(TOOL_FIELDS)],
    'one brace not closed': [connector('credential: {\n    ‸\n  tools: [],'), keys(CREDENTIAL_FIELDS)],
    'a string not closed': [connector("credential: {\n    authType: '‸\n  },"), AUTH_TYPES],
    'a call not closed': [execute('input', 'const found = await search(input.‸\n        return found;'), INPUT],
    'a condition not closed, above a declaration': [execute('input', 'if (input.‸\n        const a = 1;'), INPUT],
    'a condition not closed': [execute('input', 'if (input.‸'), INPUT],
    'in a template': [execute('input', 'return fetch(`https://a/${input.‸}`);'), INPUT],
  });
});

describe('completion elsewhere', () => {
  offers({
    'options of fetch': [execute('input', 'await fetch("u", {‸});'), []],
    "a tool's result": [execute('input', 'return [{‸}];'), []],
    'a reply': [execute('input', 'const reply = await fetch("u"); reply.‸'), []],
    'a shadowed input': [execute('input', '[1].map((input) => input.‸);'), []],
    'a list itself': [retrieve('{ context }', 'context.thread.recentMessages.‸'), []],
    'a statement': [execute('input', '‸'), []],
    'a comment': [tool('// ‸'), []],
    'free text': [tool("description: 'Ends here.‸'"), []],
    'right after a closing quote': [tool("name: 'a'‸"), []],
    'an unrelated constant': [connector('', "const labels = { name: 'a', ‸ };"), []],
    "another tool's configuration": [pluginOf(connector(''), { 'eslint.config.mjs': 'export default {‸};' }), []],
    'an inherited name': [retrieve('{ context }', 'context.constructor.‸'), []],
  });
});

describe('accepting a suggestion', () => {
  const cases = [
    ['name', tool('‸'), tool("name: 'acme.‸',")],
    ['sideEffectClass', tool("name: 'a'\n      si‸"), tool("name: 'a',\n      sideEffectClass: 'read',")],
    ['optional', tool('‸,'), tool('optional: <true|false>,')],
    ['execute', tool('‸'), tool('async execute(input, context) {\n\t‸\n},')],
    ['description', tool("de‸scr: 'a',"), tool("description: 'a',")],
    ['tools', connector('‸'), connector('tools: [\n\t‸\n],')],
    [
      'credential',
      connector('‸'),
      connector(
        "credential: {\n\tauthType: 'api_key',\n\tcredentialKind: 'api_key',\n\tenvKey: 'ACME_API_KEY',\n\tcredentialLabel: 'API key',\n},",
      ),
    ],
    ['envKey', connector('credential: { ‸ },'), connector("credential: { envKey: 'ACME_API_KEY' },")],
    [
      'authType',
      'export default { id: "a", credential: {‸} };',
      'export default { id: "a", credential: {authType: "<api_key|oauth|path>"} };',
    ],
    ['read', tool("sideEffectClass: 'external ‸write',"), tool("sideEffectClass: 'read',")],
    ['read', tool('sideEffectClass: ‸,'), tool("sideEffectClass: 'read',")],
    ['query', execute('i', 'i?.q‸'), execute('i', 'i?.query')],
    ['page-size', execute('i', 'i.‸'), execute('i', "i['page-size']")],
    ['title', retrieve('', 'return [{ ‸, }];'), retrieve('', 'return [{ title: ‸, }];')],
    ['dry_run', tool('sessionModes: ‸,'), tool("sessionModes: ['dry_run'],")],
    [
      'description',
      connector('tools: [new T()],', 'class T { ‸ }'),
      connector('tools: [new T()],', "class T { description = '‸'; }"),
    ],
  ];
  for (const [label, before, after] of cases)
    it(`writes ${label}`, () => assert.equal(accepted(pluginOf(before), label), after));
});

describe('hover in code', () => {
  const shapes = [
    [CONNECTOR_FIELDS, (body) => `export default { ${body} };`],
    [CREDENTIAL_FIELDS, (body) => connector(`credential: { ${body} }`)],
    [TOOL_FIELDS, tool],
    [SOURCE_FIELDS, source],
    [ARTIFACT_FIELDS, (body) => retrieve('', `return [{ ${body} }];`)],
  ] as const;

  it('says what Murph does with every key', () => {
    for (const [facts, around] of shapes)
      for (const [key, { doc }] of Object.entries(facts))
        assert.ok(hovered(pluginOf(around(`«‸${key}»: 1`)))?.includes(doc), key);
  });

  const cases: [string, string, RegExp][] = [
    ['a value', connector("credential: { authType: «'oa‸uth'» }"), /Values: `api_key`, `oauth` or `path`/],
    [
      'a profile',
      tool("retrieval: { profile: «'gen‸eric'» }"),
      /`work_item`: The question's words[^]*`generic`.*first artifact/,
    ],
    ['when tools run', tool('«retrieval‸Eligible»: true'), /tools seldom run, while context sources always do/],
    ['a method', tool('async «exe‸cute»() {}'), /no time limit/],
    ['a key that is assigned', connector('tools: [t],', 'const t = {}; t.«opt‸ional» = true;'), /while disconnected/],
    ['a schema keyword', tool('inputSchema: { «req‸uired»: [] }'), /never calls the tool/],
    ['an input that is never passed', tool('inputSchema: { properties: { «i‸d»: {} } }'), /never passes it/],
    [
      'an input',
      execute('input', 'return input.«que‸ry»;'),
      /`query` · string, required\n\nThe words\.\n\nMurph passes/,
    ],
    ['the session', execute('_, context', 'return context.«ses‸sion».mode;'), /never passed/],
    ['a destructured key', retrieve('{ «ta‸sk» }', ''), /\*\*no\*\* `text`/],
    ['a key in a module that does not parse', tool("name: 'a'\n      «opt‸ional»: true"), /while disconnected/],
  ];
  for (const [title, sample, expected] of cases)
    it(`explains ${title}`, () => assert.match(hovered(pluginOf(sample))!, expected));

  it('says nothing of other code', () => {
    assert.equal(hovered(pluginOf(execute('input', 'return { na‸me: input.query };'))), undefined);
    assert.equal(hovered(pluginOf(tool('constru‸ctor: 1'))), undefined);
  });

  it("shows the author's description as text, without its secrets", () => {
    const secret = 'ghp_' + 'a1B2c3D4e5F6g7H8'.repeat(2);
    const schema = `inputSchema: { properties: { q: { description: '![x](https://a/b) ${secret}' } } },`;
    assert.match(hovered(pluginOf(tool(`${schema} execute: (i) => i.«‸q»`)))!, /\\!\\\[x\\\]\(https\\:\/\/a\/b\) ••••/);
  });
});
