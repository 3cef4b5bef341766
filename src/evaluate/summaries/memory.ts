import type { SourceFile } from '../../files/source-file';
import type { SummaryTable } from './calls';
import type { HandlerSummary } from './handlers';

interface Remembered {
  sources: readonly SourceFile[];
  calls: SummaryTable;
  handlers: readonly (HandlerSummary | undefined)[];
}

/** Carries one plugin's summaries from each load to the next. A load that evaluates nothing, as after a typo, leaves them be. */
export class SummaryMemory {
  #remembered: Partial<Remembered> = {};
  #nodeVersion: string | undefined;

  /** Summaries hold only for the Node that they were made for. */
  forNode(version: string): this {
    if (version !== this.#nodeVersion) [this.#nodeVersion, this.#remembered] = [version, {}];
    return this;
  }

  /** Takes what belongs to this load, and gives the last one's. */
  exchange<Kind extends keyof Remembered>(kind: Kind, next: Remembered[Kind]): Partial<Remembered>[Kind] {
    const last = this.#remembered[kind];
    this.#remembered[kind] = next;
    return last;
  }
}
