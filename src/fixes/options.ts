import { type Node, spanOf } from '../evaluate';
import { type Span, textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { nodesAt } from './code';
import { type Change, insertAfter, insertBefore, replace } from './fix';
import { indentAt, startsLine } from './style';

type CallNode = Extract<Node, { type: 'CallExpression' | 'NewExpression' }>;

/** Through these, the arguments that are written are not the ones that the function gets. */
const INDIRECT = /\.(call|apply|map|flatMap|forEach|then)$/;

function directCallAt(plugin: Plugin, at: Span): CallNode | undefined {
  const [node] = nodesAt(plugin, at);
  if (node?.type !== 'CallExpression' && node?.type !== 'NewExpression') return undefined;
  const isPlain = node.arguments.every(({ type }) => type !== 'SpreadElement') && textOf(at).endsWith(')');
  return isPlain && !INDIRECT.test(textOf(spanOf(at.file, node.callee))) ? node : undefined;
}

export function appendToCall(plugin: Plugin, at: Span, code: string): Change | undefined {
  return directCallAt(plugin, at) && insertAfter(at, code);
}

/** Gives a call an option, in the object at a position among its arguments. An option that a caller passes in still wins. */
export function addOption(
  plugin: Plugin,
  at: Span,
  { position, isBeforeCallback }: { position: number; isBeforeCallback: boolean },
  key: string,
  code: string,
): Change | undefined {
  const call = directCallAt(plugin, at);
  if (!call) return undefined;
  const { file } = at;
  const property = `${key}: ${code}`;
  const options = call.arguments[position];
  if (!options) {
    const text = [...Array<string>(position - call.arguments.length).fill('undefined'), `{ ${property} }`].join(', ');
    const last = call.arguments.at(-1);
    const closing = file.span(at.end - 1, at.end);
    if (!last) return insertBefore(closing, text);
    // The argument's own span leaves out its parentheses.
    const isWrapped = /^\s*\)/.test(file.text.slice(last.end, closing.start));
    return isWrapped ? undefined : insertAfter(spanOf(file, last), `, ${text}`);
  }
  const optionsAt = spanOf(file, options);
  if (isBeforeCallback) return insertBefore(optionsAt, `{ ${property} }, `);
  if (options.type === 'ObjectExpression') return addToLiteral(optionsAt, options, key, code);
  // The first argument of a client's constructor may be a connection string.
  const isObject = position > 0 || call.type === 'CallExpression';
  return isObject ? replace(optionsAt, `{ ${property}, ...${textOf(optionsAt)} }`) : undefined;
}

function addToLiteral(
  at: Span,
  { properties }: Extract<Node, { type: 'ObjectExpression' }>,
  key: string,
  code: string,
): Change {
  const old = properties.find(
    (each) => each.type === 'Property' && !each.computed && textOf(spanOf(at.file, each.key)) === key,
  );
  if (old?.type === 'Property') {
    const value = textOf(spanOf(at.file, old.value));
    const isNothing = /^(0|null|undefined|false)$/.test(value);
    const kept = /^[\w$.?]+$/.test(value) ? value : `(${value})`;
    return replace(spanOf(at.file, old), `${key}: ${isNothing ? code : `${kept} || ${code}`}`);
  }
  const [spread, last] = [properties.find(({ type }) => type === 'SpreadElement'), properties.at(-1)];
  if (!last) return replace(at, `{ ${key}: ${code} }`);
  const next = spanOf(at.file, spread ?? last);
  const gap = startsLine(next) ? `\n${indentAt(next)}` : ' ';
  return spread ? insertBefore(next, `${key}: ${code},${gap}`) : insertAfter(next, `,${gap}${key}: ${code}`);
}
