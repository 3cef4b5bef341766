import { type SourceFile, type Span, textOf } from '../files/source-file';
import { jsString } from '../templates';

/** The white space at the start of the line on which a span starts. */
export function indentAt({ file, start }: Span): string {
  return /^[ \t]*/.exec(textOf(file.lineSpan(file.positionAt(start).line)))![0];
}

export function indentUnit({ text }: SourceFile): string {
  return /^(?:\t| {2,8})(?=[^\s*])/m.exec(text)?.[0] ?? '  ';
}

export function startsLine(span: Span): boolean {
  return span.file.positionAt(span.start).character === indentAt(span).length;
}

function prefersDoubleQuotes({ path, text }: SourceFile): boolean {
  const count = (quote: string): number => text.split(new RegExp(`(?:[:(,=[]|from)\\s?${quote}`)).length;
  return path.endsWith('.json') || count('"') > count("'");
}

/** Fits code written with two spaces and single quotes to a file, at the given indentation. */
export function restyle(code: string, file: SourceFile, indent = ''): string {
  const unit = indentUnit(file);
  const quoted = prefersDoubleQuotes(file)
    ? code.replace(/"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*.*|'((?:\\.|[^'\\\n])*)'/g, doubleQuote)
    : code;
  return quoted.replace(/\n((?: {2})*)(?=.)/g, (_, spaces: string) => `\n${indent}${unit.repeat(spaces.length / 2)}`);
}

function doubleQuote(token: string, content: string | undefined): string {
  return content === undefined
    ? token
    : `"${content.replace(/\\.|"/g, (found) => (found === '"' ? '\\"' : found === "\\'" ? "'" : found))}"`;
}

/** A string literal to put in place of `old`, in the same quotes if that is a string too. */
export function literalLike(old: Span, value: string): string {
  const quote = textOf(old)[0];
  if (quote === '"') return JSON.stringify(value);
  if (quote === '`' && !/[`$\\]/.test(value)) return `\`${value}\``;
  return quote === "'" ? jsString(value) : restyle(jsString(value), old.file);
}

export function propertyKey(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : jsString(name);
}
