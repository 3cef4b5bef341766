import assert from 'node:assert/strict';
import { type Parts, pluginWith } from '../support/parts';
import { check } from '../support/plugin';

const execute = (parameters: string, result: string) => ({ tool: `execute: (${parameters}) => ${result},` });
const retrieve = (parameters: string, query: string) => ({ source: `retrieve: (${parameters}) => search(${query}),` });

/** Code that looks like a mistake, and works. */
const NEAR_MISSES: Record<string, Parts> = {
  'a helper that also takes a string for the task': retrieve(
    '{ task }',
    "typeof task === 'string' ? task.trim() : task.triggerMessage?.text",
  ),
  'a helper that also takes a string for the input': execute(
    'input',
    "search(typeof input === 'string' ? input.trim() : input.query)",
  ),
  'a message that may be a string or an object': {
    module: "const textOf = (message) => (typeof message === 'string' ? message : message.text);",
    ...retrieve('{ context }', 'textOf(context.thread.latestMessage)'),
  },
  'string methods on the latest message': retrieve('{ context }', '`${context.thread.latestMessage.trim()[0]}`'),
  'a session behind "in"': execute('input, context', "('session' in context ? context.session.mode : input.query)"),
  'a session behind typeof': execute(
    'input, { session }',
    "(typeof session === 'object' ? session.mode : input.query)",
  ),
  'a field that the handler stores itself': execute('input', '((input.page = 2), search(input.query + input.page))'),
  'defaults under a spread input': execute('input', 'search({ page: 1, ...input }.page)'),
  'a third parameter that is tested first': execute('input, context, options', 'search(options && options.query)'),
  'a parameter that is bound': {
    module: 'const run = (client, input, context) => client.find(input.query, context.workspace.id);',
    tool: 'execute: run.bind(null, { find: search }),',
  },
  'a helper that ends in a loop': {
    module:
      'async function retry(query) { for (let i = 0; i < 3; i++) try { return await search(query); } catch (e) { if (i > 1) throw e; } }',
    ...execute('input', 'retry(input.query)'),
  },
  'a cursor on a copy of the input': {
    tool: 'async execute(input) { const page = { ...input }; do page.cursor = await search(page.query + page.cursor); while (page.cursor); return []; },',
  },
  "a helper's option that it tests for": {
    module:
      'const page = (options) => { let path = options.query; if (options.cursor) path += options.cursor; return search(path); };',
    ...execute('input', 'page(input)'),
  },
  'a map that is converted, and a promise that is awaited': execute(
    'input',
    "Promise.all([search(input.query)]).then((found) => ({ found, tags: [...new Set(['a'])], by: Object.fromEntries(new Map()) }))",
  ),
  'a test for a blank key': { connector: "isConfigured: () => (process.env.ACME_KEY ?? '').trim() !== ''," },
  'another name as a fallback': execute('input', 'search(input.query ?? input.q)'),
  'a logger that may be there': execute('input, context', "(context.logger?.info('searching'), search(input.query))"),
  'a reference into the schema': {
    tool: "inputSchema: { type: 'object', properties: { query: { $ref: '#/$defs/text' } }, $defs: { text: { type: 'string' } } },",
  },
  'unreached code for other runtimes': {
    module: "export function title() { if (typeof window === 'undefined') return ''; return document.title; }",
  },
  'unreached code that uses labels, keys and its own global': {
    module:
      'globalThis.shared = 1; export function spare({ a: b }) { outer: for (;;) break outer; return { c: b.d, shared }; }',
  },
};

describe('no error and no warning for', () => {
  for (const [name, parts] of Object.entries(NEAR_MISSES)) {
    it(name, () => {
      const loud = check(pluginWith(parts)).findings.filter(({ severity }) => severity !== 'info');
      assert.deepEqual(
        loud.map(({ message }) => message),
        [],
      );
    });
  }
});

it('does not ask for the stored key where Connect is only a link', () => {
  const rulesWith = (installPath: string) =>
    check(
      pluginWith({
        credential: `authType: 'oauth',\ncredentialKind: 'oauth_bundle',\n${installPath}`,
        tool: 'execute: (input) => search(input.query, process.env.ACME_KEY ?? ""),',
        source: 'retrieve: () => [],',
      }),
    ).findings.map(({ rule }) => rule);
  assert.deepEqual(rulesWith(''), ['stored-credential-unread']);
  assert.deepEqual(rulesWith("installPath: 'https://acme.example/connect',"), []);
});
