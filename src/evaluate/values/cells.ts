import { joinAppended } from './appended-text';
import { eitherGuarded } from './lineage';
import type { Value } from './value';

/** Puts reads and writes in order. The heap advances it wherever paths part or meet, and only its order has meaning. */
export const clock = { epoch: 1 };

/** Anything that changes as code runs. The heap can undo a change, and merge the states of two paths. */
export interface Cell<State = unknown> {
  /** The state, for bookkeeping. The evaluated code gets it through `state`, which notes the read. */
  stored: State;
  readonly createdIn: number;
  /** Within the epoch of its last write, it may be changed in place. */
  writtenIn: number;
  readonly readIn: number;
  merge(first: State, second: State): State;
}

/** A variable. It has no state until its declaration has run. */
export class Binding implements Cell<Value | undefined> {
  writtenIn: number;
  readIn = 0;

  constructor(
    public stored: Value | undefined,
    readonly createdIn: number,
    readonly isConstant = false,
  ) {
    this.writtenIn = createdIn;
  }

  get state(): Value | undefined {
    this.readIn = clock.epoch;
    return this.stored;
  }

  /** For the first value only. No path can have seen the variable before, so there is nothing to undo. */
  set state(value: Value | undefined) {
    this.stored = value;
  }

  merge(first: Value | undefined, second: Value | undefined): Value | undefined {
    return first && second ? joinAppended(first, second) : (first ?? second);
  }
}

/** What the tests on the current path have shown an uncertain value to be. */
export class Narrowing implements Cell<Value | undefined> {
  stored: Value | undefined = undefined;
  readonly createdIn = 0;
  writtenIn = 0;
  readonly readIn = 0;

  get state(): Value | undefined {
    return this.stored;
  }

  merge(first: Value | undefined, second: Value | undefined): Value | undefined {
    return first === second ? first : eitherGuarded(first, second);
  }
}
