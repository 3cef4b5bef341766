import { childrenOf, descendantsOf, isFunction, type Node, spanOf } from '../evaluate';
import type { Span } from '../files/source-file';
import { nodesAt } from './anchors';
import type { Plugin } from './model';

/** A path that leaves the block of a local variable without having used it. */
export interface EarlyExit {
  readonly declaration: Span;
  /** The `return` or `throw`. Missing if the path reaches the end of the block. */
  readonly statement?: Span;
}

/** What the paths through some code come to first: an exit on one of them, a use on all of them, or neither. */
type Course = Node | 'used' | undefined;

export function exitBeforeUse(plugin: Plugin, variable: Span): EarlyExit | undefined {
  const [name, , declaration, block] = nodesAt(plugin, variable);
  if (name?.type !== 'Identifier' || declaration?.type !== 'VariableDeclaration') return undefined;
  if (declaration.kind === 'var' || block?.type !== 'BlockStatement') return undefined;
  const uses = (node: Node): boolean =>
    descendantsOf(node).some((each) => each !== name && each.type === 'Identifier' && each.name === name.name);
  // A declared function may be called before its place in the block.
  if (uses(declaration) || block.body.some((node) => isFunction(node) && uses(node))) return undefined;
  const course = courseOfAll(block.body.slice(block.body.indexOf(declaration) + 1), uses);
  if (course === 'used') return undefined;
  return { declaration: spanOf(variable.file, declaration), statement: course && spanOf(variable.file, course) };
}

function courseOfAll(statements: readonly Node[], uses: (node: Node) => boolean): Course {
  return statements.reduce<Course>((course, statement) => course ?? courseOf(statement, uses), undefined);
}

/** Only an `if` is taken apart. A use anywhere in a loop, a `switch` or a `try` counts for all paths. */
function courseOf(node: Node, uses: (node: Node) => boolean): Course {
  if (node.type === 'BlockStatement') return courseOfAll(node.body, uses);
  if (node.type !== 'IfStatement' || uses(node.test)) return uses(node) ? 'used' : exitIn(node);
  const sides = [courseOf(node.consequent, uses), node.alternate ? courseOf(node.alternate, uses) : undefined];
  return sides.find((side) => typeof side === 'object') ?? (sides[0] && sides[1]);
}

function exitIn(node: Node, isCaught = false): Node | undefined {
  if (node.type === 'ReturnStatement' || (node.type === 'ThrowStatement' && !isCaught)) return node;
  const tried = node.type === 'TryStatement' && node.handler ? node.block : undefined;
  const children = isFunction(node) ? [] : childrenOf(node);
  return children.map((child) => exitIn(child, isCaught || child === tried)).find(Boolean);
}
