import { boundNames, descendantsOf, isFunction, type Node, ownNodesOf, rootVariableOf, spanOf } from '../evaluate';
import { contains, type Span, textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import type { Drop } from '../plugin/promise-flow';
import { jsString } from '../templates';
import { insertAwait } from './awaiting';
import { nodesAt, variableFilledBy } from './code';
import { type Change, type Fix, insertAfter, replace, suggestion } from './fix';
import { timesNamed } from './pieces';
import { indentAt, indentUnit, restyle } from './style';

/** It names the plugin, since the log is Murph's, and gives only the message, since an error may hold a request's headers. */
function warning({ manifest }: Plugin, what: string, { file }: Span): string {
  return restyle(`console.warn(${jsString(`${manifest.id ?? 'plugin'}: ${what} failed:`)}, error?.message)`, file);
}

function catching(plugin: Plugin, at: Span): string {
  return `.catch((error) => ${warning(plugin, 'background work', at)})`;
}

/** A promise that is kept gets a statement of its own, so that whoever awaits it later still sees the error. */
export function addCatch(plugin: Plugin, { at, kept, callback }: Drop): Fix | undefined {
  if (!kept && isResultNeeded(plugin, at, callback)) return undefined;
  if (callback) return catchInCallback(plugin, callback, at, true);
  // That call gives a record, with the promise inside.
  if (textOf(at).endsWith('withResolvers()')) return undefined;
  const title = 'Add a .catch that logs the error';
  if (kept) {
    const { name, statement } = kept;
    const isSure =
      textOf(statement).replace(/;$/, '').endsWith(textOf(at)) &&
      !/[?&|]/.test(at.file.text.slice(statement.start, at.start).replace(/(\?\?|\|\|)=/, ''));
    return suggestion(
      title,
      insertAfter(statement, `\n${indentAt(statement)}${name}${isSure ? '' : '?'}${catching(plugin, at)};`),
    );
  }
  const [, parent] = nodesAt(plugin, at);
  // In a result or a list, the promise was more likely meant to be awaited.
  const isValue =
    !parent || /^(Property|ArrayExpression|CallExpression|TemplateLiteral|MemberExpression)$/.test(parent.type);
  return isValue ? undefined : suggestion(title, insertAfter(at, catching(plugin, at)));
}

/**
 * Whether later code counts on what the work gives: a list's method uses its callback's result, or a callback fills a
 * local variable. Catching the error would quiet the editor, and that code would still run too early.
 */
function isResultNeeded(plugin: Plugin, at: Span, callback: Span | undefined): boolean {
  const [call, parent, ...outer] = nodesAt(plugin, at);
  if (!call || !parent) return false;
  const isValueUsed = !/^(ExpressionStatement|UnaryExpression)$/.test(parent.type);
  if (
    callback &&
    isValueUsed &&
    call.type === 'CallExpression' &&
    !/\.forEach$/.test(textOf(spanOf(at.file, call.callee)))
  )
    return true;
  const owner = [parent, ...outer].find(isFunction);
  if (!owner) return false;
  const locals = ownNodesOf(owner.body!)
    .flatMap((node) => (node.type === 'VariableDeclaration' ? boundNames(node) : []))
    .map(({ name }) => name);
  const later = at.file.text.slice(at.end, owner.end);
  return descendantsOf(call)
    .flatMap((node) => variableChangedBy(node) ?? [])
    .some((name) => locals.includes(name) && timesNamed(later, name) > 0);
}

function variableChangedBy(node: Node): string | undefined {
  if (node.type === 'AssignmentExpression') return rootVariableOf(node.left);
  return node.type === 'UpdateExpression' ? rootVariableOf(node.argument) : variableFilledBy(node);
}

export function addAwait(plugin: Plugin, { at, callback }: Drop): Fix | undefined {
  const [, parent, ...outer] = nodesAt(plugin, at);
  const isPlain = parent?.type === 'ExpressionStatement' || parent?.type === 'Property';
  return outer.some(isFunction) && isPlain && !callback ? suggestion('Await it', insertAwait(plugin, at)) : undefined;
}

/** `callback` is the function, and `given` the call that it is handed to. */
export function catchInCallback(
  plugin: Plugin,
  callback: Span | undefined,
  given: Span,
  isAsync: boolean,
): Fix | undefined {
  const [call] = nodesAt(plugin, given);
  const args = call?.type === 'CallExpression' || call?.type === 'NewExpression' ? call.arguments : [];
  const title = 'Catch and log the error';
  const [written] = callback && contains(given, callback) ? nodesAt(plugin, callback) : [];
  if (written?.type === 'ArrowFunctionExpression' || written?.type === 'FunctionExpression') {
    const reject = rejectAround(plugin, callback!);
    const body = spanOf(given.file, written.body!);
    if (isAsync && !written.async && written.body!.type === 'CallExpression')
      return reject
        ? suggestion(title, insertAfter(body, `.catch(${reject.name})`), reject.changes)
        : suggestion(title, insertAfter(body, catching(plugin, body)));
    const handling = reject ? `${reject.name}(error)` : warning(plugin, 'background work', body);
    const change = isAsync && !written.async ? undefined : wrapInTry(callback!, written, handling);
    return suggestion(reject ? 'Catch the error and reject with it' : title, change, reject ? reject.changes : []);
  }
  const named = args.filter(({ type }) => type === 'Identifier' || type === 'MemberExpression');
  const isTimer = /^set(Timeout|Interval|Immediate)\(/.test(textOf(given));
  const argument = isTimer ? named.find((each) => each === args[0]) : named.find((each) => each === args.at(-1));
  if (!argument || !isAsync || call?.type === 'NewExpression') return undefined;
  const at = spanOf(given.file, argument);
  const parameters = isTimer && args.length <= 2 ? '' : '...args';
  return suggestion(title, replace(at, `(${parameters}) => ${textOf(at)}(${parameters})${catching(plugin, at)}`));
}

/** Inside `new Promise` an error must go to `reject`, or whoever waits would hang. `changes` add that parameter if it is missing. */
function rejectAround(plugin: Plugin, at: Span): { name: string; changes?: Change[] } | undefined {
  const promise = nodesAt(plugin, at).find(
    (node) => node.type === 'NewExpression' && textOf(spanOf(at.file, node.callee)) === 'Promise',
  );
  const executor = promise?.type === 'NewExpression' ? promise.arguments[0] : undefined;
  if (!executor || !('params' in executor)) return undefined;
  const [resolve, reject] = executor.params.map((parameter) => spanOf(at.file, parameter));
  if (reject) return { name: textOf(reject), changes: [] };
  if (!resolve || /\breject\b/.test(textOf(spanOf(at.file, executor)))) return { name: 'reject' };
  const isBare = /^\s*=>/.test(at.file.text.slice(resolve.end, executor.end));
  const parameters = `${textOf(resolve)}, reject`;
  return { name: 'reject', changes: [replace(resolve, isBare ? `(${parameters})` : parameters)] };
}

function wrapInTry(
  at: Span,
  callback: Extract<Node, { type: 'ArrowFunctionExpression' | 'FunctionExpression' }>,
  handling: string,
): Change | undefined {
  const body = spanOf(at.file, callback.body!);
  const isBlock = callback.body!.type === 'BlockStatement';
  if (!isBlock && body.end !== at.end) return undefined;
  const [indent, unit] = [indentAt(at), indentUnit(at.file)];
  const code = isBlock
    ? textOf(body).slice(1, -1).trim()
    : `${callback.async && !textOf(body).startsWith('await ') ? 'await ' : ''}${textOf(body)};`;
  // Indenting would change the text of a template that spans lines.
  const hasLongTemplate = code
    .split('\n')
    .some((line) => line.split(/(?<!\\)`/).length % 2 === 0 || /\\\r?$/.test(line));
  const inner = hasLongTemplate ? code : code.replace(/\n(?=.)/g, `\n${unit}`);
  const lines = ['try {', unit + inner, '} catch (error) {', `${unit}${handling};`, '}'];
  return replace(body, `{\n${lines.map((line) => `${indent}${unit}${line}\n`).join('')}${indent}}`);
}

/** `on` gives the emitter back, so it fits wherever one is made. Inside `new Promise`, the error goes to whoever waits. */
export function addErrorListener(plugin: Plugin, made: Span, noun: string): Fix | undefined {
  const [node, parent, statement] = nodesAt(plugin, made);
  const reject = rejectAround(plugin, made);
  if (!node || !textOf(made).endsWith(')')) return undefined;
  const listener = reject?.name ?? `(error) => ${warning(plugin, `the ${noun}`, made)}`;
  const code = `.on(${restyle("'error'", made.file)}, ${listener})`;
  const needed = reject ? reject.changes : [];
  const title = "Add an 'error' listener";
  const isDeclared =
    parent?.type === 'VariableDeclarator' && parent.id.type === 'Identifier' && statement?.end === made.end + 1;
  const [, , , block] = nodesAt(plugin, made);
  if (!isDeclared || !/^(Program|BlockStatement|ExportNamedDeclaration)$/.test(block?.type ?? ''))
    return suggestion(title, insertAfter(made, code), needed);
  const declaration = spanOf(made.file, statement);
  return suggestion(
    title,
    insertAfter(declaration, `\n${indentAt(declaration)}${textOf(spanOf(made.file, parent.id))}${code};`),
    needed,
  );
}
