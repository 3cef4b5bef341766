import { type Cell, observedState } from '../values/cells';
import { type Contents, copyContents, Obj, sizeOf } from '../values/object';
import { clock } from '../values/observations';

export interface Mark {
  readonly length: number;
  readonly epoch: number;
}

/** The state of one path: the cells that it changed. */
export interface Capture {
  readonly epoch: number;
  readonly states: Map<Cell, unknown>;
}

/** An entry of the undo log. */
export interface Write {
  readonly cell: Cell;
  readonly before: unknown;
  /** When the cell had last been read, before this write. */
  readonly readIn: number;
}

/** Copying and merging are cheap per element, next to a step of evaluation. */
const ELEMENTS_PER_STEP = 8;

/** Logs every change, so that both sides of an unknown condition can run from one state and be merged afterwards. */
export class Heap {
  readonly #log: Write[] = [];

  constructor(private readonly charge: (steps: number) => void) {}

  get epoch(): number {
    return clock.epoch;
  }

  get length(): number {
    return this.#log.length;
  }

  set<State>(cell: Cell<State>, state: State): void {
    if (cell.writtenIn !== clock.epoch) {
      this.#log.push({ cell, before: cell.stored, readIn: cell.readIn });
      cell.writtenIn = clock.epoch;
    }
    cell.stored = state;
  }

  /** The object's contents, ready to be changed in place. */
  edit(object: Obj): Contents {
    if (object.writtenIn !== clock.epoch) {
      this.charge(sizeOf(object.stored) / ELEMENTS_PER_STEP);
      this.set(object, copyContents(observedState(object)));
    }
    return object.stored;
  }

  mark(): Mark {
    return { length: this.#log.length, epoch: ++clock.epoch };
  }

  /** What was made since the mark exists on this path alone, so it keeps its state. */
  rewind(mark: Mark): void {
    while (this.#log.length > mark.length) {
      const { cell, before } = this.#log.pop()!;
      if (cell.createdIn < mark.epoch) cell.stored = before;
    }
    clock.epoch++;
  }

  /** The first write since the mark to each cell that is older than the mark, and is not now as it was then. */
  changesSince(mark: Mark): Write[] {
    const first = new Map<Cell, Write>();
    for (const write of this.#writesSince(mark.length))
      if (write.cell.createdIn < mark.epoch && !first.has(write.cell)) first.set(write.cell, write);
    return [...first.values()].filter(({ cell, before }) => cell.stored !== before);
  }

  capture(since: number): Capture {
    const states = new Map<Cell, unknown>();
    for (const { cell } of this.#writesSince(since)) states.set(cell, cell.stored);
    return { epoch: ++clock.epoch, states };
  }

  /** Makes the current state the merge of several paths, all captured since the same point. */
  join(since: number, paths: readonly Capture[]): void {
    const start = new Map<Cell, unknown>();
    for (const { cell, before } of this.#writesSince(since)) if (!start.has(cell)) start.set(cell, before);
    for (const { states } of paths)
      for (const cell of states.keys()) if (!start.has(cell)) start.set(cell, cell.stored);
    start.forEach((unchanged, cell) => this.#merge(cell, unchanged, paths));
    // The merged states may be shared with captures that are still waiting.
    clock.epoch++;
  }

  #merge(cell: Cell, unchanged: unknown, paths: readonly Capture[]): void {
    let merged = cell.stored;
    let count = 0;
    for (const { epoch, states } of paths) {
      if (cell.createdIn >= epoch) continue;
      const state = states.has(cell) ? states.get(cell) : unchanged;
      merged = count++ === 0 || state === merged ? state : cell.merge(merged, state);
    }
    this.charge(count * (cell instanceof Obj ? sizeOf(cell.stored) / 2 : 1 / ELEMENTS_PER_STEP));
    if (merged !== cell.stored) this.set(cell, merged);
  }

  #writesSince(length: number): Write[] {
    this.charge((this.#log.length - length) / ELEMENTS_PER_STEP);
    return this.#log.slice(length);
  }
}
