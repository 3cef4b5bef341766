import type { SourceFile, Span } from '../../files/source-file';
import { parentOf } from '../node/record';
import type { CallSummaries } from '../summaries/calls';
import type { Call } from '../values/callable';
import type { Activation } from '../walk/recursion';
import { pastLimit } from '../limits';
import type { AssumedFile, Fault, Trace } from '../trace';
import { type Contents, type Key, newContents, Obj, type Sequence, type Slot } from '../values/object';
import { excused, type External, primitive, unknown, type Value } from '../values/value';
import { type CallStack, chainOf, type DeferredCall, type Frame, type Completion, Thrown } from './control';
import { Heap } from './heap';

/** What the lower layers need from the higher ones, which they may not import. */
export interface Surroundings {
  /** The recorded Node that the code is evaluated for. */
  readonly nodeVersion: string;
  readonly assumedFile?: AssumedFile;
  dispatchCall(callee: Value, call: Call, name?: Span): Value;
  /** Stores a value on an object that the evaluator cannot see. */
  setForeign(machine: Machine, target: Value, name: string, value: Value, at: Span): void;
  /** A member of a built-in such as `Array.prototype` or `globalThis`. */
  builtInMember(machine: Machine, owner: string, key: Key): Slot | undefined;
  dynamicImport(specifier: Value, options: Value | undefined, from: SourceFile, at: Span): Value;
  importMeta(file: SourceFile, at: Span): Value;
  createRequire(base: Value, at: Span): Value;
  /** The result of a call into Node, where it can be told. */
  answerCall(callee: External, call: Call): Value | undefined;
  /** Notes what waiting for the result of such a call may throw. */
  awaitForeign(promise: External, at: Span): void;
}

export type Failure = Omit<Fault, 'chain' | 'certain' | 'kind'> & {
  readonly kind?: Fault['kind'];
  readonly errorName?: string;
  /** Node's `error.code`. */
  readonly code?: string;
  readonly standIn?: Value;
};

/** The label of what a `catch` may receive from code that we cannot see. */
export const UNSEEN_ERROR = 'caught error';

export function emptyTrace(): Trace {
  return {
    calls: [],
    reads: [],
    uses: [],
    faults: [],
    gaps: [],
    nodeFeatures: [],
    fileLookUps: [],
    hazards: [],
    promises: [],
    fileReads: [],
  };
}

/** The state of one plugin's evaluation. */
export class Machine {
  readonly heap = new Heap((steps) => this.step(steps));
  trace = emptyTrace();
  frame: Frame = { start: 0, exits: [], splits: 0 };
  stack: CallStack | undefined;
  activations: Activation[] = [];
  /** Callbacks that run after the current code has finished, such as those of timers. */
  deferred: DeferredCall[] = [];

  /** In a handler we look for what may happen, so a failure is noted and the search goes on. */
  inHandler = false;
  /** How many other paths are open. At 0, what happens now happens for certain. */
  openPaths = 0;
  /** This is the path taken on a host with no variables set. */
  usual = true;
  /** Counts the calls of code that we cannot see. */
  opaqueOperations = 0;
  /** How many `try` blocks with a `catch` are open. */
  tryDepth = 0;
  /** The code has asked whether a file exists. */
  hasTestedFiles = false;
  /** The top-level statement that is running, to say where a limit was reached. */
  statement: Span | undefined;
  steps = 0;
  budget = 0;
  summaries: CallSummaries | undefined;
  /** Counts the questions put to the file system. */
  fileQuestions = 0;
  /** The environment variables that have been read. */
  readonly variables = new Map<string, Value>();
  readonly builtIns = new Map<string, Obj>();

  /** Collects what may be thrown, while there is code that would catch it. */
  #catcher: Thrown[] | undefined;
  readonly #prototypes = new Map<string, Obj>();

  constructor(readonly surroundings: Surroundings) {}

  step(count = 1): void {
    if ((this.steps += count) > this.budget) throw pastLimit('this code to its end', this.budget, 'evaluation steps');
  }

  /** Starts a run afresh, whatever the last one left open. */
  begin(budget: number, inHandler: boolean): Trace {
    Object.assign(this, {
      budget,
      inHandler,
      steps: 0,
      openPaths: 0,
      tryDepth: 0,
      usual: true,
      stack: undefined,
      statement: undefined,
      activations: [],
      deferred: [],
    });
    this.frame = { start: this.heap.length, exits: [], splits: 0 };
    this.#catcher = undefined;
    return (this.trace = emptyTrace());
  }

  /** A built-in object such as `Math` or `Array.prototype`. Each plugin has its own, since code may change them. */
  builtIn(name: string): Obj {
    let object = this.builtIns.get(name);
    if (!object) {
      const parent = parentOf(name);
      const proto = parent === undefined ? undefined : this.builtIn(parent);
      object = new Obj('Object', newContents(proto), 0);
      object.builtIn = { name, members: new Map() };
      this.builtIns.set(name, object);
    }
    return object;
  }

