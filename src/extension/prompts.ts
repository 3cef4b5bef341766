import * as vscode from 'vscode';

export interface TextQuestion {
  readonly prompt: string;
  readonly value?: string;
  readonly placeholder?: string;
  readonly problemWith?: (text: string) => string | undefined;
}

/**
 * Questions in a row, each answered or cancelled. A box stays until the next one replaces it: if it closed first, the
 * focus would go back to where it came from, and a webview such as the walkthrough's takes it too late, from the next box.
 */
export class Prompts implements vscode.Disposable {
  readonly #boxes: vscode.QuickInput[] = [];

  constructor(
    private readonly title: string,
    private readonly totalSteps: number,
  ) {}

  text({ problemWith, ...look }: TextQuestion): Promise<string | undefined> {
    const box = Object.assign(vscode.window.createInputBox(), look);
    return this.#ask(box, (answer) => {
      box.onDidChangeValue((text) => (box.validationMessage = problemWith?.(text)));
      box.onDidAccept(() => {
        box.validationMessage = problemWith?.(box.value);
        if (!box.validationMessage) answer(box.value);
      });
    });
  }

  pick<Item extends vscode.QuickPickItem>(placeholder: string, items: readonly Item[]): Promise<Item | undefined> {
    const box = Object.assign(vscode.window.createQuickPick<Item>(), { placeholder, items });
    return this.#ask(box, (answer) => box.onDidAccept(() => box.selectedItems[0] && answer(box.selectedItems[0])));
  }

  dispose(): void {
    for (const box of this.#boxes) box.dispose();
  }

  #ask<Answer>(box: vscode.QuickInput, listen: (answer: (given: Answer) => void) => void): Promise<Answer | undefined> {
    const step = this.#boxes.push(box);
    Object.assign(box, { title: this.title, step, totalSteps: this.totalSteps, ignoreFocusOut: true });
    return new Promise((resolve) => {
      listen(resolve);
      box.onDidHide(() => resolve(undefined));
      box.show();
    });
  }
}
