import type { RunArgument } from './run-panel';
import type { Place, PluginView } from './view';

/** What the extension sends to the card panel's page. */
export type ToPage = {
  readonly kind: 'show';
  readonly view: PluginView | null;
  /** While the syntax is broken, the plugin as it last parsed. */
  readonly lastGood?: PluginView;
  /** If not, the language server has stopped, and `view` is the last that it sent. */
  readonly isChecking: boolean;
};

export type FromPage =
  | { readonly kind: 'ready' }
  /** `isStale`: the text may have changed since the place was found. */
  | { readonly kind: 'reveal'; readonly at: Place; readonly isStale: boolean }
  | { readonly kind: 'restart' }
  | { readonly kind: 'run-member'; readonly member: Omit<RunArgument, 'root'> }
  | { readonly kind: 'copy'; readonly text: string };

/** What VS Code keeps for a page while it is hidden, and across a window reload. */
export interface PageState {
  /** The root of the plugin on show. */
  readonly root?: string;
  /** By root: the scroll, the chosen tabs, and what is unfolded or searched for. */
  readonly plugins?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
}
