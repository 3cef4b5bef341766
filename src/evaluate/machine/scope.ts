import type { SourceFile } from '../../files/source-file';
import type { Binding } from '../values/cells';
import type { Obj, Sequence } from '../values/object';
import { clock, observe } from '../values/observations';
import type { Value } from '../values/value';

/** What a function shares with the arrow functions inside it. */
export interface Context {
  readonly file: SourceFile;
  readonly isModule: boolean;
  /** Missing in a derived constructor until it calls `super`. */
  self?: Value;
  readonly args?: Sequence;
  readonly callee?: Obj;
  /** The object whose prototype `super` means. */
  readonly home?: Obj;
  readonly newTarget?: Value;
}

export class Scope {
  readonly bindings = new Map<string, Binding>();
  readonly createdIn = clock.epoch;
  /** In a module's scope, the names that stand for other modules' variables. */
  imported?: Set<string>;

  constructor(
    readonly parent: Scope | undefined,
    readonly context: Context,
  ) {}

  child(): Scope {
    return new Scope(this, this.context);
  }

  find(name: string): Binding | undefined {
    return ownBinding(this, name) ?? this.parent?.find(name);
  }

  isImport(name: string): boolean {
    return this.bindings.has(name) ? isOwnImport(this, name) : Boolean(this.parent?.isImport(name));
  }

  names(): string[] {
    return [...this.bindings.keys(), ...(this.parent?.names() ?? [])];
  }
}

function ownBinding(scope: Scope, name: string): Binding | undefined {
  const binding = scope.bindings.get(name);
  observe(ownBinding, scope, name, binding, scope.createdIn);
  return binding;
}

function isOwnImport(scope: Scope, name: string): boolean {
  const isImport = Boolean(scope.imported?.has(name));
  observe(isOwnImport, scope, name, isImport, scope.createdIn);
  return isImport;
}
