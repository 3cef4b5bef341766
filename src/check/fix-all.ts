import type { FileSystem } from '../files/file-system';
import { overlay } from '../files/memory';
import { applyFixes } from '../fixes/apply';
import { Workspace, type WorkspaceOptions } from './workspace';

/** One fix can uncover the next, as a corrected path does. */
const MAX_ROUNDS = 10;

/** The new text of each file that a plugin's safe fixes change. Nothing is written. */
export function fixAll(files: FileSystem, root: string, options?: WorkspaceOptions): Map<string, string> {
  const texts = new Map<string, string>();
  const fixed = overlay(files, texts);
  const workspace = new Workspace(fixed, options);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const fixes = workspace.check(root).findings.flatMap((finding) => finding.safeFix() ?? []);
    const changed = applyFixes(fixed, fixes);
    if (changed.size === 0) break;
    for (const [path, text] of changed) texts.set(path, text);
  }
  return texts;
}
