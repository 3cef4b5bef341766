import type { Machine } from '../machine/machine';
import { setKnownMember } from '../machine/symbolic';
import type { HandlerRun } from '../trace';
import { Correspondence, type Inputs } from './correspondence';
import type { SummaryMemory } from './memory';
import { MovableOutcome } from './movable';
import { changedMembers, countUnobserved, observing } from './observing';
import type { Relocation } from './relocation';

/** A handler leaves the state as it was, so all that it does is in its outcome. */
export interface HandlerSummary extends Inputs {
  /** Made movable only when it is first reused, which the handler that is being edited never is. */
  readonly outcome: HandlerRun | MovableOutcome;
}

/** One load's handlers, in order. After an edit, only those that observed something which has changed are evaluated again. */
export class HandlerSummaries {
  readonly #current: (HandlerSummary | undefined)[] = [];
  #earlier: readonly (HandlerSummary | undefined)[] | undefined;
  /** All handlers start from what loading left, so what one has compared holds for the next. */
  readonly #correspondence: Correspondence;

  constructor(
    private readonly machine: Machine,
    relocation: Relocation,
    private readonly memory?: SummaryMemory,
  ) {
    this.#correspondence = new Correspondence(machine, relocation);
  }

  call(given: readonly unknown[], evaluate: () => HandlerRun): HandlerRun {
    const { machine } = this;
    this.#earlier ??= this.memory?.exchange('handlers', this.#current) ?? [];
    const { epoch: since } = machine.heap.mark();
    const { fileQuestions } = machine;
    return observing(since, (observed) => {
      const reused = this.#reuse(this.#earlier![this.#current.length], given);
      const run = reused?.run ?? evaluate();
      const observations = observed();
      // What one handler has read or stored on an unknown value is not there for the next.
      for (const { owner, key, before } of changedMembers(observations)) setKnownMember(owner, key, before);
      const isObserved = countUnobserved(machine, run.trace) === fileQuestions;
      const outcome = reused?.outcome ?? run;
      this.#current.push(this.memory && isObserved ? { given, observations, since, outcome } : undefined);
      return run;
    });
  }

  #reuse(
    summary: HandlerSummary | undefined,
    given: readonly unknown[],
  ): { run: HandlerRun; outcome: MovableOutcome } | undefined {
    if (!summary) return undefined;
    const correspondence = this.#correspondence;
    // An outcome's spans can only follow the edit.
    if (!correspondence.confirms(summary, given) || correspondence.hasReplacedSpans)
      return void correspondence.retract();
    const outcome = summary.outcome instanceof MovableOutcome ? summary.outcome : new MovableOutcome(summary.outcome);
    const run = outcome.move(correspondence.relocation);
    if (run) correspondence.observeAgain(summary);
    return run && { run, outcome };
  }
}
