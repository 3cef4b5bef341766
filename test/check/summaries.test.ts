import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import v8 from 'node:v8';
import vm from 'node:vm';
import fc from 'fast-check';
import { Machine } from '../../src/evaluate/machine/machine';
import { textOf } from '../../src/files/source-file';
import { REAL_PLUGINS } from '../support/connectors';
import { editing, everythingIn, handlers } from '../support/editing';
import { check, MODULE, pluginOf } from '../support/plugin';
import { runs } from '../support/random';

/** The text of each call whose function was evaluated, and not replayed. */
function evaluatedCalls(work: () => unknown) {
  const { calledFrom } = Machine.prototype;
  const calls: string[] = [];
  Machine.prototype.calledFrom = function (site, run) {
    calls.push(textOf(site));
    return calledFrom.call(this, site, run);
  };
  try {
    work();
  } finally {
    Machine.prototype.calledFrom = calledFrom;
  }
  return calls;
}

/** Enough work for a call to be worth a summary. */
const work = (turns: number) => `for (let turn = 0; turn < ${turns}; turn++) String(turn);`;

/** `§` in the handler is where the keys are typed. */
function pluginWith(top: string, helper: string, handler: string, typed = '', turns = 30) {
  return pluginOf(`const API = 'https://acme.example';
    ${top}
    async function helper(given, other) { ${work(turns)} ${helper} }
    export default { id: 'acme', credential: {}, tools: [{
      name: 'acme.search', description: 'Searches.', sideEffectClass: 'read',
      async execute(input) { ${handler.replace('§', typed)} },
    }] };`);
}

const LOG = "console.debug('§');";
const helperCalls = (calls: string[]) => calls.filter((call) => call.startsWith('helper('));

