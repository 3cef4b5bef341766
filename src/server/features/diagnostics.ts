import { type Diagnostic, DiagnosticSeverity, Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Finding, Report } from '../../check/report';
import { isInside, join } from '../../files/paths';
import { type Span, spanKey } from '../../files/source-file';
import { MANIFEST_FILE } from '../../murph/layout';
import { headOf } from '../../plugin/members';
import { pageOf } from '../../rules/pages';
import type { Related, Severity } from '../../rules/rule';
import type { EditorFiles } from '../editor-files';
import type { Feature } from '../feature';
import { rangeOf } from '../places';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

const SOURCE = 'murph';

/** Silence would say that the plugin is fine. */
const CRASH: Diagnostic = {
  range: Range.create(0, 0, 0, 1),
  severity: DiagnosticSeverity.Warning,
  code: 'unverified',
  source: SOURCE,
  message: "This plugin could not be checked. The language server's log says why; please report it as a bug.",
};

/** A hint is drawn in the text but not listed among the problems. */
const MARKS: Record<NonNullable<Related['mark']>, DiagnosticSeverity> = {
  call: DiagnosticSeverity.Information,
  caller: DiagnosticSeverity.Hint,
};

export function diagnosticOf(
  { rule, severity, message, at, related }: Pick<Finding, 'rule' | 'severity' | 'message' | 'at' | 'related'>,
  files: EditorFiles,
): Diagnostic {
  return {
    range: rangeOf(at),
    severity: SEVERITIES[severity],
    code: rule,
    codeDescription: { href: URI.file(pageOf(rule)).toString() },
    source: SOURCE,
    message,
    ...(related.length > 0 && {
      relatedInformation: related.map((each) => ({
        location: { uri: files.uriOf(each.at.file.path), range: rangeOf(each.at) },
        message: each.message,
      })),
    }),
  };
}

/** Pushes each plugin's findings, and takes them back when they go. */
export const diagnostics: Feature = ({ connection, files, plugins }) => {
  /** By file and then by plugin, since plugins can share a helper. As JSON, which compares easily and holds on to no source text. */
  const shown = new Map<string, Map<string, string[]>>();
  const pathsByRoot = new Map<string, string[]>();
  const versionsSent = new WeakMap<object, number>();

  function update(path: string, root: string, entries: string[]): void {
    const byRoot = shown.get(path) ?? new Map<string, string[]>();
    const isSame = entries.join() === (byRoot.get(root) ?? []).join();
    if (entries.length > 0) byRoot.set(root, entries);
    else byRoot.delete(root);
    if (byRoot.size > 0) shown.set(path, byRoot);
    else shown.delete(path);

    const document = files.documentAt(path);
    if (isSame && (!document || versionsSent.get(document) === document.version)) return;
    if (document) versionsSent.set(document, document.version);
    void connection.sendDiagnostics({
      uri: files.uriOf(path),
      version: document?.version,
      diagnostics: Array.from(new Set([...byRoot.values()].flat()), (entry) => JSON.parse(entry) as Diagnostic),
    });
  }

  plugins.onChecked((root, report, hasCrashed) => {
    const found = entriesByPath(report, files);
    if (hasCrashed) found.set(join(root, MANIFEST_FILE), [JSON.stringify(CRASH)]);
    // An open file hears even that nothing is wrong, so that its client knows which version was checked.
    const open = [...files.openPaths].filter(
      (path) => report && (isInside(root, path) || report.plugin.sources.has(path)),
    );
    for (const path of new Set([...open, ...found.keys(), ...(pathsByRoot.get(root) ?? [])])) {
      update(path, root, found.get(path) ?? []);
    }
    if (found.size > 0) pathsByRoot.set(root, [...found.keys()]);
    else pathsByRoot.delete(root);
  });

  return {};
};

function entriesByPath(report: Report | undefined, files: EditorFiles): Map<string, string[]> {
  const found = new Map<string, string[]>();
  const findings = report?.findings ?? [];
  const own = findings.map((finding) => ({ at: finding.at, diagnostic: diagnosticOf(finding, files) }));
  for (const { at, diagnostic } of [...own, ...marksOf(findings, files)]) {
    if (!found.has(at.file.path)) found.set(at.file.path, []);
    found.get(at.file.path)!.push(JSON.stringify(diagnostic));
  }
  return found;
}

/** The other places of findings that are to be marked. Each gets one mark for a rule, which links to all that lead there. */
function marksOf(findings: readonly Finding[], files: EditorFiles): { at: Span; diagnostic: Diagnostic }[] {
  const marks = new Map<string, { rule: string; place: Related; sources: Finding[] }>();
  for (const finding of findings) {
    for (const place of finding.related.filter(({ mark }) => mark)) {
      const key = `${finding.rule} ${spanKey(place.at)}`;
      if (!marks.has(key)) marks.set(key, { rule: finding.rule, place, sources: [] });
      marks.get(key)!.sources.push(finding);
    }
  }
  return Array.from(marks.values(), ({ rule, place: { at, message, mark }, sources }) => {
    const more = sources.length > 1 ? `, and ${sources.length - 1} more` : '';
    const diagnostic = diagnosticOf(
      { rule, at: headOf(at), severity: 'info', message: `${message}${more}.`, related: sources },
      files,
    );
    return { at, diagnostic: { ...diagnostic, severity: MARKS[mark!] } };
  });
}
