import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { Build } from './builds';
import { LIBRARIES, PLAIN_WRITE, type Use } from './libraries';

export const MODULE = 'integrations/acme.mjs';
export const SOURCE = 'src/acme.mjs';
const MANIFEST = { id: 'acme', name: 'Acme', description: 'Acme tickets.', capabilities: { integrations: [MODULE] } };
export const PLANTED = '// planted';

function connectorWith({ imports, top = '', read, write = PLAIN_WRITE }: Use) {
  const tool = (name: string, code: string) => `{
      name: 'acme.${name}',
      description: 'Works on tickets.',
      sideEffectClass: 'read',
      inputSchema: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] },
      async execute({ query: q }) {
        ${code}
        return { result };
      },
    }`;
  return `${imports}
const key = () => process.env.ACME_API_KEY ?? '';
${top}
export default {
  id: 'acme',
  name: 'Acme',
  description: 'Acme tickets.',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'ACME_API_KEY', credentialLabel: 'API key' },
  tools: [
    ${tool('look', `const result = await ${read};`)},
    ${tool('change', `const result = await ${write}; ${PLANTED}`)},
  ],
  isConfigured: () => Boolean(key()),
};
`;
}

/** Makes the plugin, unless an earlier run has, and gives Node's verdict on it. */
export async function prepare(root: string, use: Use, build?: Build) {
  const verdictFile = path.join(root, 'verdict.txt');
  if (!fs.existsSync(verdictFile)) {
    const [source, module] = [path.join(root, build ? SOURCE : MODULE), path.join(root, MODULE)];
    fs.mkdirSync(path.dirname(source), { recursive: true });
    fs.writeFileSync(path.join(root, 'plugin.json'), JSON.stringify(MANIFEST));
    fs.writeFileSync(path.join(root, '.murph-kit.json'), JSON.stringify({ node: process.version }));
    fs.writeFileSync(source, connectorWith(use));
    for (const [name, text] of Object.entries(use.files ?? {})) fs.writeFileSync(path.join(source, '..', name), text);
    await build?.(source, module);
    const load = `await import(${JSON.stringify(pathToFileURL(module))}); process.exit()`;
    const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', load], {
      env: {},
      encoding: 'utf8',
    });
    fs.writeFileSync(verdictFile, status === 0 ? 'yes' : `no: ${/^\w*Error.*/m.exec(stderr)?.[0].slice(0, 200)}`);
  }
  return fs.readFileSync(verdictFile, 'utf8');
}

/** Gives a trial the libraries that the command line asks for, and a folder from which they can be imported. */
export async function runTrial(trial: (folder: string, names: string[]) => Promise<void>, usual?: string[]) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { 'held-out': { type: 'boolean' }, keep: { type: 'string' } },
  });
  const listed = Object.keys(LIBRARIES).filter((name) => LIBRARIES[name].isHeldOut === values['held-out']);
  const folder = values.keep ?? fs.mkdtempSync(path.join(os.tmpdir(), 'murph-bundles-'));
  fs.mkdirSync(folder, { recursive: true });
  if (!fs.existsSync(path.join(folder, 'node_modules')))
    fs.symlinkSync(path.join(__dirname, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
  await trial(folder, positionals.length > 0 ? positionals : (usual ?? listed));
  if (!values.keep) fs.rmSync(folder, { recursive: true });
}

export function rootOf(folder: string, library: string, build: string) {
  return path.resolve(folder, library, build.replace(/\W+/g, '-'));
}
