import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { fromNative } from '../../src/files/native-path';
import { touchesOf } from '../../src/plugin/effects';
import { useScratch } from '../cli/harness';
import { pluginWith } from '../support/parts';
import { check, MODULE } from '../support/plugin';
import { banner, buildPlugin, checkFolder, edit, marksIn, SOURCE } from './project';

const BUILDS = {
  'path comments': { banner },
  'a map': { banner, sourcemap: true },
  'a map, minified': { banner, sourcemap: true, minify: true, keepNames: true },
  'an inline map, minified': { banner, sourcemap: 'inline', minify: true },
  'a map that no comment names': { banner, sourcemap: 'external', minify: true },
  'a map without the sources': { banner, sourcemap: true, sourcesContent: false, minify: true },
  'code splitting': { banner, splitting: true, outdir: 'integrations', outExtension: { '.js': '.mjs' } },
} as const;

const URL = "'https://acme.example/tickets'";

describe('libraries in a bundle', () => {
  const at = useScratch();
  const loadsInNode = () => spawnSync(process.execPath, [at(MODULE)], { env: {} }).status === 0;
  const touches = () => {
    const { plugin } = checkFolder(at());
    return touchesOf(plugin, plugin.connectors[0].tools[0]);
  };

  for (const [name, options] of Object.entries(BUILDS)) {
    it(`are judged as installed ones, with ${name}`, () => {
      const module = `import http from 'axios';
        import { Pool as Connections } from 'pg';
        import * as processes from 'execa';
        const pool = new Connections();`;
      const tool = `async execute() { await http.get(${URL}); await pool.query('SELECT 1'); return processes.execa('git', ['log']); },`;
      buildPlugin(at(), { module, tool }, options);
      assert.deepEqual([loadsInNode(), checkFolder(at()).loads, ...marksIn(at())], [true, 'yes']);

      const writing = `async execute() { await http.delete(${URL}); await (await import('pg')).default.query('DROP TABLE a'); return processes.execa('git', ['push']); },`;
      buildPlugin(at(), { module, tool: writing }, options);
      assert.match(touches().writes.join(), /^DELETE acme\.example\/tickets,DROP.*,git push$/);
    });
  }

  for (const [module, name] of [
    ["import { Pool } from 'pg'; const pool = new Pool();", 'pg'],
    ["import { execa } from 'execa'; const run = () => execa('git', ['log']); export { run };", 'execa'],
  ]) {
    it(`get a warning if ${name} needs a newer Node`, () => {
      buildPlugin(at(), { module }, BUILDS['a map, minified']);
      fs.writeFileSync(at(`node_modules/${name}/package.json`), '{ "engines": { "node": ">=24" } }');
      const { loads, findings } = checkFolder(at());
      assert.deepEqual(
        [loads, ...findings.map(({ rule, at }) => `${rule} ${at.file.path.endsWith(SOURCE)}`)],
        ['unknown', 'node-version true'],
      );
      assert.match(findings[0].message, new RegExp(`"${name}" needs Node ">=24". On Node 22,`));
    });
  }

  it('leave a real one quiet, and keep its parse while another file changes', () => {
    const module = "import { request } from 'undici'; import Ajv from 'ajv'; const ajv = new Ajv();";
    buildPlugin(
      at(),
      { module, tool: `execute: () => request(${URL}, { signal: ajv.signal }),` },
      { banner, sourcemap: true },
    );
    const workspace = new Workspace(disk);
    const parse = () => workspace.check(fromNative(at())).plugin.parses.get(fromNative(at(MODULE)));
    const first = parse();
    edit(at('skills/acme.md'), 'Prefer', 'Use');
    assert.equal(parse(), first);
    assert.ok(first.file.text.length > 1_000_000 && JSON.stringify(first.program).length < 50_000);
    assert.deepEqual(marksIn(at()), []);
  });

  const LOADING = [
    ["import 'pg'; import 'ajv'; import 'undici';", {}, 'no', /^Dynamic require of "events".*"pg".*--banner:js=/],
    ["require('node:fs'); require('node:os');", {}, 'no', /^Dynamic require of "node:fs"/],
    ["import 'optional';", {}, 'yes'],
    ["import 'sometimes';", {}, 'unknown', /^Dynamic require of "util"/],
    ["import 'templates';", { banner }, 'no', /^__dirname is not defined.*--external:templates/],
    ["import 'versioned';", { banner }, 'no', /^There is no file ".\/about.json"/],
    ["import 'undici';", { minify: true }, 'no', /^Dynamic require of "node:/],
  ] as const;
  for (const [module, options, verdict, message] of LOADING) {
    it(`give "${verdict}" for ${module} ${Object.keys(options)}`, () => {
      buildPlugin(at(), { module }, options);
      const { loads, reasons } = checkFolder(at());
      assert.deepEqual([loads, loadsInNode(), reasons.length], [verdict, verdict !== 'no', message ? 1 : 0]);
      if (message) assert.match(reasons[0].message, message);
    });
  }

  it('include clients that throw without their key, which are known with no map too', () => {
    for (const options of [{}, { minify: true }]) {
      buildPlugin(at(), { module: "import Stripe from 'stripe'; new Stripe(process.env.ACME_KEY);" }, options);
      const { loads, reasons } = checkFolder(at());
      assert.deepEqual([loadsInNode(), loads], [false, 'unknown']);
      assert.match(reasons[0].message, /^The client of "stripe" throws when ACME_KEY is not set/);
    }
  });

  it('load once the advice on require is followed', () => {
    buildPlugin(at(), { module: "import 'pg';" }, { sourcemap: true });
    assert.deepEqual(marksIn(at()), ["load-throws in acme.ts: 'pg'"]);
    const [, js] = /--banner:js="(.*)"/.exec(checkFolder(at()).reasons[0].message);
    buildPlugin(at(), { module: "import 'pg';" }, { banner: { js } });
    assert.deepEqual([loadsInNode(), checkFolder(at()).loads], [true, 'yes']);
  });

  it('say that a package which a tool imports will throw there', () => {
    buildPlugin(at(), { tool: "execute: async () => (await import('pg')).Pool.name," });
    const { loads, findings } = checkFolder(at());
    assert.equal(loads, 'yes');
    assert.match(findings.map(({ message }) => message).join(), /^Dynamic require.*throws when Murph calls it\.$/);
  });

  it('leave async functions readable when they are built for an old target', () => {
    const tool = `async execute() { const method = await Promise.resolve('DELETE'); await fetch(${URL}, { method }); },`;
    for (const options of [{}, { minify: true }]) {
      buildPlugin(at(), { tool }, { target: 'es2016', ...options });
      assert.deepEqual(touches().writes, ['DELETE acme.example/tickets']);
    }
  });

  it('do not hide code that was added to the bundle by hand', () => {
    buildPlugin(at(), { module: "import axios from 'axios'; axios.get;" }, { sourcemap: 'external', minify: true });
    fs.appendFileSync(at(MODULE), `fetch(${URL}, { method: 'DELETE' });\n`);
    assert.deepEqual(marksIn(at()), [`write-side-effect in acme.mjs: fetch(${URL}, { method: 'DELETE' })`]);
  });

  it('are not seen in a comment of the author that names one', () => {
    const tool = `execute: () => fetch(${URL}, { method: 'DELETE' }),`;
    const { findings } = check(pluginWith({ module: '// node_modules/axios/index.js', tool }));
    assert.ok(findings.some(({ rule }) => rule === 'write-side-effect'));
  });

  it("follow the author's own modules, whatever the bundler wraps them in", () => {
    const files = {
      'src/old.cjs': `exports.drop = () => fetch(${URL}, { method: 'DELETE' });`,
      'src/late.ts': `export const put = () => fetch(${URL}, { method: 'PUT' });`,
      'src/all.ts': "export { default as http } from 'axios'; export { execa as run } from 'execa';",
    };
    const module = "import { drop } from './old.cjs'; import * as all from './all'; const use = (each) => each;";
    const tool =
      "async execute() { await drop(); use(all).run('git', ['push']); return (await import('./late')).put(); },";
    for (const options of [{}, { minify: true, sourcemap: true }]) {
      buildPlugin(at(), { module, tool, files }, options);
      assert.deepEqual(touches().writes, ['DELETE acme.example/tickets', 'git push', 'PUT acme.example/tickets']);
    }
  });
});
