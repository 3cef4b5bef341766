import { grouped } from '../protocol/wording';

export const LIMITS = {
  outputCharacters: 1_000_000,
  requests: 1_000,
  /** Of everything that the child reports. */
  reportBytes: 32 * 1024 * 1024,
  heapMegabytes: 1024,
};

/** How long work that no handler awaited gets to show itself, such as a request that is fired and forgotten. */
export const LINGER_MS = 1000;
/** On a replay's clock. It leaves room for retries, and ends before `fetch` gives up by itself at five minutes. */
export const REPLAY_PATIENCE_MS = 4 * 60_000;

export type Ending =
  | { readonly kind: 'done' | 'cancelled' | 'output' | 'requests' | 'memory' }
  | { readonly kind: 'timeout'; readonly isBusy: boolean }
  | { readonly kind: 'crash'; readonly how: string };

/** Nothing, for a run that ended by itself or was cancelled. */
export function explain(ending: Ending, timeoutMs: number, isToolPending: boolean): string | undefined {
  switch (ending.kind) {
    case 'timeout':
      return [
        `The run timed out after ${grouped(timeoutMs)} ms and was ended.`,
        ending.isBusy && 'The code never paused, as in an endless loop, which would freeze all of Murph.',
        !ending.isBusy &&
          isToolPending &&
          'Murph has no time limit for a tool: one that never settles blocks later replies in its workspace.',
      ]
        .filter(Boolean)
        .join(' ');
    case 'output':
      return `The run was ended because its output passed ${grouped(LIMITS.outputCharacters)} characters.`;
    case 'requests':
      return `The run was ended after ${grouped(LIMITS.requests)} requests. Is there a loop that never stops?`;
    case 'memory':
      return `The run ran out of memory, at ${grouped(LIMITS.heapMegabytes)} MB. That would crash Murph.`;
    case 'crash':
      return `The process crashed (${ending.how}), and Murph's would too.`;
    default:
      return undefined;
  }
}
