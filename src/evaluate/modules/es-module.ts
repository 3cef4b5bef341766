import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import { closest, didYouMean, quote } from '../../text/words';
import { featureFailure } from '../machine/node-features';
import { hasTopLevelAwait } from '../syntax/top-level-await';
import { type Call, newBoundNative } from '../values/callable';
import { DEFAULT_BINDING, hoist, hoistVars } from '../walk/hoisting';
import { getProperty } from '../operations/properties';
import type { Machine } from '../machine/machine';
import { narrowed } from '../machine/narrowing';
import { Scope } from '../machine/scope';
import { boundNames, nameOf, unexported } from '../syntax/declarations';
import { spanOf, type Syntax } from '../syntax/parse';
import type { Remedy } from '../trace';
import { Binding } from '../values/cells';
import type { Obj } from '../values/object';
import { excused, UNDEFINED, unknown, type Value } from '../values/value';
import type { Export, Module } from './module';
import { runModuleBody } from './run-body';

/** A name taken from another module, or its whole namespace. */
interface Borrowed {
  readonly from: Module;
  readonly specifier: string;
  readonly name?: string;
  readonly at: Span;
}

export type RequestModule = (specifier: string, type: string | undefined, at: Span) => Module;

export class EsModule implements Module {
  readonly #scope: Scope;
  readonly #dependencies: Module[] = [];
  readonly #imports = new Map<string, Borrowed>();
  readonly #exports = new Map<string, { readonly local: string; readonly at: Span } | Borrowed>();
  readonly #stars: Module[] = [];
  #hasStarted = false;
  #namespace: Obj | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly syntax: Syntax,
  ) {
    this.#scope = new Scope(undefined, { file: syntax.file, isModule: true, self: UNDEFINED });
    this.#scope.bindings.set(DEFAULT_BINDING, new Binding(undefined, machine.heap.epoch));
    hoistVars(machine, syntax.program, this.#scope);
    hoist(machine, syntax.program.body, this.#scope);
  }

  /** Reads its imports and exports. It must already be known to the loader, since they may lead back to it. */
  link(request: RequestModule): void {
    const span = (node: ESTree.Node): Span => spanOf(this.syntax.file, node);
    for (const node of this.syntax.program.body) {
      if (node.type === 'ExportDefaultDeclaration') {
        const { declaration } = node;
        const ownName =
          declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration'
            ? declaration.id?.name
            : undefined;
        const start = this.syntax.file.text.indexOf('default', node.start);
        this.#exports.set('default', {
          local: ownName ?? DEFAULT_BINDING,
          at: this.syntax.file.span(start, start + 'default'.length),
        });
      } else if (node.type === 'ExportNamedDeclaration' && !node.source) {
        for (const name of boundNames(node.declaration))
          this.#exports.set(name.name, { local: name.name, at: span(name) });
        for (const { local, exported } of node.specifiers)
          this.#exports.set(nameOf(exported), { local: nameOf(local), at: span(exported) });
      } else if (
        node.type === 'ImportDeclaration' ||
        node.type === 'ExportAllDeclaration' ||
        node.type === 'ExportNamedDeclaration'
      ) {
        const specifier = node.source!.value;
        const from = request(
          specifier,
          node.attributes.find(({ key }) => nameOf(key) === 'type')?.value.value,
          span(node.source!),
        );
        this.#dependencies.push(from);
        this.#borrow(node, (name, nameNode) => ({ from, specifier, name, at: span(nameNode) }), from);
      }
    }
  }

  #borrow(
    node: ESTree.ImportDeclaration | ESTree.ExportAllDeclaration | ESTree.ExportNamedDeclaration,
    borrowed: (name: string | undefined, node: ESTree.Node) => Borrowed,
    from: Module,
  ): void {
    if (node.type === 'ExportAllDeclaration') {
      if (node.exported) this.#exports.set(nameOf(node.exported), borrowed(undefined, node.exported));
      else this.#stars.push(from);
      return;
    }
    for (const each of node.specifiers) {
      if (each.type === 'ExportSpecifier')
        this.#exports.set(nameOf(each.exported), borrowed(nameOf(each.local), each.local));
      else if (each.type === 'ImportSpecifier')
        this.#imports.set(each.local.name, borrowed(nameOf(each.imported), each.imported));
      else
        this.#imports.set(
          each.local.name,
          borrowed(each.type === 'ImportDefaultSpecifier' ? 'default' : undefined, each.local),
        );
    }
  }

  find(name: string, seen = new Set<Module>()): Export | undefined {
    this.machine.step();
    const entry = this.#exports.get(name);
    if (entry) {
      const borrowed = 'local' in entry ? this.#imports.get(entry.local) : entry;
      if (!borrowed) return { binding: this.#scope.bindings.get((entry as { local: string }).local)!, at: entry.at };
      // A broken re-export is reported in this module, not again in each one that uses it.
      return { at: entry.at, binding: this.#follow(borrowed) ?? new Binding(excused(entry.at), 0) };
    }
    if (name === 'default' || seen.has(this)) return undefined;
    seen.add(this);
    // Two stars that give different things under one name cancel out. One whose names are unknown is asked last.
    const found = this.#stars.filter((star) => star.names()).flatMap((star) => star.find(name, seen) ?? []);
    if (found.length > 0) return found.every((each) => each.binding === found[0]!.binding) ? found[0] : undefined;
    return this.#stars.find((star) => !star.names())?.find(name, seen);
  }

  readonly #following = new Set<Borrowed>();

  #follow(borrowed: Borrowed): Binding | undefined {
    if (borrowed.name === undefined) return new Binding(borrowed.from.namespace(), 0, true);
    if (this.#following.has(borrowed)) return undefined;
    this.#following.add(borrowed);
    const found = borrowed.from.find(borrowed.name);
    this.#following.delete(borrowed);
    return found?.binding;
  }

  names(seen = new Set<Module>()): string[] {
    if (seen.has(this)) return [];
    seen.add(this);
    return [
      ...new Set([
        ...this.#exports.keys(),
        ...this.#stars.flatMap((star) => star.names(seen) ?? []).filter((name) => name !== 'default'),
      ]),
    ];
  }

  declarationOf(name: string): Span | undefined {
    const statement = this.syntax.program.body.find((node) => boundNames(node).some((each) => each.name === name));
    return statement && spanOf(this.syntax.file, unexported(statement));
  }

  evaluate(): void {
    if (this.#hasStarted) return;
    this.#hasStarted = true;
    this.#scope.imported = new Set(this.#imports.keys());
    for (const [local, borrowed] of this.#imports) this.#scope.bindings.set(local, this.#resolve(borrowed));
    for (const entry of this.#exports.values()) if ('from' in entry) this.#resolve(entry);
    for (const dependency of this.#dependencies) dependency.evaluate();
    runModuleBody(this.machine, this.syntax, this.#scope);
  }

  #resolve(borrowed: Borrowed): Binding {
    const { from, specifier, name = '', at } = borrowed;
    const binding = this.#follow(borrowed);
    if (binding) return binding;
    const lacked = from.lacks?.(name);
    if (lacked) return new Binding(this.machine.fail(featureFailure(lacked, 'SyntaxError'), at), 0);
    const declaration = from.declarationOf?.(name);
    const similar = declaration ? undefined : closest(name, from.names() ?? []);
    const remedy: Remedy | undefined = declaration
      ? { kind: 'export', declaration }
      : similar
        ? { kind: 'replace', text: similar }
        : undefined;
    const advice = from.isCommonJs ? ' It is CommonJS: import its default, and take the name from that.' : '';
    const message = `${quote(specifier)} has no ${name === 'default' ? 'default export' : `export named ${quote(name)}`}.${didYouMean(similar) || advice}`;
    const standIn =
      from.required().kind === 'external' && !from.lacks
        ? getProperty(this.machine, from.required(), name, at)
        : undefined;
    return new Binding(
      this.machine.fail({ kind: 'import', errorName: 'SyntaxError', message, subject: name, remedy, standIn }, at),
      0,
    );
  }

  namespace(): Value {
    if (this.#namespace) return this.#namespace;
    const { machine } = this;
    const namespace = (this.#namespace = machine.newObject(this.syntax.file.span(0, 0), 'Module', {
      proto: undefined,
      lock: 'frozen',
    }));
    if (this.#stars.some((star) => !star.names())) namespace.state.rest = unknown();
    for (const name of this.names().sort()) {
      const found = this.find(name);
      const getter = newBoundNative(machine, readExport, { name, binding: found?.binding });
      if (found) namespace.state.props.set(name, { value: UNDEFINED, getter, at: found.at, keyAt: found.at });
    }
    return namespace;
  }

  isAsync(seen = new Set<Module>()): boolean {
    if (seen.has(this)) return false;
    seen.add(this);
    return hasTopLevelAwait(this.syntax) || this.#dependencies.some((each) => each.isAsync?.(seen));
  }

  required(): Value {
    return this.find('module.exports')?.binding.state ?? this.namespace();
  }
}

function readExport({ machine, at }: Call, { name, binding }: { name: string; binding?: Binding }): Value {
  if (binding?.state) return narrowed(binding.state);
  return machine.fail({ kind: 'undefined-name', message: `${name} is used before its declaration has run` }, at);
}
