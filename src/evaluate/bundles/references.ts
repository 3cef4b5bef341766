import type { ESTree } from 'meriyah';
import { boundNames } from '../syntax/declarations';
import type { Node } from '../syntax/parse';
import type { FunctionNode } from '../values/callable';

/** The nodes that say what code is about. */
export type Observed =
  | ESTree.MemberExpression
  | ESTree.CallExpression
  | ESTree.Property
  | ESTree.Literal
  | ESTree.TemplateElement
  | ESTree.ImportExpression
  | ESTree.ThrowStatement
  | ESTree.AwaitExpression
  | FunctionNode;

/** Is shown those nodes, which spares a second walk. */
export interface Observer {
  observe(node: Observed): void;
}

/** The uses of variables that are declared outside a node. Minified code reuses every short name, so scopes count. */
export function outerReferences(root: Node | undefined, observer?: Observer): ESTree.Identifier[] {
  const walk = new ReferenceWalk(observer);
  walk.visit(root);
  return walk.found;
}

/** It may see every node of a bundle, so it makes one pass: each scope, as it ends, takes out the uses of its own names. */
class ReferenceWalk {
  readonly found: ESTree.Identifier[] = [];
  /** What the scopes that are open have declared so far, innermost last. */
  readonly #vars: ESTree.Identifier[] = [];
  readonly #lexicals: ESTree.Identifier[] = [];

  constructor(private readonly observer: Observer | undefined) {}

  visit(node: Node | null | undefined): void {
    switch (node?.type) {
      case undefined:
      case 'ThisExpression':
      case 'BreakStatement':
      case 'ContinueStatement':
      case 'MetaProperty':
        return;
      case 'Identifier':
        this.found.push(node);
        return;
      case 'Literal':
      case 'TemplateElement':
        return this.observer?.observe(node);
      case 'MemberExpression':
        this.observer?.observe(node);
        this.visit(node.object);
        return node.computed ? this.visit(node.property) : undefined;
      case 'CallExpression':
      case 'NewExpression':
        if (node.type === 'CallExpression') this.observer?.observe(node);
        this.visit(node.callee);
        return this.#visitAll(node.arguments);
      case 'AssignmentExpression':
      case 'AssignmentPattern':
      case 'BinaryExpression':
      case 'LogicalExpression':
        this.visit(node.left);
        return this.visit(node.right);
      case 'IfStatement':
      case 'ConditionalExpression':
        this.visit(node.test);
        this.visit(node.consequent);
        return this.visit(node.alternate);
      case 'ObjectExpression':
        return this.#visitAll(node.properties);
      case 'ArrayExpression':
        return this.#visitAll(node.elements);
      case 'SequenceExpression':
        return this.#visitAll(node.expressions);
      case 'ClassBody':
        return this.#visitAll(node.body);
      case 'ChainExpression':
      case 'ExpressionStatement':
        return this.visit(node.expression);
      case 'ReturnStatement':
      case 'UnaryExpression':
      case 'UpdateExpression':
      case 'SpreadElement':
        return this.visit(node.argument);
      case 'Property':
      case 'MethodDefinition':
      case 'PropertyDefinition':
        if (node.type === 'Property') this.observer?.observe(node);
        if (node.computed) this.visit(node.key);
        return this.visit(node.value);
      case 'LabeledStatement':
        return this.visit(node.body);
      case 'ExportSpecifier':
        return this.visit(node.local);
      case 'VariableDeclaration':
        boundNames(node, node.kind === 'var' ? this.#vars : this.#lexicals);
        return this.#visitAll(node.declarations);
      case 'VariableDeclarator':
        this.visit(node.id);
        return this.visit(node.init);
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return this.#function(node);
      case 'ClassDeclaration':
        boundNames(node, this.#lexicals);
        return this.#children(node);
      case 'BlockStatement':
      case 'StaticBlock':
      case 'SwitchStatement':
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'CatchClause':
      case 'ClassExpression':
        return this.#block(node);
      case 'ImportExpression':
        this.observer?.observe(node);
        return this.#children(node);
      case 'ThrowStatement':
      case 'AwaitExpression':
        this.observer?.observe(node);
        return this.visit(node.argument);
      default:
        return this.#children(node!);
    }
  }

  #visitAll(nodes: readonly (Node | null)[]): void {
    for (const node of nodes) this.visit(node);
  }

  #children(node: Node): void {
    for (const key in node) {
      const child = node[key as keyof Node] as unknown as Node | (Node | null)[] | null;
      if (Array.isArray(child)) this.#visitAll(child);
      else if (typeof child === 'object') this.visit(child);
    }
  }

  #function(node: FunctionNode): void {
    this.observer?.observe(node);
    if (node.type === 'FunctionDeclaration' && node.id) {
      this.found.push(node.id);
      this.#lexicals.push(node.id);
    }
    const [firstUse, firstName] = [this.found.length, this.#vars.length];
    if (node.type === 'FunctionExpression') boundNames(node.id, this.#vars);
    for (const param of node.params) {
      boundNames(param, this.#vars);
      if (param.type !== 'Identifier') this.visit(param);
    }
    this.visit(node.body);
    this.#close(this.#vars, firstName, firstUse);
  }

  #block(node: Node): void {
    const [firstUse, firstName] = [this.found.length, this.#lexicals.length];
    if (node.type === 'CatchClause') boundNames(node.param, this.#lexicals);
    else if (node.type === 'ClassExpression') boundNames(node.id, this.#lexicals);
    if (node.type === 'BlockStatement') this.#visitAll(node.body);
    else this.#children(node);
    this.#close(this.#lexicals, firstName, firstUse);
  }

  #close(declared: ESTree.Identifier[], firstName: number, firstUse: number): void {
    if (declared.length === firstName) return;
    const { found } = this;
    const names = new Set<string>();
    while (declared.length > firstName) names.add(declared.pop()!.name);
    let end = firstUse;
    for (let index = firstUse; index < found.length; index++)
      if (!names.has(found[index]!.name)) found[end++] = found[index]!;
    found.length = end;
  }
}
