import { nodesAround } from '../evaluate';
import type { Span } from '../files/source-file';
import { IGNORE_MARK } from '../plugin/ignores';
import type { Plugin } from '../plugin/model';
import { type Change, type Fix, insertBefore, suggestion } from './fix';
import { indentAt } from './style';

/**
 * Starts an ignore comment above a line of JavaScript, unless that line starts inside a template string or a comment.
 * The reason is left to the author, and until there is one the comment silences nothing.
 */
export function insertIgnore({ parses, ignores }: Plugin, rule: string, at: Span): Change | undefined {
  const parsed = parses.get(at.file.path);
  if (!parsed || !('program' in parsed)) return undefined;
  const { line } = at.file.positionAt(at.start);
  const isStarted = ignores.some(
    (each) => each.rule === rule && !each.reason && each.line === line && each.at.file.path === at.file.path,
  );
  if (isStarted) return undefined;
  const { start } = at.file.lineSpan(line);
  const isInside = (span: { start?: number; end?: number }): boolean => span.start! < start && start < span.end!;
  const [innermost] = nodesAround(parsed.program, { start, end: start }).filter(isInside);
  if (/^(?:Template|Literal)/.test(innermost?.type ?? '') || parsed.comments.some(isInside)) return undefined;
  const comment = `${indentAt(at)}// ${IGNORE_MARK} ${rule}: `;
  return { ...insertBefore(at.file.span(start, start), `${comment}\n`), cursor: comment.length };
}

/** The way out of a false alarm. There is none for an error, where silence would only hide that the plugin is broken. */
export function ignoreFix(
  plugin: Plugin,
  { rule, at, severity }: { rule: string; at: Span; severity: string },
): Fix | undefined {
  if (severity === 'error' || ['ignore-comment', 'write-side-effect'].includes(rule)) return undefined;
  return suggestion(`Ignore ${rule} on this line, and say why`, insertIgnore(plugin, rule, at));
}
