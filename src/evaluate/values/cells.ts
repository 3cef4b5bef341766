import { joinAppended } from './appended-text';
import { eitherGuarded } from './lineage';
import { clock, type Observable, observeOnce } from './observations';
import type { Choice, Unknown, Value } from './value';

/** Anything that changes as code runs. The heap can undo a change, and merge the states of two paths. */
export interface Cell<State = unknown> {
  /** The state, for bookkeeping. The evaluated code gets it through `state`, which notes the read. */
  stored: State;
  readonly createdIn: number;
  /** Within the epoch of its last write, it may be changed in place. */
  writtenIn: number;
  readIn: number;
  merge(first: State, second: State): State;
}

/** The state of a variable or an object, for code that depends on it but does not count as reading it. */
export function observedState<State>(cell: Cell<State> & Observable): State {
  observeOnce(observedState, cell, cell.stored);
  return cell.stored;
}

/** A variable. It has no state until its declaration has run. */
export class Binding implements Cell<Value | undefined> {
  writtenIn: number;
  readIn = 0;
  observedIn: number;

  constructor(
    public stored: Value | undefined,
    readonly createdIn: number,
    readonly isConstant = false,
  ) {
    this.writtenIn = this.observedIn = createdIn;
  }

  get state(): Value | undefined {
    this.readIn = clock.epoch;
    return observedState(this);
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
  readIn = 0;

  constructor(readonly owner: Choice | Unknown) {}

  merge(first: Value | undefined, second: Value | undefined): Value | undefined {
    return first === second ? first : eitherGuarded(first, second);
  }
}

export function narrowingOf(value: Choice | Unknown): Narrowing {
  return (value.narrowing ??= new Narrowing(value));
}
