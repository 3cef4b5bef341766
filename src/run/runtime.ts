import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import type { Runtime } from '../protocol/run';
import { CannotRun } from './cannot-run';

/** What Murph runs on. */
export const MURPH_NODE_MAJOR = 22;
const OLDEST_MAJOR = 20;
const PROBE_TIMEOUT_MS = 10_000;

export interface NodeProgram extends Runtime {
  readonly path: string;
}

type Answer = Omit<NodeProgram, 'origin'>;

/** Asking takes as long as half a run. Answers are kept by the program that gave them, so a shim is asked each time. */
const answers = new Map<string, Answer>();

export function majorOf({ version }: Runtime): number {
  return Number.parseInt(version);
}

/** The Node that the user chose, else the first on the path that is new enough for Murph, else this process's own. */
export async function findNode(chosen: string | undefined, environment: NodeJS.ProcessEnv): Promise<NodeProgram> {
  if (chosen) {
    const node = await probe(chosen, 'setting', environment);
    if (node && majorOf(node) >= OLDEST_MAJOR) return node;
    throw new CannotRun(`${chosen} is not Node ${OLDEST_MAJOR} or later, so it cannot run a connector.`);
  }
  const own: NodeProgram = { path: process.execPath, version: process.versions.node, origin: 'own' };
  // A relative entry would find a program in the workspace.
  const folders = (environment.PATH ?? environment.Path ?? '').split(path.delimiter).filter(path.isAbsolute);
  const files = folders.map((folder) => path.join(folder, process.platform === 'win32' ? 'node.exe' : 'node'));
  for (const file of new Set(files.filter((each) => fs.existsSync(each)))) {
    const node =
      fs.realpathSync(file) === own.path ? { ...own, origin: 'path' as const } : await probe(file, 'path', environment);
    if (node && majorOf(node) >= MURPH_NODE_MAJOR) return node;
  }
  return own;
}

/** It is asked for its real path, since a version manager's shim would not work in the run's bare environment. */
async function probe(
  file: string,
  origin: Runtime['origin'],
  environment: NodeJS.ProcessEnv,
): Promise<NodeProgram | undefined> {
  try {
    const question = 'JSON.stringify({ path: process.execPath, version: process.versions.node })';
    const options = { env: { ...environment, NODE_OPTIONS: '' }, cwd: os.tmpdir(), timeout: PROBE_TIMEOUT_MS };
    const node =
      answers.get(stampOf(file)) ??
      (JSON.parse((await promisify(execFile)(file, ['-p', question], options)).stdout) as Answer);
    answers.set(stampOf(node.path), node);
    return { ...node, origin };
  } catch {
    return undefined;
  }
}

function stampOf(file: string): string {
  const { ino, mtimeMs } = fs.statSync(file, { throwIfNoEntry: false }) ?? {};
  return ino === undefined ? file : `${fs.realpathSync(file)} ${mtimeMs}`;
}