  #prototypeOf(className: string): Obj {
    let prototype = this.#prototypes.get(className);
    if (!prototype) this.#prototypes.set(className, (prototype = this.builtIn(`${className}.prototype`)));
    return prototype;
  }

  newObject(at?: Span, className = 'Object', extra?: Partial<Contents>): Obj {
    const contents = newContents(this.#prototypeOf(className));
    return new Obj(className, extra ? Object.assign(contents, extra) : contents, this.heap.epoch, at, this.#maker);
  }

  /** Only a connector's own objects are ever traced to the calls that made them. */
  get #maker(): CallStack | undefined {
    return this.inHandler ? undefined : this.stack;
  }

  newRecord(values: Readonly<Record<string, Value>>, at?: Span, className?: string): Obj {
    return this.newObject(at, className, {
      props: new Map(Object.entries(values).map(([key, value]) => [key, { value }])),
    });
  }

  newList({ items, rest }: Sequence, at?: Span, className = 'Array'): Obj {
    this.step(items.length / 4);
    return new Obj(
      className,
      newContents(this.#prototypeOf(className), items.slice(), rest),
      this.heap.epoch,
      at,
      this.#maker,
    );
  }

  /** An error that the language itself raises. Where nothing would catch it, it is recorded and evaluation goes on. */
  fail(failure: Failure, at: Span): Value {
    return this.raise(this.error(failure, at));
  }

  /** An error that is certain, or else one that a host with no variables set would meet. Only the first gives a stand-in. */
  failUsually(failure: Failure, at: Span, isCertain: boolean): Value | undefined {
    if (isCertain) return this.fail(failure, at);
    if (this.usual) this.mayThrow(this.error(failure, at));
    return undefined;
  }

  /** Opens a file that Murph's host may lack. While loading that may throw, unless the code has thought of it. */
  mayMissFile(failure: Failure, at: Span): void {
    this.opaqueOperations++;
    if (!this.inHandler && !this.hasTestedFiles) this.mayThrow(this.error({ ...failure, code: 'ENOENT' }, at, false));
  }

  error(
    { kind = 'throw', errorName = 'TypeError', code, standIn, ...fault }: Failure,
    at: Span,
    usual = this.usual,
  ): Thrown {
    const error = this.newRecord(
      { name: primitive(errorName), message: unknown('string'), code: code ? primitive(code) : unknown() },
      at,
      'Error',
    );
    error.state.proto = this.builtIn(`${errorName}.prototype`);
    return new Thrown(error, { kind, ...fault, chain: chainOf(this.stack, at) }, usual, standIn);
  }

  raise(thrown: Thrown): Value {
    if (this.inHandler) {
      this.opaqueOperations++;
      const { kind } = thrown.fault;
      // An import inside `try` is how authors ask for an optional package.
      if (kind !== 'throw' && !(kind === 'import' && this.tryDepth > 0)) this.record(thrown, true);
    } else if (this.#catcher) throw thrown;
    else this.record(thrown, this.openPaths === 0);
    return thrown.standIn ?? excused(thrown.fault.chain.at(-1));
  }

  /** Notes an exception on a path other than the current one. */
  mayThrow(thrown: Thrown): void {
    if (this.#catcher) this.#catcher.push(thrown);
    else if (!this.inHandler) this.record(thrown, false);
  }

  record({ fault, value }: Thrown, certain: boolean): void {
    // Passing on what unseen code may have thrown is no worse than never having caught it.
    if (value.kind !== 'unknown' || !(value.excused || (value.label === UNSEEN_ERROR && !certain)))
      this.trace.faults.push({ ...fault, certain });
  }

  /** Records code that cannot be followed, and gives its unknown result. */
  gap(reason: string, at: Span): Value {
    this.opaqueOperations++;
    this.trace.gaps.push({ reason, chain: chainOf(this.stack, at) });
    return excused(at);
  }

  /** Runs code whose exceptions are caught. */
  attempt<Result>(run: () => Result): Completion<Result> {
    const [outer, opaqueOperations, thrown] = [this.#catcher, this.opaqueOperations, [] as Thrown[]];
    this.#catcher = thrown;
    try {
      return { result: run(), thrown, mayThrowOpaquely: this.opaqueOperations > opaqueOperations };
    } catch (error) {
      if (!(error instanceof Thrown)) throw error;
      return { thrown: [error, ...thrown], mayThrowOpaquely: this.opaqueOperations > opaqueOperations };
    } finally {
      this.#catcher = outer;
    }
  }

  /** Runs code as if called from `site`. */
  calledFrom<Result>(site: Span, run: () => Result): Result {
    const caller = this.stack;
    this.stack = { site, caller, depth: (caller?.depth ?? 0) + 1 };
    try {
      return run();
    } finally {
      this.stack = caller;
    }
  }
}
