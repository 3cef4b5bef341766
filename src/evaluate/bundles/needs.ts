import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import { packageNameOf } from '../modules/packages';
import { builtInModule } from '../node/record';
import { childrenOf, isFunction, type Node, spanOf } from '../syntax/parse';
import type { FunctionNode } from '../values/callable';
import type { Need } from './bundle';
import { type Piece, stringIn } from './pieces';
import type { TopLevel } from './top-level';
import { settingReadBy } from './traits';

const COMMONJS_NAMES = new Set(['__dirname', '__filename']);
const ASKS_FOR_FORMAT = /typeof (?:__dirname|__filename|require)\b|\bimport\.meta\b/;
/** The end of a callee and the start of its arguments. */
const NEEDS_HOST = /\bexec(?:File)?Sync\)?\(|\b(?:parse|URL|BigInt)\(process\.env\b/;
/** What `typeof` gives in Node, for the names by which libraries tell where they run. */
const TYPES: Readonly<Record<string, string>> = {
  process: 'object',
  global: 'object',
  globalThis: 'object',
  window: 'undefined',
  document: 'undefined',
  define: 'undefined',
  Deno: 'undefined',
  Bun: 'undefined',
};

interface Context {
  readonly isCertain: boolean;
  readonly library?: string;
  readonly at: Span;
  /** The functions that are in scope by name, and the parameters of the module around. */
  readonly locals: ReadonlyMap<string, FunctionNode | 'object' | undefined>;
  /** What the module or top-level statement that is being read has done so far. */
  readonly seen: { readsSetting: boolean };
}

/**
 * Finds what library code needs while it loads. It reads only what runs at once: top levels, the modules that they
 * load, and the functions that they call by name. What stands in a `try` is optional, and is passed over.
 */
export class NeedFinder {
  readonly #found = new Map<string, Need>();
  /** Whether each function has been entered for certain, or only under a condition. */
  readonly #entered = new Map<Node, boolean>();

  constructor(private readonly top: TopLevel) {}

  get needs(): Need[] {
    return [...this.#found.values()];
  }

  run(piece: Piece): this {
    this.#visit(piece.node, this.#contextOf(piece));
    return this;
  }

  load(piece: Piece): this {
    this.#enterModule(this.top.moduleIn(piece.value)!, this.#contextOf(piece));
    return this;
  }

  #contextOf(piece: Piece): Context {
    const origin = this.top.originOf(piece.node);
    const path = typeof origin === 'object' ? origin.path : this.top.libraryPartOf(piece)?.path;
    return {
      isCertain: true,
      library: path && packageNameOf(path),
      at: spanOf(this.top.file, piece.node),
      locals: new Map(),
      seen: { readsSetting: false },
    };
  }

  /** Says whether the code after it is as certain to run as it was itself. */
  #visit(node: Node | null | undefined, context: Context): boolean {
    switch (node?.type) {
      case undefined:
      case 'Literal':
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
      case 'ClassBody':
        return true;
      case 'Identifier':
        if (COMMONJS_NAMES.has(node.name) && !context.locals.has(node.name)) this.#add('name', node.name, context);
        return true;
      case 'UnaryExpression':
        return (
          (node.operator === 'typeof' && node.argument.type === 'Identifier') || this.#visit(node.argument, context)
        );
      case 'ThrowStatement':
        if (context.isCertain || context.seen.readsSetting) this.#doubt('may throw', node, context);
        return false;
      case 'MemberExpression':
        if (settingReadBy(node)) context.seen.readsSetting = true;
        else if (settingReadBy(node.object) && !node.optional)
          this.#doubt('uses an environment variable', node, context);
        return this.#visit(node.object, context) && (!node.computed || this.#visit(node.property, context));
      case 'Property':
        return this.#visit(node.value, context);
      case 'VariableDeclarator':
        return this.#visit(node.init, context);
      case 'ReturnStatement':
        this.#visit(node.argument, context);
        return false;
      case 'TryStatement':
        return node.handler ? true : this.#visit(node.block, context);
      case 'IfStatement':
      case 'ConditionalExpression':
        return this.#branch(node.test, node.consequent, node.alternate, context);
      case 'LogicalExpression':
        return node.operator === '&&'
          ? this.#branch(node.left, node.right, null, context)
          : this.#branch(node.left, null, node.right, context);
      case 'SwitchCase':
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'WhileStatement':
        return this.#visitAll(childrenOf(node), { ...context, isCertain: false });
      case 'NewExpression':
      case 'CallExpression':
        this.#visitAll(childrenOf(node), context);
        if (
          context.isCertain &&
          NEEDS_HOST.test(this.top.file.text.slice(Math.max(node.start!, node.callee.end! - 20), node.callee.end! + 14))
        )
          this.#doubt('depends on its host', node, context);
        if (node.type === 'CallExpression') this.#call(node, context);
        return true;
      default:
        return this.#visitAll(childrenOf(node!), context);
    }
  }

  #visitAll(nodes: readonly Node[], context: Context): boolean {
    let goesOn = true;
    for (const node of nodes) goesOn = this.#visit(node, goesOn ? context : { ...context, isCertain: false }) && goesOn;
    return goesOn;
  }

  #branch(test: Node, whenTrue: Node | null, whenFalse: Node | null, context: Context): boolean {
    this.#visit(test, context);
    const value = this.#valueOf(test, context);
    if (value !== undefined) return this.#visit(value ? whenTrue : whenFalse, context);
    // Code that asks which kind of module it is in copes with either.
    if (ASKS_FOR_FORMAT.test(this.top.file.text.slice(test.start, test.end))) return true;
    return [whenTrue, whenFalse].map((side) => this.#visit(side, { ...context, isCertain: false })).every(Boolean);
  }

  /** Just enough to settle the tests by which a library finds out that it is in Node. */
  #valueOf(node: Node, context: Context): string | boolean | undefined {
    const valueOf = (part: Node): string | boolean | undefined => this.#valueOf(part, context);
    const text = stringIn(node);
    if (text !== undefined) return text;
    if (node.type === 'UnaryExpression' && node.operator === 'typeof' && node.argument.type === 'Identifier') {
      const { name } = node.argument;
      if (context.locals.has(name)) return context.locals.get(name) === 'object' ? 'object' : undefined;
      return this.top.requires.has(name) && name !== 'require'
        ? 'function'
        : Object.hasOwn(TYPES, name)
          ? TYPES[name]
          : undefined;
    }
    if (node.type === 'UnaryExpression' && node.operator === '!') {
      const value = valueOf(node.argument);
      return value === undefined ? undefined : !value;
    }
    if (node.type !== 'LogicalExpression' && node.type !== 'BinaryExpression') return undefined;
    const [left, right] = [valueOf(node.left), valueOf(node.right)];
    const deciding = node.operator === '||';
    if (node.type === 'LogicalExpression' && (left === deciding || right === deciding)) return deciding;
    if (left === undefined || right === undefined) return undefined;
    if (node.type === 'LogicalExpression') return right;
    if (/^[!=]=/.test(node.operator)) return (left === right) === node.operator.startsWith('=');
    return node.operator === '<' ? left < right : node.operator === '>' ? left > right : undefined;
  }

  #call(node: ESTree.CallExpression, context: Context): void {
    let callee = node.callee as Node;
    if (callee.type === 'SequenceExpression') callee = callee.expressions.at(-1)!;
    const method =
      callee.type === 'MemberExpression' && !callee.computed && (callee.property as ESTree.Identifier).name;
    if (method === 'readFileSync') this.#add('file', method, context);
    if (callee.type === 'MemberExpression' && (method === 'call' || method === 'apply')) callee = callee.object;

    const name = callee.type === 'Identifier' ? callee.name : undefined;
    const entry = name !== undefined && this.top.table?.entryLoadedBy(node);
    if (entry) this.#enterModule(entry.value as FunctionNode, { ...context, locals: new Map() });
    else if (name !== undefined && context.locals.has(name)) {
      const local = context.locals.get(name);
      if (typeof local === 'object') this.#enter(local, context, node.arguments);
    } else if (name !== undefined && this.top.requires.has(name)) {
      const specifier = stringIn(node.arguments[0]);
      if (specifier !== undefined) this.#add(this.top.requires.get(name)!, specifier, context);
    } else {
      const value = name === undefined ? callee : this.top.declarationOf(name)?.value;
      const module = this.top.moduleIn(value);
      const outer = name === undefined ? context : { ...context, locals: new Map() };
      if (module) this.#enterModule(module, outer);
      else if (isFunction(value)) this.#enter(value, outer, node.arguments);
    }
  }

  #enterModule(code: FunctionNode, context: Context): void {
    this.#enter(code, { ...context, seen: { readsSetting: false } }, 'module');
  }

  #enter(code: FunctionNode, context: Context, args: readonly Node[] | 'module'): void {
    const before = this.#entered.get(code);
    if (before === true || before === context.isCertain || code.generator) return;
    this.#entered.set(code, context.isCertain);
    const locals = new Map(context.locals);
    const declare = (id: Node | null, value: Node | 'object' | null | undefined): void => {
      if (id?.type === 'Identifier') locals.set(id.name, value === 'object' || isFunction(value) ? value : undefined);
    };
    code.params.forEach((param, index) => declare(param, args === 'module' ? 'object' : args[index]));
    for (const statement of code.body!.type === 'BlockStatement' ? code.body!.body : []) {
      if (statement.type === 'FunctionDeclaration') declare(statement.id, statement);
      else if (statement.type === 'VariableDeclaration')
        for (const { id, init } of statement.declarations) declare(id, init);
    }
    // Rollup's test of whether the module has run is no condition.
    const isRollups = args === 'module' && code.type === 'FunctionDeclaration';
    const statements = isRollups ? code.body!.body.slice(1) : [code.body!];
    this.#visitAll(statements, { ...context, locals });
  }

  /** Code that is only inferred to be a library's is not trusted where it does what makes an author's top level fail. */
  #doubt(action: string, node: Node, context: Context): void {
    if (!this.top.hasOrigins) this.#add('host', action, { ...context, at: spanOf(this.top.file, node) });
  }

  #add(kind: Need['kind'], subject: string, { isCertain, library, at }: Context): void {
    // Node's own modules are all there if one is.
    const key = `${kind} ${builtInModule(subject) ? '' : subject}`;
    const known = this.#found.get(key);
    if (!known || (isCertain && !known.isCertain)) this.#found.set(key, { kind, subject, isCertain, library, at });
  }
}
