import fs from 'node:fs';
import path from 'node:path';
import { type BuildOptions, buildSync } from 'esbuild';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { fromNative } from '../../src/files/native-path';
import { textOf } from '../../src/files/source-file';
import { PROJECT } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { type Parts, pluginWith } from '../support/parts';
import { MODULE } from '../support/plugin';

export const SOURCE = 'src/acme.ts';

export const banner = {
  js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
};

const STEPS = [...'abcdefghijklmnop'].map((letter) => `step_${letter}`);

/** Stand-ins in the forms that packages come in. Each holds what would be a finding in the author's code. */
const PACKAGES = {
  'axios/package.json': '{ "type": "module", "main": "lib/axios.js" }',
  'axios/lib/axios.js': `const token = 'ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';
    const send = (method) => async (url) => { if (url === 'boom') throw new Error(window.name + token); return fetch(url, { method }); };
    export default { get: send('PUT'), delete: send('GET') };`,
  'pg/index.js': `const { EventEmitter } = require('events');
    exports.Pool = class extends EventEmitter { query() { throw new Error('no database'); } };`,
  'execa/package.json': '{ "type": "module" }',
  'execa/index.js': 'export function execa(file) { return [file]; }',
  'desk/package.json': '{ "type": "module" }',
  'desk/index.js': `import { request } from 'node:https';
    ${STEPS.map((step) => `function ${step}(value) { if (typeof value === 'function') throw new TypeError('${'Not a value. '.repeat(40)}'); return Reflect.apply(String, this, [value]); }`).join('\n')}
    export function send(url, options) { return request([${STEPS}].reduce((text, step) => step(text), url), options); }
    export class Desk { tickets = new Proxy({}, { get: (_, name) => (id) => send(id, { [Symbol.for(name)]: typeof id === 'function' }) }); static Error = RangeError; }`,
  'stripe/index.js': `module.exports = function (key) { if (!key) throw new Error('Neither apiKey nor config.authenticator provided'); this.notes = '${'.'.repeat(7000)}'; };`,
  'optional/index.js': `try { require('fs'); } catch {}
    if (typeof window !== 'undefined') require('path');
    exports.later = () => require('os');`,
  'sometimes/index.js': "if (process.env.DEBUG) require('util'); exports.a = 1;",
  'templates/index.js': "exports.folder = __dirname + '/views';",
  'versioned/package.json': '{ "type": "module" }',
  'versioned/index.js': `import { createRequire } from 'node:module';
    const load = createRequire(import.meta.url ?? __filename);
    export const { version } = load('./about.json');`,
  'versioned/about.json': '{ "version": "1" }',
};

/** These rules would ask for code that is beside the point here. */
const SETTINGS = JSON.stringify({ rules: { 'no-timeout': 'off', 'stops-murph': 'off', 'handler-result': 'off' } });

/** Writes a plugin whose connector is TypeScript, and builds it. The project's own packages can be imported too. */
export function buildPlugin(root: string, parts: Parts, options: BuildOptions = {}) {
  const { [MODULE]: code, ...others } = pluginWith(parts);
  writeFiles(path.join(root, 'node_modules'), PACKAGES);
  writeFiles(root, {
    ...others,
    '.murph-kit.json': SETTINGS,
    [SOURCE]: code.replace('search(query,', 'search(query: string,'),
  });
  rebuild(root, options);
}

export function rebuild(root: string, options: BuildOptions) {
  buildSync({
    absWorkingDir: root,
    entryPoints: [SOURCE],
    ...(options.outdir ? {} : { outfile: MODULE }),
    nodePaths: [path.join(PROJECT, 'node_modules')],
    bundle: true,
    platform: 'node',
    format: 'esm',
    logLevel: 'silent',
    ...options,
  });
}

export function checkFolder(root: string) {
  return new Workspace(disk).check(fromNative(root));
}

/** `rule in file: the text that is underlined`, for each finding. */
export function marksIn(root: string) {
  return checkFolder(root).findings.map(({ rule, at }) => `${rule} in ${path.basename(at.file.path)}: ${textOf(at)}`);
}

export function edit(file: string, old: string | RegExp, text: string) {
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(old, text));
}
