import type { SourceFile } from '../../files/source-file';
import type { Outcome } from '../trace';
import { Comparison, type Footprint, Footprints } from './footprint';
import { Relocation } from './relocation';

/** The arguments of outside calls are judged by their values alone, and are most of a trace. */
const UNMOVED = new Set(['target', 'steps']);

export interface Evaluated {
  readonly outcome: Outcome;
  readonly steps: number;
  /** It depends on nothing but the heap, and so is worth remembering. */
  readonly isSelfContained: boolean;
}

interface Remembered {
  readonly footprint: Footprint;
  readonly evaluated: Evaluated;
}

/**
 * One plugin's handlers as they were last evaluated, in order. A keystroke loads the plugin again, but evaluates only the
 * handlers that can reach something that changed.
 */
export class HandlerMemory {
  #last: (Remembered | undefined)[] = [];

  /** Begins a new load's calls. The function that it gives takes all that a call starts from, and the way to evaluate it. */
  recall(sources: ReadonlyMap<string, SourceFile>): Recall {
    const earlier = this.#last;
    const now: (Remembered | undefined)[] = (this.#last = []);
    const footprints = new Footprints();
    const relocation = new Relocation(sources);
    const comparison = new Comparison(relocation);

    function reuse(old: Remembered | undefined, footprint: Footprint, stepsLeft: number): Evaluated | undefined {
      if (!old || old.evaluated.steps > stepsLeft || !comparison.isAlike(old.footprint, footprint)) return undefined;
      const outcome = relocation.copy(old.evaluated.outcome, UNMOVED);
      return outcome && { ...old.evaluated, outcome };
    }

    let hasOverflowed = false;
    return (start, stepsLeft, evaluate) => {
      let footprint: Footprint | undefined;
      let evaluated: Evaluated | undefined;
      try {
        footprint = hasOverflowed ? undefined : footprints.of(start);
        evaluated = footprint && reuse(earlier[now.length], footprint, stepsLeft);
      } catch (error) {
        // Data that is nested too deeply has left footprints half taken, so none can be trusted from here on.
        if (!(error instanceof RangeError)) throw error;
        [footprint, hasOverflowed] = [undefined, true];
      }
      evaluated ??= evaluate();
      now.push(footprint && evaluated.isSelfContained ? { footprint, evaluated } : undefined);
      return evaluated;
    };
  }
}

export type Recall = (start: object, stepsLeft: number, evaluate: () => Evaluated) => Evaluated;
