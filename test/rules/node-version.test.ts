import assert from 'node:assert/strict';
import { Workspace } from '../../src/check/workspace';
import { describeVersions, versionsFor } from '../../src/evaluate';
import { type Parts, pluginWith } from '../support/parts';
import { check, filesAt, findingsOf, marks, ROOT } from '../support/plugin';
import { packagesFor } from '../support/top-levels';

const SETTINGS = '.murph-kit.json';

function on(node: string | undefined, parts: Parts) {
  return pluginWith({ ...parts, files: { ...parts.files, ...(node && { [SETTINGS]: JSON.stringify({ node }) }) } });
}

/** Each with the Nodes that lack it, one of those, and one that has it. */
const FEATURES: [Parts, string, string, string][] = [
  [{ module: "new URLPattern({ pathname: '/a' });" }, 'Node 22', '22', '24'],
  [{ module: 'Error.isError(1);' }, 'Node 22', '22.22', '24.16'],
  [{ module: "import { isString } from 'node:util';" }, 'Node 24', '24', '22'],
  [{ module: "import { zstdDecompressSync } from 'node:zlib';" }, 'Node 22.13', '22.13', '22.17'],
  [{ module: "import * as zlib from 'zlib'; zlib.zstdCompressSync('');" }, 'Node 22.13', '22.13.1', '24'],
  [{ module: "import crypto from 'node:crypto'; crypto.randomUUIDv7();" }, 'Node 22 and 24.3 to 24.11', '24.8', '25'],
  [{ module: 'async function f() { await using a = null; }' }, 'Node 22', '22', '24'],
  [{ module: 'const f = () => /(?<a>a)|(?<a>b)/;' }, 'Node 22', '22', '24'],
  [{ module: "new RegExp('(?i:a)b');" }, 'Node 22', '22', '24'],
];

describe('what only some Nodes have', () => {
  for (const [parts, lacking, without, having] of FEATURES) {
    it(parts.module, () => {
      const { loads, findings } = check(on(undefined, parts));
      assert.deepEqual(
        [loads, ...findings.map(({ severity, rule }) => `${severity} ${rule}`)],
        ['unknown', 'warning node-version'],
      );
      assert.ok(findings[0].message.includes(`On ${lacking}, Murph refuses`), findings[0].message);

      const refused = check(on(without, parts));
      assert.deepEqual([refused.loads, ...refused.findings.map(({ rule }) => rule)], ['no', 'node-version']);
      const loaded = check(on(having, parts));
      assert.deepEqual([loaded.loads, ...loaded.findings.map(({ message }) => message)], ['yes']);
    });
  }

  it('refuses a TypeScript module on the Nodes that do not strip types', () => {
    const parts = { module: "import './types.ts';", files: { 'integrations/types.ts': '' } };
    assert.match(
      findingsOf(on(undefined, parts), 'node-version')[0].message,
      /On Node 22\.13 to 22\.17, Murph refuses/,
    );
    assert.equal(check(on('22.13', parts)).loads, 'no');
  });

  it('refuses code that fails on each Node for a reason of its own', () =>
    assert.equal(
      check(on(undefined, { module: "import { isString } from 'node:util'; Error.isError(1);" })).loads,
      'no',
    ));

  it('does not settle a version between two records that differ', () =>
    assert.equal(check(on('22.15', { module: "import { zstdCompress } from 'node:zlib';" })).loads, 'unknown'));

  it('warns of a handler, which does not bear on loading', () => {
    const files = on(undefined, { tool: 'execute: (input) => search(RegExp.escape(input.query)),' });
    assert.deepEqual(
      [check(files).loads, ...marks(files, 'node-version')],
      ['yes', 'warning: RegExp.escape(input.query)'],
    );
  });

  for (const body of [
    'return RegExp.escape ? RegExp.escape(input.query) : input.query;',
    "return 'escape' in RegExp ? RegExp.escape(input.query) : input.query;",
    'return RegExp.escape?.(input.query) ?? input.query;',
    'return (RegExp.escape ?? String)(input.query);',
    "if (typeof URLPattern === 'undefined') return {}; return new URLPattern({}).test(input.query);",
    'const { URLPattern: Pattern } = globalThis; return Pattern ? new Pattern({}).test(input.query) : {};',
    'try { return RegExp.escape(input.query); } catch { return input.query; }',
    'return parseInt(process.versions.node) >= 24 ? RegExp.escape(input.query) : input.query;',
  ])
    it(`is quiet about ${body}`, () =>
      assert.deepEqual(marks(on(undefined, { tool: `execute(input) { ${body} },` }), 'node-version'), []));

  it('follows a change of the setting, with handlers remembered', () => {
    const parts = { tool: 'execute: (input) => search(RegExp.escape(input.query)),' };
    let files = filesAt(on('24', parts));
    const workspace = new Workspace({
      read: (path) => files.read(path),
      list: (path) => files.list(path),
      realPath: (path) => path,
    });
    const severities = ['24', '24', '22', '24', undefined].map((node) => {
      files = filesAt(on(node, parts));
      workspace.affectedBy(`${ROOT}/${SETTINGS}`);
      return workspace.check(ROOT, true).findings.find(({ rule }) => rule === 'node-version')?.severity;
    });
    assert.deepEqual(severities, [undefined, undefined, 'error', undefined, 'warning']);
  });
});

