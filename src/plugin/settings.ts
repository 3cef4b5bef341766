import { type Node as JsonNode, parseTree } from 'jsonc-parser';
import type { FileSystem } from '../files/file-system';
import { isTooDeep, jsonErrors, jsonMember, type JsonSyntaxError, TOO_DEEP } from '../files/json';
import { foldersUpFrom, join } from '../files/paths';
import { sourceFile } from '../files/recent-files';
import type { SourceFile } from '../files/source-file';
import { oncePer } from '../text/memoized';

export const SETTINGS_FILE = '.murph-kit.json';
export const LEVELS = ['off', 'info', 'warning', 'error'] as const;
export type Level = (typeof LEVELS)[number];

/** The nearest `.murph-kit.json` in or above a plugin. */
export interface Settings {
  readonly file?: SourceFile;
  readonly syntaxError?: JsonSyntaxError;
  readonly tree?: JsonNode;
  /** Only the entries whose level is valid. */
  readonly levels: ReadonlyMap<string, Level>;
}

export function readSettings(files: FileSystem, root: string): Settings {
  for (const folder of foldersUpFrom(root)) {
    const path = join(folder, SETTINGS_FILE);
    const text = files.read(path);
    if (typeof text === 'string') return parseSettings(sourceFile(path, text));
  }
  return { levels: new Map() };
}

const parseSettings = oncePer((file: SourceFile): Settings => {
  if (isTooDeep(file))
    return { file, syntaxError: { at: file.lineSpan(0), kind: 'other', message: TOO_DEEP }, levels: new Map() };
  // This file is ours, and a comment is a good place for the reason why a rule is off.
  const syntaxError = jsonErrors(file).find((error) => error.kind === 'other');
  if (syntaxError) return { file, syntaxError, levels: new Map() };
  const tree = parseTree(file.text, [], { allowTrailingComma: true });
  const rules = jsonMember(tree, 'rules');
  const entries = (rules?.type === 'object' ? rules.children! : []).map(
    ({ children }) => [children![0]!.value, children![1]!.value] as [string, Level],
  );
  return { file, tree, levels: new Map(entries.filter(([, level]) => LEVELS.includes(level))) };
});
