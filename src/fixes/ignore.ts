import { nodesAround } from '../evaluate';
import type { Span } from '../files/source-file';
import { IGNORE_MARK } from '../plugin/ignores';
import type { Plugin } from '../plugin/model';
import { type Change, type Fix, insertBefore, suggestion } from './fix';
import { indentAt } from './style';

/** Puts an ignore comment above a line of JavaScript, unless that line starts inside a template string or a comment. */
export function insertIgnore({ parses }: Plugin, rule: string, at: Span, reason: string): Change | undefined {
  const parsed = parses.get(at.file.path);
  if (!parsed || !('program' in parsed)) return undefined;
  const { start } = at.file.lineSpan(at.file.positionAt(at.start).line);
  const isInside = (span: { start?: number; end?: number }): boolean => span.start! < start && start < span.end!;
  const [innermost] = nodesAround(parsed.program, { start, end: start }).filter(isInside);
  if (/^(?:Template|Literal)/.test(innermost?.type ?? '') || parsed.comments.some(isInside)) return undefined;
  return insertBefore(at.file.span(start, start), `${indentAt(at)}// ${IGNORE_MARK} ${rule}: ${reason}\n`);
}

/** The way out of a false alarm. There is none for an error, where silence would only hide that the plugin is broken. */
export function ignoreFix(
  plugin: Plugin,
  { rule, at, severity }: { rule: string; at: Span; severity: string },
): Fix | undefined {
  if (severity === 'error' || ['ignore-comment', 'write-side-effect'].includes(rule)) return undefined;
  return suggestion(`Ignore ${rule} on this line`, insertIgnore(plugin, rule, at, 'this is intended'));
}
