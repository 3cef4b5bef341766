// code-server is VS Code in a browser: the same workbench, extension host and webviews.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { profileArguments } from './profile.mjs';
import { findChromium, findCodeServer } from './programs.mjs';

/** conda-forge's launcher breaks on a path with a space, so its entry point is run directly. */
function codeServerWords() {
  const launcher = findCodeServer();
  const entry = join(dirname(launcher), '../share/code-server/out/node/entry.js');
  return existsSync(entry) ? [join(dirname(launcher), 'node'), entry] : [launcher];
}

function command(profile, args, env) {
  const [executable, ...entry] = codeServerWords();
  // It needs the Node that was installed beside it.
  const PATH = dirname(executable) + delimiter + process.env.PATH;
  return [
    executable,
    [...entry, `--config=${join(profile, 'config.yaml')}`, ...profileArguments(profile), ...args],
    {
      // In an editor's own terminal, the hook would hand the job to that editor.
      env: { ...process.env, PATH, EXTENSIONS_GALLERY: '{}', VSCODE_IPC_HOOK_CLI: undefined, PORT: undefined, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  ];
}

export function installInCodeServer(profile, vsix) {
  execFileSync(...command(profile, [`--install-extension=${vsix}`, '--force']));
}

/** Starts it on a free loopback port. Only a throwaway run should go without a password. */
export async function startCodeServer(profile, { password, trustAll = false, env = {} } = {}) {
  const args = ['--bind-addr=127.0.0.1:0', `--auth=${password ? 'password' : 'none'}`];
  args.push('--disable-telemetry', '--disable-update-check', '--disable-proxy');
  if (trustAll) args.push('--disable-workspace-trust');
  const [executable, allArgs, options] = command(profile, args, {
    ...env,
    PASSWORD: password,
    HASHED_PASSWORD: undefined,
  });
  // In a group of its own, so that its extension hosts and their servers can be ended with it.
  const child = spawn(executable, allArgs, { ...options, detached: true });
  const exited = once(child, 'exit');
  const kill = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid, 'SIGKILL');
  const interrupt = () => process.exit(130);
  const listeners = Object.entries({ exit: kill, SIGINT: interrupt, SIGTERM: interrupt, SIGHUP: interrupt });
  for (const [event, listener] of listeners) process.once(event, listener);
  child.once('exit', () => listeners.forEach(([event, listener]) => process.off(event, listener)));

  const origin = await new Promise((resolve, reject) => {
    const output = [];
    createInterface(child.stderr).on('line', (line) => output.length < 50 && output.push(line));
    createInterface(child.stdout).on('line', (line) => {
      const address = /listening on (http:\/\/[\d.:]+)/.exec(line);
      if (address) resolve(address[1]);
      else if (output.length < 50) output.push(line);
    });
    exited.then(() => reject(new Error(`code-server did not start:\n${output.join('\n')}`)), reject);
  });

  return {
    origin,
    exited,
    addressOf(workspace, query = {}) {
      const kind = workspace.endsWith('.code-workspace') ? 'workspace' : 'folder';
      return `${origin}/?${new URLSearchParams({ [kind]: workspace, ...query })}`;
    },
    async stop() {
      kill();
      await exited;
    },
  };
}

export async function launchChromium() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
}
