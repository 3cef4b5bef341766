import type { GeneratedFile } from '../../files/generated-file';
import { type Span, textOf } from '../../files/source-file';
import { isVirtualSource, libraryPathOf } from '../../files/source-map';
import type { Node, Syntax } from '../syntax/parse';

/** `bundler` is code that no file accounts for: helpers, a banner, and the glue between modules. */
export type Origin = 'author' | 'bundler' | Library;

export interface Library {
  /** The file's path below `node_modules`. */
  readonly path: string;
}

/** The comment with which esbuild, Rolldown and Bun start each file's code. */
interface Label {
  readonly start: number;
  readonly path: string;
}

const LABEL = /^\/\/(?:#region)? (\S+\.\w+|\S*\/.*\.\w+|<\S+>|\S*node_modules\/\S+)$|^\/\/#endregion$/;
/** Rollup writes no labels, but keeps those inside libraries that were themselves bundled. */
const ROLLUP_MARK = 'getDefaultExportFromCjs (x)';
/** Before the first real label there are only imports and helpers. */
export const MAX_PREAMBLE = 12_000;

/** Tells where each part of a top level came from, or gives nothing if the file does not say. */
export function originsIn(syntax: Syntax, file: GeneratedFile): ((node: Node) => Origin) | undefined {
  // webpack's comments name only the modules that are outside its table.
  const labels = isWebpacked(file) ? [] : labelsIn(syntax);
  // Labels come first, since a map goes on into a library's own map, whose paths may leave its package.
  if (areGenuine(labels, syntax, file)) return (node) => originOfLabel(labelAt(labels, node.start!));
  if (!file.map) return undefined;
  return (node) => {
    const source = file.sourceOf(node.start!, node.end!);
    return source ? (source.library ? { path: source.library } : 'author') : 'bundler';
  };
}

function isWebpacked({ text }: GeneratedFile): boolean {
  return /__(?:webpack|nccwpck)_|__WEBPACK_/.test(text.slice(0, MAX_PREAMBLE));
}

function labelsIn({ program: { body }, comments }: Syntax): Label[] {
  let next = 0;
  const isBetweenStatements = ({ start }: Span): boolean => {
    while (next < body.length && body[next]!.end! <= start) next++;
    return next === body.length || start < body[next]!.start!;
  };
  return comments.filter(isBetweenStatements).flatMap((comment) => {
    const found = LABEL.exec(textOf(comment));
    return found ? { start: comment.start, path: found[1] ?? '' } : [];
  });
}

function areGenuine(labels: readonly Label[], { program }: Syntax, file: GeneratedFile): boolean {
  const index = labels.findLastIndex((label) => originOfLabel(label) === 'author');
  if (!file.map) {
    // An author's comment can name a path too. A chunk of nothing but libraries lists its exports at the end.
    const isHandWritten = index < 0 && program.body.some(exportsInPlace);
    return labels.length > 0 && labels[0]!.start < MAX_PREAMBLE && !isHandWritten && !file.text.includes(ROLLUP_MARK);
  }
  const source = index < 0 ? undefined : file.sourceOf(labels[index]!.start, labels[index + 1]?.start ?? Infinity);
  return source !== undefined && !source.library && source.path.endsWith(labels[index]!.path.replace(/^[./]+/, ''));
}

function exportsInPlace(node: Node): boolean {
  if (node.type === 'ExportDefaultDeclaration') return node.declaration.type !== 'CallExpression';
  return node.type === 'ExportNamedDeclaration' && node.declaration !== null;
}

function labelAt(labels: readonly Label[], offset: number): Label | undefined {
  let [low, high] = [0, labels.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (labels[middle]!.start < offset) low = middle + 1;
    else high = middle;
  }
  return labels[low - 1];
}

function originOfLabel(label: Label | undefined): Origin {
  if (!label?.path || isVirtualSource(label.path)) return 'bundler';
  const path = libraryPathOf(label.path);
  return path ? { path } : 'author';
}
