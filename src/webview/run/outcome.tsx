import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { RunRecord } from '../../protocol/run';
import { RUN_WORDS, runFacts } from '../../protocol/wording';
import { send } from '../host';
import { Icon } from '../icon';
import { CallResult } from './call';
import { Notice } from './notice';
import { Requests } from './requests';
import { type Allow, StoppedCalls } from './stopped';
import { Story } from './turn';

const TONES = {
  running: 'unknown',
  cancelled: 'unknown',
  passed: 'yes',
  skipped: 'warning',
  failed: 'no',
  stopped: 'no',
  invalid: 'no',
} as const;

export function Outcome({ record, onAllow }: { record: RunRecord; onAllow: Allow }): VNode {
  const { status, problems, stopped, turn, requests } = record;
  const isRunning = status === 'running';
  const tone = toneOf(record);
  const section = useRef<HTMLElement>(null);
  // Under a long form it would be out of sight. What is wrong with an input is read beside the input.
  useEffect(() => {
    if (!isRunning && status !== 'invalid') section.current?.scrollIntoView({ block: 'nearest' });
  }, [status]);
  const notices = (isInfo: boolean): VNode[] =>
    problems.filter(({ severity }) => (severity === 'info') === isInfo).map((problem) => <Notice {...problem} />);
  return (
    <section ref={section} class="outcome" aria-label="Outcome" aria-busy={isRunning}>
      <div class={`banner ${tone}`}>
        <Icon name={tone === 'unknown' ? 'info' : tone} />
        <p>
          <b>{RUN_WORDS[status]}</b> <span class="muted">{runFacts(record)}</span>
        </p>
        {(status === 'passed' || status === 'failed') && record.calls.length > 0 && (
          <button
            class="link"
            title="Keep this run, to replay it with no key and no network"
            onClick={() => send({ kind: 'save-test' })}
          >
            Save as Test
          </button>
        )}
      </div>
      {notices(false)}
      <Part title="Stopped" count={stopped.length}>
        <StoppedCalls calls={stopped} written={record.written} onAllow={isRunning ? undefined : onAllow} />
      </Part>
      {turn ? <Story record={record} turn={turn} /> : <OneCall record={record} />}
      <Part title="Requests" count={requests.length}>
        <Requests requests={requests} isRunning={isRunning} />
      </Part>
      {record.console.length > 0 && (
        <Part title="Console">
          <pre class="block console" tabIndex={0}>
            {record.console.map(({ stream, text }) => (
              <span class={stream}>{text}</span>
            ))}
          </pre>
        </Part>
      )}
      {notices(true)}
    </section>
  );
}

function OneCall({ record: { status, calls, skipped } }: { record: RunRecord }): VNode {
  const answered = calls.filter(({ isStopped, flags }) => !isStopped || flags.length > 0);
  return (
    <>
      <Part title="Result" count={answered.length}>
        <ul class="members">
          {answered.map((call) => (
            <CallResult call={call} isRunning={status === 'running'} />
          ))}
        </ul>
      </Part>
      <Part title="Skipped" count={skipped.length}>
        <ul class="skipped">
          {skipped.map(({ kind, name, reason }) => (
            <li>
              The {kind} <code>{name}</code>, because {reason}.
            </li>
          ))}
        </ul>
      </Part>
    </>
  );
}

function toneOf({ status, problems, calls }: RunRecord): (typeof TONES)[RunRecord['status']] {
  const remarks = [...problems, ...calls.flatMap(({ flags }) => flags)];
  return status === 'passed' && remarks.some(({ severity }) => severity === 'warning') ? 'warning' : TONES[status];
}

function Part({
  title,
  count,
  children,
}: {
  title: string;
  count?: number;
  children: ComponentChildren;
}): VNode | null {
  if (count === 0) return null;
  return (
    <section aria-label={title}>
      <h3>
        {title} {count !== undefined && count > 1 && <span class="count">{count}</span>}
      </h3>
      {children}
    </section>
  );
}
