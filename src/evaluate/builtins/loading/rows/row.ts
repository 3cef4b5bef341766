import type { Call } from '../../../values/callable';
import type { Parameter } from '../parameters';

export interface BuiltInRow {
  /**
   * `a.{b c}` stands for `a.b` and `a.c`. `Owner.*` is any function of that owner, and
   * `name().method` a method of what a module's function made.
   * The methods of text, bytes and lists that a module gave need no row.
   */
  readonly names: string;
  /**
   * - `pure`: it has no side effects, not even a deprecation warning, gives no promise, and takes time in proportion to its arguments. So it is tried.
   * - `safe`: it does not throw, once it has what it `takes`.
   * - `host`: it throws on a host that lacks something.
   * - `file`: the same, unless the code has tested for the file.
   * - `unknown`: whether it throws cannot be told.
   */
  readonly kind: 'pure' | 'safe' | 'host' | 'file' | 'unknown';
  /** Completes "It throws…". */
  readonly when?: string;
  /** It only starts the work, so that it fails where its result is awaited. */
  readonly isAsync?: true;
  /** Its parameters, as far as a wrong argument makes it throw. */
  readonly takes?: readonly Parameter[];
  readonly needsCallback?: true;
  /** Such a call is safe. */
  readonly unless?: (call: Call) => boolean;
  readonly gives?: 'string' | 'number';
  /** It tests a value. Where that came from built-ins that were tried, such as a date's time, the trial has the answer. */
  readonly isTest?: true;
  /** Top levels that the tests put to Node and to the evaluator. Built-in modules go by their names. */
  readonly loads?: string;
  readonly throws?: string;
}
