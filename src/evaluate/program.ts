import type { FileSystem } from '../files/file-system';
import type { SourceFile, Span } from '../files/source-file';
import { runDeferred } from './foreign/callbacks';
import { LimitReached, LIMITS } from './limits';
import { Thrown } from './machine/control';
import type { Machine } from './machine/machine';
import { widen } from './machine/widening';
import type { Import, Loader } from './modules/loader';
import { NodeSurroundings } from './modules/surroundings';
import { NODE_VERSIONS } from './node/record';
import { callWith } from './operations/calls';
import { awaited } from './operations/promises';
import { concludePromises, listenTo } from './operations/rejections';
import { takeSnapshot } from './operations/snapshots';
import { noteError } from './operations/uses';
import type { Fields, Snapshot } from './snapshot';
import { CallSummaries } from './summaries/calls';
import { HandlerSummaries } from './summaries/handlers';
import { SummaryMemory } from './summaries/memory';
import { Relocation } from './summaries/relocation';
import type { ParseCache, Parsed } from './syntax/parse';
import type { AssumedFile, HandlerRun, Trace } from './trace';
import { settleVariables } from './unset-variables';
import { choice, UNDEFINED, unknown, type Value } from './values/value';

export type { Import };

/** Murph adds a query to the URLs that it imports, so a helper that imports its connector back gets a second copy. */
const ENTRY_QUERY = '?v=1';

/** One plugin's code, evaluated without being run. This is the evaluator's whole interface. */
export class Program {
  readonly #machine: Machine;
  readonly #loader: Loader;
  readonly #origins = new Map<Snapshot, Value>();
  #handlers: HandlerSummaries | undefined;

