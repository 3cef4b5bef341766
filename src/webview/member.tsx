import type { ComponentChildren, VNode } from 'preact';
import { READ_CLASS } from '../murph/connector';
import type { InputView, MemberView } from '../protocol/view';
import { send } from './host';
import { SourceLink, Value } from './source-link';

/** A tool or a context source: a header that ends in its Run button, the description, and a list of facts. */
export function Member({ member }: { member: MemberView }): VNode {
  const { kind, name, isRare, description, inputs, use, touches } = member;
  return (
    <li class="member">
      <header>
        <h4>
          <Value of={name} />
        </h4>
        {kind === 'tool' && <SideEffectClass member={member} />}
        {name.text && (
          <button
            class="action"
            aria-label={`Run ${name.text}`}
            onClick={() => send({ kind: 'run-member', member: { kind, name: name.text! } })}
          >
            Run
          </button>
        )}
      </header>
      {description && (
        <p>
          <Value of={description} />
        </p>
      )}
      <p class={`use ${use.used}`}>{use.text}</p>
      <dl class="facts">
        <Fact label="Present">{isRare && 'Only under a condition, so the card above leaves it out.'}</Fact>
        <Fact label="Input">{inputs.length > 0 && <Inputs inputs={inputs} />}</Fact>
        <Fact label="Asked for">{use.query}</Fact>
        <Fact label="Runs">{use.frequency}</Fact>
        <Fact label="Session modes">{use.modes}</Fact>
        <Fact label="Enablement">{use.enablement}</Fact>
        <Fact label="Writes">{calls(touches?.writes, 'no')}</Fact>
        <Fact label="Unverified">{calls(touches?.unverified, 'unknown')}</Fact>
        <Fact label="Reads">{calls(touches?.reads)}</Fact>
      </dl>
    </li>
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

function SideEffectClass({ member: { name, sideEffectClass } }: { member: MemberView }): VNode {
  const text = sideEffectClass ? sideEffectClass.text : 'no class';
  const tone = text === READ_CLASS ? 'yes' : text === undefined ? 'unknown' : 'no';
  return (
    <span class={`chip ${tone}`}>
      <SourceLink at={(sideEffectClass ?? name).at}>{text ?? 'class unknown'}</SourceLink>
    </span>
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
