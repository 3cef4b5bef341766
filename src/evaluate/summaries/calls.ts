import { contains, type Span } from '../../files/source-file';
import type { Completion } from '../machine/control';
import type { Machine } from '../machine/machine';
import { spanOf } from '../syntax/parse';
import type { Call, Closure, FunctionNode } from '../values/callable';
import type { Value } from '../values/value';
import { type CallSummary, replay, startOf, summarise } from './call-summary';
import { Correspondence } from './correspondence';
import type { SummaryMemory } from './memory';
import { countUnobserved, observing } from './observing';
import type { Relocation } from './relocation';

/** Below this, evaluating a call again is as quick as replaying it. */
const MIN_STEPS = 200;
const COSTLY_STEPS = 1000;
/** A function that has had this many different calls is unlikely to repeat the next one. */
const MAX_SUMMARIES_OF_FUNCTION = 6;

/** By the length of the function's text, which an edit elsewhere does not change. */
export type SummaryTable = Map<number, CallSummary[]>;

/**
 * Replays a handler's call of a function if it would go as an earlier one did. Making a summary has its price, so only two kinds
 * of call get one: those of the function being edited, which come again at each keystroke, and those of a costly function.
 */
export class CallSummaries {
  /** The functions whose last call was costly. */
  readonly #costly = new Set<FunctionNode>();

  constructor(
    private readonly relocation: Relocation,
    private readonly memory: SummaryMemory,
    private readonly edited?: Span,
  ) {}

  call(closure: Closure, call: Call, run: (closure: Closure, call: Call) => Value): Value {
    const { machine } = call;
    const { node } = closure;
    const { steps } = machine;
    const isSummarised = machine.stack && (this.#costly.has(node) || this.#leavesEdited(closure, call));
    const result = isSummarised ? this.#callSummarised(closure, call, run) : run(closure, call);
    if (machine.steps - steps >= COSTLY_STEPS) this.#costly.add(node);
    else if (isSummarised) this.#costly.delete(node);
    return result;
  }

  #callSummarised(closure: Closure, call: Call, run: (closure: Closure, call: Call) => Value): Value {
    const { machine } = call;
    const given = [closure, call.args, call.self, call.at, machine.usual, machine.openPaths > 0];
    const length = closure.node.end! - closure.node.start!;
    const { result, thrown } = this.#complete(machine, length, given, () => run(closure, call));
    for (const each of result ? thrown : thrown.slice(1)) machine.mayThrow(each);
    if (!result) throw thrown[0];
    return result;
  }

  #leavesEdited({ node, scope }: Closure, { at }: Call): boolean {
    const { edited } = this;
    return edited !== undefined && contains(edited, at) && !contains(edited, spanOf(scope.context.file, node));
  }

  #complete(machine: Machine, length: number, given: readonly unknown[], run: () => Value): Completion<Value> {
    const { current, earlier } = this.memory;
    if (!current.calls.has(length)) current.calls.set(length, []);
    const summaries = current.calls.get(length)!;
    const [start, unobserved] = [startOf(machine), countUnobserved(machine, machine.trace)];
    const completion = observing(start.mark.epoch, (observed) => {
      const repeated = this.#replayAny(machine, summaries, given);
      if (repeated) return repeated;
      // One from before an edit is summarised anew, so that the earlier load can be let go.
      const ending = this.#replayAny(machine, earlier.calls.get(length) ?? [], given) ?? machine.attempt(run);
      const isWorthKeeping = machine.steps - start.steps >= MIN_STEPS && summaries.length < MAX_SUMMARIES_OF_FUNCTION;
      const summary =
        isWorthKeeping &&
        countUnobserved(machine, machine.trace) === unobserved &&
        summarise(machine, start, given, observed(), ending);
      if (summary) summaries.push(summary);
      return ending;
    });
    // The summary shares contents with the heap, which must not change those in place.
    machine.heap.mark();
    return completion;
  }

  #replayAny(
    machine: Machine,
    summaries: readonly CallSummary[],
    given: readonly unknown[],
  ): Completion<Value> | undefined {
    for (const summary of summaries) {
      const correspondence = new Correspondence(machine, this.relocation);
      // A call that looks up one row of a large table is not worth comparing the table for.
      correspondence.budget = summary.steps * 4;
      const completion = correspondence.confirms(summary, given) && replay(summary, correspondence);
      if (completion) return completion;
    }
    return undefined;
  }
}
