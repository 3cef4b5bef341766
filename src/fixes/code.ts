import { findNodeAtOffset, parseTree } from 'jsonc-parser';
import { type Field, type Fields, type Node, nodesAround, type Snapshot, spanOf, rootVariableOf } from '../evaluate';
import { contains, type Span, textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { jsString } from '../templates';
import { type Change, insertBefore, replace } from './fix';
import { removeJson } from './json';
import { type CommaList, erase, insertElement, removeElement } from './lists';
import { indentAt, literalLike, propertyKey, restyle } from './style';

/** The node that is exactly this text, then the nodes around it. Of several such nodes, the outermost comes first. */
export function nodesAt({ parses }: Plugin, at: Span | undefined): Node[] {
  const parsed = at && parses.get(at.file.path);
  const around = parsed && 'program' in parsed ? nodesAround(parsed.program, at) : [];
  const index = around.findLastIndex(
    (node) =>
      node.start === at!.start &&
      node.end === at!.end &&
      node.type !== 'Program' &&
      node.type !== 'ExpressionStatement',
  );
  return index < 0 ? [] : around.slice(index);
}

export function isStringLiteral(at: Span | undefined): at is Span {
  return at !== undefined && /^(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`$\\]*`)$/.test(textOf(at));
}

/** Rewrites a string where it is written out whole. */
export function replaceString(value: Snapshot | undefined, text: string): Change | undefined {
  const at = value?.at;
  const isAsWritten =
    value?.kind === 'known' &&
    isStringLiteral(at) &&
    (textOf(at).slice(1, -1) === value.value || textOf(at).includes('\\'));
  return isAsWritten ? replace(at, literalLike(at, text)) : undefined;
}

function elementsOf(node: Node): (Node | null)[] | undefined {
  if (node.type === 'ObjectExpression') return node.properties;
  if (node.type === 'ArrayExpression') return node.elements;
  return node.type === 'CallExpression' ? node.arguments : undefined;
}

function commaList(at: Span, container: Node): CommaList | undefined {
  const elements = elementsOf(container);
  if (!elements || elements.includes(null)) return undefined;
  const spans = elements.map((element) => spanOf(at.file, element!));
  return {
    whole: spanOf(at.file, container),
    elements: container.type === 'CallExpression' ? spans : spans.map(withParentheses),
  };
}

function withParentheses(span: Span): Span {
  const { file, start, end } = span;
  const before = /\(\s*$/.exec(file.text.slice(Math.max(0, start - 80), start));
  const after = /^\s*\)/.exec(file.text.slice(end, end + 80));
  return before && after ? withParentheses(file.span(start - before[0].length, end + after[0].length)) : span;
}

/** Removes a property, an array's element, a class member, an argument of `push`, or a whole statement. */
export function removeCode(plugin: Plugin, at: Span | undefined): Change[] | undefined {
  if (at?.file.path.endsWith('.json')) {
    const node = findNodeAtOffset(parseTree(at.file.text)!, at.start);
    const element = node?.parent?.type === 'property' ? node.parent : node;
    return element?.parent && removeJson(at.file, element);
  }
  const [node, parent, grandparent] = nodesAt(plugin, at);
  if (!at || !node || !parent) return undefined;
  if (parent.type === 'ClassBody')
    return [erase(at.file.span(at.start, at.end + Number(at.file.text[at.end] === ';')))];
  if (parent.type === 'ExpressionStatement') return removeStatement(spanOf(at.file, parent), grandparent);
  if (parent.type === 'CallExpression' && parent.arguments.length === 1 && parent.arguments[0] === node)
    return removeCall(plugin, parent, at);
  const isPush =
    parent.type === 'CallExpression' && /\.(?:push|unshift|concat)$/.test(textOf(spanOf(at.file, parent.callee)));
  const list = parent.type !== 'CallExpression' || isPush ? commaList(at, parent) : undefined;
  const index = elementsOf(parent)?.indexOf(node) ?? -1;
  return list && index >= 0 ? removeElement(list, index) : undefined;
}

/** Removes the call that takes the thing as its only argument: a statement, an element, or a link of a builder's chain. */
function removeCall(
  plugin: Plugin,
  call: Extract<Node, { type: 'CallExpression' }>,
  { file }: Span,
): Change[] | undefined {
  const { callee } = call;
  const [, parent] = nodesAt(plugin, spanOf(file, call));
  const isLink =
    callee.type === 'MemberExpression' &&
    (['CallExpression', 'NewExpression'].includes(callee.object.type) || parent?.type === 'MemberExpression');
  if (!isLink) return removeCode(plugin, spanOf(file, call));
  const dot = file.text.lastIndexOf('.', callee.property.start);
  return callee.computed ? undefined : [erase(file.span(dot, call.end!))];
}

function removeStatement(at: Span, parent: Node | undefined): Change[] {
  const isInBlock = parent?.type === 'Program' || parent?.type === 'BlockStatement' || parent?.type === 'SwitchCase';
  return [isInBlock ? erase(at) : replace(at, '{}')];
}

/** Adds `key: code` to an object literal, or to the class that made the object. It goes after the last of `after`, or at the end. */
export function addProperty(
  plugin: Plugin,
  object: Fields,
  key: string,
  code: string,
  after?: readonly string[],
): Change[] | undefined {
  const [node] = nodesAt(plugin, object.at);
  const anchors = (after ?? [...object.fields.keys()]).flatMap((name) => object.fields.get(name)?.at ?? []);
  if (node?.type === 'ObjectExpression') {
    const list = commaList(object.at!, node)!;
    const lastSpread = node.properties.findLastIndex((property) => property.type === 'SpreadElement');
    const index =
      after && list.elements.findLastIndex((element) => anchors.some((anchor) => contains(element, anchor)));
    return insertElement(
      list,
      `${propertyKey(key)}: ${code}`,
      index === undefined ? undefined : Math.max(index, lastSpread),
    );
  }
  const anchor = anchors.findLast((each) => nodesAt(plugin, each)[0]?.type === 'PropertyDefinition');
  if (!anchor) return undefined;
  const indent = indentAt(anchor);
  const modifier = /^static\s/.test(textOf(anchor)) ? 'static ' : '';
  return [
    insertBefore(anchor, `${restyle(`${modifier}${propertyKey(key)} = ${code};`, anchor.file, indent)}\n${indent}`),
  ];
}

export function appendToArray(plugin: Plugin, array: Snapshot | undefined, code: string): Change[] | undefined {
  const [node] = nodesAt(plugin, array?.at);
  const list = node?.type === 'ArrayExpression' ? commaList(array!.at!, node) : undefined;
  return list && insertElement(list, code);
}

/** The text that sets this one field. A helper that copies properties sets many, so there it is the original property. */
export function definitionOf(plugin: Plugin, { at, keyAt }: Field): Span | undefined {
  if (!at || !keyAt || contains(at, keyAt)) return at;
  const property = nodesAt(plugin, keyAt)
    .slice(0, 2)
    .find((node) => node.type === 'Property' && node.key.start === keyAt.start);
  return property && spanOf(keyAt.file, property);
}

/** Removes a string from the array that it is written in, but not a key that it was made from. */
export function removeListed(plugin: Plugin, { at }: Snapshot): Change[] | undefined {
  return nodesAt(plugin, at)[1]?.type === 'ArrayExpression' ||
    (at?.file.path.endsWith('.json') && !/^\s*:/.test(at.file.text.slice(at.end)))
    ? removeCode(plugin, at)
    : undefined;
}

/** Replaces the expression that a property, a class field or an assignment gives. */
export function replaceValue(plugin: Plugin, field: Field, code: string): Change | undefined {
  const [at, keyAt] = [definitionOf(plugin, field), field.keyAt];
  const [node] = nodesAt(plugin, at);
  if (!at || !node) return undefined;
  const text = restyle(code, at.file, indentAt(at));
  if (node.type === 'Property' && node.shorthand) return replace(at, `${textOf(keyAt!)}: ${text}`);
  const isPlain =
    (node.type === 'Property' && node.kind === 'init' && !node.method) || node.type === 'PropertyDefinition';
  const value = isPlain ? node.value : node.type === 'AssignmentExpression' ? node.right : undefined;
  return value ? replace(spanOf(at.file, value), text) : undefined;
}

/** Gives a field a new string, whether it is missing, written in place, or passed in from `own`, the text of this one object. */
export function setString(
  plugin: Plugin,
  object: Fields,
  key: string,
  text: string,
  own = object.at,
  after?: readonly string[],
): Change[] | undefined {
  const field = object.fields.get(key);
  if (!field) return addProperty(plugin, object, key, jsString(text), after);
  const isOwn = (at: Span | undefined): boolean => own !== undefined && at !== undefined && contains(own, at);
  const inPlace = isOwn(field.value.at) ? replaceString(field.value, text) : undefined;
  const edit =
    inPlace ?? (isOwn(field.at) ? replaceValue(plugin, field, jsString(text)) : replaceString(field.value, text));
  return edit && [edit];
}

export function renameKey(plugin: Plugin, { keyAt }: Field, name: string): Change | undefined {
  if (!keyAt) return undefined;
  const [node] = nodesAt(plugin, keyAt);
  if (node?.type === 'Property' && node.shorthand) return insertBefore(keyAt, `${name}: `);
  return replace(keyAt, isStringLiteral(keyAt) ? literalLike(keyAt, name) : name);
}

/** Gives a field a new expression, adding it after the last of `after` if it is missing. */
export function setCode(
  plugin: Plugin,
  object: Fields,
  key: string,
  code: string,
  after: readonly string[],
): Change | Change[] | undefined {
  const field = object.fields.get(key);
  return field ? replaceValue(plugin, field, code) : addProperty(plugin, object, key, code, after);
}

const ADDING_METHODS = new Set(['push', 'unshift', 'add', 'set']);

/** The variable that a method such as `rows.push` adds to. */
export function variableFilledBy(method: Node): string | undefined {
  const adds =
    method.type === 'MemberExpression' &&
    method.property.type === 'Identifier' &&
    ADDING_METHODS.has(method.property.name);
  return adds ? rootVariableOf(method) : undefined;
}