describe('a call in the function that is being edited', () => {
  const REPLAYED: Record<string, [top: string, helper: string, handler: string]> = {
    'makes a request': ['', 'return fetch(API + given, { method: other });', "return helper(input.query, 'DELETE');"],
    'changes its argument': [
      '',
      "given.method = 'PUT';",
      'const options = {}; await helper(options); return fetch(API, options);',
    ],
    'changes a variable of the module': [
      "let method = 'GET';",
      "method = 'DELETE';",
      'await helper(); return fetch(API, { method });',
    ],
    'tests its argument': [
      '',
      "if (!/^\\d+$/.test(given)) throw new Error('No id.');",
      'await helper(input.query); return fetch(`${API}/tickets/${input.query}`);',
    ],
    'gives a test of its argument': [
      '',
      'return given.id !== undefined && /^\\d+$/.test(given.id);',
      'if (await helper(input)) return fetch(`${API}/tickets/${input.id}`);',
    ],
    'uses a client whose errors are replaced': [
      `import axios from 'axios';
      const http = axios.create({ auth: { username: process.env.ACME_KEY } });
      http.interceptors.response.use(undefined, ({ code }) => Promise.reject(new Error(code)));`,
      'try { return await http.get(API); } catch (error) { console.error(error); }',
      'return helper();',
    ],
    'reads a variable': ['', 'return process.env.ACME_KEY?.trim();', 'return { key: await helper() };'],
    'gives a function': [
      '',
      'const method = given; return () => fetch(API, { method });',
      "return (await helper('DELETE'))();",
    ],
    'sets a timer': ['', "setTimeout(() => fetch(API, { method: 'DELETE' }), 5);", 'await helper(); return {};'],
    'waits for a timer': ['', 'await new Promise((resolve) => setTimeout(resolve, 5));', 'await helper(); return {};'],
    'rejects unheard': ['', 'await fetch(API);', 'helper(); return {};'],
    throws: [
      '',
      'throw new Error(`No ${process.env.ACME_KEY}`);',
      'try { await helper(); } catch (error) { console.log(error.message); throw error; }',
    ],
    "goes on with a package's object": [
      "import https from 'node:https';",
      "return given.end('{}');",
      "return helper(https.request(API, { method: 'POST' }));",
    ],
    'is in a loop that it steers': [
      'const seen = [];',
      "if (seen.length > 0) await fetch(API, { method: 'DELETE' }); seen.push(given);",
      'for (const word of input.query.split(" ")) await helper(word); return {};',
    ],
  };
  for (const [name, [top, helper, handler]] of Object.entries(REPLAYED)) {
    it(`is replayed if it ${name}`, () => {
      const type = editing();
      const state = (typed) => pluginWith(top, helper, LOG + handler, typed);
      for (const typed of ['', 'a']) type(state(typed));
      for (const typed of ['ab', 'abc']) {
        let report;
        assert.deepEqual(helperCalls(evaluatedCalls(() => (report = type(state(typed))))), []);
        assert.deepEqual(everythingIn(report), everythingIn(check(state(typed))));
      }
    });
  }

  const SEND = 'return fetch(API, { method: given.method });';
  /** The last key makes the call a write. */
  const EVALUATED: Record<string, [top: string, helper: string, handler: string, typed: string]> = {
    'an argument': ['', 'return fetch(API, { method: given });', "return helper(§'GET');", "'DELETE', "],
    'a field of an argument': ['', SEND, "return helper({ method: 'GET', § });", "method: 'DELETE'"],
    'an object that it reads': [
      'const options = {};',
      'return fetch(API, options);',
      '§ return helper();',
      "options.method = 'DELETE';",
    ],
    'a global': ['', 'return fetch(API, JSON.options);', '§ return helper();', "JSON.options = { method: 'DELETE' };"],
    'which arguments are one object': [
      '',
      `other.method = 'DELETE'; ${SEND}`,
      'const first = {}; let second = {}; § return helper(first, second);',
      'second = first;',
    ],
    'what is known of a value': [
      '',
      "if (!process.env.ACME_DRY) await fetch(API, { method: 'DELETE' });",
      'if (§ process.env.ACME_DRY) await helper(); return {};',
      '!',
    ],
    'a function that it is given': [
      '',
      'return given();',
      'return helper(() => fetch(API §));',
      ", { method: 'DELETE' }",
    ],
  };
  for (const [name, [top, helper, handler, typed]] of Object.entries(EVALUATED)) {
    it(`is evaluated again after a change to ${name}`, () => {
      const type = editing();
      const writes = (keys) =>
        type(pluginWith(top, helper, handler, keys)).findings.some(({ rule }) => rule === 'write-side-effect');
      assert.deepEqual(['', ' ', '  ', typed, ' '].map(writes), [false, false, false, true, false]);
    });
  }

  it('gives what a fresh check gives, wherever in a real connector the keys are typed', () => {
    const BODY = /\) (?:=> )?\{\n/g;
    const STATEMENTS = [
      '',
      ' ',
      'void 0;',
      "console.debug('a');",
      'if (process.env.DEBUG) return;',
      'await;',
      '/**/',
      '/* this */',
      '/* */ return; /* */',
    ];
    const keys = fc.array(fc.constantFrom(...STATEMENTS), { minLength: 4, maxLength: 4 });
    const property = fc.property(fc.constantFrom(...REAL_PLUGINS), fc.nat(), keys, (files, place, statements) => {
      const places = Object.entries(files).flatMap(([path, text]) =>
        path.endsWith('.mjs')
          ? [...text.matchAll(BODY)].map((body) => ({ path, at: body.index + body[0].length }))
          : [],
      );
      fc.pre(places.length > 0);
      const { path, at } = places[place % places.length];
      const type = editing();
      for (const statement of ['', ...statements]) {
        const state = { ...files, [path]: files[path].slice(0, at) + statement + files[path].slice(at) };
        assert.deepEqual(everythingIn(type(state)), everythingIn(check(state)));
      }
    });
    fc.assert(property, { ...runs(40), unbiased: true, endOnFailure: true });
  });
});

describe('a costly call that is repeated', () => {
  const files = pluginWith(
    '',
    'return fetch(API, { method: given });',
    "await helper('GET'); await helper('GET');\nawait helper('GET');\nawait helper('DELETE');\nreturn helper('DELETE');",
    '',
    150,
  );

  it('is replayed within one check', () => {
    assert.deepEqual(helperCalls(evaluatedCalls(() => check(files))), [
      "helper('GET')",
      "helper('GET')",
      "helper('DELETE')",
    ]);
  });

  it("is traced to each caller's own text", () => {
    const places = handlers(check(files))[0].trace.calls.map(({ chain }) => chain[0].start);
    assert.deepEqual(
      places,
      [...files[MODULE].matchAll(/helper\('/g)].map(({ index }) => index),
    );
  });
});

describe('summaries', () => {
  it('let go of the loads before the last few', async () => {
    v8.setFlagsFromString('--expose-gc');
    const collect = vm.runInNewContext('gc');
    const type = editing();
    // These hold on to the evaluation that made them.
    const top = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";
    const state = (typed) => pluginWith(top, 'return typeof require;', `${LOG} return helper();`, typed);
    const loads = Array.from({ length: 40 }, (_, keys) => new WeakRef(type(state('a'.repeat(keys))).plugin.parses));
    await setImmediate();
    collect();
    // The engine's compiler may hold a few for a moment.
    const kept = loads.filter((load) => load.deref()).length;
    assert.ok(kept < 15, `${kept} are kept`);
  });
});
