import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { duration, percentile, row } from './figures';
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

function compare(plugins: number, runs: number) {
  const { folder } = makeWorkspace(plugins);
  const [kit, tsc, eslint, node] = medians(
    [CHECK, TSC, [...ESLINT, '**/*.mjs'], [process.execPath, '-e', '']],
    folder,
    runs,
  );
  const label = `Cold \`check\`, ${plugins.toLocaleString('en')} plugin${plugins > 1 ? 's' : ''}`;
  const note = plugins > 1 ? withPeak(folder).peak : `Node alone starts in ${duration(node)}`;
  row(
    label,
    `${duration(kit)} (${note})`,
    `tsc 7: ${duration(tsc)}; ESLint: ${duration(eslint)}`,
    `${(Math.min(tsc, eslint) / kit).toFixed(2)}x`,
  );
  return kit;
}

export function one() {
  compare(1, 21);
}

export function many() {
  const thousand = compare(1_000, 3);
  const { ms, peak } = withPeak(makeWorkspace(10_000).folder);
  row(
    'Cold `check`, 10,000 plugins',
    `${duration(ms)} (${peak})`,
    '',
    `${(ms / thousand).toFixed(1)} times as long as 1,000`,
  );
}
