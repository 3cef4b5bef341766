import assert from 'node:assert/strict';
import { pluginWith } from '../support/parts';
import { applied, check, type Files, findingsOf, fixed, marks, MODULE, withReasons } from '../support/plugin';

const titles = (files: Files, rule: string) =>
  findingsOf(files, rule)
    .flatMap((finding) => finding.fixes().map(({ title }) => title))
    .filter((title) => !title.startsWith('Ignore'));
const toolWith = (schema: string, execute: string, module = "import sdk from 'node:dns/promises';") =>
  pluginWith({ module, tool: `inputSchema: { type: 'object', ${schema} },\nexecute: ${execute},` });
const BOTH = 'properties: { query: {}, id: {} }';

describe('no fix buys silence', () => {
  /** Whether any series of fixes, with nothing typed, ends with no error or warning. */
  function canBeSilenced(files: Files, depth = 3): boolean {
    const findings = check(files).findings.filter(({ severity }) => severity !== 'info');
    const fixes = findings.flatMap((finding) => finding.fixes()).filter(({ title }) => !/^(Remove|Read) /.test(title));
    return findings.length === 0 || (depth > 0 && fixes.some((fix) => canBeSilenced(applied(files, fix), depth - 1)));
  }

  for (const [name, [schema, execute]] of Object.entries({
    'a required id in an address': ["required: ['id'], properties: { id: {} }", '({ id }) => search(id)'],
    'an id that only a library sees': ['properties: { id: {} }', '({ id }) => sdk.lookup(id)'],
    'a required id beside the query': [`required: ['id'], ${BOTH}`, '(input) => sdk.lookup(input.query, input.id)'],
    'a misspelt query': ['properties: { query: {} }', '(input) => search(input.qeury)'],
    'an undeclared input': ['properties: { query: {} }', '(input) => sdk.lookup(input.query, input.team)'],
    'a name that the service knows': ['properties: { q: {} }', '(input) => search(new URLSearchParams(input))'],
    'a write': ['properties: { query: {} }', "() => fetch('https://acme.example/tickets', { method: 'POST' })"],
  }))
    it(`for ${name}`, () => assert.equal(canBeSilenced(toolWith(schema, execute)), false));

  it('but an input with a default need not be required', () => {
    const files = toolWith(`required: ['id'], ${BOTH}`, "({ query, id = 'all' }) => search(query + id)");
    assert.deepEqual(check(fixed(files, 'retrieval-input', /Do not require/)).findings, []);
  });

  it('a call is marked as a read only once the author has said why', () => {
    const files = toolWith(
      BOTH,
      "async () => (await fetch('https://acme.example/tickets', { method: 'POST', signal: AbortSignal.timeout(99) })).json()",
    );
    const started = fixed(files, 'write-side-effect', /^Mark/);
    assert.deepEqual(
      check(started).findings.map(({ rule }) => rule),
      ['ignore-comment', 'write-side-effect'],
    );
    assert.deepEqual(titles(started, 'write-side-effect'), ['Remove the tool "acme.search"']);
    assert.deepEqual(check(withReasons(started)).findings, []);
  });

  it('a certain write is never offered as a read, nor is a call on its line', () => {
    const call = (method: string) => `fetch('https://acme.example/tickets', { method: '${method}' })`;
    for (const code of [call('DELETE'), `[${call('POST')}, ${call('DELETE')}]`])
      assert.deepEqual(
        [...new Set(titles(toolWith(BOTH, `() => ${code}`), 'write-side-effect'))],
        ['Remove the tool "acme.search"'],
      );
  });
});

