import type { VNode } from 'preact';
import type { PluginDetail, PluginView } from '../protocol/view';
import { VERDICT_WORDS } from '../protocol/wording';
import { Banner } from './banner';
import { Connector } from './connector';
import { Icon } from './icon';
import { SourceLink } from './source-link';
import { StatusJson } from './status-json';
import { Touches } from './touches';

export function Page({ view, lastGood }: { view: PluginView | null; lastGood?: PluginDetail }): VNode {
  if (!view?.detail) return <NoPlugin />;
  const { connectors, cards, touches } = lastGood ?? view.detail;
  return (
    <>
      <header class="top">
        <h1>
          <SourceLink at={view.detail.manifestAt}>{view.name}</SourceLink>
        </h1>
        {lastGood && <span class="chip warning">Stale</span>}
        <span class={`chip verdict ${view.loads}`}>{VERDICT_WORDS[view.loads].short}</span>
      </header>
      <main key={view.root} class={lastGood ? 'stale' : undefined}>
        <Banner view={view} isStale={lastGood !== undefined} />
        {connectors.map((connector) => (
          <Connector key={connector.key} connector={connector} />
        ))}
        {connectors.length === 0 && <p class="placeholder">{whyNoCard(view)}</p>}
        {connectors.length + touches.length > 0 && <Touches touches={touches} />}
        {connectors.length > 0 && <StatusJson cards={cards} />}
      </main>
    </>
  );
}

function whyNoCard({ loads, detail }: PluginView): string {
  if (detail?.syntaxBroken) return 'The card appears once the syntax is mended.';
  if (loads === 'no') return 'No connector was found, so there is no card.';
  return loads === 'yes'
    ? 'This plugin has no connector. Murph draws no card for skills or channels.'
    : 'No connector could be made out without running the code.';
}

function NoPlugin(): VNode {
  return (
    <main class="empty">
      <Icon name="card" />
      <h1>No Murph plugin is open</h1>
      <p>
        Open a plugin’s <code>plugin.json</code>, connector or skill to see its card.
      </p>
    </main>
  );
}
