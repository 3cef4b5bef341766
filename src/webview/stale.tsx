import type { VNode } from 'preact';
import type { PluginView } from '../protocol/view';
import { Findings } from './findings';
import { send } from './host';
import { Icon } from './icon';

/** Says why the page is out of date: the code does not parse, or nothing is checking it. */
export function StaleBanner({ view, isChecking }: { view: PluginView; isChecking: boolean }): VNode {
  return (
    <section class="answer stale-banner warning" role="status" aria-label="Out of date">
      <Icon name="warning" />
      <h2>{isChecking ? 'Syntax error' : 'Not checking'}</h2>
      {isChecking ? (
        <>
          <p class="muted">Until it is mended, this is the last good card.</p>
          <Findings findings={view.answers.loads.findings.filter(({ level }) => level === 'no')} />
        </>
      ) : (
        <p class="muted">
          The language server has stopped, so this card may be out of date.{' '}
          <button class="link" onClick={() => send({ kind: 'restart' })}>
            Start it again
          </button>
        </p>
      )}
    </section>
  );
}
