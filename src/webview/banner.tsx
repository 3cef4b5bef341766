import type { VNode } from 'preact';
import type { PluginView, Reason } from '../protocol/view';
import { countsOf, VERDICT_WORDS } from '../protocol/wording';
import { Icon } from './icon';
import { breakable, SourceLink } from './source-link';

/** It is always there, and as tall when stale as when all is well, so that typing does not move the card. */
export function Banner({ view, isStale }: { view: PluginView; isStale: boolean }): VNode {
  const { loads, reasons, errors, warnings } = view;
  const counts = countsOf({ error: errors, warning: warnings });
  const tone = isStale || (loads === 'yes' && counts) ? 'warning' : loads;
  return (
    <section class={`banner ${tone}`} aria-label="Verdict">
      <Icon name={tone} />
      <div>
        <strong role="status">
          {isStale ? 'Syntax error: this is the last good card' : VERDICT_WORDS[loads].long}
        </strong>
        {reasons.length > 0 ? (
          <ul>
            {reasons.map((reason) => (
              <ReasonItem reason={reason} />
            ))}
          </ul>
        ) : (
          <p>{counts ? `It has ${counts}: see the Problems view.` : 'No errors or warnings.'}</p>
        )}
        {loads === 'no' && !isStale && Boolean(view.detail?.cards.length) && (
          <p class="muted">Murph draws the card below only once it loads.</p>
        )}
      </div>
    </section>
  );
}

function ReasonItem({ reason: { message, file, at } }: { reason: Reason }): VNode {
  return (
    <li title={message}>
      <SourceLink at={at}>
        {breakable(file)}:{at.range.start.line + 1}
      </SourceLink>{' '}
      {message}
    </li>
  );
}
