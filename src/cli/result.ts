import type { Finding, Report } from '../check/report';
import { relative } from '../files/paths';
import { type Span, spanKey } from '../files/source-file';
import type { StatusEntry } from '../murph/status';
import type { Verdict } from '../protocol/verdict';
import type { Severity } from '../rules/rule';
import { type CodeFrame, frameOf } from './code-frame';
import { shownPath } from './targets';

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
  /** The names of the tools and context sources that reach it, if any do. */
  readonly handlers?: readonly string[];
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

export function resultOf(report: Report, forPeople: boolean): PluginResult {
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
    ...(forPeople && { frame: frameOf(finding.at, report.redact), fixable: finding.safeFix() !== undefined }),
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