describe('an input that Murph never passes', () => {
  for (const [code, isReported] of Object.entries({
    'search(i.query + encodeURIComponent(i.id))': true,
    'search(new URLSearchParams({ q: i.query, id: i.id }))': true,
    'search(i.query + i.id.trim())': true,
    'sdk.lookup(i.id)': true,
    "search(i.query + (i.id ?? 'all'))": false,
    "search(i.query + (i.id ? `#${i.id}` : ''))": false,
    "search(i.query + (i.id > 0 ? `#${i.id}` : ''))": false,
    "search(i.query + (['a'].includes(i.id) ? `#${i.id}` : ''))": false,
    "search([i.query, i.id].filter(Boolean).join(' '))": false,
    'search(JSON.stringify({ q: i.query, id: i.id }))': false,
    'sdk.lookup(i.query, { family: i.id })': false,
  })) {
    it(`is ${isReported ? 'reported' : 'fine'} in ${code}`, () =>
      assert.deepEqual(marks(toolWith(BOTH, `(i) => ${code}`), 'input-mismatch'), isReported ? ['warning: id'] : []));
  }
});

describe('renaming an input', () => {
  it('takes along a tool with a schema of its own that shares the helper', () => {
    const files = toolWith('properties: { q: {} }', 'find', 'const find = (input) => search(input.q);');
    const other =
      "{ ...connector.tools[0], name: 'acme.other', inputSchema: { required: ['q'], properties: { q: {} } } }";
    files[MODULE] = files[MODULE].replace('export default', `connector.tools.push(${other});\n$&`);
    const result = fixed(files, 'retrieval-input', /^Rename/);
    assert.match(result[MODULE], /required: \['query'\], properties: \{ query: \{\} \}/);
    assert.deepEqual(marks(result, 'retrieval-input').concat(marks(result, 'input-mismatch')), []);
  });
});

describe('no fix changes a key that other code relies on', () => {
  const Q = 'inputSchema: { properties: { q: {} } },';
  const asking = (call: string) => `retrieve: ({ context: { thread } }) => ${call}({ q: thread.latestMessage }),`;
  for (const [name, [rule, parts]] of Object.entries({
    'a helper that a source calls too': [
      'retrieval-input',
      { module: 'const find = ({ q }) => search(q);', tool: `${Q}\nexecute: find,`, source: asking('find') },
    ],
    'a helper behind that one': [
      'input-mismatch',
      {
        module: 'function words(of) { return of.q; }\nconst find = (input) => search(words(input));',
        tool: 'execute: (input) => find(input),',
        source: asking('find'),
      },
    ],
    'an execute that a source calls': [
      'retrieval-input',
      { tool: `${Q}\nexecute: ({ q }) => search(q),`, source: asking('connector.tools[0].execute') },
    ],
    'a helper that also reads replies': [
      'handler-argument',
      {
        module: 'const textOf = (item) => item.text;',
        tool: 'execute: async ({ query }) => (await search(query)).map(textOf),',
        source: 'retrieve: ({ task }) => search(textOf(task)),',
      },
    ],
    'a test for the key': ['retrieval-input', { tool: `${Q}\nexecute: (i) => ('q' in i ? search(i.q) : []),` }],
    'a constant': [
      'retrieval-input',
      {
        module: "const KEY = 'q';",
        tool: 'inputSchema: { properties: { [KEY]: {} } },\nexecute: (i) => search(KEY + i.q),',
      },
    ],
  } as const)) {
    it(`such as ${name}`, () => {
      const files = pluginWith(parts);
      assert.deepEqual([findingsOf(files, rule).length, titles(files, rule)], [1, []]);
    });
  }

  it("but is not put off by a package's method of the same name", () => {
    const files = toolWith(
      'properties: { q: {} }',
      "({ q }) => db.execute('SELECT ?', [q])",
      "import db from 'mysql2';",
    );
    assert.deepEqual(titles(files, 'retrieval-input'), ['Rename the input "q" to "query"']);
  });

  it('but does change a helper that only handlers give their input to', () => {
    const files = toolWith('properties: { q: {} }', '(input) => find(input)', 'const find = ({ q }) => search(q);');
    assert.match(fixed(files, 'retrieval-input', /^Rename/)[MODULE], /const find = \(\{ query: q \}\)/);
  });
});
