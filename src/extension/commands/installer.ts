import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { fromNative, toNative } from '../../files/native-path';
import { basename } from '../../files/paths';
import { localMurphHome } from '../../plugin/local-home';
import type { InstallRecord } from '../../protocol/install';
import { markDone } from '../guidance';
import { installNotice } from './install-notice';
import {
  type Installing,
  asText,
  isTrustedTo,
  loadInstalling,
  murphUrl,
  offerToSave,
  ownerOf,
  pathSetting,
  userSetting,
} from './prepare';

/** "Save All" saves one file after another. */
const SAVE_PAUSE_MS = 300;
const STATUS_MS = 5000;

/** Installs on command and, if the user has turned it on, after each save. */
export class Installer implements vscode.Disposable {
  readonly #subscription = vscode.workspace.onDidSaveTextDocument(({ uri }) => this.#saved(uri));
  /** By root. */
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #queue: Promise<unknown> = Promise.resolve();
  #log: vscode.OutputChannel | undefined;

  async install(root: string | undefined): Promise<void> {
    if (!root || !isTrustedTo('install') || !(await offerToSave(root, 'Install'))) return;
    clearTimeout(this.#timers.get(root));
    const title = asText(`Installing ${basename(root)}…`);
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title, cancellable: true },
      (_, token) => {
        const controller = new AbortController();
        token.onCancellationRequested(() => controller.abort());
        return this.#inTurn(controller.signal, async (installing) => {
          const options = { ...destination(installing), signal: controller.signal, mayReplace: confirm };
          this.#tell(root, await installing.install(root, options), false);
        });
      },
    );
  }

  dispose(): void {
    this.#subscription.dispose();
    this.#timers.forEach(clearTimeout);
    this.#log?.dispose();
  }

  /** A save only keeps up what the author has installed from this folder, and never asks anything. */
  #saved(uri: vscode.Uri): void {
    const root = userSetting('reloadOnSave') === true && vscode.workspace.isTrusted ? ownerOf(uri) : undefined;
    if (!root) return;
    const reload = async (installing: Installing): Promise<void> => {
      const options = { ...destination(installing), mayReplace: async () => false };
      if (installing.isInstalled(root, options.home)) this.#tell(root, await installing.install(root, options), true);
    };
    clearTimeout(this.#timers.get(root));
    this.#timers.set(
      root,
      setTimeout(() => this.#inTurn(undefined, reload), SAVE_PAUSE_MS),
    );
  }

  #inTurn(signal: AbortSignal | undefined, job: (installing: Installing) => Promise<void>): Promise<unknown> {
    return (this.#queue = this.#queue
      .then(loadInstalling)
      .then(job)
      .catch((error: Error) => {
        if (signal?.aborted) void vscode.window.showInformationMessage('Cancelled. Nothing was installed.');
        else void vscode.window.showErrorMessage(asText(`Mend this, then install again: ${error.message}`));
      }));
  }

  #tell(root: string, record: InstallRecord, isOnSave: boolean): void {
    const { ok, files, murph, remarks } = record;
    const log = (this.#log ??= vscode.window.createOutputChannel('Murph Install'));
    log.appendLine(`${new Date().toLocaleTimeString()} ${toNative(root)}`);
    for (const { message, stack: [at] = [] } of remarks)
      log.appendLine(`  ${at ? `${toNative(at.path)}:${at.line}:${at.column} ` : ''}${message}`);

    if (ok) markDone('installed');
    const hasWarning = remarks.some(({ severity }) => severity === 'warning');
    // Errors, which are underlined already, and a Murph that is off are routine between saves.
    if (isOnSave && ((ok && !hasWarning) || files === 'refused' || murph === 'down'))
      return void vscode.window.setStatusBarMessage(
        murph === 'down' ? 'Murph is not running' : `Murph: ${ok ? 'reloaded' : 'did not reload'} ${basename(root)}`,
        STATUS_MS,
      );
    if (files === 'declined' && !isOnSave) return;
    const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
    const isCancelled = murph === 'cancelled';
    const show =
      !ok && !isCancelled ? showErrorMessage : hasWarning || isCancelled ? showWarningMessage : showInformationMessage;
    void show(asText(installNotice(basename(root), record)), 'Show Details').then((choice) => choice && log.show(true));
  }
}

function destination(installing: Installing): { home: string; url: string } {
  const home = pathSetting('home');
  if (home && !isAbsolute(home)) throw new Error('The setting murph.home must be an absolute path.');
  return { home: home ? fromNative(home) : localMurphHome(), url: murphUrl(installing) };
}

async function confirm(why: string): Promise<boolean> {
  const options = { modal: true, detail: `${why} If you replace it, the old folder is kept aside.` };
  return (
    (await vscode.window.showWarningMessage('Replace the plugin in the Murph home?', options, 'Replace')) !== undefined
  );
}
