import type { VNode } from 'preact';
import type { Allowance, StoppedCall, Written } from '../../protocol/run';
import { bodyLine, grouped, REPEAT_WARNING, whyStopped, withCount } from '../../protocol/wording';
import { Notice, Stack } from './notice';

/** Without an allowance, everything is let through. */
export type Allow = (allowance?: Allowance) => void;

interface Props {
  calls: readonly StoppedCall[];
  written: readonly Written[];
  /** Missing while the run goes on. */
  onAllow?: Allow;
}

export function StoppedCalls({ calls, written, onAllow }: Props): VNode {
  return (
    <ul class="members">
      {calls.map((call) => (
        <li class="member stopped">
          <p>
            <code class="summary">{call.summary}</code>{' '}
            {call.count > 1 && <span class="count">tried {grouped(call.count)} times</span>}
          </p>
          {call.body && (
            <pre class="block body" tabIndex={0} aria-label="Body">
              {call.body}
            </pre>
          )}
          <p>{whyStopped(call)}</p>
          <Stack frames={call.stack} />
          {onAllow && <Repeats written={written} />}
          {onAllow && <Choices allowances={call.allowances} onAllow={onAllow} />}
        </li>
      ))}
    </ul>
  );
}

function Repeats({ written }: Pick<Props, 'written'>): VNode | null {
  if (written.length === 0) return null;
  return (
    <Notice severity="warning" message={REPEAT_WARNING}>
      <ul class="stack">
        {written.map((each) => (
          <li>
            <code>{withCount(each)}</code> {each.body && <code class="muted">{bodyLine(each.body)}</code>}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

/** Those that permit more than the card shows are folded away. */
function Choices({ allowances, onAllow }: { allowances: readonly Allowance[]; onAllow: Allow }): VNode {
  const button = (allowance: Allowance): VNode => (
    <button
      class={allowance === allowances[0] ? 'action primary' : 'action'}
      title={allowance.what}
      onClick={() => onAllow(allowance)}
    >
      {allowance.label}
    </button>
  );
  return (
    <>
      <div class="row tight">
        <span class="muted">Run again, and</span>
        {allowances.filter(({ times }) => times).map(button)}
      </div>
      <details>
        <summary>Allow more than this, for one run</summary>
        <div class="row tight">
          {allowances.filter(({ times }) => !times).map(button)}
          <button class="action" title="Turns the guard off for one run" onClick={() => onAllow()}>
            Allow everything
          </button>
        </div>
      </details>
    </>
  );
}
