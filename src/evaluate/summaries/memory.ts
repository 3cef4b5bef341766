import type { SourceFile } from '../../files/source-file';
import type { SummaryTable } from './calls';
import type { Correspondence } from './correspondence';
import type { HandlerSummary } from './handlers';

/** What one load leaves for the next. */
interface Generation {
  readonly nodeVersion?: string;
  readonly sources: readonly SourceFile[];
  readonly calls: SummaryTable;
  readonly handlers: (HandlerSummary | undefined)[];
  /** All handlers start from what loading left, so what one has compared with the earlier load holds for the next. */
  correspondence?: Correspondence;
}

function newGeneration(nodeVersion?: string, sources: readonly SourceFile[] = []): Generation {
  return { nodeVersion, sources, calls: new Map(), handlers: [] };
}

/**
 * Carries one plugin's summaries from each load to the next. Only this holds the earlier ones: a summary can keep its whole load
 * alive, and if that kept the load before it, none would ever be freed.
 */
export class SummaryMemory {
  earlier = newGeneration();
  current = newGeneration();

  /** For a load that is about to call handlers. One that calls none, as after a typo, leaves the summaries be. */
  beginLoad(nodeVersion: string, sources: readonly SourceFile[]): void {
    this.earlier = this.current.nodeVersion === nodeVersion ? this.current : newGeneration();
    this.current = newGeneration(nodeVersion, sources);
  }
}
