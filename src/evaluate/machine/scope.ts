import type { SourceFile } from '../../files/source-file';
import type { Binding } from '../values/cells';
import type { Obj, Sequence } from '../values/object';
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
    return this.bindings.get(name) ?? this.parent?.find(name);
  }

  isImport(name: string): boolean {
    return this.bindings.has(name) ? Boolean(this.imported?.has(name)) : Boolean(this.parent?.isImport(name));
  }

  names(): string[] {
    return [...this.bindings.keys(), ...(this.parent?.names() ?? [])];
  }
}
