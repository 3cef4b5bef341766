import { type CodeAction, CodeActionKind } from 'vscode-languageserver';
import { fixAll } from '../../check/fix-all';
import type { Finding, Report } from '../../check/report';
import { SourceFile } from '../../files/source-file';
import { applyFixes } from '../../fixes/apply';
import type { Change, Fix } from '../../fixes/fix';
import { actionFor } from '../edits';
import type { Session } from '../feature';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.murph`;

/**
 * When asked for, it does what `check --fix` does. A save must not wait, so then it checks nothing again, takes only
 * the saved file's `findings`, and leaves out file operations: converting a file would itself need a save.
 */
export function fixAllAction(session: Session, report: Report, findings: Finding[], isSaving: boolean): CodeAction[] {
  const { files, plugins } = session;
  const isEdit = ({ changes }: Fix): boolean => changes.every(({ kind }) => kind === 'edit');
  const texts = isSaving
    ? applyFixes(files, findings.flatMap((finding) => finding.safeFix() ?? []).filter(isEdit))
    : fixAll(files, report.plugin.root, { murphHome: plugins.murphHome });
  const changes = [...texts].flatMap(([path, text]): Change[] => {
    const old = files.read(path);
    return typeof old === 'string'
      ? changesBetween(new SourceFile(path, old), new SourceFile(path, text))
      : [{ kind: 'create', path, text }];
  });
  return changes.length > 0 ? [{ ...actionFor(session, 'Apply all safe Murph fixes', changes), kind: FIX_ALL }] : [];
}

function changesBetween(old: SourceFile, fixed: SourceFile): Change[] {
  const { path } = old;
  const usesLf = old.eol !== '\n' && fixed.eol === '\n';
  const changes: Change[] = [];
  if (old.hasBom && !fixed.hasBom) changes.push({ kind: 'drop-bom', path });
  if (usesLf) changes.push({ kind: 'use-lf', path });

  // One edit of whole lines, from the first that differs to the last.
  const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
  const base = usesLf ? new SourceFile(path, old.text.replaceAll('\r\n', '\n')) : old;
  const [before, after] = [linesOf(base.text), linesOf(fixed.text)];
  let start = 0;
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) start += before[shared++]!.length;
  while (Math.min(before.length, after.length) > shared && before.at(-1) === after.at(-1)) {
    before.pop();
    after.pop();
  }
  const [removed, text] = [before.slice(shared).join(''), after.slice(shared).join('')];
  if (removed !== text) changes.push({ kind: 'edit', at: base.span(start, start + removed.length), text });
  return changes;
}
