import type { ESTree } from 'meriyah';
import { oncePer } from '../../text/memoized';
import { boundNames } from './declarations';
import type { Node, Syntax } from './parse';

export interface FreeNames {
  /** The uses of names that no scope of the file declares. */
  readonly uses: readonly ESTree.Identifier[];
  readonly declared: ReadonlySet<string>;
  /** Names that are put to `typeof`. */
  readonly tested: ReadonlySet<string>;
  /** Names that may be made global here: `globalThis.name = …`, or `name = …` outside strict mode. */
  readonly provided: ReadonlySet<string>;
}

/** Where an identifier is a label or the name of a property, unless it is computed. */
const NAME_KEYS = new Set(['key', 'property', 'label', 'meta', 'imported', 'exported']);

/** Goes by syntax alone, so it sees code that never runs. Scopes are not told apart: the evaluator does that. */
export const freeNamesOf = oncePer(search);

function search({ program, isModule }: Syntax): FreeNames {
  const uses: ESTree.Identifier[] = [];
  const [declared, tested, provided] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const pending: Node[] = [program]; pending.length > 0;) {
    const node = pending.pop()!;
    if (node.type === 'Identifier') {
      uses.push(node);
      continue;
    }
    if (node.type === 'Literal' || ('source' in node && node.type.startsWith('Export') && node.source)) continue;
    for (const pattern of patternsOf(node)) for (const { name } of boundNames(pattern)) declared.add(name);
    if (node.type === 'UnaryExpression' && node.operator === 'typeof' && node.argument.type === 'Identifier')
      tested.add(node.argument.name);
    if (node.type === 'AssignmentExpression') {
      const target = node.left.type === 'MemberExpression' ? node.left.property : isModule ? undefined : node.left;
      if (target?.type === 'Identifier') provided.add(target.name);
    }
    // This runs at each keystroke, and `childrenOf` would make several arrays a node.
    for (const key in node) {
      const child = node[key as keyof Node] as unknown as Node | (Node | null)[] | null;
      if (typeof child !== 'object' || !child || (NAME_KEYS.has(key) && !('computed' in node && node.computed)))
        continue;
      if (Array.isArray(child)) {
        for (const each of child) if (each) pending.push(each);
      } else if (child.type) pending.push(child);
    }
  }
  return { uses: uses.filter(({ name }) => !declared.has(name)), declared, tested, provided };
}

const NONE: readonly Node[] = [];

function patternsOf(node: Node): readonly (Node | null | undefined)[] {
  switch (node.type) {
    case 'VariableDeclarator':
    case 'ClassDeclaration':
    case 'ClassExpression':
      return [node.id];
    case 'FunctionDeclaration':
    case 'FunctionExpression':
      return [node.id, ...node.params];
    case 'ArrowFunctionExpression':
      return node.params;
    case 'CatchClause':
      return [node.param];
    case 'ImportDeclaration':
      return node.specifiers.map(({ local }) => local);
    default:
      return NONE;
  }
}
