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
            <pre class="block body" aria-label="Body">
              {fieldsOf(call.body).map((field) => (
                <span>{field}</span>
              ))}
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

/** JSON or a form, cut into its outermost fields. It is not parsed, since it may be abridged and must show as it is sent. */
function fieldsOf(body: string): string[] {
  if (/^[\w%.[\]-]+=\S*$/.test(body)) return body.split(/(?=&)/);
  if (!/^[{[].*$/.test(body)) return body.split('\n');
  let depth = 0;
  return body
    .replace(/"(?:\\.|[^"\\])*"?|[{}[\]]|[,:] ?/g, (token) => {
      if (/^[{[]/.test(token)) depth++;
      else if (/^[}\]]/.test(token)) depth--;
      else if (!token.startsWith('"')) return token[0] + (token[0] === ',' && depth === 1 ? '\n' : ' ');
      return token;
    })
    .split('\n');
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
