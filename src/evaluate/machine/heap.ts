import type { Cell } from '../values/cells';
import { type Contents, copyContents, Obj, sizeOf } from '../values/object';

export interface Mark {
  readonly length: number;
  readonly epoch: number;
}

/** The state of one path: the cells that it changed. */
export interface Capture {
  readonly epoch: number;
  readonly states: ReadonlyMap<Cell, unknown>;
}

/** Copying and merging are cheap per element, next to a step of evaluation. */
const ELEMENTS_PER_STEP = 8;

/** Logs every change, so that both sides of an unknown condition can run from one state and be merged afterwards. */
export class Heap {
  epoch = 1;
  readonly #trail: { cell: Cell; before: unknown }[] = [];

  constructor(private readonly charge: (steps: number) => void) {}

  get length(): number {
    return this.#trail.length;
  }

  set<State>(cell: Cell<State>, state: State): void {
    if (cell.epoch !== this.epoch) {
      this.#trail.push({ cell, before: cell.state });
      cell.epoch = this.epoch;
    }
    cell.state = state;
  }

  /** The object's contents, ready to be changed in place. */
  edit(object: Obj): Contents {
    if (object.epoch !== this.epoch) {
      this.charge(sizeOf(object.state) / ELEMENTS_PER_STEP);
      this.set(object, copyContents(object.state));
    }
    return object.state;
  }

  mark(): Mark {
    return { length: this.#trail.length, epoch: ++this.epoch };
  }

  /** What was made since the mark exists on this path alone, so it keeps its state. */
  rewind(mark: Mark): void {
    while (this.#trail.length > mark.length) {
      const { cell, before } = this.#trail.pop()!;
      if (cell.createdIn < mark.epoch) cell.state = before;
    }
    this.epoch++;
  }

  /** The cells changed since the trail had that length, with their states then. */
  statesAt(length: number): Map<Cell, unknown> {
    this.charge((this.#trail.length - length) / ELEMENTS_PER_STEP);
    const states = new Map<Cell, unknown>();
    for (let index = this.#trail.length - 1; index >= length; index--) {
      const { cell, before } = this.#trail[index]!;
      states.set(cell, before);
    }
    return states;
  }

  capture(since: number): Capture {
    const states = this.statesAt(since);
    for (const cell of states.keys()) states.set(cell, cell.state);
    return { epoch: ++this.epoch, states };
  }

  /** Makes the current state the merge of several paths, all captured since the same point. */
  join(since: number, paths: readonly Capture[]): void {
    const start = this.statesAt(since);
    for (const { states } of paths) for (const cell of states.keys()) if (!start.has(cell)) start.set(cell, cell.state);
    for (const [cell, unchanged] of start) {
      const states = paths
        .filter((path) => cell.createdIn < path.epoch)
        .map((path) => (path.states.has(cell) ? path.states.get(cell) : unchanged));
      if (states.length === 0) continue;
      this.charge(states.length * (cell instanceof Obj ? sizeOf(cell.state) / 2 : 1 / ELEMENTS_PER_STEP));
      const merged = states.reduce((first, second) => (first === second ? first : cell.merge(first, second)));
      if (merged !== cell.state) this.set(cell, merged);
    }
    // The merged states may be shared with captures that are still waiting.
    this.epoch++;
  }
}
