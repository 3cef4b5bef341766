import { type Node, spanOf } from '../evaluate';
import { type SourceFile, textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { type Change, replace } from './fix';
import { restyle } from './style';

/** Puts import statements, and then any other code, after the imports that a module starts with. */
export function addImports(
  { parses }: Plugin,
  file: SourceFile,
  imports: readonly string[],
  code?: string,
): Change | undefined {
  const parsed = parses.get(file.path);
  if (!parsed || !('program' in parsed)) return undefined;
  const isPreamble = (node: Node): boolean =>
    node.type === 'ImportDeclaration' ||
    'directive' in node ||
    (!parsed.isModule && node.type === 'VariableDeclaration' && /=\s*require\(/.test(textOf(spanOf(file, node))));
  const { body } = parsed.program;
  const firstOther = body.findIndex((node) => !isPreamble(node));
  const last = body[(firstOther < 0 ? body.length : firstOther) - 1];
  const text = restyle([imports.join('\n'), code].filter(Boolean).join('\n\n'), file);
  if (!last) {
    const start = file.text.startsWith('#!') ? (file.lineStarts[1] ?? 0) : 0;
    return replace(file.span(start, start), `${text}\n\n`);
  }
  const line = file.lineSpan(file.positionAt(last.end!).line);
  const end = firstOther >= 0 && body[firstOther]!.start! < line.end ? last.end! : line.end;
  return replace(file.span(end, end), `${imports.length > 0 ? '\n' : '\n\n'}${text}${end === line.end ? '' : '\n'}`);
}
