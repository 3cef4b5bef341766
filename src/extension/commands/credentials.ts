import * as vscode from 'vscode';
import { basename } from '../../files/paths';
import type { Variable } from '../../protocol/run';
import { asText, loadRunning } from './prepare';
import { askForValue } from './variable-box';

/** By name. An empty value means that the author was asked, and left it unset. */
type Stored = Readonly<Record<string, string>>;

/** The variables for each plugin folder's runs, kept in the editor's secret storage and nowhere else. */
export class Credentials {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  async of(root: string): Promise<Stored> {
    return JSON.parse((await this.secrets.get(keyOf(root))) ?? '{}') as Stored;
  }

  /** Asks for those that were never asked for. Nothing, if the author backs out. */
  async complete(root: string, variables: readonly Variable[]): Promise<Stored | undefined> {
    const stored = await this.of(root);
    const unasked = variables.filter(({ name }) => !Object.hasOwn(stored, name));
    for (const [index, { name }] of unasked.entries()) {
      const step = unasked.length > 1 ? ` (${index + 1}/${unasked.length})` : '';
      if (!(await this.ask(root, name, step))) return undefined;
    }
    return this.of(root);
  }

  /** Says whether the author gave an answer. */
  async ask(root: string, name: string, step = '', typed = ''): Promise<boolean> {
    const running = await loadRunning();
    const { plugin } = running.checkSaved(root);
    const stored = (await this.of(root))[name] ?? '';
    const variable = running.describeVariable(plugin, name, stored);
    const answer = await askForValue(`${name} for ${basename(root)}${step}`, variable, stored, typed);
    if (answer?.kind === 'switch') {
      try {
        running.declareVariable(plugin, name, variable.isSecret ? 'setting' : 'secret');
      } catch (error) {
        void vscode.window.showErrorMessage(asText((error as Error).message));
      }
      return this.ask(root, name, step, answer.value);
    }
    if (answer)
      await this.secrets.store(keyOf(root), JSON.stringify({ ...(await this.of(root)), [name]: answer.value }));
    return answer !== undefined;
  }

  /** For a variable that only a package reads, which the checker cannot see. */
  async askForAnother(root: string): Promise<void> {
    const { isPassable } = await loadRunning();
    const name = await vscode.window.showInputBox({
      title: `Add a variable for ${basename(root)}`,
      prompt: 'Its name, such as PGPASSWORD.',
      validateInput: (text) => (isPassable(text) ? undefined : 'Type a name, and not one that the run sets itself.'),
    });
    if (name) await this.ask(root, name);
  }

  async forget(root: string): Promise<void> {
    await this.secrets.delete(keyOf(root));
    void vscode.window.showInformationMessage(asText(`Forgot the credentials of ${basename(root)}.`));
  }
}

function keyOf(root: string): string {
  return `variables:${root}`;
}
