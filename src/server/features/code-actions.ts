import { type CodeAction, CodeActionKind, CodeActionTriggerKind, type Range } from 'vscode-languageserver';
import type { Finding } from '../../check/report';
import type { Span } from '../../files/source-file';
import { actionFor } from '../edits';
import type { Feature, Session } from '../feature';
import { pathOf } from '../places';
import { diagnosticOf } from './diagnostics';
import { FIX_ALL, fixAllAction } from './fix-all';

export const codeActions: Feature = (session) => {
  session.connection.onCodeAction((params) => {
    const { only, triggerKind } = params.context;
    const isAskedFor = (kind: string): boolean => only?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) === true;
    const wantsQuickFixes = !only || isAskedFor(CodeActionKind.QuickFix);
    const path = pathOf(params.textDocument.uri);
    const report = path && (wantsQuickFixes || isAskedFor(FIX_ALL)) && session.plugins.reportAt(path);
    if (!report) return [];

    const findings = report.findings.filter(({ at }) => at.file.path === path);
    const actions = wantsQuickFixes ? quickFixes(session, findingsAt(report.findings, path, params.range)) : [];
    if (!isAskedFor(FIX_ALL)) return actions;
    return [...actions, ...fixAllAction(session, report, findings, triggerKind === CodeActionTriggerKind.Automatic)];
  });

  return { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] } };
};

/** A finding's fixes are also offered in each handler that it marks. */
function findingsAt(findings: readonly Finding[], path: string, range: Range): Finding[] {
  const isThere = ({ file, start, end }: Span): boolean =>
    file.path === path && start <= file.offsetAt(range.end) && file.offsetAt(range.start) <= end;
  return findings.filter(
    ({ at, related }) => isThere(at) || related.some((each) => each.mark === 'caller' && isThere(each.at)),
  );
}

function quickFixes(session: Session, findings: Finding[]): CodeAction[] {
  const actions = findings.flatMap((finding) =>
    finding.fixes().map(({ title, safe, changes }) => ({
      ...actionFor(session, title, changes),
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnosticOf(finding, session.files)],
      isPreferred: safe,
    })),
  );
  // Two findings on one line are silenced by the same comment.
  return [...new Map(actions.map((each) => [JSON.stringify([each.title, each.edit, each.command]), each])).values()];
}
