import * as vscode from 'vscode';
import { Installer } from './commands/installer';
import { packPlugin } from './commands/pack';
import { rootFor } from './commands/prepare';
import { RunPanel } from './commands/run-panel';
import { WhyPanel } from './commands/why-panel';
import { ActivePlugin } from './active-plugin';
import { CardPanel } from './card-panel';
import { COMMANDS } from '../protocol/commands';
import { openManual, openWalkthrough } from './guidance';
import { onceAPluginIsSeen } from './lookout';
import { newPlugin } from './new-plugin';
import { Server } from './server';
import { showVerdictInStatusBar } from './status-bar';
import { showTests } from './testing/view';

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context.asAbsolutePath('dist/server.js'));
  const active = new ActivePlugin(server);
  const panel = new CardPanel(context.extensionUri, active);
  const runPanel = new RunPanel(context, active);
  const whyPanel = new WhyPanel(context, runPanel);
  const installer = new Installer();
  const rootOf = (resource: unknown): Promise<string | undefined> =>
    rootFor(resource, runPanel.focusedRoot ?? whyPanel.focusedRoot, active);
  context.subscriptions.push(
    active,
    panel,
    runPanel,
    whyPanel,
    installer,
    showVerdictInStatusBar(active, server),
    onceAPluginIsSeen(() => {
      void server?.start();
      context.subscriptions.push(showTests());
    }),
    vscode.commands.registerCommand(COMMANDS.getStarted, () => openWalkthrough(context.extension.id)),
    vscode.commands.registerCommand(COMMANDS.openManual, () => openManual(context.extensionUri)),
    vscode.commands.registerCommand(COMMANDS.newPlugin, newPlugin),
    vscode.commands.registerCommand(COMMANDS.previewCard, (resource?: unknown) => panel.open(resource)),
    vscode.commands.registerCommand(COMMANDS.run, (argument?: unknown) => runPanel.open(argument)),
    vscode.commands.registerCommand(COMMANDS.debug, (argument?: unknown) => runPanel.open(argument, { debug: true })),
    vscode.commands.registerCommand(COMMANDS.forgetCredentials, async () =>
      runPanel.forgetCredentials(await rootOf(undefined)),
    ),
    vscode.commands.registerCommand(COMMANDS.install, async (resource?: unknown) =>
      installer.install(await rootOf(resource)),
    ),
    vscode.commands.registerCommand(COMMANDS.pack, async (resource?: unknown) => packPlugin(await rootOf(resource))),
    vscode.commands.registerCommand(COMMANDS.explainReplies, async (resource?: unknown) =>
      whyPanel.open(await rootOf(resource)),
    ),
    vscode.commands.registerCommand(COMMANDS.restartServer, () => server?.restart()),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
