// For an old target, a compiler writes an async function as a generator that a helper drives. The evaluator does not
// know what is sent into a generator, so the function is given back the form in which it was written.
import type { ESTree } from 'meriyah';
import { descendantsOf, type Node, ownNodesOf } from '../syntax/parse';
import { lengthOf, type Piece } from './pieces';
import type { TopLevel } from './top-level';

/** What esbuild's `__async`, TypeScript's `__awaiter` and Babel's `_asyncToGenerator` all hold. */
const HELPER_SIGNS = [/\bPromise\b/, /\bnext\b/, /\bthrow\b/];
const MAX_HELPER_LENGTH = 1_000;

export function restoreAsyncFunctions(top: TopLevel, kept: ReadonlySet<Piece>): void {
  const code = [...kept].filter((piece) => top.codeOf(piece) && /function ?\*/.test(top.textOf(piece)));
  for (const call of code.flatMap(({ node }) => descendantsOf(node))) {
    if (call.type !== 'CallExpression') continue;
    const [self, args] = call.arguments;
    const generator = call.arguments.at(-1);
    if (generator?.type !== 'FunctionExpression' || !generator.generator || !isHelper(top, call.callee as Node))
      continue;
    makeAsync(generator);
    // Babel's helper gives a function. The others call theirs, with the `this` and the arguments that they are given.
    const { start, end } = call;
    const property = { type: 'Identifier', name: 'apply', start: end, end };
    const callee = { type: 'MemberExpression', object: generator, property, computed: false, start, end };
    Object.assign(
      call,
      generator === self
        ? { type: 'SequenceExpression', expressions: [generator], callee: null, arguments: null }
        : { callee, arguments: [self, args] },
    );
  }
}

function isHelper(top: TopLevel, callee: Node): boolean {
  const piece = callee.type === 'Identifier' ? top.declarationOf(callee.name) : undefined;
  const text = piece && lengthOf(piece) < MAX_HELPER_LENGTH ? top.textOf(piece) : '';
  return HELPER_SIGNS.every((sign) => sign.test(text)) && !text.includes('asyncIterator');
}

function makeAsync(generator: ESTree.FunctionExpression): void {
  Object.assign(generator, { generator: false, async: true });
  for (const node of ownNodesOf(generator.body!))
    if (node.type === 'YieldExpression' && node.argument) Object.assign(node, { type: 'AwaitExpression' });
}
