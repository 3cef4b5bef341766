import assert from 'node:assert/strict';
import { outlineOf, type Snapshot } from '../../src/evaluate';
import { textOf } from '../../src/files/source-file';
import { load } from './evaluate';

/** A value in short: `a|b` is a choice, `a?` may be absent, `...a` is any number of them, and `?` is unknown. */
function sketch(value: Snapshot): string {
  const mark = ({ presence }) => (presence === 'always' ? '' : '?');
  if (value.kind === 'choice') return value.options.map(sketch).join('|');
  if (value.kind === 'list')
    return `[${[...value.items.map((item) => sketch(item.value) + mark(item)), ...(value.rest ? [`...${sketch(value.rest)}`] : [])]}]`;
  if (value.kind === 'fields')
    return `{${[...value.fields].map(([key, field]) => `${key}${mark(field)}:${sketch(field.value)}`)}${value.open ? ',...' : ''}}`;
  return value.kind === 'unknown' ? '?' : outlineOf(value);
}

const FLAGS = 'const { A, B } = process.env;';

describe('values that depend on the environment', () => {
  const cases = {
    'export default A ? 1 : 2': '2|1',
    'let x = 1; if (A) x = 2; export default x': '1|2',
    'const o = {}; if (!A) o.k = 1; export default o': '{k?:1}',
    'const l = [1]; if (A) l.push(2); if (B) l.push(3); l.push(4); export default l': '[1,2?,3?,4]',
    'const l = []; if (A) { l.push(1); if (B) l.push(2); } export default l': '[1?,2?]',
    'export default [1, A && 2, 3].filter(Boolean)': '[1,2?,3]',
    'export default [1, ...(A ? [2, 3] : [])].map((n) => n * 2)': '[2,4?,6?]',
    'const o = {}; function f() { if (A) { o.k = 1; return; } o.k = 2; } f(); export default o.k': '2|1',
    'function f() { if (A) return 1; if (A) return 2; return 3; } export default f()': '3|1',
    'function f() { const o = {}; if (B) o.k = 1; o.j = 2; return o; } export default A ? f().j : 2': '2',
    'const m = A ? "PUT" : "GET"; export default m === "GET" ? m : "other"': 'GET|other',
    'let r = 0; for (const n of [1, 2, 3]) { if (A && n === 2) break; r = n; } export default r': '3|1',
    'let r; switch (A) { case "x": r = 1; break; case undefined: r = 2; break; default: r = 3; } export default r':
      '2|1|3',
    'const l = []; for (const part of (A ?? "").split(",")) l.push(1); export default l': '[1?,...1]',
    'let n = 0; while (n < Number(A ?? 0)) n++; export default n': '0|?',
    'export default `x/${A}/y`': 'x/{A}/y',
    'let r = 1; try { r = JSON.parse(A ?? "2"); } catch { r = 3; } export default r': '2|?|3',
    'let r; try { r = new URL(A).protocol; } catch { r = "none"; } export default r': 'none|?',
    'export default { a: 1, ...JSON.parse(A ?? "{}"), b: 2 }': '{a:1|?,b:2,...}',
  };
  for (const [code, expected] of Object.entries(cases))
    it(code, () => assert.equal(sketch(load(FLAGS + code).value), expected));
});

describe('throwing while loading', () => {
  const faults = (code) =>
    load(`${FLAGS}${code};export default 1`).trace.faults.map(({ certain }) => (certain ? 'certain' : 'possible'));
  const cases = {
    'if (!A) throw new Error()': ['possible'],
    'if (A) throw 1; else throw 2': ['certain'],
    'A.trim()': ['possible'],
    'new URL(A)': ['possible'],
    'JSON.parse(A)': ['possible'],
    'await fetch("https://acme.example")': ['possible'],
    'const need = (v) => { if (v) return v; throw 1; }; need(A).trim()': ['possible'],
    'const fail = () => { throw 1; }; const key = A ?? fail(); key.trim()': ['possible'],
    'one; two': ['certain', 'certain'],
    'const x = missing; x.y.z; x()': ['certain'],
    'if (A) A.trim()': [],
    'if (A && B) A.trim() + B.trim()': [],
    '(() => { if (!A || !B) return; A.trim(); B.trim(); })()': [],
    'if (typeof A === "string") A.trim()': [],
    'if (A !== undefined) A.trim()': [],
    'if (A?.trim()) new URL(A)': [],
    'const set = Boolean(A); if (set) A.trim()': [],
    'let client; if (A) client = { go() {} }; if (client) client.go(); client?.go()': [],
    'try { if (!A) throw 1; } catch {}': [],
    'await fetch("https://acme.example").catch(() => null)': [],
  };
  for (const [code, expected] of Object.entries(cases)) it(code, () => assert.deepEqual(faults(code), expected));
});

describe('handlers', () => {
  const requests = (trace) => trace.calls.map(({ target }) => target.steps.at(-1).args.map(sketch).join(' '));

  it('each start from the state after loading', () => {
    const { call } = load('let n = 0; const seen = []; export default () => [++n, seen.push(1)]');
    assert.deepEqual([sketch(call().result), sketch(call().result)], ['[1,1]', '[1,1]']);
  });

  it('see an outside call with the values of that moment, and the calls that led to it', () => {
    const { trace } = load(`const send = (path, options) => fetch('/v1' + path, options);
      export default async (input) => { const options = { method: 'GET' }; await send('/a/' + input.id, options); options.method = 'PUT'; }`).call();
    assert.deepEqual(requests(trace), ['/v1/a/{id} {method:GET}']);
    assert.deepEqual(trace.calls[0].chain.map(textOf), [
      "send('/a/' + input.id, options)",
      "fetch('/v1' + path, options)",
    ]);
  });

  it('reach what only a later turn of a loop does', () => {
    const { trace } = load(
      `export default async (input) => { for (let page = 0; page < input.pages; page++) if (page > 5) await fetch('/late'); }`,
    ).call();
    assert.deepEqual(requests(trace), ['/late']);
  });

  it('follow recursion without running out of steps', () => {
    const { trace } =
      load(`async function walk(node, depth) { if (depth === 3) await fetch('/deep'); for (const child of node.children) await walk(child, depth + 1); }
      export default (input) => walk(input, 0)`).call();
    assert.deepEqual([trace.gaps, [...new Set(requests(trace))]], [[], ['/deep']]);
  });

  it('record what they read, through helpers and destructuring', () => {
    const { trace } = load(
      `const pick = ({ a: { b } }) => b; export default (input) => [pick(input), input.c?.d, process.env.KEY]`,
    ).call();
    assert.deepEqual(
      trace.reads.map(({ path, guarded }) => path.join('.') + (guarded ? '' : '!')),
      ['input.a', 'input.a.b!', 'input.c', 'input.c.d', 'env.KEY'],
    );
  });
});
