import type { ESTree } from 'meriyah';
import { oncePer } from '../../text/memoized';
import { childrenOf, type Node } from './parse';

/** The identifiers that a pattern or a declaration binds. */
export function boundNames(node: Node | null | undefined, names: ESTree.Identifier[] = []): ESTree.Identifier[] {
  switch (node?.type) {
    case 'Identifier':
      names.push(node);
      break;
    case 'VariableDeclaration':
      for (const { id } of node.declarations) boundNames(id, names);
      break;
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return boundNames(node.id, names);
    case 'ObjectPattern':
      for (const part of node.properties) boundNames(part.type === 'Property' ? part.value : part, names);
      break;
    case 'ArrayPattern':
      for (const element of node.elements) boundNames(element, names);
      break;
    case 'AssignmentPattern':
      return boundNames(node.left, names);
    case 'RestElement':
      return boundNames(node.argument, names);
  }
  return names;
}

/** The statement without the `export` in front of it. */
export function unexported(statement: Node): Node {
  const isExport = statement.type === 'ExportNamedDeclaration' || statement.type === 'ExportDefaultDeclaration';
  return isExport ? (statement.declaration ?? statement) : statement;
}

/** The names declared with `var` anywhere in a function's body or a program. */
export const hoistedVars = oncePer((body: Node): string[] => collectVars(body, []));

function collectVars(node: Node | null, names: string[]): string[] {
  switch (node?.type) {
    case 'VariableDeclaration':
      if (node.kind === 'var') for (const { name } of boundNames(node)) names.push(name);
      break;
    case 'Program':
    case 'BlockStatement':
    case 'StaticBlock':
      for (const statement of node.body) collectVars(unexported(statement), names);
      break;
    case 'IfStatement':
      return collectVars(node.alternate, collectVars(node.consequent, names));
    case 'TryStatement':
    case 'CatchClause':
    case 'SwitchStatement':
    case 'SwitchCase':
    case 'LabeledStatement':
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      for (const child of childrenOf(node)) collectVars(child, names);
  }
  return names;
}

/** The name in an import or export, which may be a string. */
export function nameOf(node: ESTree.Identifier | ESTree.StringLiteral): string {
  return node.type === 'Identifier' ? node.name : node.value;
}