  constructor(
    private readonly root: string,
    private readonly files: FileSystem,
    private readonly cache: ParseCache,
    private readonly memory = new SummaryMemory(),
    private readonly nodeVersion: string = NODE_VERSIONS[0]!,
    private readonly assumedFile?: AssumedFile,
  ) {
    const counted: FileSystem = {
      read: (path) => (this.#machine.fileQuestions++, files.read(path)),
      list: (path) => (this.#machine.fileQuestions++, files.list(path)),
      realPath: (path) => (this.#machine.fileQuestions++, files.realPath(path)),
    };
    ({ machine: this.#machine, loader: this.#loader } = new NodeSurroundings(
      root,
      counted,
      cache,
      nodeVersion,
      assumedFile,
    ));
  }

  get sources(): ReadonlyMap<string, SourceFile> {
    return this.#loader.sources;
  }

  get parses(): ReadonlyMap<string, Parsed> {
    return this.#loader.parses;
  }

  get imports(): readonly Import[] {
    return this.#loader.imports;
  }

  /** Imports a module that is listed at `at`. Of its exports' getters, those of `readKeys` are run. */
  load(path: string, at: Span, readKeys: ReadonlySet<string>): { trace: Trace; exports?: Fields } {
    const loaded = this.#load(path, at, readKeys);
    settleVariables(loaded.trace, (prepare) => {
      const again = new Program(this.root, this.files, this.cache, undefined, this.nodeVersion, this.assumedFile);
      prepare(again.#machine);
      return again.#load(path, at).trace;
    });
    return loaded;
  }

  /** Without `readKeys`, the exports are not looked at. */
  #load(path: string, at: Span, readKeys?: ReadonlySet<string>): { trace: Trace; exports?: Fields } {
    const machine = this.#machine;
    const trace = machine.begin(LIMITS.loadSteps, false);
    const exports = this.#withinLimits(at, () => {
      const module = this.#loader.load(path, ENTRY_QUERY, 'import', undefined, at);
      module.evaluate();
      return readKeys && takeSnapshot(machine, module.namespace(), at, { readKeys, origins: this.#origins });
    });
    this.#isolated(() => this.#withinLimits(at, () => runDeferred(machine)));
    concludePromises(trace, machine.steps <= machine.budget);
    return { trace, exports: exports?.kind === 'fields' ? exports : undefined };
  }

  /** Calls a method of a loaded object on symbolic arguments of the given names, and leaves the state as it was. */
  call(
    handler: Snapshot,
    owner: Snapshot,
    argumentNames: readonly string[],
    at: Span,
    awaitResult: boolean,
  ): HandlerRun {
    const [callee, self] = [this.#valueOf(handler), this.#valueOf(owner)];
    this.#handlers ??= this.#beginHandlers();
    return this.#handlers.call([callee, self, at, awaitResult, ...argumentNames], () =>
      this.#evaluateCall(callee, self, argumentNames, at, awaitResult),
    );
  }

  #beginHandlers(): HandlerSummaries {
    const [machine, memory] = [this.#machine, this.memory];
    const relocation = new Relocation(this.sources, this.parses);
    memory.beginLoad(this.nodeVersion, [...this.sources.values()]);
    machine.summaries = new CallSummaries(relocation, memory, relocation.editedFunction(memory.earlier.sources));
    return new HandlerSummaries(machine, relocation, memory);
  }

  #evaluateCall(
    callee: Value,
    self: Value,
    argumentNames: readonly string[],
    at: Span,
    awaitResult: boolean,
  ): HandlerRun {
    const machine = this.#machine;
    const once = (): HandlerRun => {
      const trace = machine.begin(LIMITS.handlerSteps, true);
      const args = argumentNames.map((name): Value =>
        unknown(undefined, undefined, { present: true, truth: true, label: name, path: [name] }),
      );
      const result = this.#withinLimits(
        at,
        () => {
          const outcome = machine.attempt(() => {
            const returned = callWith(machine, callee, args, at, self);
            listenTo(machine, returned);
            return awaitResult ? awaited(machine, returned, at) : returned;
          });
          const snapshot = outcome.result && takeSnapshot(machine, outcome.result, at);
          for (const thrown of outcome.thrown) noteError(machine, thrown);
          runDeferred(machine);
          return snapshot;
        },
        { kind: 'unknown', excused: true } as Snapshot,
      );
      concludePromises(trace, machine.steps <= machine.budget);
      return { trace: withoutEntry(trace, at), result };
    };
    return this.#isolated(() => {
      const mark = machine.heap.mark();
      const first = once();
      // A counter or a buffer that outlives the call can lead a later one down branches that the first never takes.
      if (first.trace.gaps.length === 0 && this.#withinLimits(at, () => widen(machine, mark))) {
        const { calls, uses, gaps, hazards } = once().trace;
        const { trace } = first;
        return {
          ...first,
          trace: {
            ...trace,
            calls: trace.calls.concat(calls),
            uses: trace.uses.concat(uses),
            hazards: trace.hazards.concat(hazards),
            gaps,
          },
        };
      }
      return first;
    });
  }

  #valueOf(snapshot: Snapshot): Value {
    if (snapshot.kind === 'choice') return choice(snapshot.options.map((option) => this.#valueOf(option)));
    return this.#origins.get(snapshot) ?? UNDEFINED;
  }

  #isolated<Result>(run: () => Result): Result {
    const { heap } = this.#machine;
    const mark = heap.mark();
    const modules = this.#loader.modules;
    this.#loader.modules = new Map(modules);
    const result = run();
    heap.rewind(mark);
    this.#loader.modules = modules;
    return result;
  }

  #withinLimits<Result>(at: Span, run: () => Result, otherwise?: Result): Result | undefined {
    const machine = this.#machine;
    try {
      return run();
    } catch (error) {
      if (error instanceof Thrown) machine.record(error, true);
      else if (error instanceof LimitReached)
        machine.trace.gaps.push({ reason: error.message, chain: [machine.inHandler ? at : (machine.statement ?? at)] });
      else if (error instanceof RangeError)
        machine.trace.gaps.push({ reason: 'this code: it is nested too deeply', chain: [at] });
      else throw error;
      return otherwise;
    }
  }
}

/** The call that Murph makes is not in the author's code, so chains start after it. */
function withoutEntry(trace: Trace, entry: Span): Trace {
  const trim = <Each extends { chain: readonly Span[] }>(each: Each): Each =>
    each.chain.length > 1 && each.chain[0] === entry ? { ...each, chain: each.chain.slice(1) } : each;
  return {
    ...trace,
    calls: trace.calls.map(trim),
    reads: trace.reads.map(trim),
    uses: trace.uses.map(trim),
    faults: trace.faults.map(trim),
    gaps: trace.gaps.map(trim),
    hazards: trace.hazards.map(trim),
  };
}
