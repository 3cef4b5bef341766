import type { SourceFile } from '../../files/source-file';
import type { HandlerRun } from '../trace';
import { Comparison, type Footprint, Footprints } from './footprint';
import { MovableOutcome } from './movable';
import { Relocation } from './relocation';

export interface Evaluated {
  readonly outcome: HandlerRun;
  /** It depends on nothing but the heap, and so is worth remembering. */
  readonly isSelfContained: boolean;
}

/** Takes all that a call starts from, and the way to evaluate it. */
export type Recall = (start: object, evaluate: () => Evaluated) => Evaluated;

interface Remembered {
  readonly footprint: Footprint;
  /** Made movable only when it is first reused, which the handler that is being edited never is. */
  readonly outcome: HandlerRun | MovableOutcome;
}

/**
 * One plugin's handlers as they were last evaluated, in order. A keystroke loads the plugin again, but evaluates only the
 * handlers that can reach something that changed.
 */
export class HandlerMemory {
  #last: (Remembered | undefined)[] = [];

  /** Begins a new load's calls, which spoils the positions in the last one's outcomes. */
  recall(sources: ReadonlyMap<string, SourceFile>): Recall {
    const earlier = this.#last;
    const now: (Remembered | undefined)[] = (this.#last = []);
    const footprints = new Footprints();
    const relocation = new Relocation(sources);
    const comparison = new Comparison(relocation);
    let hasOverflowed = false;

    /** Data that is nested too deeply leaves footprints half taken, so none can be trusted after it. */
    function unlessTooDeep<Result>(work: () => Result): Result | undefined {
      try {
        return hasOverflowed ? undefined : work();
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        hasOverflowed = true;
        return undefined;
      }
    }

    return (start, evaluate) => {
      const old = earlier[now.length];
      const footprint = unlessTooDeep(() => footprints.of(start));
      if (footprint && old && unlessTooDeep(() => comparison.isAlike(old.footprint, footprint))) {
        const kept = old.outcome;
        const movable = kept instanceof MovableOutcome ? kept : unlessTooDeep(() => new MovableOutcome(kept));
        const outcome = movable?.move(relocation);
        if (movable && outcome) {
          now.push({ footprint, outcome: movable });
          return { outcome, isSelfContained: true };
        }
      }
      const evaluated = evaluate();
      const { outcome, isSelfContained } = evaluated;
      now.push(footprint && isSelfContained ? { footprint, outcome } : undefined);
      return evaluated;
    };
  }
}