describe('a package that names its Nodes', () => {
  const needing = (range: unknown, node?: string, parts: Parts = { module: "import 'undici';" }) =>
    check(
      on(node, {
        ...parts,
        files: {
          'node_modules/undici/package.json': JSON.stringify({ name: 'undici', engines: { node: range } }),
          'node_modules/undici/index.js': '',
        },
      }),
    );
  const outcome = ({ loads, findings }) => [loads, ...findings.map(({ severity, rule }) => `${severity} ${rule}`)];

  it('gets a warning that names the others', () => {
    const report = needing('>=22.19.0');
    assert.deepEqual(outcome(report), ['unknown', 'warning node-version']);
    assert.match(
      report.findings[0].message,
      /"undici" needs Node ">=22.19.0". On Node 22.13 to 22.17, Murph may refuse/,
    );
    assert.match(needing('^20.19 || >= 24').findings[0].message, /On Node 22, /);
  });

  it('is judged for the Node that the settings name', () => {
    assert.deepEqual(outcome(needing('>=22.19.0', '24')), ['yes']);
    assert.match(needing('>=22.19.0', '22.13').findings[0].message, /names Node 22.13/);
  });

  for (const range of ['>=18', '^14 || ^16', '^20 || ^22', '*', 'any at all', 22, undefined])
    it(`is quiet about ${range}`, () => assert.deepEqual(outcome(needing(range)), ['yes']));

  it('does not bear on loading in a handler, and is optional inside try', () => {
    const tool = "async execute() { await import('undici'); return {}; },";
    assert.deepEqual(outcome(needing('>=24', undefined, { tool })), ['yes', 'warning node-version']);
    const module = "try { await import('undici'); } catch {}";
    assert.deepEqual(outcome(needing('>=24', undefined, { module })), ['yes']);
  });
});

describe('require of an ES module', () => {
  const requiring = (helper: string) =>
    check(
      pluginWith({
        module: "import { createRequire } from 'node:module';\ncreateRequire(import.meta.url)('./helper.mjs').start();",
        files: { 'integrations/helper.mjs': helper },
      }),
    ).loads;

  it('works on every Node', () => assert.equal(requiring('export async function start() { await 1; }'), 'yes'));
  it('gives the export named module.exports', () =>
    assert.equal(requiring("const api = { start() {} }; export { api as 'module.exports' };"), 'yes'));
  it('fails with a top-level await', () => assert.equal(requiring('await 1; export function start() {}'), 'no'));
});

describe('the node setting', () => {
  it('stands for the records nearest to it', () =>
    assert.deepEqual(
      ['22', 'v24.16.0', '24.x', '22.15', '24.0', '23', '26'].map((text) => describeVersions(versionsFor(text))),
      ['Node 22', 'Node 24.16', 'Node 24', 'Node 22.13 to 22.17', 'Node 24.3', 'Node 22.22 and 24.3', 'Node 24.16'],
    ));

  for (const value of ['"20"', '"22.12"', '"latest"', '24.1', '[]'])
    it(`is reported if it is ${value}`, () =>
      assert.deepEqual(marks(pluginWith({ files: { [SETTINGS]: `{ "node": ${value} }` } }), 'kit-config'), [
        `warning: ${value}`,
      ]));
});

describe('what a polyfill adds', () => {
  const verdictOf = (module: string) => check(pluginWith({ module, files: packagesFor(module) })).loads;

  it('is not taken to be missing', () => {
    assert.equal(verdictOf("import 'urlpattern-polyfill';\nnew URLPattern({});"), 'yes');
    assert.equal(verdictOf("import 'reflect-metadata';\nReflect.defineMetadata('a', 1, {});"), 'yes');
    assert.equal(verdictOf("Reflect.defineMetadata('a', 1, {});"), 'no');
  });

  it('does not hide a misspelt variable', () =>
    assert.equal(verdictOf("import 'urlpattern-polyfill';\nsaerch();"), 'no'));
});
