import type { ComponentChildren, VNode } from 'preact';
import type { InputView, MemberView } from '../protocol/view';
import { Findings } from './findings';
import { send } from './host';
import { Icon } from './icon';
import { SourceLink, Value } from './source-link';

interface Props {
  member: MemberView;
  isOpen: boolean;
  onToggle(): void;
}

/** A tool or a context source: one line with its status and its Run button, which unfolds. */
export function Member({ member, isOpen, onToggle }: Props): VNode {
  const { kind, name, status } = member;
  return (
    <li class="member foldable">
      <header onClick={({ target }) => !(target as Element).closest('[role=link], .play') && onToggle()}>
        <button class="fold" aria-expanded={isOpen} aria-label={`Details of ${name.text || `this ${kind}`}`}>
          <Icon name="chevron" />
        </button>
        <h4>
          <Value of={name} />
        </h4>
        <span class={`status ${status.level}`} title={status.word}>
          <Icon name={status.level} />
          <span>{status.word}</span>
        </span>
        {name.text && (
          <button
            class="play"
            aria-label={`Run ${name.text}`}
            title={`Run ${name.text}`}
            onClick={() => send({ kind: 'run-member', member: { kind, name: name.text! } })}
          >
            <Icon name="play" />
          </button>
        )}
      </header>
      {isOpen && <Details member={member} />}
    </li>
  );
}

function Details({ member }: { member: MemberView }): VNode {
  const { kind, isRare, description, sideEffectClass, findings, inputs, use, touches } = member;
  return (
    <div class="details">
      {description && (
        <p class="description">
          <Value of={description} />
        </p>
      )}
      <Findings findings={findings} />
      <dl class="facts">
        <Fact label="Writes">{calls(touches?.writes, 'no')}</Fact>
        <Fact label="Unverified">{calls(touches?.unverified, 'unknown')}</Fact>
        <Fact label="Reads">{calls(touches?.reads)}</Fact>
        <Fact label="Use">{use.text}</Fact>
        <Fact label="Present">{isRare && 'Only under a condition, so the card above leaves it out.'}</Fact>
        <Fact label="Input">{inputs.length > 0 && <Inputs inputs={inputs} />}</Fact>
        <Fact label="Asked for">{use.query}</Fact>
        <Fact label="Runs">{use.frequency}</Fact>
        <Fact label="Session modes">{use.modes}</Fact>
        <Fact label="Enablement">{use.enablement}</Fact>
        <Fact label="Declared as">
          {kind === 'tool' && (sideEffectClass ? <Value of={sideEffectClass} /> : 'Nothing: it has no sideEffectClass')}
        </Fact>
      </dl>
    </div>
  );
}

function calls(labels: readonly string[] = [], tone = ''): VNode | false {
  return (
    labels.length > 0 && (
      <ul class={`calls ${tone}`}>
        {labels.map((label) => (
          <li>
            <code>{label}</code>
          </li>
        ))}
      </ul>
    )
  );
}

/** One labelled row, left out when it has nothing to say. */
function Fact({ label, children }: { label: string; children: ComponentChildren }): VNode | null {
  if (!children) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Inputs({ inputs }: { inputs: readonly InputView[] }): VNode {
  return (
    <ul class="inputs">
      {inputs.map(({ name, type, required, description, at }) => (
        <li>
          <code>
            <SourceLink at={at}>{name}</SourceLink>
          </code>{' '}
          <span class="muted">{[type, required && 'required'].filter(Boolean).join(', ')}</span>
          {description && <p>{description}</p>}
        </li>
      ))}
    </ul>
  );
}
