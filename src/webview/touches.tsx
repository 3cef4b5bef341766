import type { VNode } from 'preact';
import { TOUCH_KINDS } from '../protocol/touches';
import type { TouchView } from '../protocol/view';
import { breakable, SourceLink } from './source-link';

/** What the whole plugin touches, by kind. Each name leads to its first place in the code. */
export function Touches({ touches }: { touches: readonly TouchView[] }): VNode {
  const kinds = Object.entries(TOUCH_KINDS).filter(([kind]) => touches.some((touch) => touch.kind === kind));
  return (
    <section class="touches" aria-label="What it touches">
      <h2>What it touches</h2>
      {kinds.length === 0 && <p class="muted">Nothing outside its own process.</p>}
      <dl class="facts">
        {kinds.map(([kind, heading]) => (
          <>
            <dt>{heading}</dt>
            <dd>
              <ul class={kind === 'unknown' ? 'calls unknown' : 'calls'}>
                {touches
                  .filter((touch) => touch.kind === kind)
                  .map((touch) => (
                    <Row touch={touch} />
                  ))}
              </ul>
            </dd>
          </>
        ))}
      </dl>
    </section>
  );
}

function Row({ touch: { kind, name, uses, places } }: { touch: TouchView }): VNode {
  const link = <SourceLink at={places[0]!}>{breakable(name)}</SourceLink>;
  return (
    <li>
      {kind === 'unknown' ? link : <code>{link}</code>} <span class="muted">{uses.join(', ')}</span>
    </li>
  );
}
