import assert from 'node:assert/strict';
import { check, MODULE, pluginOf } from '../support/plugin';

const CONNECTOR = "export default { id: 'acme', name: 'Acme', description: 'Acme.', credential: {} };";
const fanOut = Array.from(
  { length: 40 },
  (_, n) => `function f${n}(x) { ${n < 39 ? `f${n + 1}(x); f${n + 1}(x);` : ''} }`,
).join('\n');

describe('past a limit, the verdict is unknown and the limit is named', () => {
  const cases: Record<string, [string, RegExp]> = {
    'an endless loop': ['while (true) {}', /evaluation steps/],
    'an endless loop that catches everything': [
      'for (;;) try { for (;;); } catch {} finally { continue; }',
      /evaluation steps/,
    ],
    'endless recursion': ['(function f() { f(); })();', /nested calls/],
    'endless getters': ['({ get a() { return this.a; } }).a;', /nested calls/],
    'a string that doubles': ['let s = "x"; for (;;) s += s;', /characters/],
    'a string that repeats': ['"x".repeat(2 ** 28);', /characters/],
    'a string that is padded': ['"x".padEnd(2 ** 28);', /characters/],
    'a string that replaces itself': ['let s = "xx"; for (;;) s = s.replaceAll("x", s);', /characters/],
    'many large strings': [
      'const all = []; const s = "x".repeat(9e5); for (let i = 0; ; i++) all.push((s + i).toUpperCase());',
      /evaluation steps/,
    ],
    'an array that doubles': ['let a = [1]; for (;;) a = [...a, ...a];', /items/],
    'an array that is joined': ['Array(9e4).fill("x".repeat(9e5)).join();', /characters/],
    'an array that grows for ever': ['const a = []; for (;;) a.push(a.at(-1), a[0], a.length);', /items|steps/],
    'a huge array': ['new Array(1e9);', /items/],
    'a far index': ['[][4e9] = 1;', /items/],
    'a tree that doubles': [
      'let t = [1]; for (let i = 0; i < 60; i++) t = [t, t]; JSON.stringify(t);',
      /evaluation steps/,
    ],
    'a set that grows for ever': ['const s = new Set(); for (let i = 0; ; i++) s.add(i);', /evaluation steps/],
    'calls that fan out': [`${fanOut} f0(1);`, /evaluation steps/],
    'a pattern that backtracks': ['/(a+)+$/.test("a".repeat(50) + "b");', /regular expression/],
    'slow patterns, many times': [
      'for (;;) /(a+)+$/.test("a".repeat(19) + "b");',
      /regular expression|evaluation steps/,
    ],
    'a circle of prototypes': [
      'const a = {}, b = Object.create(a); Object.setPrototypeOf(a, b); a.x;',
      /nested too deeply/,
    ],
    'deep nesting': [`const x = ${'['.repeat(50_000)}${']'.repeat(50_000)};`, /nested too deeply/],
    'a long chain': [`const x = ${'1 + '.repeat(100_000)}1;`, /nested too deeply/],
  };
  for (const [name, [code, limit]] of Object.entries(cases)) {
    it(name, () => {
      const report = check(pluginOf(`${code}\n${CONNECTOR}`));
      assert.equal(report.loads, 'unknown');
      assert.match(report.reasons.map(({ message }) => message).join(), limit);
    });
  }

  it('too many modules', () => {
    const modules = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`m/${n}.mjs`, '']));
    const report = check(
      pluginOf(
        Object.keys(modules)
          .map((path) => `import '../${path}';`)
          .join('') + CONNECTOR,
        modules,
      ),
    );
    assert.match(report.reasons[0].message, /500 modules/);
  });

  it("leaves a handler's neighbours and the verdict alone", () => {
    const tool = (name, body) => `{ name: 'acme.${name}', sideEffectClass: 'read', execute(input) { ${body} } }`;
    const report = check(
      pluginOf(
        `${fanOut} export default { id: 'acme', credential: {}, tools: [${tool('a', 'f0(input); return 1')}, ${tool('b', 'return missing')}] }`,
      ),
    );
    assert.equal(report.loads, 'yes');
    const rules = report.findings.map(({ rule }) => rule);
    assert.ok(rules.includes('unverified') && rules.includes('undefined-name'));
  });
});

describe('odd keys', () => {
  it("never reach the checker's own objects", () => {
    const report = check({
      'plugin.json': `{ "__proto__": { "id": "x" }, "id": "acme", "name": "A", "description": "A", "capabilities": { "constructor": ["a"], "integrations": ["${MODULE}"] } }`,
      [MODULE]: `Object.prototype.polluted = 1; ({}).__proto__.too = 1; const odd = JSON.parse('{"__proto__": {"a": 1}}');
        export default { id: 'constructor', name: odd, toString: 1, ['__proto__']: 1, credential: { constructor: 1 }, tools: [{ name: '__proto__', sideEffectClass: 'read', hasOwnProperty: 1,
          inputSchema: { properties: { ['__proto__']: {}, constructor: {} }, required: ['valueOf'] }, execute: (input, context) => [input.__proto__, context.constructor.name] }] };`,
    });
    assert.equal(report.loads, 'yes');
    assert.deepEqual(report.cards[0].tools, ['__proto__']);
    assert.ok(!('polluted' in {}) && !('too' in {}));
  });
});
