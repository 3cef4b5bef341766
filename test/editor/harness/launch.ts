import { runVSCodeCommand } from '@vscode/test-electron';
import { join } from 'node:path';
import { _electron, type Page } from 'playwright-core';
import { installInCodeServer, launchChromium, startCodeServer } from '../../../scripts/editor/code-server.mjs';
import { profileArguments, VSIX } from '../../../scripts/editor/profile.mjs';
import { downloadedDesktop } from '../../../scripts/editor/programs.mjs';
import { PATIENCE_MS } from './eventually';

export interface Launched {
  page: Page;
  stop(): Promise<void>;
}

const WINDOW = { width: 1400, height: 900 };

/** Installs the packaged extension in the profile, and opens a window of desktop VS Code or else of code-server. */
export async function launch(profile: string, folder: string, trusted: boolean): Promise<Launched> {
  // Should a setting not take, the defaults still lead to no real Murph.
  const env = { MURPH_HOME: join(profile, 'murph'), MURPH_URL: 'none' };
  const executablePath = await downloadedDesktop();
  if (executablePath) {
    await runVSCodeCommand([...profileArguments(profile), `--install-extension=${VSIX}`]);
    const args = ['--no-sandbox', '--skip-release-notes', ...profileArguments(profile), folder];
    const app = await _electron.launch({
      executablePath,
      env: { ...process.env, ...env },
      args: trusted ? ['--disable-workspace-trust', ...args] : args,
    });
    const page = await app.firstWindow();
    await page.setViewportSize(WINDOW);
    // Closing politely would stop to ask about unsaved files.
    return { page, stop: () => app.evaluate(({ app }) => app.exit()).catch(() => undefined) };
  }

  installInCodeServer(profile, VSIX);
  const server = await startCodeServer(profile, { trustAll: trusted, env });
  const browser = await launchChromium().catch((error) => server.stop().then(() => Promise.reject(error)));
  const stop = () => browser.close().finally(server.stop);
  try {
    const page = await browser.newPage({ viewport: WINDOW, permissions: ['clipboard-read', 'clipboard-write'] });
    page.on('dialog', (dialog) => dialog.accept());
    await page.goto(server.addressOf(folder), { timeout: PATIENCE_MS });
    return { page, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
