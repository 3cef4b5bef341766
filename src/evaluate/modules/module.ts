import type { Span } from '../../files/source-file';
import type { NodeFeature } from '../node/record';
import type { Binding } from '../values/cells';
import type { Value } from '../values/value';

export interface Export {
  readonly binding: Binding;
  /** The exported name, or the word `default`. */
  readonly at?: Span;
}

/** Anything that can be imported. */
export interface Module {
  /** `seen` guards against re-exports that go in a circle. */
  find(name: string, seen?: Set<Module>): Export | undefined;
  /** All its export names, or nothing if they are unknown. */
  names(seen?: Set<Module>): string[] | undefined;
  /** Runs it, once. */
  evaluate(): void;
  namespace(): Value;
  /** What `require` gives. */
  required(): Value;
  readonly isCommonJs?: boolean;
  /** It, or a module that it imports, has an `await` outside any function. */
  isAsync?(seen?: Set<Module>): boolean;
  /** For a name that a built-in module exports only on other Nodes. */
  lacks?(name: string): NodeFeature | undefined;
  /** Where it declares a name that it does not export. */
  declarationOf?(name: string): Span | undefined;
}
