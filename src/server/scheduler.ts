/** The connection hands over one queued message in each turn of the event loop. */
const TURNS_TO_DRAIN = 1;

/** Runs work one step a turn, and only once the messages that have already arrived are handled. It never waits for more. */
export class Scheduler {
  #turnsToWait = 0;
  #isAwake = false;

  /** `step` does a little work, and says whether there may be more. */
  constructor(
    private readonly step: () => boolean,
    private readonly onError: (error: unknown) => void,
  ) {}

  wake(): void {
    this.#turnsToWait = TURNS_TO_DRAIN;
    if (this.#isAwake) return;
    this.#isAwake = true;
    setImmediate(this.#turn);
  }

  readonly #turn = (): void => {
    try {
      if (this.#turnsToWait > 0) this.#turnsToWait--;
      else this.#isAwake = this.step();
    } catch (error) {
      this.onError(error);
    }
    if (this.#isAwake) setImmediate(this.#turn);
  };
}

const SLICE_MS = 2;

/** Takes items from an iterator for a moment. Says whether any may be left. */
export function takeSlice<T>(items: Iterator<T>, use: (item: T) => void): boolean {
  const end = performance.now() + SLICE_MS;
  do {
    const next = items.next();
    if (next.done) return false;
    use(next.value);
  } while (performance.now() < end);
  return true;
}
