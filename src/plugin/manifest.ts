import { type Node as JsonNode, parseTree } from 'jsonc-parser';
import type { FileSystem } from '../files/file-system';
import { isTooDeep, jsonErrors, jsonMember, jsonSpan } from '../files/json';
import { isInside, isUnreadable, join, lookUp, resolve } from '../files/paths';
import { sourceFile } from '../files/recent-files';
import type { SourceFile } from '../files/source-file';
import { CAPABILITIES, type Capability, MANIFEST_FILE } from '../murph/layout';
import { oncePer } from '../text/memoized';
import type { ListedPath, Manifest, PathProblem } from './model';

const syntaxOf = oncePer((file: SourceFile) => ({
  syntaxErrors: jsonErrors(file),
  tree: parseTree(file.text, [], { allowTrailingComma: true }),
}));

export function readManifest(files: FileSystem, root: string): Manifest {
  const path = join(root, MANIFEST_FILE);
  const text = files.read(path);
  const file = sourceFile(path, typeof text === 'string' ? text : '');
  if (typeof text !== 'string') return { file, unreadable: text.problem, syntaxErrors: [], paths: [] };
  if (isTooDeep(file)) return { file, unreadable: 'too-deep', syntaxErrors: [], paths: [] };
  const { syntaxErrors, tree } = syntaxOf(file);
  // Even a broken manifest shows which files are meant, and their findings should not come and go with each keystroke.
  const paths = listedPaths(files, root, file, jsonMember(tree, 'capabilities'));
  if (syntaxErrors.some((error) => error.kind === 'other'))
    return { file, syntaxErrors, paths: paths.filter((each) => !each.problem) };
  return { file, syntaxErrors, tree, paths, id: textIn(tree, 'id'), name: textIn(tree, 'name') };
}

function textIn(object: JsonNode | undefined, key: string): string | undefined {
  const node = jsonMember(object, key);
  return node?.type === 'string' ? (node.value as string).trim() : undefined;
}

/** Murph silently drops any other entry. */
export function isPathEntry(node: JsonNode): boolean {
  return node.type === 'string' && (node.value as string).trim() !== '';
}

function listedPaths(
  files: FileSystem,
  root: string,
  file: SourceFile,
  capabilities: JsonNode | undefined,
): ListedPath[] {
  return CAPABILITIES.flatMap((capability: Capability) => {
    const list = jsonMember(capabilities, capability);
    const seen = new Set<string>();
    return (list?.type === 'array' ? list.children! : []).filter(isPathEntry).map((node): ListedPath => {
      const written = node.value as string;
      const { path, problem } = locate(files, root, written);
      const isRepeated = seen.has(path) && !problem;
      seen.add(path);
      return { capability, written, at: jsonSpan(file, node), path, problem: isRepeated ? 'repeated' : problem };
    });
  });
}

function locate(files: FileSystem, root: string, written: string): { path: string; problem?: PathProblem } {
  const path = resolve(root, written);
  const tidied = written.trim().replaceAll('\\', '/');
  const candidates = [path, resolve(root, tidied), join(root, tidied)].filter((each) => isInside(root, each));
  const found = candidates.map((each) => lookUp(files, root, each)).find(Boolean);
  if (!found)
    return { path, problem: !isInside(root, path) ? 'escapes' : isUnreadable(files, path) ? 'unreadable' : 'missing' };
  if (found.kind === 'folder') return { path: found.path, problem: 'folder' };
  if (found.path !== path) return { path: found.path, problem: 'misspelt' };
  const text = files.read(path);
  if (typeof text !== 'string') return { path, problem: text.problem };
  return { path, problem: written.startsWith('/') ? 'absolute' : undefined };
}

/** Whether there is a file to check, even if Murph would not find it by that path. */
export function leadsToFile({ problem }: ListedPath): boolean {
  return problem === undefined || problem === 'misspelt' || problem === 'absolute';
}
