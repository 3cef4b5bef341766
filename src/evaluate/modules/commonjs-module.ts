import { dirname } from '../../files/paths';
import type { ESTree } from 'meriyah';
import type { Machine } from '../machine/machine';
import { Scope } from '../machine/scope';
import { getProperty } from '../operations/properties';
import { boundNames } from '../syntax/declarations';
import type { Syntax } from '../syntax/parse';
import { Binding } from '../values/cells';
import type { Obj } from '../values/object';
import { presenceOf, primitive, UNDEFINED, type Value } from '../values/value';
import { hoist, hoistVars } from '../walk/hoisting';
import { type Export, type Module } from './module';
import { runModuleBody } from './run-body';

export const WRAPPER_NAMES: readonly string[] = ['module', 'exports', 'require', '__filename', '__dirname'];

/** Node wraps the module in a function with these parameters, which `let`, `const` and `class` may not repeat. */
export function redeclaredWrapperName({ program }: Syntax): ESTree.Identifier | undefined {
  return program.body
    .filter((node) => node.type === 'ClassDeclaration' || (node.type === 'VariableDeclaration' && node.kind !== 'var'))
    .flatMap((node) => boundNames(node))
    .find(({ name }) => WRAPPER_NAMES.includes(name));
}

export class CommonJsModule implements Module {
  readonly isCommonJs = true;
  readonly #module: Obj;
  /** What ES modules have imported by name. Node copies these once, when the module has run. */
  readonly #bindings = new Map<string, Binding>();
  #stage: 'new' | 'running' | 'done' = 'new';
  #namespace: Obj | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly syntax: Syntax,
    private readonly require: Value,
    private readonly exportNames: () => ReadonlySet<string> | undefined,
  ) {
    const at = syntax.file.span(0, 0);
    this.#module = machine.newRecord(
      { exports: machine.newObject(at), filename: primitive(syntax.file.path), require },
      at,
    );
  }

  find(name: string): Export | undefined {
    if (this.exportNames()?.has(name) === false) return undefined;
    if (!this.#bindings.has(name))
      this.#bindings.set(name, new Binding(this.#stage === 'done' ? this.#read(name) : UNDEFINED, 0, true));
    return { binding: this.#bindings.get(name)! };
  }

  #read(name: string): Value {
    const exported = this.required();
    if (name === 'default') return exported;
    return presenceOf(exported) === false
      ? UNDEFINED
      : getProperty(this.machine, exported, name, this.syntax.file.span(0, 0));
  }

  names(): string[] {
    return [...(this.exportNames() ?? ['default'])];
  }

  evaluate(): void {
    if (this.#stage !== 'new') return;
    this.#stage = 'running';
    const { machine, syntax } = this;
    const { path } = syntax.file;
    const wrapper = new Scope(undefined, { file: syntax.file, isModule: false, self: this.required() });
    const variables = {
      module: this.#module,
      exports: this.required(),
      require: this.require,
      __filename: primitive(path),
      __dirname: primitive(dirname(path)),
    };
    for (const [name, value] of Object.entries(variables))
      wrapper.bindings.set(name, new Binding(value, machine.heap.epoch));
    hoistVars(machine, syntax.program, wrapper);
    hoist(machine, syntax.program.body, wrapper);
    runModuleBody(machine, syntax, wrapper);
    this.#stage = 'done';
    for (const [name, binding] of this.#bindings) binding.state = this.#read(name);
    this.#fillNamespace();
  }

  namespace(): Value {
    if (!this.#namespace) {
      this.#namespace = this.machine.newObject(this.syntax.file.span(0, 0), 'Module', { proto: undefined });
      this.#fillNamespace();
    }
    return this.#namespace;
  }

  #fillNamespace(): void {
    if (this.#stage !== 'done' || !this.#namespace) return;
    const { at, keyAt } = this.#module.state.props.get('exports') ?? {};
    for (const name of this.names().sort())
      this.#namespace.state.props.set(name, { value: this.#read(name), at, keyAt });
  }

  required(): Value {
    return this.#module.state.props.get('exports')?.value ?? UNDEFINED;
  }
}
