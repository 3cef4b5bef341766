import type { Finding, Report } from '../check/report';
import { relative } from '../files/paths';
import { type Span, spanKey } from '../files/source-file';
import type { StatusEntry } from '../murph/status';
import type { Verdict } from '../protocol/verdict';
import { pageOf } from '../rules/pages';
import type { Severity } from '../rules/rule';
import { type CodeFrame, frameOf } from './code-frame';
import { shownPath } from './targets';

export type FormatName = 'pretty' | 'json' | 'sarif' | 'github';

/** For each rule. Some fixes are proved by loading the plugin again, so those of all findings would take quadratic time. */
const MAX_WITH_FIXES = 10;

/** One-based. `file` is relative to the plugin's root. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface FindingResult extends Place {
  readonly rule: string;
  readonly severity: Severity;
  readonly blocksLoad: boolean;
  readonly message: string;
  readonly related: readonly (Place & { readonly message: string })[];
  /** The names of the tools and context sources that it concerns, if any. */
  readonly handlers?: readonly string[];
  /** These two are for scripts and agents: the path of the rule's page, and the titles of the editor's quick fixes. */
  readonly page?: string;
  readonly fixes?: readonly string[];
  /** These two are only for people to read. */
  readonly frame?: CodeFrame;
  readonly fixable?: boolean;
}

/** A report as plain data, with its secrets masked. */
export interface PluginResult {
  readonly root: string;
  readonly id: string | null;
  readonly loads: Verdict;
  readonly cards: readonly StatusEntry[];
  readonly findings: readonly FindingResult[];
  /** Reasons for the verdict that a comment or a setting has silenced. They still fail the check, so they are still shown. */
  readonly silenced: readonly FindingResult[];
}

/** Fixes and code frames take time to work out, so a result has only those that its `format` prints. */
export function resultOf(report: Report, format: FormatName): PluginResult {
  const { root, manifest } = report.plugin;
  const placeOf = ({ file, start, end }: Span): Place => {
    const [from, to] = [file.positionAt(start), file.positionAt(end)];
    return {
      file: relative(root, file.path),
      line: from.line + 1,
      column: from.character + 1,
      endLine: to.line + 1,
      endColumn: to.character + 1,
    };
  };
  const countByRule = new Map<string, number>();
  const fixTitles = (finding: Finding): string[] | undefined => {
    const count = (countByRule.get(finding.rule) ?? 0) + 1;
    countByRule.set(finding.rule, count);
    return count > MAX_WITH_FIXES ? undefined : finding.fixes().map(({ title }) => title);
  };
  const convert = (finding: Finding): FindingResult => ({
    rule: finding.rule,
    severity: finding.severity,
    blocksLoad: finding.blocksLoad,
    message: finding.message,
    ...placeOf(finding.at),
    related: finding.related.map(({ at, message }) => ({ message, ...placeOf(at) })),
    ...(finding.members.length > 0 && {
      handlers: finding.members.flatMap(({ name }) => (name === undefined ? [] : report.redact(name))),
    }),
    ...(format === 'json' && { page: pageOf(finding.rule), fixes: fixTitles(finding) }),
    ...(format === 'pretty' && { frame: frameOf(finding.at, report.redact), fixable: finding.safeFix() !== undefined }),
  });
  const keyOf = ({ rule, at }: Finding): string => `${rule} ${spanKey(at)}`;
  const shown = new Set(report.findings.map(keyOf));

  // A copy, since a piece of a string keeps the whole source text alive.
  return structuredClone({
    root: shownPath(root),
    id: manifest.id === undefined ? null : report.redact(manifest.id),
    loads: report.loads,
    cards: report.cards,
    findings: report.findings.map(convert),
    silenced: report.reasons.filter((reason) => reason.blocksLoad && !shown.has(keyOf(reason))).map(convert),
  });
}
