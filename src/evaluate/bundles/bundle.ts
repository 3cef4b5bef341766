import type { Span } from '../../files/source-file';
import type { FunctionNode } from '../values/callable';

/** What is known of the library code that was taken out of a generated file's syntax. */
export interface Bundle {
  /** The variables through which the author's code reaches that code. */
  readonly variables: ReadonlyMap<string, BundledVariable>;
  /** What that code asks of Node while the bundle loads. */
  readonly needs: readonly Need[];
  /** Code that was kept although it may be a library's, since nothing says whose it is. */
  readonly doubtful: readonly Span[];
}

export type BundledVariable =
  /** What `import` would have given: the package itself, or the export at the end of `path`. */
  | { readonly kind: 'import'; readonly specifier: string; readonly path: readonly string[]; readonly at: Span }
  /** A function that runs a module on first use, and gives its exports. */
  | { readonly kind: 'loader'; readonly specifier: string; readonly needs: readonly Need[]; readonly at: Span }
  /** A module in webpack's table, which sets the exports of the `module` that it is given. */
  | { readonly kind: 'factory'; readonly specifier: string; readonly needs: readonly Need[]; readonly at: Span }
  /** Any other module in that table. Nothing that was kept names it. */
  | { readonly kind: 'unexpected' }
  /** The bundler's function that makes a namespace of a CommonJS module, such as `__toESM`. */
  | { readonly kind: 'interop'; readonly code: FunctionNode }
  /** The bundler's stand-in for `require`, which throws unless a real one is in scope. */
  | { readonly kind: 'require' };

/** Something that library code relies on, and that bundling may have taken away. */
export interface Need {
  /**
   * `own-require` is one that the library made with `createRequire`. `name` is a variable of CommonJS.
   * `host` is something that a connector's top level relies on and a library's does not, such as a setting.
   */
  readonly kind: 'require' | 'own-require' | 'name' | 'file' | 'host';
  /** The module, the variable, or for `host` what the code does. */
  readonly subject: string;
  /** No condition stands in the way. */
  readonly isCertain: boolean;
  /** The package whose loading leads to it, and the top-level code that starts that. */
  readonly library?: string;
  readonly at: Span;
}

/** What stands for the name of a bundled package that the bundle does not name, by the ways out that its code has. */
export const UNNAMED_LIBRARY = {
  network: 'bundled-client',
  process: 'bundled-process-library',
  files: 'bundled-file-library',
  none: 'bundled-utility',
} as const;
