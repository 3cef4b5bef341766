import { joinOptional } from './choice';
import type { Value } from './value';

/** Anything that changes as code runs. The heap can undo a change, and merge the states of two paths. */
export interface Cell<State = unknown> {
  state: State;
  /** The heap's epoch when it was made. */
  readonly createdIn: number;
  /** The epoch of its last change. Within one epoch it may be changed in place. */
  epoch: number;
  merge(first: State, second: State): State;
}

/** A variable. It has no state until its declaration has run. */
export class Binding implements Cell<Value | undefined> {
  epoch: number;

  constructor(
    public state: Value | undefined,
    readonly createdIn: number,
    readonly isConstant = false,
  ) {
    this.epoch = createdIn;
  }

  merge(first: Value | undefined, second: Value | undefined): Value | undefined {
    return joinOptional(first, second);
  }
}

/** What the tests on the current path have shown an uncertain value to be. */
export class Narrowing implements Cell<Value | undefined> {
  state: Value | undefined = undefined;
  readonly createdIn = 0;
  epoch = 0;

  merge(first: Value | undefined, second: Value | undefined): Value | undefined {
    return first === second ? first : undefined;
  }
}
