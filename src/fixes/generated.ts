import { GeneratedFile } from '../files/generated-file';
import { type Span, textOf } from '../files/source-file';
import { nodesAround, spanOf } from '../evaluate';
import type { Plugin } from '../plugin/model';
import { type Change, type Edit, type Fix, insertBefore, replace } from './fix';
import { indentAt, literalLike, restyle } from './style';

const STRING = /^(['"`])([^'"`\\$]*)\1$/;
const STRINGS = /(['"])(?:\\.|(?!\1).)*\1/g;
const WORD = /^[\w$]+$/;
const PROPERTY = /^[\s,]*([\w$]+: ?.*?)[\s,]*$/;

/**
 * The fix as it can be made in the author's sources, since the next build would undo an edit of generated code.
 * Only a literal, a key or a new property carries over: other text may depend on names that the bundler has changed.
 */
export function inSources(plugin: Plugin, fix: Fix): Fix | undefined {
  const changes = fix.changes.map((change) => carriedOver(plugin, change));
  return changes.every((change) => change !== undefined) ? { ...fix, changes } : undefined;
}

export function isGenerated(change: Change): boolean {
  return change.kind === 'edit' && change.at.file instanceof GeneratedFile;
}

function carriedOver(plugin: Plugin, change: Change): Change | undefined {
  if (change.kind !== 'edit' || !isGenerated(change)) return change;
  return change.at.start === change.at.end ? addedProperty(plugin, change) : replacedToken(plugin, change);
}

function replacedToken({ builtFrom }: Plugin, { at, text }: Edit): Edit | undefined {
  const written = builtFrom.locateExactly(at);
  if (!written) return undefined;
  const [old, wanted] = [STRING.exec(textOf(at))?.[2], STRING.exec(text)?.[2]];
  if (old !== undefined && wanted !== undefined)
    return STRING.exec(textOf(written))?.[2] === old ? replace(written, literalLike(written, wanted)) : undefined;
  if (textOf(written) !== textOf(at)) return undefined;
  const isWord = WORD.test(text) && WORD.test(textOf(at)) && namesProperty(at) && namesProperty(written);
  return isWord || (isData(text) && isData(textOf(at))) ? replace(written, restyle(text, written.file)) : undefined;
}

function namesProperty({ file: { text }, start, end }: Span): boolean {
  return text[start - 1] === '.' || text[end] === ':';
}

/** It goes before the object's last property, where no comma can be missing. */
function addedProperty(plugin: Plugin, { at, text }: Edit): Edit | undefined {
  const property = PROPERTY.exec(text)?.[1];
  const parsed = plugin.parses.get(at.file.path);
  const around = parsed && 'program' in parsed ? nodesAround(parsed.program, at) : [];
  const object = around.find((node) => node.start! < at.start && at.start < node.end!);
  const last = object?.type === 'ObjectExpression' ? object.properties.at(-1) : undefined;
  if (!property || !isData(property) || last?.type !== 'Property') return undefined;
  const written = plugin.builtFrom.locateExactly(spanOf(at.file, last));
  const firstWord = (span: Span): string | undefined => /^[\w$]+/.exec(textOf(span))?.[0];
  if (!written || firstWord(written) !== firstWord(spanOf(at.file, last))) return undefined;
  const before = written.file.text.slice(
    written.file.lineSpan(written.file.positionAt(written.start).line).start,
    written.start,
  );
  const separator = before.trim() ? ' ' : `\n${indentAt(written)}`;
  return /(?:^|[{,])\s*$/.test(before)
    ? insertBefore(written, `${restyle(property, written.file)},${separator}`)
    : undefined;
}

/** It names no variable. */
function isData(text: string): boolean {
  return !/[a-z_$`\n]/i.test(text.replace(STRINGS, '').replace(/[\w$]+:|\b(?:true|false|null)\b/g, ''));
}
