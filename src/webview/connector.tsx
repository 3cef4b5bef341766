import type { ComponentChildren, VNode } from 'preact';
import type { ConnectorView } from '../protocol/view';
import { Members } from './members';
import { Preview } from './preview';
import { SourceLink, Value } from './source-link';

export function Connector({ connector, isRefused }: { connector: ConnectorView; isRefused: boolean }): VNode {
  const { key, at, card, id, name, description, credential, tools, sources } = connector;
  return (
    <article class="connector">
      <h2>
        {name ? <Value of={name} /> : <SourceLink at={at}>Unnamed connector</SourceLink>}
        {id && (
          <code class="muted">
            <Value of={id} />
          </code>
        )}
      </h2>
      {card && isRefused && <p class="muted">Murph draws this card only once the plugin loads.</p>}
      {card ? (
        <Preview connector={connector} entry={card} />
      ) : (
        <p class="placeholder">Murph lists no card for this connector.</p>
      )}
      <Section title="Description">
        {description && (
          <p>
            <Value of={description} />
          </p>
        )}
      </Section>
      <Section title="Credential">
        {credential && credential.length > 0 && (
          <dl class="facts">
            {credential.map((field) => (
              <>
                <dt>{field.key}</dt>
                <dd>
                  <Value of={field} />
                </dd>
              </>
            ))}
          </dl>
        )}
      </Section>
      <Section title="Tools" count={tools.length}>
        {tools.length > 0 && <Members id={`tools ${key}`} noun="tools" members={tools} />}
      </Section>
      <Section title="Context sources" count={sources.length}>
        {sources.length > 0 && <Members id={`sources ${key}`} noun="sources" members={sources} />}
      </Section>
    </article>
  );
}

function Section({ title, count, children }: { title: string; count?: number; children: ComponentChildren }): VNode {
  return (
    <section aria-label={title}>
      <h3>
        {title} {count ? <span class="count">{count}</span> : null}
      </h3>
      {children || <p class="muted">None</p>}
    </section>
  );
}
