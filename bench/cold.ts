import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { duration, percentile, row } from './figures';
import { manyPlugins, PLUGINS } from './plugins';
import { ESLINT, KIT, makeWorkspace, TSC } from './workspace';

const CHECK = [...KIT, 'check', '--strict', '--format', 'json'];

/** A run that finds a fault, or fails, has not done the same work. */
function time([command, ...args]: string[], cwd: string) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) throw new Error(`${args.join(' ')} ended with ${status}:\n${stdout.slice(0, 2000)}${stderr}`);
  return { ms: performance.now() - start, stderr };
}

/** The commands take turns, so that a busy moment of the machine hits all alike. */
function medians(commands: string[][], cwd: string, runs: number) {
  const samples = Array.from({ length: runs }, () => commands.map((command) => time(command, cwd).ms));
  return commands.map((_, index) =>
    percentile(
      samples.map((run) => run[index]),
      0.5,
    ),
  );
}

function withPeak(cwd: string) {
  const { ms, stderr } = time([CHECK[0], '--require', path.join(__dirname, 'peak-memory.cjs'), ...CHECK.slice(1)], cwd);
  return { ms, peak: `${Math.round(Number(/peak (\d+)/.exec(stderr)[1]) / 1024)} MB` };
}

/** The median over the workspaces of each command's median. */
function compare(label: string, folders: string[], runs: number) {
  const commands = [CHECK, TSC, [...ESLINT, '**/*.mjs'], [process.execPath, '-e', '']];
  const times = folders.map((folder) => medians(commands, folder, runs));
  const [kit, tsc, eslint, node] = commands.map((_, index) =>
    percentile(
      times.map((each) => each[index]),
      0.5,
    ),
  );
  const note = folders.length === 1 ? withPeak(folders[0]).peak : `Node alone starts in ${duration(node)}`;
  row(
    label,
    `${duration(kit)} (${note})`,
    `tsc 7: ${duration(tsc)}; ESLint: ${duration(eslint)}`,
    `${(tsc / kit).toFixed(2)}x tsc, ${(eslint / kit).toFixed(2)}x ESLint`,
  );
}

export function one() {
  const folders = Object.entries(PLUGINS).map(([id, files]) => makeWorkspace({ [id]: files }));
  compare('A cold check of 1 plugin', folders, 5);
}

export function many() {
  compare('A cold check of 1,000 plugins', [makeWorkspace(manyPlugins(1_000))], 3);
}

export function huge() {
  const { ms, peak } = withPeak(makeWorkspace(manyPlugins(10_000)));
  row('A cold check of 10,000 plugins', `${duration(ms)} (${peak})`, '', '');
}
