import type { Span } from '../files/source-file';
import type { Step } from './snapshot';
import type { Fault, Reached } from './trace';

/** A fact about what the code does to the process that it runs in, or does to guard it. */
export type Hazard =
  | Rejection
  | LateListener
  | KeptPromise
  | UncaughtCallback
  | Exit
  | Change
  | Assignment
  | Iteration
  | Deadline
  | ReplacedErrors;

/** Something that may throw. Its message is a sentence on why. */
export type Failure = Pick<Fault, 'message' | 'chain'>;

/** A promise that can reject, and that nothing in the run that made it listens to. The chain ends where it was made. */
export interface Rejection extends Reached {
  readonly kind: 'rejection';
  readonly failure: Failure;
  /** It is the promise of an async function. */
  readonly isAsync: boolean;
}

/** A promise that can reject, and that is listened to only after a function on its chain has awaited something else. */
export interface LateListener extends Omit<Rejection, 'kind'> {
  readonly kind: 'late-listener';
  readonly waits: readonly Wait[];
}

/** A promise that can reject, and that waits in a variable to be listened to. That happens on some path, but perhaps not on all. */
export interface KeptPromise extends Omit<Rejection, 'kind'> {
  readonly kind: 'kept-promise';
  /** Where the variable is declared. */
  readonly variable: Span;
}

/** An `await`, and the call in its function that led to the promise. The two may lie on different paths. */
export interface Wait {
  readonly at: Span;
  readonly after: Span;
}

/** A function that can fail, called by a timer, an emitter or Node. The chain ends where it was handed over. */
export interface UncaughtCallback extends Reached {
  readonly kind: 'callback';
  readonly failure: Failure;
  /** It fails by returning a promise that rejects, and not by throwing. */
  readonly isAsync: boolean;
  readonly callbackAt?: Span;
}

export interface Exit extends Reached {
  readonly kind: 'exit';
  readonly name: 'exit' | 'abort' | 'kill';
}

/** A write to a built-in object, or a call of a function of `process` that changes it. */
export interface Change extends Reached {
  readonly kind: 'change';
  readonly action: 'replace' | 'add' | 'delete' | 'call';
  /** `process.env`, `globalThis`, `Array.prototype`. */
  readonly owner: string;
  /** Missing when the key is not known. */
  readonly name?: string;
  /** The value or the first argument as text, if it is a known primitive. */
  readonly value?: string;
}

/** A write to a property of something from a package or from Node. */
export interface Assignment extends Reached {
  readonly kind: 'assignment';
  readonly module: string;
  readonly steps: readonly Step[];
  readonly name: string;
}

/** A stream of Node's is read by `for await`, which throws its errors. */
export interface Iteration extends Reached {
  readonly kind: 'iteration';
  readonly steps: readonly Step[];
}

/** The work at the end of the chain is raced, so that whoever waits for it can give up. */
export interface Deadline extends Reached {
  readonly kind: 'deadline';
}

/** An interceptor keeps the errors of a client, which hold its requests, from the code that uses it. */
export interface ReplacedErrors extends Reached {
  readonly kind: 'replaced-errors';
  readonly module: string;
  readonly client: readonly Step[];
}

/** Stands for one promise, by its identity. */
export interface PromiseOrigin extends Reached {
  readonly maker: 'async' | 'method' | 'call';
}

/** What happens to a promise. When a run ends, these are summed up as hazards. */
export type PromiseEvent = Reached &
  (
    | { readonly kind: 'rejects'; readonly origin: PromiseOrigin; readonly faults: readonly Omit<Fault, 'certain'>[] }
    | { readonly kind: 'heard'; readonly origin: PromiseOrigin }
    /** A declaration, at the end of the chain, puts it in a variable. */
    | { readonly kind: 'kept'; readonly origin: PromiseOrigin }
    /** A callback returned it to a caller that does not look at it. */
    | { readonly kind: 'dropped'; readonly origin: PromiseOrigin; readonly callbackAt?: Span }
    /** The code awaits work outside the process. */
    | { readonly kind: 'waits' }
  );
