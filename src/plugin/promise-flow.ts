import { childrenOf, isFunction, type Node, spanOf } from '../evaluate';
import { contains, type Span, textOf } from '../files/source-file';
import { nodesAt } from './anchors';
import type { Plugin } from './model';

/** Where the code lets go of a promise. */
export interface Drop {
  /** The call that gives the promise. */
  readonly at: Span;
  /** The variable or property that it is kept in, with the statement that puts it there. */
  readonly kept?: { readonly name: string; readonly statement: Span };
  /** The call only passes it on from this function, as `forEach` does. */
  readonly callback?: Span;
}

const RUNS_CALLBACK = /(^|\.)(forEach|map|flatMap|filter|some|every|find|from|Promise)$/;
const PASSES_VALUE = /^(ConditionalExpression|LogicalExpression|ChainExpression|SequenceExpression)$/;

/** Follows a promise from the call that made it, the last of the chain, up through the functions that return it. */
export function dropOf(plugin: Plugin, chain: readonly Span[], isAsync: boolean): Drop {
  for (let index = chain.length - 1; ; index--) {
    const at = chain[index]!;
    const around = nodesAt(plugin, at);
    const [call] = around;
    const isOwn = index === chain.length - 1 && !isAsync;
    const callback = call && !isOwn ? callbackOf(call, at) : undefined;
    if (callback) return { at, callback };
    const { isReturned, kept } = useOf(around, at);
    if (!isReturned || index === 0 || contains(chain[index - 1]!, at)) return { at, kept };
  }
}

/** Whether the code plainly does not wait for what a chain of calls does: it is in a timer, under `void`, or left with a `.catch`. */
export function isInBackground(plugin: Plugin, chain: readonly Span[]): boolean {
  for (const at of chain) {
    const around = nodesAt(plugin, at);
    const text = (node: Node): string => textOf(spanOf(at.file, node));
    // There, work may be started in any way and still settle the promise.
    if (around.some((node) => node.type === 'NewExpression' && text(node.callee) === 'Promise')) return false;
    const index = around.findIndex(({ type }) => type !== 'CallExpression' && type !== 'MemberExpression');
    const [call, user] = [around[index - 1], around[index]];
    if (call?.type !== 'CallExpression' || !user) continue;
    if (/^set(Timeout|Interval|Immediate)\(/.test(textOf(at))) return true;
    if (user.type === 'UnaryExpression' && user.operator === 'void') return true;
    if (user.type === 'ExpressionStatement' && text(call.callee).endsWith('.catch')) return true;
  }
  return false;
}

/** Whether code that has made a promise at `made` goes on to the `await` at `wait`, in a later statement of that function. */
export function goesOnTo(plugin: Plugin, made: Span, wait: Span): boolean {
  const around = nodesAt(plugin, made);
  const shared = around.findIndex((node) => contains(spanOf(made.file, node), wait));
  const leaves = (node: Node): boolean =>
    /^(Return|Throw|Continue|Break)Statement$/.test(node.type) ||
    ((node.type === 'BlockStatement' || node.type === 'SwitchCase') &&
      childrenOf(node).some((child) => child.type !== 'BlockStatement' && leaves(child)));
  const isInTurn = /^(BlockStatement|Program|SwitchCase|VariableDeclaration)$/.test(around[shared]?.type ?? '');
  return isInTurn && made.end <= wait.start && !around.slice(0, shared).some(leaves);
}

function callbackOf(call: Node, { file }: Span): Span | undefined {
  if (call.type !== 'CallExpression' && call.type !== 'NewExpression') return undefined;
  const callee = textOf(spanOf(file, call.callee));
  const callback = RUNS_CALLBACK.test(callee) ? call.arguments[callee.endsWith('from') ? 1 : 0] : undefined;
  const isCallback = callback?.type.endsWith('FunctionExpression') || /(forEach|map|Promise)$/.test(callee);
  return callback && isCallback ? spanOf(file, callback) : undefined;
}

function useOf(around: readonly Node[], { file }: Span): Pick<Drop, 'kept'> & { isReturned: boolean } {
  const [user, ...outer] = around.slice(1).filter(({ type }) => !PASSES_VALUE.test(type));
  const returns = (node: Node | undefined): boolean =>
    /^(ReturnStatement|ArrowFunctionExpression)$/.test(node?.type ?? '');
  const target =
    user?.type === 'VariableDeclarator' ? user.id : user?.type === 'AssignmentExpression' ? user.left : undefined;
  if (!target) return { isReturned: returns(user) };

  const name = textOf(spanOf(file, target));
  const body = outer.find(isFunction);
  const returnsName = (node: Node): boolean =>
    node.type === 'ReturnStatement'
      ? Boolean(node.argument) && textOf(spanOf(file, node.argument!)) === name
      : childrenOf(node).some(returnsName);
  const index = outer.findIndex(({ type }) => /^(BlockStatement|Program)$/.test(type));
  const statement = outer[index - 1];
  const isPlain =
    statement && /^(ExpressionStatement|VariableDeclaration|ExportNamedDeclaration)$/.test(statement.type);
  return {
    isReturned: returns(outer[0]) || (body !== undefined && returnsName(body)),
    kept: isPlain && /^[\w$.#]+$/.test(name) ? { name, statement: spanOf(file, statement) } : undefined,
  };
}
