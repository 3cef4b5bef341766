import type { ESTree } from 'meriyah';
import { boundNames, hoistedVars } from '../syntax/declarations';
import { childrenOf, type Node } from '../syntax/parse';

/** Where an identifier is a label or the name of a property, unless it is computed. */
const NAME_KEYS = ['key', 'property', 'label', 'meta', 'exported'];

/** The uses of variables that are declared outside a node. Minified code reuses every short name, so scopes count. */
export function outerReferences(root: Node): ESTree.Identifier[] {
  const found: ESTree.Identifier[] = [];
  const shadows = new Map<string, number>();
  function visit(node: Node): void {
    if (node.type === 'Identifier' && !shadows.get(node.name)) found.push(node);
    const declared = namesScopedTo(node);
    for (const name of declared) shadows.set(name, (shadows.get(name) ?? 0) + 1);
    for (const child of childrenOf(node)) if (!isMereName(node, child)) visit(child);
    for (const name of declared) shadows.set(name, shadows.get(name)! - 1);
  }
  visit(root);
  return found;
}

function isMereName(parent: Node, child: Node): boolean {
  const fields = parent as unknown as Record<string, unknown>;
  const isShorthand = fields.value === child || fields.local === child;
  return !fields.computed && !isShorthand && NAME_KEYS.some((key) => fields[key] === child);
}

function namesScopedTo(node: Node): string[] {
  const namesIn = (nodes: readonly (Node | null | undefined)[]): string[] =>
    nodes.flatMap((each) => boundNames(each)).map(({ name }) => name);
  const lexical = (nodes: readonly (Node | null)[]): string[] =>
    namesIn(nodes.filter((each) => each?.type.endsWith('Declaration') && !('kind' in each && each.kind === 'var')));
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'ArrowFunctionExpression':
      return [...namesIn(node.params), ...hoistedVars(node.body!)];
    case 'FunctionExpression':
      return [...namesIn([node.id, ...node.params]), ...hoistedVars(node.body!)];
    case 'ClassExpression':
      return namesIn([node.id]);
    case 'CatchClause':
      return namesIn([node.param]);
    case 'BlockStatement':
    case 'StaticBlock':
      return lexical(node.body);
    case 'SwitchStatement':
      return lexical(node.cases.flatMap(({ consequent }) => consequent));
    case 'ForStatement':
      return lexical([node.init]);
    case 'ForInStatement':
    case 'ForOfStatement':
      return lexical([node.left]);
    default:
      return [];
  }
}
