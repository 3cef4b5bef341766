import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import type { Scope } from '../machine/scope';
import type { Obj, Sequence } from './object';
import { primitive, type Value } from './value';

export type Callable = Closure | Class | { readonly kind: 'native'; readonly run: Native };

export type FunctionNode = ESTree.FunctionDeclaration | ESTree.FunctionExpression | ESTree.ArrowFunctionExpression;

export interface Closure {
  readonly kind: 'closure';
  readonly node: FunctionNode;
  readonly scope: Scope;
  readonly home?: Obj;
}

export interface Class {
  readonly kind: 'class';
  readonly create?: Closure;
  readonly isDerived: boolean;
  /** Each sets one field on a new instance. */
  readonly fields: readonly ((instance: Value) => void)[];
}

/** A built-in function, modelled in the evaluator's own terms. */
export type Native = (call: Call) => Value;

export interface Call {
  readonly machine: Machine;
  readonly self: Value;
  readonly args: Sequence;
  readonly at: Span;
  /** Set when it is called with `new`. */
  readonly newTarget?: Value;
}

/** An argument that was not given is `undefined`, located at the call, which is where to add it. */
export function argument({ args, at }: Pick<Call, 'args' | 'at'>, index: number): Value {
  return args.items[index]?.value ?? args.rest ?? primitive(undefined, at);
}

export function argumentValues({ args }: Pick<Call, 'args'>): Value[] {
  return [...args.items.map((item) => item.value), ...(args.rest ? [args.rest] : [])];
}

export function argumentsFrom({ args }: Pick<Call, 'args'>, index: number): Sequence {
  return { items: args.items.slice(index), rest: args.rest };
}

export function newNative(machine: Machine, run: Native, at?: Span): Obj {
  const native = machine.newObject(at, 'Function');
  native.callable = { kind: 'native', run };
  return native;
}
