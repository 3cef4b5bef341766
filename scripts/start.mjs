// Opens an editor on examples/ with the extension in it.
import { execSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installInCodeServer, startCodeServer } from './editor/code-server.mjs';
import { profileArguments, VSIX, writeSettings } from './editor/profile.mjs';
import { downloadedDesktop, onPath, ROOT, wantsDesktop } from './editor/programs.mjs';

const EXAMPLES = join(ROOT, 'examples');
const PROFILE = join(ROOT, '.cache', 'profile');
/** On macOS, VS Code is not on the path until its user puts it there. */
const MAC_COMMAND = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';

function openDesktop(executable, extraArguments) {
  const args = [`--extensionDevelopmentPath=${ROOT}`, '--new-window', ...extraArguments, EXAMPLES];
  // Windows runs `code.cmd` only through a shell, which needs the quotes.
  const { status, error } =
    process.platform === 'win32'
      ? spawnSync([executable, ...args].map((word) => `"${word}"`).join(' '), { stdio: 'inherit', shell: true })
      : spawnSync(executable, args, { stdio: 'inherit' });
  if (error) throw error;
  process.exitCode = status ?? 1;
}

async function serve() {
  execSync('npm run --silent package', { cwd: ROOT });
  installInCodeServer(PROFILE, VSIX);
  const password = randomBytes(12).toString('hex');
  const server = await startCodeServer(PROFILE, { password });
  console.log(`\nOpen      ${server.addressOf(EXAMPLES)}\nPassword  ${password}\n\nPress Ctrl+C to stop.`);
  await server.exited;
}

async function start() {
  const installed = wantsDesktop() && (onPath(['code', 'code-insiders', 'codium']) ?? [MAC_COMMAND].find(existsSync));
  if (installed) return openDesktop(installed, []);
  if (!existsSync(PROFILE)) writeSettings(PROFILE);
  const downloaded = await downloadedDesktop();
  // A download cannot use Chromium's sandbox on Linux, where its helper would have to belong to root.
  const sandbox = process.platform === 'linux' ? ['--no-sandbox'] : [];
  return downloaded ? openDesktop(downloaded, [...profileArguments(PROFILE), ...sandbox]) : serve();
}

await start().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
