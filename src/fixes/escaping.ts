import { isGuard, type Node } from '../evaluate';
import { type Span, textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { openQuote, type Reach } from '../taint';
import { nodesAt } from './code';
import { type Change, type Fix, insertAfter, insertBefore, replace, suggestion } from './fix';
import { localConstant } from './pieces';
import { literalLike } from './style';

function wrap(at: Span, before: string, after: string): Change {
  return replace(at, before + textOf(at) + after);
}

function isInserted(plugin: Plugin, at: Span): boolean {
  return /^(TemplateLiteral|BinaryExpression|AssignmentExpression)$/.test(nodesAt(plugin, at)[1]?.type ?? '');
}

/**
 * Whether the author's code puts syntax of its own into the value, which a fix must not escape: a separator, a
 * replacement, or a text to use in its stead. `syntax` matches what the fix would change the meaning of.
 */
function hasOwnSyntax(plugin: Plugin, at: Span, { hole }: Reach, syntax: RegExp): boolean {
  const [node, ...around] = nodesAt(plugin, at);
  const value = (node?.type === 'Identifier' && localConstant(node.name, around)?.value) || node;
  if (fallbacksOf(value).some((text) => syntax.test(text))) return true;
  return hole.provenance.treatments.some((each) => {
    if (isGuard(each)) return false;
    const [first, second] = each.args;
    if (each.name.startsWith('join')) return /[^\s,]/.test(String(first ?? ''));
    if (each.name === 'encodeURI') return syntax.test('%');
    return each.name.startsWith('replace') && typeof second === 'string' && syntax.test(second);
  });
}

/** The strings among the values of `a || 'b'` or `a ? b : 'c'`. */
function fallbacksOf(node: Node | undefined): string[] {
  if (node?.type === 'LogicalExpression') return [node.left, node.right].flatMap(fallbacksOf);
  if (node?.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(fallbacksOf);
  return node?.type === 'Literal' && typeof node.value === 'string' ? [node.value] : [];
}

export function encodeValue(plugin: Plugin, at: Span, reach: Reach): Fix | undefined {
  // After anything else, the value is meant to bring its own slash or its own names.
  const isOneValue = (reach.place.id === 'path' ? /[/_.:@(-]$/ : /[?&][^&=]+=[^&]*$/).test(reach.hole.before);
  if (!isOneValue || !isInserted(plugin, at)) return undefined;
  const title = 'Encode it with encodeURIComponent';
  const [node] = nodesAt(plugin, at);
  if (node?.type === 'CallExpression' && textOf(at).startsWith('encodeURI('))
    return suggestion(title, replace(at.file.span(at.start, at.start + 'encodeURI'.length), 'encodeURIComponent'));
  const syntax = reach.place.id === 'path' ? /[%/]/ : /[%+&]/;
  return hasOwnSyntax(plugin, at, reach, syntax) ? undefined : suggestion(title, wrap(at, 'encodeURIComponent(', ')'));
}

/** Calls a string's method on an expression. Only the query and the message are sure to be strings. */
function callMethod(plugin: Plugin, at: Span, { hole }: Reach, call: string): Change[] {
  const isPlain = /^(Identifier|MemberExpression|CallExpression)$/.test(nodesAt(plugin, at)[0]?.type ?? '');
  return isPlain && /^(query|latestMessage|text)$/.test(hole.provenance.source.at(-1)!)
    ? [insertAfter(at, call)]
    : [insertBefore(at, 'String('), insertAfter(at, `)${call}`)];
}

const escapeWith = (at: Span, characters: string): string =>
  `.replace(/[${characters}]/g, ${literalLike(at.file.span(0, 0), '\\$&')})`;

export function escapePattern(plugin: Plugin, at: Span, reach: Reach): Fix | undefined {
  if (hasOwnSyntax(plugin, at, reach, /[.*+?^${}()|[\]\\]/)) return undefined;
  if (!isInserted(plugin, at) && reach.hole.before + reach.hole.after !== '') return undefined;
  return suggestion('Escape the pattern', callMethod(plugin, at, reach, escapeWith(at, '.*+?^${}()|[\\]\\\\')));
}

export function escapeQuotes(plugin: Plugin, at: Span, reach: Reach): Fix | undefined {
  const { place, hole } = reach;
  const quote = openQuote(hole.before, `'"`, `'"`);
  const isEscapedInPart = hole.provenance.treatments.some((each) => !isGuard(each) && each.name.startsWith('replace'));
  if (!/['"]/.test(quote) || !isInserted(plugin, at) || isEscapedInPart) return undefined;
  if (hasOwnSyntax(plugin, at, reach, /['"\\]/)) return undefined;
  const title = 'Escape its quotes';
  switch (place.escape) {
    case 'json':
      return suggestion(title, wrap(at, 'JSON.stringify(String(', ')).slice(1, -1)'));
    case 'doubled':
      return suggestion(title, callMethod(plugin, at, reach, `.replaceAll("'", "''")`));
    case 'backslash':
      return suggestion(title, callMethod(plugin, at, reach, escapeWith(at, `${quote}\\\\`)));
    default:
      return undefined;
  }
}
