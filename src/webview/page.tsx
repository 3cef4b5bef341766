import type { VNode } from 'preact';
import type { ToPage } from '../protocol/panel';
import type { PluginView } from '../protocol/view';
import { headlineOf } from '../protocol/wording';
import { Answers } from './answers';
import { Connector } from './connector';
import { Contents } from './contents';
import { Icon } from './icon';
import { IsStale, SourceLink } from './source-link';
import { StaleBanner } from './stale';
import { StatusJson } from './status-json';
import { Touches } from './touches';

const STALE = { level: 'warning', label: 'stale' } as const;

export function Page({ view, lastGood, isChecking }: ToPage): VNode {
  const shown = lastGood ?? view;
  if (!view || !shown?.detail) return <NoPlugin />;
  const { detail } = shown;
  const { connectors, cards, touches } = detail;
  const isStale = lastGood !== undefined || !isChecking;
  const { level, label } = isStale ? STALE : headlineOf(view);
  return (
    <IsStale.Provider value={isStale}>
      <header class="masthead">
        <div class="top">
          <h1>
            <SourceLink at={detail.manifestAt}>{shown.name}</SourceLink>
          </h1>
          <span class={`chip ${level}`}>{label}</span>
        </div>
        <Contents detail={detail} />
      </header>
      <main key={view.root} class={isStale ? 'stale' : undefined}>
        <div class="lead">
          <Answers view={shown} detail={detail} />
          <IsStale.Provider value={!isChecking}>
            {isStale && <StaleBanner view={view} isChecking={isChecking} />}
          </IsStale.Provider>
        </div>
        {connectors.map((connector) => (
          <Connector key={connector.key} connector={connector} isRefused={shown.loads === 'no'} />
        ))}
        {connectors.length === 0 && <p class="placeholder">{whyNoCard(shown)}</p>}
        {connectors.length + touches.length > 0 && <Touches touches={touches} />}
        {connectors.length > 0 && <StatusJson cards={cards} />}
      </main>
    </IsStale.Provider>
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
