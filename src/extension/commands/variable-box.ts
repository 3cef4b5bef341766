import * as vscode from 'vscode';
import type { Variable } from '../../protocol/run';
import { asText } from './prepare';

export type Answer =
  | { readonly kind: 'value'; readonly value: string }
  /** The author says that the variable is of the other kind. `value` is what they had typed. */
  | { readonly kind: 'switch'; readonly value: string };

/** Asks for a variable's value. A stored secret is never put into the box, and Enter alone keeps it. `signal` closes the box. */
export function askForValue(
  title: string,
  variable: Variable,
  stored: string,
  typed = '',
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  const { credential, isSecret, shown } = variable;
  const isWithheld = stored !== '' && shown !== stored;
  const remove = { iconPath: new vscode.ThemeIcon('trash'), tooltip: 'Remove the value' };
  const toggle = isSecret
    ? { iconPath: new vscode.ThemeIcon('unlock'), tooltip: 'Treat as a plain setting' }
    : { iconPath: new vscode.ThemeIcon('lock'), tooltip: 'Treat as a secret' };
  const kind = credential ?? (isSecret ? 'Masked as a secret' : 'A plain setting');
  const box = Object.assign(vscode.window.createInputBox(), {
    title,
    value: typed || (isWithheld ? '' : stored),
    prompt: asText(`${kind}. Kept in the editor's secret storage, for runs of this folder only.`),
    placeholder: isWithheld ? 'Leave empty to keep the stored value' : 'Leave empty to run without it',
    password: isSecret,
    ignoreFocusOut: true,
    buttons: [...(credential ? [] : [toggle]), ...(stored ? [remove] : [])],
  });
  return new Promise<Answer | undefined>((resolve) => {
    box.onDidAccept(() => resolve({ kind: 'value', value: box.value.trim() || (isWithheld ? stored : '') }));
    box.onDidTriggerButton((button) =>
      resolve(button === remove ? { kind: 'value', value: '' } : { kind: 'switch', value: box.value }),
    );
    box.onDidHide(() => resolve(undefined));
    signal?.addEventListener('abort', () => resolve(undefined));
    box.show();
  }).finally(() => box.dispose());
}
