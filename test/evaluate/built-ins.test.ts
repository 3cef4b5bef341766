import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { BUILT_IN_ROWS, MODELLED_ROWS, namesOf } from '../../src/evaluate/builtins/loading/table';
import { inheritedMember, isGlobalName, isOwner } from '../../src/evaluate/node/record';
import { load } from './evaluate';
import { assertEvaluatesTo, runInNode } from './in-node';

const ROWS = [...BUILT_IN_ROWS, ...MODELLED_ROWS];
const IMPORTS = 'assert async_hooks child_process crypto events fs https module os path querystring url util v8 zlib'
  .split(' ')
  .map((name) => `import ${name} from 'node:${name}';`)
  .join('');

describe('the table of built-ins', () => {
  const examples = ROWS.flatMap((row) =>
    (['loads', 'throws'] as const).flatMap((outcome) => (row[outcome] ? [{ code: row[outcome], outcome }] : [])),
  );
  let inNode: string[];
  before(() => {
    const script = `Promise.allSettled(${JSON.stringify(examples.map(({ code }) => IMPORTS + code))}
      .map((text) => import('data:text/javascript,' + encodeURIComponent(text))))
      .then((all) => console.log(JSON.stringify(all.map(({ status }) => status === 'rejected' ? 'throws' : 'loads'))))`;
    inNode = JSON.parse(
      execFileSync(process.execPath, ['--input-type=module'], { input: script, env: {}, encoding: 'utf8' }),
    );
  });

  examples.forEach(({ code, outcome }, index) =>
    it(`${code} ${outcome}`, () => {
      const { faults } = load(IMPORTS + code).trace;
      assert.deepEqual([inNode[index], faults.length > 0 ? 'throws' : 'loads'], [outcome, outcome], faults[0]?.message);
    }),
  );

  it('names only what some Node has, and each once', () => {
    const names = ROWS.flatMap(namesOf);
    const exists = (name: string) => {
      const [, owner, key] = /^(.*)\.([^.]+)$/.exec(name.replace(/\(\)\..*/, '')) ?? [];
      return isOwner(name.replace(/\(\)\..*|\.\*$/, '')) || isGlobalName(name) || inheritedMember(owner, key ?? '');
    };
    assert.deepEqual(
      names.filter((name, index) => !exists(name) || names.indexOf(name) < index),
      [],
    );
  });
});

describe('a call of a built-in while loading', () => {
  const kindsOf = (code: string) => load(code).trace.faults.map(({ kind }) => kind);

  it('is unverified if the table has no row for it', () =>
    assert.deepEqual(kindsOf("import vm from 'node:vm'; vm.runInNewContext('1');"), ['unverified']));

  it('stays so through an async helper, and not through a catch', () => {
    assert.deepEqual(kindsOf('await (async () => new WebAssembly.Memory({}))();'), ['unverified']);
    assert.deepEqual(kindsOf('try { new WebAssembly.Memory({}); } catch {}'), []);
  });

  it("is tried without the author's code or a large allocation", () => {
    const started = performance.now();
    const kinds = kindsOf(`
      new Date().constructor.constructor('globalThis.wasRun = true');
      Uint8Array.from([1], () => { globalThis.wasRun = true; });
      for (const size of [2e9, '2e9', [2e9], { length: 2e9 }, new Date(2e9), Date.UTC(1970, 0, 20)]) new Uint8Array(size).fill(1);
      let text = Buffer.alloc(2e9).join('a'.repeat(9999));
      for (let turn = 0; turn < 20; turn++) text = Buffer.from(text).join(text);`);
    assert.deepEqual([kinds.includes('throw'), 'wasRun' in globalThis], [false, false]);
    assert.ok(performance.now() - started < 5000);
  });
});

describe('reflection on built-ins agrees with Node:', () => {
  const EXPRESSIONS = `
    [Object.hasOwn(Object.prototype, 'isPrototypeOf'), Object.hasOwn(Array.prototype, 'hasOwnProperty'), Object.hasOwn([], 'length')]
    ['copyWithin' in [], Symbol.toStringTag in Map.prototype, 'format' in Date.prototype, 'length' in [], 'name' in Date]
    [typeof Date.now, typeof Blob, typeof Atomics, typeof Intl.Collator.supportedLocalesOf, typeof process.hrtime.bigint]
    [typeof process.platform, typeof Error.stackTraceLimit, typeof Error.captureStackTrace, typeof new Date().getDay]
    [Object.keys(Math), Object.getOwnPropertyNames(Boolean.prototype).sort(), Object.keys(console).includes('log')]
    typeof Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'byteLength').get
    Object.getOwnPropertyDescriptor(Array.prototype, 'at').enumerable
    [Object.getOwnPropertyDescriptor(function (a) {}, 'length').value, Object.getOwnPropertyDescriptor([1], 'length').value]
    'then' in Object.getOwnPropertyDescriptors(Promise.prototype)
    [Object.getPrototypeOf(TypeError) === Error, Object.getPrototypeOf(Int8Array) === Object.getPrototypeOf(Uint8Array)]
    [Object.getPrototypeOf(new Date()) === Date.prototype, Date.prototype.constructor === Date, Date.name]
    [Object.getOwnPropertySymbols({ [Symbol('a')]: 1 }).length, Reflect.ownKeys({ a: 1, [Symbol('b')]: 2 }).length]
    Object.getOwnPropertySymbols(Set.prototype).includes(Symbol.iterator)
    (await import('node:buffer')).Buffer === Buffer`
    .trim()
    .split(/\s*\n\s*/);
  const programs = EXPRESSIONS.map((text) => `export default ${text};`);
  let expected: unknown[];
  before(() => (expected = runInNode(programs)));

  EXPRESSIONS.forEach((text, index) => it(text, () => assertEvaluatesTo(programs[index], expected[index])));
});
