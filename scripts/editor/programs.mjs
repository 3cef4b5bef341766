// Finds the editor and the browser to use on this machine, and installs what is missing.
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import which from 'which';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]$/, '');

const CODE_SERVER_VERSION = '4.114.0';
const CHROMIUMS = ['chromium', 'chromium-browser', 'google-chrome'];

export function onPath(names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

/** Setting `CODE_SERVER` to its executable chooses code-server even where there is a display. */
export function wantsDesktop() {
  const { CODE_SERVER, DISPLAY, WAYLAND_DISPLAY } = process.env;
  return !CODE_SERVER && (process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY));
}

/** The executable of a downloaded VS Code, or nothing if there is no display or no download. */
export async function downloadedDesktop() {
  if (!wantsDesktop()) return undefined;
  try {
    return await downloadAndUnzipVSCode();
  } catch (error) {
    console.warn(`VS Code could not be downloaded (${error.message}). Using code-server.`);
    return undefined;
  }
}

export function findCodeServer() {
  const folder = join(ROOT, '.cache', `code-server-${CODE_SERVER_VERSION}`);
  const ours = join(folder, 'bin', 'code-server');
  const found = process.env.CODE_SERVER || (existsSync(ours) ? ours : onPath(['code-server']));
  if (found) return found;
  installFromCondaForge(`code-server=${CODE_SERVER_VERSION}`, folder);
  return ours;
}

export function installFromCondaForge(wanted, folder, options = []) {
  const conda = onPath(['micromamba', 'mamba', 'conda']);
  if (!conda) throw new Error(`This needs ${wanted}. Install micromamba, so that it can be fetched.`);
  console.log(`Installing ${wanted} from conda-forge into ${folder}`);
  const channel = ['--override-channels', '-c', 'conda-forge'];
  execFileSync(conda, ['create', '--yes', '--quiet', '-p', folder, ...options, ...channel, wanted], {
    stdio: 'inherit',
  });
}

export function findChromium() {
  const found = process.env.CHROMIUM || onPath(CHROMIUMS);
  if (found) return found;
  // Root with no display is a container or a CI machine. Nobody else's system is changed.
  if (process.getuid?.() !== 0 || !onPath(['apt-get'])) {
    throw new Error('Testing in code-server needs Chromium. Install it, or set CHROMIUM to its executable.');
  }
  console.log('Installing Chromium with apt-get');
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-qq', '--no-install-recommends', 'chromium', 'fonts-dejavu-core'], options);
  return which.sync('chromium');
}
