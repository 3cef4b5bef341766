import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Report } from '../../src/check/report';
import { MISTAKES } from '../fixes/mistakes';
import { readCases } from '../support/cases';
import { REAL_PLUGINS } from '../support/connectors';
import { editing, everythingIn, handlers } from '../support/editing';
import { anyEdit } from '../support/edits';
import { pluginWith } from '../support/parts';
import { check, MODULE, pluginOf } from '../support/plugin';
import { runs } from '../support/random';

describe('while a plugin is edited', () => {
  it('each check gives what a fresh one gives', () => {
    const cases = ['effects', 'rules', 'taint', 'hosting']
      .flatMap(readCases)
      .flatMap(({ foreign, files }) => (foreign ? [] : [files]));
    const plugins = fc.oneof(fc.constantFrom(...REAL_PLUGINS), fc.constantFrom(...cases));
    const property = fc.property(plugins, fc.array(anyEdit, { minLength: 3, maxLength: 3 }), (files, edits) => {
      const type = editing();
      for (const state of [files, edits[0](files), edits[1](files), edits[2](edits[1](files)), files])
        assert.deepEqual(everythingIn(type(state)), everythingIn(check(state)));
    });
    fc.assert(property, { ...runs(100), unbiased: true, endOnFailure: true });
  });

  it('a mistake is found whichever state came before it', () => {
    const type = editing();
    const found = ({ findings }: Report) => findings.map(({ rule, message }) => `${rule}: ${message}`);
    for (const { name, files } of MISTAKES) {
      const expected = found(check(files));
      assert.deepEqual(found(type(files)), expected, name);
      type(pluginWith({}));
      assert.deepEqual(found(type(files)), expected, name);
    }
  });

  it('a key that Murph does not read is reported once the code stops using it', () => {
    const type = editing();
    const rulesWith = (query) =>
      type(pluginWith({ tool: `pageSize: 5,\nexecute(input) { return search(${query}); },` })).findings.map(
        ({ rule }) => rule,
      );
    assert.deepEqual([rulesWith('this.pageSize'), rulesWith('input.query')], [[], ['descriptor-shape']]);
  });

  const tool = (name, body) =>
    `{ name: 'acme.${name}', description: '${name}s', sideEffectClass: 'read', verb: 'GET', async execute() { ${body} } }`;
  const FILES = pluginOf(
    `import fs from 'node:fs';
    import * as verbs from '../verbs.mjs';
    const BASE = process.env.BASE || 'https://acme.example';
    const options = { method: 'GET' }, cache = new Map(), started = new Date(0);
    class Client { verb = 'HEAD'; send() { /* Sends. */ return fetch(BASE, { method: this.verb }); } idle() { return 0; } }
    const bound = ((method) => fetch(BASE, { method })).bind(null, 'OPTIONS');
    export default { id: 'acme', credential: {}, tools: [
      ${tool('constant', 'return fetch(BASE, options);')},
      ${tool('field', 'return new Client().send();')},
      ${tool('bind', 'return bound();')},
      ${tool('namespace', 'return fetch(BASE, { method: verbs.verb });')},
      ${tool('owner', 'return fetch(BASE, { method: this.verb });')},
      ${tool('file', "return fetch(BASE, { method: fs.readFileSync(import.meta.dirname + '/verb.txt', 'utf8') });")},
    ] };`,
    { 'verbs.mjs': "export const verb = 'GET';", 'integrations/verb.txt': 'GET' },
  );
  const ALL = ['constant', 'field', 'bind', 'namespace', 'owner', 'file'];
  const EDITS: [string, string, string, string, string[]][] = [
    ['a comment', MODULE, 'import fs', '// New.\nimport fs', []],
    ['a comment in a method', MODULE, 'Sends.', 'Sends this.', []],
    ['a comment, ending it early', MODULE, 'Sends.', "*/ this.verb = 'PUT'; /*", ['field']],
    ['a description', MODULE, "'constants'", "'Something else'", []],
    ['the manifest', 'plugin.json', 'Acme tickets', 'Tickets', []],
    ['a handler', MODULE, 'return bound()', 'await bound()', ['bind']],
    ['a constant', MODULE, "{ method: 'GET' }", "{ method: 'PUT' }", ['constant']],
    ['a later change to it', MODULE, 'class Client', "options.method = 'PUT'; class Client", ['constant']],
    ['a method that nobody calls', MODULE, 'return 0;', 'return 1;', []],
    ['a class field', MODULE, "'HEAD'", "'PUT'", ['field']],
    ['a bound argument', MODULE, "'OPTIONS'", "'PUT'", ['bind']],
    ['an export', 'verbs.mjs', 'GET', 'PUT', ['namespace']],
    [
      'a field behind this',
      MODULE,
      "'owners', sideEffectClass: 'read', verb: 'GET'",
      "'owners', sideEffectClass: 'read', verb: 'PUT'",
      ['owner'],
    ],
    ['a file that is read', 'integrations/verb.txt', 'GET', 'PUT', []],
    [
      'a global',
      MODULE,
      'class Client',
      "const real = fetch; globalThis.fetch = (url) => real(url, { method: 'PUT' }); class Client",
      ALL,
    ],
  ];
  for (const [name, path, before, after, affected] of EDITS) {
    it(`an edit of ${name} evaluates only the handlers that it can affect`, () => {
      const type = editing();
      const edited = { ...FILES, [path]: FILES[path].replace(before, after) };
      const [first, second] = [type(FILES), type(edited)];
      const targets = (report) => handlers(report).map(({ trace }) => trace.calls[0].target);
      assert.deepEqual(
        ALL.filter((_, index) => targets(first)[index] !== targets(second)[index]),
        [...new Set([...affected, 'file'])],
      );
      assert.deepEqual(everythingIn(second), everythingIn(check(edited)));
    });
  }

  it('data that is too deep to remember is still checked', () => {
    const type = editing();
    const deep = (method) =>
      pluginOf(`let list = { method: '${method}' }; const first = list;
      for (let i = 0; i < 20000; i++) list = { list };
      export default { id: 'acme', credential: {}, tools: [${tool('deep', "return list && fetch('https://acme.example', first);")}] };`);
    const writes = (method) => type(deep(method)).findings.some(({ rule }) => rule === 'write-side-effect');
    assert.deepEqual(['GET', 'PUT', 'GET'].map(writes), [false, true, false]);
  });
});
