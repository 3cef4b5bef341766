import { applyEdits, modify } from 'jsonc-parser';
import { join } from '../files/paths';
import { saveTexts } from '../files/save';
import type { Plugin } from '../plugin/model';
import { readSettings, SETTINGS_FILE } from '../plugin/settings';
import type { VariableKind } from '../plugin/variable-names';

/** Writes a variable's kind into the settings that apply to the plugin, where the checker and the CLI find it too. */
export function declareVariable({ files, root }: Plugin, name: string, kind: VariableKind): void {
  const { file, syntaxError } = readSettings(files, root);
  if (syntaxError) throw new Error(`${file!.path} is not valid JSON, so it was left as it is.`);
  const text = file?.text ?? '{}\n';
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  const edited = applyEdits(text, modify(text, ['variables', name], kind, { formattingOptions }));
  saveTexts(new Map([[file?.path ?? join(root, SETTINGS_FILE), edited]]));
}
