import * as vscode from 'vscode';
import { disk } from '../files/disk';
import { fromNative, toNative } from '../files/native-path';
import { dirname, join } from '../files/paths';
import { isOccupied, saveNewFolder } from '../files/save';
import { AUTH_TYPES, type AuthType } from '../murph/connector';
import { MANIFEST_FILE } from '../murph/layout';
import { findOwner } from '../plugin/discover';
import { idProblem, mainFile, nameFor, nextStep, scaffold } from '../templates';
import type { ScaffoldOptions } from '../templates/scaffold';
import { asText, loadInstalling } from './commands/prepare';
import { markDone } from './guidance';
import { uriOf } from './places';
import { Prompts } from './prompts';

const TITLE = 'New Murph Plugin';

const AUTH_CHOICES: Record<AuthType, vscode.QuickPickItem> = {
  api_key: { label: 'API key', detail: 'A key typed into Connect, or set in a variable.' },
  oauth: { label: 'OAuth token', detail: 'Murph has no OAuth flow, so the token is pasted in like a key.' },
  path: { label: 'Local folder', detail: 'A path on the machine that runs Murph, set in a variable.' },
};

const TYPESCRIPT_CHOICES: Record<AuthType, string> = {
  api_key: 'TypeScript, with a key',
  oauth: 'TypeScript, with a token',
  path: 'TypeScript, with a folder',
};

/** Asks for an id, a name, and an auth type with a language, writes the plugin, and opens its connector. `resource` is the folder to put it in. */
export async function newPlugin(resource: unknown): Promise<void> {
  const parent = await chooseParent(resource);
  if (parent === undefined) return;
  const prompts = new Prompts(TITLE, 3);
  const plugin = await askForPlugin(prompts, parent).finally(() => prompts.dispose());
  if (!plugin) return;

  const root = join(parent, plugin.id);
  saveNewFolder(root, scaffold(plugin));
  markDone('created');
  await vscode.window.showTextDocument(uriOf(join(root, mainFile(plugin))), { preview: false });
  void vscode.window.showInformationMessage(nextStep(plugin));
}

async function askForPlugin(prompts: Prompts, parent: string): Promise<ScaffoldOptions | undefined> {
  const holderOf = (await loadInstalling()).holdersIn(disk, parent);
  const id = await prompts.text({
    prompt: asText(`Its id, which also names its folder in ${toNative(parent)}.`),
    placeholder: 'acme',
    problemWith: (text) => problemWith(parent, text, holderOf),
  });
  if (id === undefined) return undefined;
  const name = await prompts.text({ prompt: 'The name on its card.', value: nameFor(id) });
  if (name === undefined) return undefined;
  const kind = await prompts.pick('How it connects, in JavaScript or TypeScript', kindsOfPlugin());
  return (
    kind?.authType && { id, name: name.trim() || nameFor(id), authType: kind.authType, typescript: kind.typescript }
  );
}

function kindsOfPlugin(): (vscode.QuickPickItem & { authType?: AuthType; typescript?: boolean })[] {
  const heading = (label: string): vscode.QuickPickItem => ({ label, kind: vscode.QuickPickItemKind.Separator });
  return [
    heading('JavaScript'),
    ...AUTH_TYPES.map((authType) => ({ ...AUTH_CHOICES[authType], description: authType, authType })),
    heading('Bundled with esbuild'),
    ...AUTH_TYPES.map((authType) => ({
      label: TYPESCRIPT_CHOICES[authType],
      description: authType,
      authType,
      typescript: true,
    })),
  ];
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
