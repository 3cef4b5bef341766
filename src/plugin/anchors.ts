import { childrenOf, descendantsOf, isFunction, type Node, nodesAround, spanOf } from '../evaluate';
import { contains, type Span, textOf } from '../files/source-file';
import { oncePer } from '../text/memoized';
import { headOf } from './members';
import type { Handler, ListedModule, Plugin } from './model';
import { ownerOf } from './traces';

const MAX_NAME_HOPS = 4;

/**
 * The text that is one handler's own on the way to a call: the call inside the handler or, for a row of a table whose rows
 * share one handler, the row. `index` is that of the last call in the chain that is not below it.
 */
export function anchorOf(
  plugin: Plugin,
  run: Handler | ListedModule,
  chain: readonly Span[],
  isSettledAt: (index: number) => boolean = () => false,
): { anchor: Span; index: number } {
  const outermost = innermost(chain, 0);
  if (!('role' in run)) return { anchor: chain[outermost]!, index: outermost };
  const { member, isShared } = ownerOf(plugin, run);
  const own = [member?.at, isShared ? undefined : run.field.at].filter((text) => text !== undefined);
  const found = anchorIndex(plugin, chain, own.slice(0, 1)) ?? anchorIndex(plugin, chain, own.slice(1));
  const index = found ?? outermost;
  return found === undefined && isShared && member && !isSettledAt(index)
    ? { anchor: headOf(member.at), index: index - 1 }
    : { anchor: chain[index]!, index };
}

/**
 * The index, in a chain of calls, of the one inside a handler, given the text that is the handler's own.
 * It looks through wrappers and factories, and is missing when all of the chain lies in code that they share.
 */
function anchorIndex(plugin: Plugin, chain: readonly Span[], own: readonly Span[]): number | undefined {
  let index = chain.findIndex((call) => own.some((text) => contains(text, call)));
  if (index < 0) {
    // `execute: withRetry(search)`: the handler is the function that is named but not called.
    const named = new Set(own.flatMap((text) => textOf(text).match(/[\w$]+(?=\s*(?:[,)}]|$|\.bind\b))/g) ?? []));
    index = chain.findIndex((call) => nodesAt(plugin, call).some((node) => named.has(nameOf(node) ?? '')));
  }
  return index < 0 ? undefined : innermost(chain, index);
}

/** In `retry(() => remove(id))`, the call that matters is the callback's. */
function innermost(chain: readonly Span[], from: number): number {
  return chain.reduce((best, call, index) => (index > best && contains(chain[best]!, call) ? index : best), from);
}

/** The names of the functions and methods that a chain calls. */
export function calledNames(plugin: Plugin, chain: readonly Span[]): string[] {
  return chain.flatMap((call) => {
    const node = nodesAt(plugin, call).find(({ type }) => type === 'CallExpression');
    const callee = node?.type === 'CallExpression' ? (node.callee as Node) : undefined;
    const name = callee?.type === 'MemberExpression' ? callee.property : callee;
    return name?.type === 'Identifier' ? [name.name] : [];
  });
}

/**
 * Whether the first of these calls settles all the words by itself: each stands in one of the calls or in a variable
 * that they use. What comes in through a parameter is the caller's choice, and does not.
 */
export function settles(plugin: Plugin, calls: readonly Span[], words: readonly string[]): boolean {
  const texts = calls.flatMap((call, index) => {
    const around = nodesAt(plugin, call);
    const defaults = index === 0 ? [] : (around.find(isFunction)?.params ?? []);
    return [around[0], ...defaults].flatMap((node) => (node ? wordsIn(plugin, node, around, MAX_NAME_HOPS) : []));
  });
  const written = new Set(texts.flatMap((text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []));
  return words.length > 0 && words.every((word) => written.has(word.toLowerCase()));
}

/** Where a call writes a string, in any letter case: among its arguments, in a variable that they use, or as a parameter's default. */
export function literalIn(plugin: Plugin, call: Span, text: string): Span | undefined {
  const around = nodesAt(plugin, call);
  const parameters = around.filter(isFunction).flatMap(({ params }) => params);
  const names = new Set(around.slice(0, 1).flatMap(identifiersIn));
  const roots = [
    ...around.slice(0, 1),
    ...parameters.filter((parameter) => identifiersIn(parameter).some((name) => names.has(name))),
    ...[...names].flatMap((name) => around.flatMap((block) => declaredIn(block, name))),
  ];
  const literal = roots
    .flatMap((root) => descendantsOf(root))
    .find((node) => node.type === 'Literal' && String(node.value).toLowerCase() === text.toLowerCase());
  return literal && spanOf(call.file, literal);
}

/** The strings and the names of what is called under a node, and in the values of the variables that it uses. */
function wordsIn(plugin: Plugin, root: Node, around: readonly Node[], hops: number): string[] {
  const parameters = new Set(around.filter(isFunction).flatMap(({ params }) => params.flatMap(identifiersIn)));
  const nodes = descendantsOf(root);
  const literal = nodes.flatMap((node): string[] => {
    if (node.type === 'Literal') return [String(node.value)];
    if (node.type === 'TemplateElement') return [node.value.raw];
    if (node.type === 'NewExpression') return identifiersIn(node.callee);
    if (node.type !== 'CallExpression') return [];
    const callee = node.callee as Node;
    return identifiersIn(callee).filter((name) => !parameters.has(name));
  });
  const variables = [...new Set(identifiersIn(root))].filter((name) => hops > 0 && !parameters.has(name));
  return [
    ...literal,
    ...variables.flatMap((name) =>
      valuesOf(plugin, name, around).flatMap((value) => wordsIn(plugin, value, around, hops - 1)),
    ),
  ];
}

/** What a name is declared as, in a block around the call or else at the top of any module. */
function valuesOf(plugin: Plugin, name: string, around: readonly Node[]): Node[] {
  const programs = [...plugin.parses.values()].flatMap((parsed) => ('program' in parsed ? [parsed.program] : []));
  const values =
    around.map((block) => declaredIn(block, name)).find((found) => found.length > 0) ??
    programs.flatMap((program) => declaredIn(program, name));
  return values.filter((value) => !descendantsOf(value).some(isFunction));
}

function declaredIn(block: Node, name: string): Node[] {
  return declarationsIn(block).get(name) ?? [];
}

const declarationsIn = oncePer((block: Node): Map<string | undefined, Node[]> => {
  const values = new Map<string | undefined, Node[]>();
  const declarators = childrenOf(block)
    .map((each) => (each.type === 'ExportNamedDeclaration' ? each.declaration : each))
    .flatMap((each) => (each?.type === 'VariableDeclaration' ? each.declarations : []));
  for (const each of declarators)
    if (each.init) values.set(nameOf(each), [...(values.get(nameOf(each)) ?? []), each.init]);
  return values;
});

export function nodesAt({ parses }: Plugin, at: Span): Node[] {
  const parsed = parses.get(at.file.path);
  return parsed && 'program' in parsed ? nodesAround(parsed.program, at) : [];
}

function nameOf(node: Node): string | undefined {
  const isMember = node.type === 'Property' || node.type === 'MethodDefinition' || node.type === 'PropertyDefinition';
  const id = isMember
    ? node.key
    : node.type === 'FunctionDeclaration' || node.type === 'VariableDeclarator'
      ? node.id
      : undefined;
  return id?.type === 'Identifier' ? id.name : undefined;
}

function identifiersIn(root: Node): string[] {
  return descendantsOf(root).flatMap((node) => (node.type === 'Identifier' ? [node.name] : []));
}
