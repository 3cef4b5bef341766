import type { VNode } from 'preact';
import { type Topic, TOPICS } from '../protocol/answers';
import type { MemberView, PluginDetail, PluginView } from '../protocol/view';
import { Findings } from './findings';
import { Icon } from './icon';
import { Value } from './source-link';

const MAX_NAMED = 12;

/** The three answers, each with the findings behind it. */
export function Answers({ view: { answers, loads }, detail }: { view: PluginView; detail: PluginDetail }): VNode {
  const members = detail.connectors.flatMap(({ tools, sources }) => [...tools, ...sources]);
  return (
    <section class="answers" aria-label="Answers">
      {(Object.keys(TOPICS) as Topic[]).map((topic) => {
        const { level, word, text, findings } = answers[topic];
        return (
          <div class={`answer ${level}`} role="group" aria-label={TOPICS[topic]}>
            <Icon name={level} />
            <h2 aria-live="polite" aria-atomic="true">
              {TOPICS[topic]} <strong>{word}</strong>
            </h2>
            <p class="muted">{text}</p>
            {topic === 'used' && loads !== 'no' && <NeverCalled members={members} />}
            <Findings findings={findings} />
          </div>
        );
      })}
      {detail.otherFindings.length > 0 && (
        <div class="answer" role="group" aria-label="Other findings">
          <Icon name="info" />
          <h2>Other findings</h2>
          <Findings findings={detail.otherFindings} />
        </div>
      )}
    </section>
  );
}

function NeverCalled({ members }: { members: readonly MemberView[] }): VNode | null {
  const idle = members.filter(({ use }) => use.used === 'no');
  if (idle.length === 0) return null;
  return (
    <ul class="names" aria-label="Never called">
      {idle.slice(0, MAX_NAMED).map(({ name, use }) => (
        <li title={use.text}>
          <code>
            <Value of={name} />
          </code>
        </li>
      ))}
      {idle.length > MAX_NAMED && <li class="muted">and {idle.length - MAX_NAMED} more</li>}
    </ul>
  );
}
