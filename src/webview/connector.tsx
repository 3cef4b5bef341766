import type { ComponentChildren, VNode } from 'preact';
import type { ConnectorView, MemberView } from '../protocol/view';
import { Member } from './member';
import { Preview } from './preview';
import { SourceLink, Value } from './source-link';

export function Connector({ connector }: { connector: ConnectorView }): VNode {
  const { at, card, id, name, description, credential, tools, sources } = connector;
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
      <Members title="Tools" members={tools} />
      <Members title="Context sources" members={sources} />
    </article>
  );
}

function Members({ title, members }: { title: string; members: readonly MemberView[] }): VNode {
  return (
    <Section title={title} count={members.length}>
      {members.length > 0 && (
        <ul class="members">
          {members.map((member) => (
            <Member member={member} />
          ))}
        </ul>
      )}
    </Section>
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
