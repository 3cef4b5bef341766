import type { SourceFile } from '../../files/source-file';
import type { SummaryTable } from './calls';
import type { HandlerSummary } from './handlers';

/** Carries one plugin's summaries from each load to the next. A load that evaluates nothing, as after a typo, leaves them be. */
export class SummaryMemory {
  #calls: SummaryTable = new Map();
  #handlers: readonly (HandlerSummary | undefined)[] = [];
  #sources: readonly SourceFile[] = [];
  #nodeVersion: string | undefined;

  /** Summaries hold only for the Node that they were made for. */
  forNode(version: string): this {
    if (version !== this.#nodeVersion) [this.#nodeVersion, this.#calls, this.#handlers] = [version, new Map(), []];
    return this;
  }

  // Each of these takes what belongs to this load, and gives the last one's.

  exchangeSources(next: readonly SourceFile[]): readonly SourceFile[] {
    const last = this.#sources;
    this.#sources = next;
    return last;
  }

  exchangeCalls(next: SummaryTable): SummaryTable {
    const last = this.#calls;
    this.#calls = next;
    return last;
  }

  exchangeHandlers(next: readonly (HandlerSummary | undefined)[]): readonly (HandlerSummary | undefined)[] {
    const last = this.#handlers;
    this.#handlers = next;
    return last;
  }
}
