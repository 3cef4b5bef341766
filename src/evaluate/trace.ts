import type { Span } from '../files/source-file';
import type { Hazard, PromiseEvent } from './hazards';
import type { NodeFeature } from './node/record';
import type { Reference, Snapshot } from './snapshot';

/** Everything seen while evaluating a module's top level, or one call of a handler. */
export interface Trace {
  readonly calls: OutsideCall[];
  readonly reads: Read[];
  readonly uses: Use[];
  readonly faults: Fault[];
  readonly gaps: Gap[];
  readonly nodeFeatures: FeatureUse[];
  readonly fileLookUps: FileLookUp[];
  readonly hazards: Hazard[];
  /** Only while the run lasts. Then what matters of it is among the hazards. */
  readonly promises: PromiseEvent[];
  /** Files read through `node:fs`, with what could be told of their paths. */
  readonly fileReads: Snapshot[];
}

/** One call of a handler. With no result, it throws on every path. */
export interface HandlerRun {
  readonly trace: Trace;
  readonly result?: Snapshot;
}

export interface Reached {
  /** The calls that led here, outermost first. The last entry is the place itself. */
  readonly chain: readonly Span[];
}

/** A call that leaves the author's code. Every link is one: `a().b()` gives `a()` and then `a().b()`. */
export interface OutsideCall extends Reached {
  /** Its last step is the call, with the arguments as they were at that moment. Its spans may be from before an edit. */
  readonly target: Reference;
  /** The target's `inputSpans`, as they are now. */
  readonly inputSpans?: readonly Span[];
}

/** A value that is run as code, imported, compiled as a regular expression, written to the log, or thrown out of a handler. */
export interface Use extends Reached {
  readonly kind: 'code' | 'import' | 'pattern' | 'log' | 'error';
  readonly value: Snapshot;
}

/**
 * A read from `process.env` or from a symbolic argument. Making text of one reads its `toString`.
 * A path that starts with `surplus` is a read from a parameter that was given no argument.
 */
export interface Read extends Reached {
  /** `['env', 'ACME_KEY']`, `['input', 'query']`. A last key of `*` means any: an unknown key, a spread, or a hand-over to unseen code. */
  readonly path: readonly string[];
  /** The key's own text. */
  readonly keyAt: Span;
  /** The object read from was tested first, or the read uses `?.`. */
  readonly guarded: boolean;
  /** The object read from was put to `typeof`, `Array.isArray` or the like. */
  readonly isTypeTested?: boolean;
}

/** A property of the data in a file of credentials is compared with a known text. */
export interface FileLookUp extends Reached {
  readonly file: string;
  readonly key: string;
  readonly wanted: Snapshot;
}

/** A file of credentials that is taken to hold this JSON, to see what the code finds in it. */
export interface AssumedFile {
  readonly name: string;
  readonly data: AssumedData;
}

/** `null` stands for a secret text, which is followed. */
export type AssumedData = string | number | null | AssumedData[] | { readonly [key: string]: AssumedData };

/** The course of the code depended on something that only some Nodes have. Its chain ends at the innermost call. */
export interface FeatureUse extends Reached {
  readonly feature: NodeFeature;
}

/**
 * `node-version`: the Node that it is evaluated for lacks something. `unawaited`: a promise is used as its result.
 * `unverified`: a call that may throw for all we know, whose message completes "Could not tell…".
 */
export type FaultKind = 'syntax' | 'import' | 'undefined-name' | 'throw' | 'node-version' | 'unawaited' | 'unverified';

/** Something that throws. In a handler, a plain `throw` is no fault. */
export interface Fault extends Reached {
  readonly kind: FaultKind;
  /** A sentence on what is wrong, without its consequence. */
  readonly message: string;
  /** It happens whatever the environment. */
  readonly certain: boolean;
  /** The undefined name, the missing export, or the specifier that does not resolve. */
  readonly subject?: string;
  readonly remedy?: Remedy;
}

export type Remedy =
  /** Write this in place of the name or the specifier. `isSure`: nothing else can have been meant. */
  | { readonly kind: 'replace'; readonly text: string; readonly isSure?: boolean }
  | { readonly kind: 'create-file'; readonly path: string }
  | { readonly kind: 'json-attribute' }
  /** The expression that made the promise. */
  | { readonly kind: 'await'; readonly promise: Span; readonly use?: PromiseUse }
  /** The other module declares the name there, but does not export it. */
  | { readonly kind: 'export'; readonly declaration: Span };

/**
 * A use of a promise that takes more to judge. `test`: it is asked what it is, which code that keeps promises does too.
 * `verdict`: a callback gives it in place of yes or no. `forEach`: a callback gives it, and nothing waits for it.
 */
export type PromiseUse = 'test' | 'verdict' | 'forEach';

/** Code that could not be followed: `eval`, a computed import, a spent budget. */
export interface Gap extends Reached {
  /** Completes "Could not follow…". */
  readonly reason: string;
}
