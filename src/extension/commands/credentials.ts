import * as vscode from 'vscode';
import { basename } from '../../files/paths';
import type { Variable } from '../../protocol/run';
import { listOf } from '../../text/words';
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

  /** Asks for those that were never asked for. Nothing, if the author backs out or the run is cancelled. */
  async complete(root: string, variables: readonly Variable[], signal: AbortSignal): Promise<Stored | undefined> {
    const stored = await this.of(root);
    const unasked = variables.filter(({ name }) => !Object.hasOwn(stored, name));
    for (const [index, { name }] of unasked.entries()) {
      const step = unasked.length > 1 ? ` (${index + 1}/${unasked.length})` : '';
      if (!(await this.ask(root, name, signal, step))) return undefined;
    }
    return this.of(root);
  }

  /** Says whether the author gave an answer. */
  async ask(root: string, name: string, signal?: AbortSignal, step = '', typed = ''): Promise<boolean> {
    const running = await loadRunning();
    const { plugin } = running.checkSaved(root);
    const stored = (await this.of(root))[name] ?? '';
    const variable = running.describeVariable(plugin, name, stored);
    if (signal?.aborted) return false;
    const answer = await askForValue(`${name} for ${basename(root)}${step}`, variable, stored, typed, signal);
    if (answer?.kind === 'switch') {
      try {
        running.declareVariable(plugin, name, variable.isSecret ? 'setting' : 'secret');
      } catch (error) {
        void vscode.window.showErrorMessage(asText((error as Error).message));
      }
      return this.ask(root, name, signal, step, answer.value);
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

  /** Asks first, since a key that was shown only once cannot be typed again. */
  async forget(root: string): Promise<void> {
    const running = await loadRunning();
    const plugin = `${running.runnablesOf(running.checkSaved(root)).name} (folder ${basename(root)})`;
    const stored = await this.of(root);
    const names = Object.keys(stored).filter((each) => stored[each]);
    const detail = `The editor will no longer hold ${listOf(names, 'or')}, and the next run asks again. What Murph has stored stays.`;
    const question = `Forget the credentials of ${plugin}?`;
    if (names.length > 0 && !(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Forget')))
      return;
    // With it goes the note of what was left unset, so that the next run asks for that too.
    await this.secrets.delete(keyOf(root));
    const outcome =
      names.length > 0 ? `Forgot the credentials of ${plugin}.` : `No credentials are stored for ${plugin}.`;
    void vscode.window.showInformationMessage(asText(outcome));
  }
}

function keyOf(root: string): string {
  return `variables:${root}`;
}
