import assert from 'node:assert/strict';
import { ChildProcess } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../harness/eventually';
import { type Files, pluginFiles, writeFiles } from '../harness/files';

export const extension = vscode.extensions.getExtension('connector-kit.murph-connector-kit')!;
export const [FIRST_ROOT, SECOND_ROOT] = vscode.workspace.workspaceFolders!.map(({ uri }) => uri.fsPath);
export const OUTSIDE = join(dirname(FIRST_ROOT), 'outside');

/** Writes a sound plugin, with `change` applied to it first, and returns a way to name its files. */
export function createPlugin(id: string, change: (files: Files) => unknown = () => {}, parent = FIRST_ROOT) {
  const files = pluginFiles(id);
  change(files);
  writeFiles(join(parent, id), files);
  return (path: string) => vscode.Uri.file(join(parent, id, path));
}

/** On Linux, VS Code never watches a folder that was made before it noticed the one above. */
export async function createWatchedFolders(parent: string, paths: string[]) {
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  const seen = new Set<string>();
  watcher.onDidCreate(({ fsPath }) => seen.add(fsPath));
  for (const folder of paths.map((path) => join(parent, path))) {
    mkdirSync(folder);
    await eventually(() => assert.ok(seen.has(folder), `${folder} is not watched`));
  }
  watcher.dispose();
}

export async function open(uri: vscode.Uri) {
  return (await vscode.window.showTextDocument(uri, { preview: false })).document;
}

/** Edits the buffer without saving it. */
export async function replace(uri: vscode.Uri, text: string, replacement: string) {
  const document = await open(uri);
  const start = document.getText().indexOf(text);
  assert.notEqual(start, -1, `${text} is not in ${uri}`);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(
    uri,
    new vscode.Range(document.positionAt(start), document.positionAt(start + text.length)),
    replacement,
  );
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export function ruleOf({ code }: vscode.Diagnostic) {
  return typeof code === 'object' ? code.value : code;
}

/** Ours only: VS Code's own checkers report on these files too. */
export function findingsIn(uri: vscode.Uri) {
  return vscode.languages.getDiagnostics(uri).filter(({ source }) => /murph/i.test(source ?? ''));
}

/** Waits until the file's errors are those of exactly these rules. */
export function errorsBecome(uri: vscode.Uri, rules: string[]) {
  return eventually(() => {
    const errors = findingsIn(uri).filter(({ severity }) => severity === vscode.DiagnosticSeverity.Error);
    assert.deepEqual(errors.map(ruleOf), rules);
    return errors;
  });
}

export async function applyFix(uri: vscode.Uri, { range }: vscode.Diagnostic, title: RegExp) {
  const fix = await eventually(async () => {
    const command = 'vscode.executeCodeActionProvider';
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(command, uri, range, 'quickfix', 20);
    const found = actions.find((action) => title.test(action.title));
    assert.ok(found, `${title} is not among: ${actions.map((action) => action.title).join('; ')}`);
    return found;
  });
  if (fix.edit) assert.ok(await vscode.workspace.applyEdit(fix.edit));
  if (fix.command) await vscode.commands.executeCommand(fix.command.command, ...(fix.command.arguments ?? []));
}

/** The tests share the extension's process, so its language servers are among their own children. */
export function serverProcesses() {
  const script = join(extension.extensionPath, 'dist', 'server.js');
  const handles = (process as unknown as { _getActiveHandles(): unknown[] })._getActiveHandles();
  return handles
    .filter((handle) => handle instanceof ChildProcess)
    .filter(({ spawnargs }) => spawnargs.includes(script));
}

export async function discardEditors() {
  while (vscode.window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) {
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
}
