import * as vscode from 'vscode';
import { fromNative, toNative } from '../../files/native-path';
import { basename, dirname, join } from '../../files/paths';
import { type PackRecord, stepLines } from '../../protocol/pack';
import { uriOf } from '../places';
import { asText, loadInstalling, offerToSave } from './prepare';

/** Saves the plugin as an archive, and opens the notes for the operator. It runs none of the plugin's code. */
export async function packPlugin(root: string | undefined): Promise<void> {
  if (!root || !(await offerToSave(root, 'Pack'))) return;
  const installing = await loadInstalling();
  const folder = vscode.workspace.getWorkspaceFolder(uriOf(root))?.uri.fsPath;
  const out = await vscode.window.showSaveDialog({
    title: `Pack ${basename(root)}`,
    saveLabel: 'Pack',
    defaultUri: uriOf(join(folder ? fromNative(folder) : dirname(root), installing.archiveNameFor(root))),
  });
  if (!out) return;
  if (!installing.isArchiveName(out.fsPath)) return void vscode.window.showErrorMessage(installing.ARCHIVE_RULE);
  const record = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: asText(`Packing ${basename(root)}…`) },
    () => installing.pack(root, fromNative(out.fsPath)),
  );
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: notesOn(record) }));
  const show = record.ok ? vscode.window.showInformationMessage : vscode.window.showErrorMessage;
  const step = record.ok ? 'Send the archive and these notes to the operator.' : 'Mend the plugin, then pack it again.';
  void show(asText(`${step} ${record.remarks[0]!.message}`));
}

function notesOn({ remarks, steps }: PackRecord): string {
  const outcome = remarks.map(
    ({ message, stack: [at] = [] }) => `${at ? `${toNative(at.path)}:${at.line}:${at.column} ` : ''}${message}`,
  );
  return [outcome, ...steps.map(stepLines)].map((lines) => `${lines.join('\n')}\n`).join('\n');
}
