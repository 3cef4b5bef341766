import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { installFromCondaForge, onPath, ROOT } from '../../scripts/editor/programs.mjs';

const NODE = path.join(ROOT, '.cache', 'windows-node-22');
const PREFIX = path.join(ROOT, '.cache', 'wine');
/** Nothing of the user's own Murph gets through. The overrides keep Wine from offering to download .NET and a browser. */
const ENV = {
  PATH: process.env.PATH,
  HOME: PREFIX,
  LANG: 'C.UTF-8',
  WINEPREFIX: PREFIX,
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
};

/** Where a path of the form `C:\…` is on this machine. */
export const onHost = (windowsPath: string) => path.join(PREFIX, 'drive_c', ...windowsPath.split('\\').slice(1));

/** Fetches Windows' Node and makes a drive C, both in .cache/, unless an earlier run has. */
export function prepareWindows() {
  if (!onPath(['wine']))
    throw new Error('This needs Wine. On Debian: apt-get install --no-install-recommends wine wine64');
  if (!fs.existsSync(path.join(NODE, 'node.exe'))) installFromCondaForge('nodejs=22', NODE, ['--platform', 'win-64']);
  fs.mkdirSync(PREFIX, { recursive: true });
  // Node refuses to start on the Windows 7 that Wine claims to be by default.
  execFileSync('wine', ['winecfg', '-v', 'win10'], { env: ENV, stdio: 'ignore' });
}

/** Wine's services, and any program that hangs, would outlive the tests. This ends only those of our drive. */
export function stopWindows() {
  spawnSync('wineserver', ['--kill'], { env: ENV });
}

export async function windowsNode(args: string[], cwd: string, env: NodeJS.ProcessEnv = {}) {
  // Under Wine, Node can write to a file of this machine's but not to a pipe.
  const files = ['stdout', 'stderr'].map((name) => path.join(PREFIX, name));
  const streams = [fs.openSync('/dev/null', 'r'), ...files.map((file) => fs.openSync(file, 'w'))];
  const options = { cwd: onHost(cwd), env: { ...ENV, ...env }, stdio: streams };
  const [status] = await once(spawn('wine', [path.join(NODE, 'node.exe'), ...args], options), 'exit');
  streams.forEach((stream) => fs.closeSync(stream));
  const [stdout, stderr] = files.map((file) => fs.readFileSync(file, 'utf8'));
  return { status, stdout, stderr };
}
