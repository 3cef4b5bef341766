/** A terminal has one line redrawn. A log gets whole lines, and so fewer. */
const PACE = { terminal: { firstMs: 500, everyMs: 100 }, log: { firstMs: 5000, everyMs: 5000 } };
const CLEAR_LINE = '\r\x1B[K';

/** Says how far a long job has come. A short one shows nothing. */
export class Progress {
  readonly #pace: typeof PACE.log;
  #dueAt: number;
  #isDrawn = false;

  constructor(
    private readonly stream: { isTTY?: boolean; write(text: string): unknown } = process.stderr,
    private readonly now: () => number = Date.now,
  ) {
    this.#pace = stream.isTTY ? PACE.terminal : PACE.log;
    this.#dueAt = now() + this.#pace.firstMs;
  }

  show(text: string): void {
    if (this.now() < this.#dueAt) return;
    this.#dueAt = this.now() + this.#pace.everyMs;
    this.#isDrawn = this.stream.isTTY === true;
    this.stream.write(this.#isDrawn ? CLEAR_LINE + text : `${text}\n`);
  }

  clear(): void {
    if (this.#isDrawn) this.stream.write(CLEAR_LINE);
    this.#isDrawn = false;
  }
}
