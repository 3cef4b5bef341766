import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { disk } from '../../files/disk';
import { fromNative } from '../../files/native-path';
import { isInside } from '../../files/paths';
import { findOwner } from '../../plugin/discover';
import { localMurphHome } from '../../plugin/local-home';
import { COMMANDS } from '../../protocol/commands';
import { countsOf } from '../../protocol/wording';
import type { HostOptions } from '../../run';
import type { ActivePlugin } from '../active-plugin';
import { choosePlugin, workspacePlugins } from '../workspace-plugins';

export type Running = typeof import('../../run');
export type Installing = typeof import('../../install');

export function loadRunning(): Promise<Running> {
  return import('../../run');
}

export function loadInstalling(): Promise<Installing> {
  return import('../../install');
}

/** Only the user's own value counts: a workspace must not choose what is started, or where files go. */
export function userSetting<Value>(name: string): Value | undefined {
  return vscode.workspace.getConfiguration('murph').inspect<Value>(name)?.globalValue;
}

export function pathSetting(name: string): string | undefined {
  return (
    userSetting<string>(name)
      ?.trim()
      .replace(/^~(?=$|[/\\])/, homedir) || undefined
  );
}

export function hostOf({ RUNNER_SCRIPT }: Running): HostOptions {
  return { script: RUNNER_SCRIPT, environment: process.env, node: pathSetting('nodePath') };
}

export function murphUrl(api: Pick<Installing, 'localMurphUrl' | 'isUsableUrl' | 'URL_RULE'>): string {
  const url = userSetting<string>('url')?.trim() || api.localMurphUrl(process.env);
  if (!api.isUsableUrl(url)) throw new Error(`${api.URL_RULE} See the setting murph.url.`);
  return url;
}

/** A notification makes a link of `[text](target)`, which could run a command. */
export function asText(message: string): string {
  return message.replaceAll('](', '] (');
}

export function isTrustedTo(verb: string): boolean {
  if (vscode.workspace.isTrusted) return true;
  void vscode.window
    .showWarningMessage(`Trust this workspace to ${verb} a plugin, since that runs its code.`, 'Manage Trust')
    .then((choice) => choice && vscode.commands.executeCommand('workbench.trust.manage'));
  return false;
}

export function ownerOf(uri: vscode.Uri | undefined): string | undefined {
  return uri?.scheme === 'file' ? findOwner(disk, fromNative(uri.fsPath), localMurphHome()) : undefined;
}

/** The plugin that a command is meant for: that of the clicked file, the one being worked on, or one of the workspace's. */
export async function rootFor(
  resource: unknown,
  onShow: string | undefined,
  active: ActivePlugin,
): Promise<string | undefined> {
  const file = resource instanceof vscode.Uri ? resource : vscode.window.activeTextEditor?.document.uri;
  const root = (resource ? undefined : onShow) ?? ownerOf(file) ?? active.view?.root;
  const roots = root ? [root] : workspacePlugins();
  if (roots.length === 0)
    void vscode.window
      .showInformationMessage('Open or create a plugin. There is no Murph plugin here.', 'New Plugin')
      .then((choice) => choice && vscode.commands.executeCommand(COMMANDS.newPlugin));
  return choosePlugin(roots);
}

/** Offers to save the plugin's unsaved files, and says whether to go on. */
export async function offerToSave(root: string, verb: 'Run' | 'Install' | 'Pack'): Promise<boolean> {
  const dirty = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
  if (dirty.length === 0) return true;
  const { sources } = (await loadRunning()).checkSaved(root).plugin;
  const unsaved = dirty.filter(
    ({ uri }) => isInside(root, fromNative(uri.fsPath)) || sources.has(fromNative(uri.fsPath)),
  );
  if (unsaved.length === 0) return true;
  const [save, skip] = [`Save and ${verb}`, `${verb} Without Saving`];
  const message = `The plugin has ${countsOf({ 'unsaved file': unsaved.length })}.`;
  const choice = await vscode.window.showWarningMessage(
    message,
    { modal: true, detail: 'Only what is saved is used.' },
    save,
    skip,
  );
  if (choice !== save) return choice === skip;
  return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean);
}
