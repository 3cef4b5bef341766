import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Files, writeFiles } from '../test/editor/harness/files';

export const PROJECT = path.join(__dirname, '..');
export const KIT = [process.execPath, path.join(PROJECT, 'dist/cli.js')];
export const ESLINT = [process.execPath, path.join(PROJECT, 'node_modules/eslint/bin/eslint.js')];
/** The command that npm installs, as a user runs it. */
export const TSC = [process.execPath, path.join(__dirname, 'node_modules/typescript/bin/tsc')];

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'murph-bench-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

/** A folder of plugins, with the settings that make each peer check the same modules. */
export function makeWorkspace(plugins: Record<string, Files>) {
  const folder = fs.mkdtempSync(path.join(scratch, 'workspace-'));
  for (const [id, files] of Object.entries(plugins)) writeFiles(path.join(folder, id), files);
  const compilerOptions = {
    allowJs: true,
    checkJs: true,
    noEmit: true,
    strict: false,
    skipLibCheck: true,
    module: 'nodenext',
    target: 'es2023',
    types: ['node'],
    typeRoots: [path.join(__dirname, 'node_modules/@types')],
  };
  const from = (name: string) => `require(${JSON.stringify(require.resolve(name))})`;
  writeFiles(folder, {
    'tsconfig.json': JSON.stringify({ compilerOptions, include: ['**/*.mjs'] }),
    'eslint.config.cjs': `module.exports = [${from('@eslint/js')}.configs.recommended, { languageOptions: { globals: ${from('globals')}.node } }];`,
  });
  return folder;
}
