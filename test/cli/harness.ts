import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Files, HELPER, pluginFiles, writeFiles } from '../editor/harness/files';

export const PROJECT = path.resolve(__dirname, '../..');
let isBuilt = false;

/** The path of a bundle, built afresh once a run so that no test passes on old code. */
export function bundle(name: 'cli' | 'server') {
  if (!isBuilt) execFileSync(process.execPath, ['scripts/build.mjs'], { cwd: PROJECT });
  isBuilt = true;
  return path.join(PROJECT, 'dist', `${name}.js`);
}

/** Gives each test of a suite an empty folder, with a space and an accent in its path. */
export function useScratch() {
  let folder: string;
  beforeEach(() => {
    folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'murph kït-')));
  });
  afterEach(() => fs.rmSync(folder, { recursive: true, maxRetries: 5 }));
  return (...names: string[]) => path.join(folder, ...names);
}

export function murphKit(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  return spawnSync(process.execPath, [bundle('cli'), ...args], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, MURPH_HOME: path.join(cwd, 'home'), ...env },
  });
}

export const withWriteTool = (files: Files) => (files[HELPER] = files[HELPER].replace("'read'", "'write'"));

/** Writes a small plugin named after its folder, and gives a function that makes paths in it. */
export function writePlugin(root: string, alter?: (files: Files) => unknown) {
  const files = pluginFiles(path.basename(root));
  alter?.(files);
  writeFiles(root, files);
  return (name: string) => path.join(root, name);
}
