import { LRUCache } from 'lru-cache';
import { type ESTree, isParseError, parse } from 'meriyah';
import type { SourceFile, Span } from '../../files/source-file';
import type { Bundle } from '../bundles/bundle';
import type { LanguageFeature } from '../node/record';
import { isValidRegExp, mayHaveNewerSyntax, regExpFeature } from './newer-syntax';

export type Node = ESTree.Node;

/** `detect` is a `.js` file that no `package.json` gives a type: Node goes by its syntax. */
export type Format = 'module' | 'commonjs' | 'detect';

export type Parsed = Syntax | { readonly file: SourceFile; readonly error: string; readonly at: Span };

export interface Syntax {
  readonly file: SourceFile;
  readonly program: ESTree.Program;
  readonly isModule: boolean;
  readonly comments: readonly Span[];
  /** Syntax that only some Nodes parse. */
  readonly newer: readonly { readonly feature: LanguageFeature; readonly at: Span }[];
  /** For a generated file, what is known of the library code that `program` leaves out. */
  readonly bundle?: Bundle;
}

const MAX_CACHED_CHARACTERS = 1_500_000;
const MODULE_SYNTAX = /^\s*(?:export\b|import\b(?!\s*\())/m;

/** Keeps recent parses, so that a keystroke parses only the file that changed. */
export class ParseCache {
  readonly #recent = new LRUCache<string, { format: Format; parsed: Parsed }>({
    maxSize: MAX_CACHED_CHARACTERS,
    // A file of any size is kept, with room for the small ones beside it.
    sizeCalculation: ({ parsed }) => Math.min(parsed.file.raw.length + 1, MAX_CACHED_CHARACTERS / 2),
  });

  parse(file: SourceFile, format: Format): Parsed {
    const cached = this.#recent.get(file.path);
    if (cached?.format === format && cached.parsed.file.raw === file.raw) return cached.parsed;
    const parsed = parseFile(file, format);
    this.#recent.set(file.path, { format, parsed });
    return parsed;
  }
}

/** Throws a `RangeError` if the code is nested too deeply for the parser. */
export function parseFile(file: SourceFile, format: Format): Parsed {
  if (format !== 'detect') return parseAs(file, format);
  const likely = parseAs(file, MODULE_SYNTAX.test(file.text) ? 'module' : 'commonjs');
  if ('program' in likely && (!likely.isModule || likely.program.body.some(isImportOrExport))) return likely;
  const other = parseAs(file, MODULE_SYNTAX.test(file.text) ? 'commonjs' : 'module');
  return 'program' in other ? other : likely;
}

export function isImportOrExport(node: Node): boolean {
  return node.type === 'ImportDeclaration' || node.type.startsWith('Export');
}

function parseAs(file: SourceFile, sourceType: 'module' | 'commonjs'): Parsed {
  const comments: Span[] = [];
  const mayBeNewer = mayHaveNewerSyntax(file.text);
  try {
    const program = parse(file.text, {
      sourceType,
      ranges: { start: true, end: true },
      lexical: true,
      webcompat: true,
      // The parser asks the checker's own Node.
      validateRegex: !mayBeNewer,
      onComment: (_type, _text, start, end) => comments.push(file.span(start, end)),
    });
    const nodes = mayBeNewer ? findNodes(program, (node) => isUsing(node) || 'regex' in node) : [];
    const invalid = nodes.find((node) => 'regex' in node && !isValidRegExp(node.regex.pattern, node.regex.flags));
    if (invalid) return { file, error: 'Invalid regular expression', at: spanOf(file, invalid) };
    const newer = nodes.flatMap((node) => {
      const feature = 'regex' in node ? regExpFeature(node.regex.pattern) : 'using';
      return feature ? { feature, at: spanOf(file, node) } : [];
    });
    return { file, program, isModule: sourceType === 'module', comments, newer };
  } catch (error) {
    if (!isParseError(error)) throw error;
    return { file, error: error.description, at: visibleSpan(file, error.start, error.end) };
  }
}

function isUsing(node: Node): boolean {
  return node.type === 'VariableDeclaration' && node.kind.endsWith('using');
}

/** An error at the end of the file goes on its last character, where an editor can underline it. */
function visibleSpan(file: SourceFile, start: number, end: number): Span {
  const last = file.text.trimEnd().length;
  return start >= last ? file.span(Math.max(0, last - 1), last) : file.span(start, Math.max(end, start + 1));
}

export function spanOf(file: SourceFile, node: Node): Span {
  return { file, start: node.start!, end: node.end! };
}

function isNode(child: unknown): child is Node {
  return typeof (child as Partial<Node> | null)?.type === 'string';
}

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const key in node) {
    const child: unknown = node[key as keyof Node];
    if (Array.isArray(child)) {
      for (const each of child) if (isNode(each)) children.push(each);
    } else if (typeof child === 'object' && isNode(child)) children.push(child);
  }
  return children;
}

/** A node and all that is inside it, outermost first, short of what is inside a node that `enters` refuses. */
export function descendantsOf(root: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const nodes = [root];
  for (const node of nodes) if (enters(node)) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

/** A node and all that is inside it, short of the bodies of functions. */
export function ownNodesOf(root: Node): Node[] {
  return descendantsOf(root, (node) => !isFunction(node));
}

/** The variable that a chain of properties starts with: `client` in `client.defaults.timeout`. */
export function rootVariableOf(node: Node | undefined): string | undefined {
  let root = node;
  while (root?.type === 'MemberExpression') root = root.object;
  return root?.type === 'Identifier' ? root.name : undefined;
}

export function isFunction(
  node: Node | null | undefined,
): node is ESTree.FunctionDeclaration | ESTree.FunctionExpression | ESTree.ArrowFunctionExpression {
  const type = node?.type;
  return type === 'FunctionDeclaration' || type === 'FunctionExpression' || type === 'ArrowFunctionExpression';
}

function findNodes(root: Node, matches: (node: Node) => boolean): Node[] {
  const found: Node[] = [];
  for (const pending = [root]; pending.length > 0;) {
    const node = pending.pop()!;
    if (matches(node)) found.push(node);
    for (const child of childrenOf(node).reverse()) pending.push(child);
  }
  return found;
}

/** The nodes that cover a span, innermost first. */
export function nodesAround(root: Node, { start, end }: Pick<Span, 'start' | 'end'>): Node[] {
  const nodes: Node[] = [];
  for (let node: Node | undefined = root; node;) {
    nodes.push(node);
    node = Object.values(node)
      .map((child: unknown) => (Array.isArray(child) ? lastStartingBy(child, start) : child))
      .findLast((child): child is Node => isNode(child) && child.start! <= start && end <= child.end!);
  }
  return nodes.reverse();
}

/** By halving, since a list may hold thousands of tools and be asked about each. A hole counts as the node before it. */
function lastStartingBy(list: readonly (Node | null)[], offset: number): Node | null | undefined {
  let found: Node | null | undefined;
  for (let [low, high] = [0, list.length - 1]; low <= high;) {
    const middle = (low + high) >> 1;
    let index = middle;
    while (index > low && !list[index]) index--;
    if ((list[index]?.start ?? 0) > offset) high = index - 1;
    else [found, low] = [list[index] ?? found, middle + 1];
  }
  return found;
}
