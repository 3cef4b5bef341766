import { nodesAround } from '../evaluate';
import { GeneratedFile } from '../files/generated-file';
import type { SourceFile, Span } from '../files/source-file';
import { IGNORE_MARK } from '../plugin/ignores';
import type { Plugin } from '../plugin/model';
import { type Change, type Fix, insertBefore, suggestion } from './fix';
import { indentAt } from './style';

const CLOSED_TEXT = /\/\/.*|\/\*[^]*?\*\/|(['"])(?:\\.|(?!\1).)*\1|`(?:\\[^]|[^`\\])*`/g;

/**
 * Starts an ignore comment above a line of JavaScript, unless that line starts inside a template string or a comment.
 * The reason is left to the author, and until there is one the comment silences nothing.
 */
export function insertIgnore(plugin: Plugin, rule: string, place: Span): Change | undefined {
  const at = place.file instanceof GeneratedFile ? plugin.builtFrom.locateExactly(place) : place;
  if (!at) return undefined;
  const { line } = at.file.positionAt(at.start);
  const isStarted = plugin.ignores.some(
    (each) => each.rule === rule && !each.reason && each.line === line && each.at.file.path === at.file.path,
  );
  const { start } = at.file.lineSpan(line);
  if (isStarted || !(at === place ? isBetweenTokens(plugin, at.file, start) : isOutsideText(at.file, start)))
    return undefined;
  const comment = `${indentAt(at)}// ${IGNORE_MARK} ${rule}: `;
  return { ...insertBefore(at.file.span(start, start), `${comment}\n`), cursor: comment.length };
}

function isBetweenTokens({ parses }: Plugin, file: SourceFile, start: number): boolean {
  const parsed = parses.get(file.path);
  if (!parsed || !('program' in parsed)) return false;
  const isInside = (span: { start?: number; end?: number }): boolean => span.start! < start && start < span.end!;
  const [innermost] = nodesAround(parsed.program, { start, end: start }).filter(isInside);
  return !/^(?:Template|Literal)/.test(innermost?.type ?? '') && !parsed.comments.some(isInside);
}

/** For a source that is not parsed. Once its strings and comments are taken out, none may be left open. */
function isOutsideText({ text }: SourceFile, start: number): boolean {
  return !/`|\/\*/.test(text.slice(0, start).replace(CLOSED_TEXT, ''));
}

/** The way out of a false alarm. There is none for an error, where silence would only hide that the plugin is broken. */
export function ignoreFix(
  plugin: Plugin,
  { rule, at, severity }: { rule: string; at: Span; severity: string },
): Fix | undefined {
  if (severity === 'error' || ['ignore-comment', 'write-side-effect'].includes(rule)) return undefined;
  return suggestion(`Ignore ${rule} on this line, and say why`, insertIgnore(plugin, rule, at));
}
