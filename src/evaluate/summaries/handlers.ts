import type { Machine } from '../machine/machine';
import { setKnownMember } from '../machine/symbolic';
import type { HandlerRun } from '../trace';
import { Correspondence, type Dependencies } from './correspondence';
import type { SummaryMemory } from './memory';
import { MovableRun } from './movable-run';
import { changedMembers, countUnobserved, observing } from './observing';
import type { Relocation } from './relocation';

/** A handler leaves the state as it was, so all that it does is in its trace and its result. */
export interface HandlerSummary extends Dependencies {
  /** Made movable only when it is first reused, which the handler that is being edited never is. */
  readonly run: HandlerRun | MovableRun;
}

/** One load's handlers, in order. After an edit, only those that observed something which has changed are evaluated again. */
export class HandlerSummaries {
  constructor(
    private readonly machine: Machine,
    private readonly relocation: Relocation,
    private readonly memory: SummaryMemory,
  ) {}

  call(given: readonly unknown[], evaluate: () => HandlerRun): HandlerRun {
    const { machine } = this;
    const { current, earlier } = this.memory;
    const { epoch: since } = machine.heap.mark();
    const { fileQuestions } = machine;
    return observing(since, (observed) => {
      const reused = this.#reuse(earlier.handlers[current.handlers.length], given);
      const run = reused?.run ?? evaluate();
      const observations = observed();
      // What one handler has read or stored on an unknown value is not there for the next.
      for (const { owner, key, before } of changedMembers(observations)) setKnownMember(owner, key, before);
      const isObserved = countUnobserved(machine, run.trace) === fileQuestions;
      current.handlers.push(isObserved ? { given, observations, since, run: reused?.movable ?? run } : undefined);
      return run;
    });
  }

  #reuse(
    summary: HandlerSummary | undefined,
    given: readonly unknown[],
  ): { run: HandlerRun; movable: MovableRun } | undefined {
    if (!summary) return undefined;
    const correspondence = (this.memory.current.correspondence ??= new Correspondence(this.machine, this.relocation));
    // A run's spans can only follow the edit.
    if (!correspondence.confirms(summary, given) || correspondence.hasReplacedSpans)
      return void correspondence.retract();
    const movable = summary.run instanceof MovableRun ? summary.run : new MovableRun(summary.run);
    const run = movable.move(correspondence.relocation);
    if (run) correspondence.observeAgain(summary);
    return run && { run, movable };
  }
}
