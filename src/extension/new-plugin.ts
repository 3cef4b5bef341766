import * as vscode from 'vscode';
import { disk } from '../files/disk';
import { fromNative, toNative } from '../files/native-path';
import { dirname, join } from '../files/paths';
import { isOccupied, saveNewFolder } from '../files/save';
import { AUTH_TYPES, type AuthType } from '../murph/connector';
import { MANIFEST_FILE } from '../murph/layout';
import { findOwner } from '../plugin/discover';
import { connectorPath, idProblem, nameFor, nextStep, scaffold } from '../templates';
import { loadInstalling } from './commands/prepare';
import { uriOf } from './places';

const TITLE = 'New Murph Plugin';

const AUTH_CHOICES: Record<AuthType, vscode.QuickPickItem> = {
  api_key: { label: 'API key', detail: 'A key typed into Connect, or set in a variable.' },
  oauth: { label: 'OAuth token', detail: 'Murph has no OAuth flow, so the token is pasted in like a key.' },
  path: { label: 'Local folder', detail: 'A path on the machine that runs Murph, set in a variable.' },
};

/** Asks for an id, a name and an auth type, writes the plugin, and opens its connector. `resource` is the folder to put it in. */
export async function newPlugin(resource: unknown): Promise<void> {
  const parent = await chooseParent(resource);
  if (parent === undefined) return;
  const holderOf = (await loadInstalling()).holdersIn(disk, parent);
  const id = await vscode.window.showInputBox({
    title: `${TITLE} (1/3)`,
    prompt: `Its id, which also names its folder in ${toNative(parent)}.`,
    placeHolder: 'acme',
    ignoreFocusOut: true,
    validateInput: (text) => problemWith(parent, text, holderOf),
  });
  if (id === undefined) return;
  const name = await vscode.window.showInputBox({
    title: `${TITLE} (2/3)`,
    prompt: 'The name on its card.',
    value: nameFor(id),
    ignoreFocusOut: true,
  });
  if (name === undefined) return;
  const choices = AUTH_TYPES.map((authType) => ({ ...AUTH_CHOICES[authType], description: authType, authType }));
  const options = { title: `${TITLE} (3/3)`, placeHolder: 'How it connects', ignoreFocusOut: true };
  const { authType } = (await vscode.window.showQuickPick(choices, options)) ?? {};
  if (authType === undefined) return;

  const root = join(parent, id);
  saveNewFolder(root, scaffold({ id, name: name.trim() || nameFor(id), authType }));
  await vscode.window.showTextDocument(uriOf(join(root, connectorPath(id))), { preview: false });
  void vscode.window.showInformationMessage(`Created ${id}. ${nextStep(id, authType)}`);
}

function problemWith(parent: string, id: string, holderOf: Parameters<typeof idProblem>[1]): string | undefined {
  if (id === '') return 'Type an id, such as acme.';
  return (
    idProblem(id, holderOf) ??
    (isOccupied(join(parent, id)) ? `${id} exists here already. Choose another id.` : undefined)
  );
}

/** Never a folder inside a plugin, where Murph would not find the new one. */
async function chooseParent(resource: unknown): Promise<string | undefined> {
  const ownerOf = (folder: string): string | undefined => findOwner(disk, join(folder, MANIFEST_FILE));
  const given = resource instanceof vscode.Uri ? resource : await workspaceFolder();
  if (given === 'cancelled') return undefined;
  const folder = given && fromNative(given.fsPath);
  const owner = folder && ownerOf(folder);
  if (folder && !owner) return folder;
  const [picked] =
    (await vscode.window.showOpenDialog({
      title: `${TITLE}: choose a folder that is not inside a plugin`,
      openLabel: 'Create Here',
      canSelectFiles: false,
      canSelectFolders: true,
      defaultUri: owner ? uriOf(dirname(owner)) : undefined,
    })) ?? [];
  return picked && chooseParent(picked);
}

async function workspaceFolder(): Promise<vscode.Uri | 'cancelled' | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length < 2) return folders[0]?.uri;
  return (
    (await vscode.window.showWorkspaceFolderPick({ placeHolder: 'The folder to create it in' }))?.uri ?? 'cancelled'
  );
}
