import * as vscode from 'vscode';

/** Each is a context key that a step of the walkthrough in package.json waits for. */
type Milestone = 'created' | 'previewed' | 'ran' | 'installed';

const reached = new Set<Milestone>();

/** Ticks a step. Left to itself, VS Code does so on a click of the step's button, even if the command is then cancelled. */
export function markDone(milestone: Milestone): void {
  if (reached.has(milestone)) return;
  reached.add(milestone);
  void vscode.commands.executeCommand('setContext', `murph.${milestone}`, true);
}

export async function openWalkthrough(extensionId: string): Promise<void> {
  // VS Code reads extensions' walkthroughs only after it is first asked about one, and until then opens its own instead.
  // Asking about a step that does not exist fails, and changes nothing else.
  await Promise.allSettled([vscode.commands.executeCommand('welcome.markStepIncomplete', `${extensionId}#none`)]);
  await vscode.commands.executeCommand('workbench.action.openWalkthrough', `${extensionId}#start`);
}

/** The manual ships in the extension. In the Markdown preview its pictures and links work offline. */
export async function openManual(extension: vscode.Uri): Promise<void> {
  const folder = vscode.Uri.joinPath(extension, 'docs');
  const names = (await vscode.workspace.fs.readDirectory(folder)).map(([name]) => name);
  const pages = names
    .filter((name) => name.endsWith('.md'))
    .map(async (name) => {
      const uri = vscode.Uri.joinPath(folder, name);
      const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
      const [title = name, ...sections] = text.match(/(?<=^##? ).+/gm) ?? [];
      return { uri, label: title, detail: sections.join(' · ') };
    });
  const options = { placeHolder: 'A page of the manual, or a topic', matchOnDetail: true };
  const page = await vscode.window.showQuickPick(Promise.all(pages), options);
  if (page) await vscode.commands.executeCommand('markdown.showPreview', page.uri);
}
