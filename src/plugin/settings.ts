import { type Node as JsonNode, parseTree } from 'jsonc-parser';
import { versionsFor } from '../evaluate';
import type { FileSystem } from '../files/file-system';
import { isTooDeep, jsonErrors, jsonMember, type JsonSyntaxError, TOO_DEEP } from '../files/json';
import { foldersUpFrom, join } from '../files/paths';
import { sourceFile } from '../files/recent-files';
import type { SourceFile } from '../files/source-file';
import { oncePer } from '../text/memoized';
import { VARIABLE_KINDS, type VariableKind } from './variable-names';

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
  /** The environment variables whose kind the author has stated. */
  readonly variables: ReadonlyMap<string, VariableKind>;
  /** The Node of Murph's host, with the recorded ones that stand for it. Missing unless it is valid. */
  readonly node?: { readonly written: string; readonly versions: readonly string[] };
}

const DEFAULTS: Settings = { levels: new Map(), variables: new Map() };

export function readSettings(files: FileSystem, root: string): Settings {
  for (const folder of foldersUpFrom(root)) {
    const path = join(folder, SETTINGS_FILE);
    const text = files.read(path);
    if (typeof text === 'string') return parseSettings(sourceFile(path, text));
  }
  return DEFAULTS;
}

const parseSettings = oncePer((file: SourceFile): Settings => {
  if (isTooDeep(file))
    return { ...DEFAULTS, file, syntaxError: { at: file.lineSpan(0), kind: 'other', message: TOO_DEEP } };
  // This file is ours, and a comment is a good place for the reason why a rule is off.
  const syntaxError = jsonErrors(file).find((error) => error.kind === 'other');
  if (syntaxError) return { ...DEFAULTS, file, syntaxError };
  const tree = parseTree(file.text, [], { allowTrailingComma: true });
  const node: unknown = jsonMember(tree, 'node')?.value;
  const versions = typeof node === 'string' || Number.isInteger(node) ? versionsFor(String(node)) : undefined;
  return {
    file,
    tree,
    node: versions && { written: String(node), versions },
    levels: choicesIn(jsonMember(tree, 'rules'), LEVELS),
    variables: choicesIn(jsonMember(tree, 'variables'), VARIABLE_KINDS),
  };
});

function choicesIn<Choice>(object: JsonNode | undefined, allowed: readonly Choice[]): Map<string, Choice> {
  const entries = (object?.type === 'object' ? object.children! : []).map(
    ({ children }) => [children![0]!.value, children![1]!.value] as [string, Choice],
  );
  return new Map(entries.filter(([, choice]) => allowed.includes(choice)));
}
