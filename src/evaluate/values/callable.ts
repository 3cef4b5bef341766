import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import type { Scope } from '../machine/scope';
import type { Obj, Sequence } from './object';
import { observe } from './observations';
import { primitive, type Value } from './value';

export type Callable = Closure | Class | NativeCallable;

export type FunctionNode = ESTree.FunctionDeclaration | ESTree.FunctionExpression | ESTree.ArrowFunctionExpression;

export interface Closure {
  readonly kind: 'closure';
  readonly node: FunctionNode;
  readonly scope: Scope;
  readonly home?: Obj;
}

/** For code that runs a function or looks into its body. Whoever only passes it along does not depend on that. */
export function observeBody(closure: Closure): void {
  observe(observeBody, closure, undefined, undefined, closure.scope.createdIn);
}

export interface Class {
  readonly kind: 'class';
  readonly create?: Closure;
  readonly isDerived: boolean;
  readonly fields: readonly ClassField[];
}

export interface ClassField {
  readonly node: ESTree.PropertyDefinition;
  readonly scope: Scope;
  readonly home: Obj;
  readonly key: Value;
}

export interface NativeCallable<Held = unknown> {
  readonly kind: 'native';
  run(call: Call, held: Held): Value;
  /** The values that `run` works on, where it closes over none. Only then can a summary compare and copy it. */
  readonly held?: Held;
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
  return newBoundNative(machine, run, undefined, at);
}

export function newBoundNative<Held>(machine: Machine, run: NativeCallable<Held>['run'], held: Held, at?: Span): Obj {
  const native = machine.newObject(at, 'Function');
  native.callable = { kind: 'native', run, held };
  return native;
}
