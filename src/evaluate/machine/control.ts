import type { Span } from '../../files/source-file';
import type { Calling } from '../foreign/callbacks';
import type { PromiseOrigin } from '../hazards';
import type { Fault } from '../trace';
import type { Sequence } from '../values/object';
import type { Value } from '../values/value';
import type { Capture } from './heap';

export interface CallStack {
  readonly site: Span;
  readonly caller?: CallStack;
  readonly depth: number;
}

export function chainOf(stack: CallStack | undefined, last?: Span): Span[] {
  const chain = last ? [last] : [];
  for (let call = stack; call; call = call.caller) if (call.site !== chain.at(-1)) chain.push(call.site);
  return chain.reverse();
}

/** A callback that runs once the current code has finished, as if called from `stack`. */
export interface DeferredCall {
  readonly callback: Value;
  readonly args: Sequence;
  readonly at: Span;
  readonly stack: CallStack | undefined;
  readonly calling?: Calling;
}

/** A path that has left by a jump, and waits for its target. */
export interface Exit {
  readonly kind: 'return' | 'break' | 'continue';
  readonly label?: string;
  readonly value: Value;
  /** Missing if it was the only path, whose state is still the current one. */
  readonly state?: Capture;
  readonly usual: boolean;
}

/** One running function or module body. */
export interface Frame {
  /** The heap's length when it began. */
  readonly start: number;
  exits: Exit[];
  /** How many branches or `try` blocks are open in it. */
  splits: number;
  /** Where a generator's values go. */
  readonly onYield?: (value: Value, at: Span) => void;
}

/** An exception of the author's code. It is not an `Error`, since a stack trace of ours would only cost time. */
export class Thrown {
  constructor(
    readonly value: Value,
    readonly fault: Omit<Fault, 'certain'>,
    /** It happens on a host with no variables set. */
    readonly usual: boolean,
    /** What to go on with after it has been reported. */
    readonly standIn?: Value,
  ) {}
}

/** How some code ended. With no `result`, it threw on every path. */
export interface Completion<Result> {
  readonly result?: Result;
  readonly thrown: readonly Thrown[];
  /** It ran code that we cannot see, which may have thrown too. */
  readonly mayThrowOpaquely: boolean;
  /** For a promise that can reject: which one it is. */
  readonly origin?: PromiseOrigin;
}
