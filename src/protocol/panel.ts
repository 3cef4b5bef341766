import type { RunArgument } from './run-panel';
import type { Place, PluginDetail, PluginView } from './view';

/** What the extension sends to the card panel's page. */
export type ToPage = {
  readonly kind: 'show';
  readonly view: PluginView | null;
  /** While the syntax is broken, the plugin as it last parsed. */
  readonly lastGood?: PluginDetail;
};

export type FromPage =
  | { readonly kind: 'ready' }
  | { readonly kind: 'reveal'; readonly at: Place }
  | { readonly kind: 'run-member'; readonly member: Omit<RunArgument, 'root'> }
  | { readonly kind: 'copy'; readonly text: string };

/** What VS Code keeps for the page while it is hidden, and across a window reload. */
export interface PageState {
  /** The root of the plugin on show. */
  readonly root?: string;
  readonly scroll?: number;
  /** The chosen tab of each connector, by its key. */
  readonly tabs?: Readonly<Record<string, string>>;
}
